//! The kinds of creature, and their states.

use serde::{Deserialize, Serialize};

/// Calls the macro `$then` with every enemy's kind, file name and description. Enemies act in this order. Add a new
/// one at the end.
#[macro_export]
macro_rules! for_each_enemy {
    ($then:ident) => {
        $then! {
            FlowerTrap flower_trap "Moves only when unseen."
            PathMonster path_monster "Sweeps the trail."
            Watcher watcher "Hunts whoever leaves the path."
            TreeBranchSnatcher tree_branch_snatcher "Drops from above."
            RootSnare root_snare "Holds whoever steps near."
            GigglingBush giggling_bush "Gives a gift, or kills."
            LostQuirkymal lost_quirkymal "Waits to be rescued, unless it is a mimic."
            Stalker stalker "Takes the mind of whoever looks at it."
            Moths moths "Swarm to an open lantern, and smother it."
            Listener listener "Rushes at noises."
            Owl owl "Strikes whatever moves while it stares."
            Echo echo "Walks your own track behind you."
            Tenant tenant "Lives in a hollow log."
            Weaver weaver "Strings a thread across the way."
            Wisp wisp "Shines like a flask of oil."
            Fetch fetch "Does as you do, east for west."
            Lamplighter lamplighter "The Watcher, at the end of a night."
        }
    };
}

macro_rules! kinds {
    ($($kind:ident $file:ident $about:literal)*) => {
        /// A kind of creature. Level files and traces use these names.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        #[warn(missing_docs)]
        pub enum EnemyKind { $(#[doc = $about] $kind),* }

        impl EnemyKind {
            #[doc(hidden)]
            pub const ALL: &[Self] = &[$(Self::$kind),*];
        }
    };
}
for_each_enemy!(kinds);

/// What a creature is doing. Traces use these names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[warn(missing_docs)]
pub enum EnemyState {
    /// Waiting, or on patrol.
    #[default]
    Idle,
    /// A flower pulls up its roots.
    Arming,
    /// A flower runs at its prey.
    Chasing,
    /// A flower drags, a bush snaps shut, or a mimic strikes.
    Attacking,
    /// Resting after an attack.
    Cooldown,
    /// The path monster howls.
    Warning,
    /// The path monster runs, or a snatcher gathers itself.
    Charging,
    /// The Watcher keeps to the trail, or a Quirkymal to its rescuer.
    Following,
    /// The Watcher goes straight for its target.
    Pursuing,
    /// A snatcher falls.
    Dropping,
    /// A snatcher climbs back.
    Returning,
    /// A snare breaks the ground.
    Bursting,
    /// A snare has someone.
    Holding,
    /// Permanently harmless.
    Spent,
    /// A bush is about to show what it is.
    Giggling,
    /// A Quirkymal cries for help.
    Downed,
    /// A mimic unmasks.
    Revealing,
    /// A mimic runs off.
    Fleeing,
    /// A Stalker reaches into a mind.
    Channelling,
    /// Moths make for a light.
    Swarming,
    /// Moths smother a lantern.
    Clinging,
    /// Moths have been shaken off.
    Scattering,
    /// A Listener has heard something.
    Harking,
    /// A Listener runs at a noise.
    Rushing,
    /// A Listener searches where the noise was.
    Sniffing,
    /// An Owl hoots.
    Waking,
    /// An Owl looks for what moves.
    Staring,
    /// An Owl strikes.
    Swooping,
    /// An Echo gives up.
    Fading,
    /// A Tenant bites whoever got into its log.
    Biting,
    /// A Weaver comes down its thread.
    Descending,
    /// A Weaver strings its thread again.
    Mending,
    /// A Wisp draws back from the trail.
    Luring,
    /// A Wisp flares, and harms the player that it lured.
    Flaring,
    /// A Fetch copies its player's moves.
    Mirroring,
    /// A Weaver's thread is being burnt.
    Smouldering,
    /// The last Watcher comes nearer while no lantern is on it.
    Stalking,
    /// A stare is about to fail.
    Straining,
    /// The last Watcher stands in the way.
    Barring,
    /// The last Watcher has stopped. The other three say how near it has come since.
    Watching,
    /// Far off.
    Nearing,
    /// Near.
    Looming,
    /// Within reach.
    Stooping,
}
