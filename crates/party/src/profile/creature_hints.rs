//! When the game tells a player how to beat a creature.

use serde::{Deserialize, Serialize};
use woodlands_core::common::{EnemyKind, Property};

use super::{CreatureRecord, Familiarity, KnownCreatures};

/// When a creature's counter is given during play. A death always gives it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hints {
    AtOnce,
    /// Once the creature has hurt the player, or they have mastered it unhurt.
    #[default]
    AfterHarm,
    Never,
}

impl Hints {
    pub const ALL: [Self; 3] = [Self::AtOnce, Self::AfterHarm, Self::Never];

    pub fn name(self) -> &'static str {
        match self {
            Self::AtOnce => "at once",
            Self::AfterHarm => "once hurt",
            Self::Never => "never",
        }
    }

    /// Whether play gives the counter of a creature. `record` is `None` if it has not been met.
    pub fn advises(self, record: Option<CreatureRecord>) -> bool {
        match self {
            Self::AtOnce => true,
            Self::AfterHarm => record.is_some_and(|it| !it.unhurt || it.familiarity() == Familiarity::Mastered),
            Self::Never => false,
        }
    }

    /// Whether the bestiary and help give it. They also keep what a death has told.
    pub fn records_counter(self, record: CreatureRecord) -> bool {
        self.advises(Some(record)) || record.deaths > 0 || record.told
    }
}

/// Something that the player has just learnt about a creature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Discovery {
    Tell,
    Counter,
    /// Its page in the bestiary has grown.
    Lore,
    Trick,
}

/// What the message line may say about creatures.
#[derive(Debug, Default)]
pub struct Advice {
    pub discovery: Option<(EnemyKind, Discovery)>,
    /// The kinds whose warnings come without their answers.
    withheld: Vec<EnemyKind>,
}

impl Advice {
    /// For a replay, which is watched to learn from.
    pub fn in_full() -> &'static Self {
        static IN_FULL: Advice = Advice { discovery: None, withheld: Vec::new() };
        &IN_FULL
    }

    pub fn follow(&mut self, known: &KnownCreatures, hints: Hints) {
        self.withheld.clear();
        // A kind with no page has no record either, and a night's end is too late to make a player guess.
        let advises =
            |kind: EnemyKind| if kind.is_in_bestiary() { hints.advises(known.of(kind)) } else { hints != Hints::Never };
        self.withheld.extend(EnemyKind::ALL.iter().filter(|&&kind| !advises(kind)));
    }

    pub fn answers(&self, kind: EnemyKind) -> bool {
        !self.withheld.contains(&kind)
    }

    /// For a warning that does not say which creature causes it.
    pub fn answers_any(&self, property: Property) -> bool {
        EnemyKind::ALL.iter().any(|&kind| kind.has(property) && self.answers(kind))
    }
}
