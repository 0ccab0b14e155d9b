//! Creatures and sounds, as a view gives them.

use woodlands_core::common::{EnemyKind, EnemyState, SoundKind, StateInfo, StateVoice};
use woodlands_core::grid::Point;

use crate::protocol::Creature;

/// A creature that the player sees, or the ghost of one where it was last seen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[warn(missing_docs)]
pub struct Sighting {
    #[doc(hidden)]
    pub creature: Creature,
    #[doc(hidden)]
    pub is_seen: bool,
}

#[warn(missing_docs, clippy::missing_errors_doc)]
impl Sighting {
    /// A number that stays with the creature, and is its id in a trace.
    #[must_use]
    pub fn id(&self) -> u32 {
        self.creature.id.0
    }

    /// What it is.
    #[must_use]
    pub fn kind(&self) -> EnemyKind {
        self.creature.kind
    }

    /// What it was doing when last seen.
    #[must_use]
    pub fn state(&self) -> EnemyState {
        self.creature.state
    }

    /// Where it was when last seen, in studs.
    #[must_use]
    pub fn position(&self) -> (f64, f64) {
        self.creature.at.to_studs()
    }

    /// True while it is in sight, and false for a ghost.
    #[must_use]
    pub fn is_seen(&self) -> bool {
        self.is_seen
    }

    /// Whether it is cracked earth: a hidden snare that has not fired.
    #[must_use]
    pub fn is_cracked_earth(&self) -> bool {
        self.creature.model.is_hidden_snare() && self.creature.state == EnemyState::Idle
    }

    #[doc(hidden)]
    pub fn at(&self) -> Point {
        self.creature.at
    }

    /// Its glyph and its name, as it looks now.
    #[doc(hidden)]
    pub fn label(&self) -> (&'static str, &'static str) {
        let page = self.kind().page();
        let label = self.state_info().label.as_ref();
        label
            .or(self.creature.model.definition().label.as_ref())
            .map_or((&page.glyph, &page.name), |(glyph, name)| (glyph, name))
    }

    /// Whether it is doing something dangerous.
    #[doc(hidden)]
    pub fn is_active(&self) -> bool {
        !self.state_info().harmless
            && !matches!(self.state(), EnemyState::Idle | EnemyState::Cooldown | EnemyState::Spent)
    }

    #[doc(hidden)]
    pub fn state_info(&self) -> &'static StateInfo {
        self.creature.model.state_info(self.creature.state)
    }
}

/// Something heard but not seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[warn(missing_docs)]
pub struct Sound {
    #[doc(hidden)]
    pub kind: SoundKind,
    #[doc(hidden)]
    pub at: Point,
    /// `None` for a companion's squeak.
    #[doc(hidden)]
    pub voice: Option<&'static StateVoice>,
}

#[warn(missing_docs, clippy::missing_errors_doc)]
impl Sound {
    /// What it sounds like.
    #[must_use]
    pub fn kind(&self) -> SoundKind {
        self.kind
    }

    /// The middle of the tile that it comes from, in studs.
    #[must_use]
    pub fn position(&self) -> (f64, f64) {
        self.at.to_studs()
    }
}
