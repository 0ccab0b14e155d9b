//! The rules of modifiers and levels: when certain conditions hold, effects fire or perks apply.

use serde::{Deserialize, Serialize};

use super::{Effect, EnemyKind, EnemyState, Perk};
use crate::grid::{Ratio, Studs, Ticks};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename = "Clause")]
pub struct Rule {
    /// The rule starts once all of these have held for `after`, and ends when one stops holding.
    pub when: Vec<Condition>,
    pub after: Ticks,
    /// Whether it starts again each time `after` passes.
    pub repeats: bool,
    /// The minimum time between two starts.
    pub rest: Ticks,
    /// `then` fires when it starts, `perks` apply while it is active, and `finally` fires when it ends.
    pub then: Vec<Effect>,
    pub perks: Vec<Perk>,
    pub finally: Vec<Effect>,
    /// Whether it fires without showing its modifier's sign.
    pub quiet: bool,
    /// Whether it starts only once in a game.
    pub once: bool,
}

impl Rule {
    /// Whether it does nothing but show its modifier's sign.
    pub fn only_shows_sign(&self) -> bool {
        self.then.is_empty() && self.perks.is_empty() && self.finally.is_empty()
    }
}

/// A fact about a player or the level that is true or false in each tick.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Moment")]
pub enum Condition {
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
    /// On a log or a bush. `Uncovered` is the opposite.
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
    /// A path monster has appeared.
    Howl,
    Near(EnemyKind, Studs),
    /// A creature of this kind within this distance is moving towards the player.
    Coming(EnemyKind, Studs),
    /// A creature of this kind and state is attached to the player, or is targeting them.
    With(EnemyKind, EnemyState),
    /// An active creature of this kind is in the player's light.
    Facing(EnemyKind),
    /// A woken flower has left their light, and is still frozen by it.
    Lingering,
    /// The state of one of the level's switches.
    On(String),
    Off(String),
    /// Whether the place of a named thing is in any light.
    Seen(String),
    Unseen(String),
    /// The player is in this area.
    In(String),
    /// The player worked or read this prop in the last tick.
    Used(String),
    /// Everyone who stands is in this area.
    AllIn(String),
}

impl Condition {
    /// The name of the switch that it reads.
    pub fn switch(&self) -> Option<&str> {
        use Condition::*;
        match self {
            On(name) | Off(name) | Seen(name) | Unseen(name) | In(name) | Used(name) | AllIn(name) => Some(name),
            _ => None,
        }
    }

    /// Whether it tells of something that happened to the player in the last tick.
    pub fn is_about_last_tick(&self) -> bool {
        matches!(self, Self::Wounded | Self::Pouring | Self::Using)
    }

    /// Whether it can hold for one player and not for another.
    pub fn is_about_player(&self) -> bool {
        use Condition::*;
        !matches!(self, On(_) | Off(_) | Seen(_) | Unseen(_) | AllIn(_) | Howl)
    }
}

/// What a player has to pay with.
#[derive(Clone, Copy, Debug)]
pub struct Funds {
    pub oil: u16,
    pub health: u16,
    pub items: usize,
}

impl Funds {
    /// What is left after paying the costs among `effects`. `None` if they cannot be paid, or would kill the player.
    pub fn after_paying(self, effects: &[Effect]) -> Option<Self> {
        effects.iter().try_fold(self, |funds, effect| {
            Some(match *effect {
                Effect::Spend(oil) => Self { oil: funds.oil.checked_sub(oil)?, ..funds },
                Effect::Bleed(blood) => Self { health: funds.health.checked_sub(blood).filter(|&it| it > 0)?, ..funds },
                Effect::Forfeit(items) => Self { items: funds.items.checked_sub(items.into())?, ..funds },
                _ => funds,
            })
        })
    }
}
