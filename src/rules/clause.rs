//! A charm's rules: in such a moment, such a thing happens or holds.

use serde::{Deserialize, Serialize};

use super::{Effect, EnemyKind, EnemyState, Perk};
use crate::grid::{Ratio, Studs, Ticks};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Clause {
    /// It begins once all of these have been so for `after`, and ends when one is not.
    pub when: Vec<Moment>,
    pub after: Ticks,
    /// Whether it begins anew each `after`.
    pub repeats: bool,
    /// The least time between two beginnings.
    pub rest: Ticks,
    /// What happens as it begins, what holds meanwhile, and what happens as it ends.
    pub then: Vec<Effect>,
    pub perks: Vec<Perk>,
    pub finally: Vec<Effect>,
    /// Whether it acts without a sign.
    pub quiet: bool,
}

impl Clause {
    /// Whether all that it does is show its charm's sign.
    pub fn is_only_a_sign(&self) -> bool {
        self.then.is_empty() && self.perks.is_empty() && self.finally.is_empty()
    }
}

/// Something that is so of a player, or is not, in each tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Moment {
    Lit,
    Dark,
    /// The first tick of the dark.
    Shutting,
    Guttering,
    /// With less oil than this.
    Low(u16),
    Still,
    /// At any pace.
    Walking,
    Sprinting,
    Backwards,
    Airborne,
    /// In the air, out of a log.
    Flung,
    Hiding,
    /// On a log or a bush, or not.
    Covered,
    Uncovered,
    /// Neither hidden nor held.
    InTheOpen,
    OffPath,
    Snared,
    Dragged,
    /// Short of full health.
    Hurt,
    /// With less health than this.
    Below(u16),
    /// With at least this much dread.
    Afraid(Ratio),
    EmptyHanded,
    Carrying,
    /// These three last for the one tick after a wound, a flask, and the use of an item.
    Wounded,
    Pouring,
    Using,
    /// A path monster is about.
    Howl,
    Near(EnemyKind, Studs),
    /// One that is this near moves towards the player.
    Coming(EnemyKind, Studs),
    /// One in this state is attached to the player, or after them.
    With(EnemyKind, EnemyState),
    /// One that is astir is in the player's light.
    Facing(EnemyKind),
    /// A woken flower has left their light, and is still frozen by it.
    Lingering,
}

/// What a player has to pay with.
#[derive(Clone, Copy, Debug)]
pub struct Purse {
    pub oil: u16,
    pub health: u16,
    pub items: usize,
}

impl Purse {
    /// What is left once the prices among `effects` are paid, if they can be. Nobody pays with their life.
    pub fn after(self, effects: &[Effect]) -> Option<Self> {
        effects.iter().try_fold(self, |purse, effect| {
            Some(match *effect {
                Effect::Spend(oil) => Self { oil: purse.oil.checked_sub(oil)?, ..purse },
                Effect::Bleed(blood) => Self { health: purse.health.checked_sub(blood).filter(|&it| it > 0)?, ..purse },
                Effect::Forfeit(items) => Self { items: purse.items.checked_sub(items.into())?, ..purse },
                _ => purse,
            })
        })
    }
}
