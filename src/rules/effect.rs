//! What charms and their rules do: effects at once, and perks for a while.

use serde::{Deserialize, Serialize};

use crate::grid::{Ratio, Studs, Ticks};

/// What a charm does at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    Heal(u16),
    /// Frees the player from roots and vines, and spends the hidden snares this near.
    Cut(Studs),
    /// Empties dread.
    Calm,
    /// Fills breath.
    Refresh,
    /// Sends the woken flowers this near to rest for this long.
    Wilt(Studs, Ticks),
    /// Fills the empty pockets.
    Forage,
    /// Prices: oil, health, and items from the pockets. A rule or a bargain waits until they can be paid.
    Spend(u16),
    Bleed(u16),
    Forfeit(u8),
    /// Adds oil.
    Pour(u16),
    /// Adds dread.
    Fright(Ratio),
    /// Gives a boon that the seed chooses.
    Bless,
    /// Ends the boon whose effect it is.
    Crumble,
    /// Leaves the lantern's light where it is for this long, and takes it up again.
    SetDown(Ticks),
    TakeUp,
    /// The effects after this fall where a throw lands, this far off at most.
    Throw(Studs),
    /// The effects after this fall on each creature in the player's light.
    AtGaze,
    /// Is heard this far.
    Noise(Studs),
    /// Presses on the ground, as a foot would.
    Weigh,
    /// Lights this far all round, for this long.
    Shine(Studs, Ticks),
    /// Sends off what follows or watches this near, for this long.
    Scare(Studs, Ticks),
    /// Lays the first item in the pockets on the ground.
    Drop,
}

/// A change to a player's [`Traits`](super::Traits) or [`Knacks`](super::Knacks), which say what each one means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Perk {
    Cone(i32),
    Reach(Ratio),
    Halo(Studs),
    Mirror,
    SnareTell(Studs),
    Pace(Ratio),
    Backwards(Ratio),
    Breath(Ratio),
    Recovery(Ratio),
    Jump(Ratio),
    JumpRest(Ratio),
    Health(i32),
    Dread(Ratio),
    Struggle(Ratio),
    Rescue(Ratio),
    RescueHeal(u16),
    Cloak,
    Ward,
    Thirst(Ratio),
    Flask(Ratio),
    Prices(Ratio),
    Opening(Ratio),
    Flash(Ticks),
    Stiff(Ticks),
    Afterglow(Ticks),
    NightEyes(Studs),
    QuickEyes,
    DarkDread(Ratio),
    Harm(Ratio),
    Mending(Ratio),
    Fling(Studs),
    Insight(Studs),
    Hush,
    Weightless,
    Betrayed,
    Undying,
    Sentry,
}
