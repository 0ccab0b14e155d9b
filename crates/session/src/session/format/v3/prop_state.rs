//! Format 3: what a client knows of props, questions and checkpoints.

use woodlands_core::common::EnemyKind;
use woodlands_core::grid::{Point, Ticks, Tile};
use woodlands_core::level;
use woodlands_game::protocol;

use crate::session::format::convert::{Loaded, Stored, stored};
use crate::session::format::v1::header::Rect;

stored! {
    enum PropKind = level::PropKind { Brazier, Lever, Plate, Area, Gate, Note, Figure }

    struct PropInfo = protocol::PropInfo {
        kind: PropKind, bounds: Rect, is_on: bool, ground: char, unseen: bool, art: String, is_damp: bool,
        #[serde(default)] is_moonlit: bool,
    }

    struct SeenProp = protocol::SeenProp { is_on: bool, at: Tile, since: Ticks }

    struct Question = protocol::Question { text: String, answers: Vec<String>, until: Option<Ticks> }

    struct PlacedSound = protocol::PlacedSound { recipe: String, at: Point, when: Ticks }

    struct Belongings = protocol::Belongings {
        boons: Vec<usize>, offer: Vec<usize>, active_items: Vec<(usize, Ticks)>, used_shrines: Vec<Tile>, saved: u32,
    }

    #[derive(Default)]
    #[serde(default)]
    struct Story = protocol::Story {
        props: Vec<(usize, SeenProp)>, question: Option<Question>, sounds: Vec<PlacedSound>, outro: Option<String>,
        checkpoint_at: Option<Ticks>, went_back: Option<(Option<EnemyKind>, Ticks)>,
    }
}

impl Story {
    pub fn is_empty(&self) -> bool {
        let Self { props, question, sounds, outro, checkpoint_at, went_back } = self;
        props.is_empty()
            && question.is_none()
            && sounds.is_empty()
            && outro.is_none()
            && checkpoint_at.is_none()
            && went_back.is_none()
    }
}
