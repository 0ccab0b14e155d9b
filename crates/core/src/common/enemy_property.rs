//! The properties that a creature's data file can declare. Other code asks for a property, and never for a kind.

use serde::Deserialize;

use super::EnemyKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Property {
    /// It runs the length of the trail. There is a howl for as long as it exists.
    SweepsTrail,
    /// Dread wakes it. It hunts whoever leaves the path, and never enters a safe zone.
    HuntsOffPath,
    /// It stands still while it is lit, and chases a player while it is not.
    FrozenByLight,
    /// Only light wakes it, so its tell is no danger in the dark.
    DrawnByLight,
    /// It holds whoever steps near. Its usual model is hidden, and shows only as cracked earth.
    Snares,
    /// It drops on whoever passes beneath it.
    DropsFromAbove,
    /// It cries for help while it is `Downed`, so it counts as a reward and not as a danger.
    CanBeRescued,
    /// It takes the mind of whoever looks at it.
    ControlsMind,
    /// It attacks noises, such as a sprint or a landing.
    HearsSteps,
    /// It attacks whatever moves while it is `Staring`.
    SeesMovement,
    /// It follows a player's own track for a long way.
    FollowsTracks,
    /// It looks like a bush that a player could hide in.
    PosesAsBush,
    /// It looks like a flask of oil.
    PosesAsFlask,
    /// It occupies a hollow log.
    LivesInLog,
    /// It is heard from any distance, and never sleeps.
    Looms,
    /// Its accents are all that shows of it in the dark.
    OnlyEyesShine,
    /// It is forgotten as soon as it is out of sight.
    LeavesNoGhost,
    /// It is met only at the end of a night, and passes for another kind. It has no page in the bestiary.
    KeepsLastLamp,
}

#[doc(hidden)]
impl EnemyKind {
    pub fn is_in_bestiary(self) -> bool {
        !self.has(Property::KeepsLastLamp)
    }

    /// The kinds that a player knows by name.
    pub fn in_bestiary() -> impl Iterator<Item = Self> + Clone {
        Self::ALL.iter().copied().filter(|kind| kind.is_in_bestiary())
    }
}
