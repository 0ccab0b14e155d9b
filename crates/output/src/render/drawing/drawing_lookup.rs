//! Which drawing and which colours belong to each thing in the game.

use woodlands_core::common::EnemyKind;
use woodlands_core::common::drawing_files::{FIGURE_FILES, FILES};

use super::format::Drawing;
use super::ink::Colours;
use super::library::entries;
use crate::render::theme::Palette;

impl Drawing {
    pub fn of_creature(kind: EnemyKind, model: &str) -> &'static Self {
        Self::or_else(FILES[kind as usize].0, model, "figures/shape")
    }

    pub fn of_item(name: &str) -> &'static Self {
        Self::or_else("items", name, "props/bundle")
    }

    /// The emblem of a boon, a bargain or a lantern.
    pub fn emblem(name: &str) -> &'static Self {
        Self::or_else("emblems", name, "props/bundle")
    }

    pub fn figure(name: &str) -> &'static Self {
        let found = FIGURE_FILES.into_iter().find_map(|file| entries(file)?.get(name));
        found.unwrap_or_else(|| Self::or_else("figures", name, "figures/shape"))
    }
}

impl Colours {
    pub fn new(palette: &Palette) -> Self {
        Self {
            danger: palette.danger.rgb,
            warning: palette.warning.rgb,
            good: palette.good.rgb,
            dread: palette.dread.rgb,
            mind: palette.mind.rgb,
            friend: palette.friend.rgb,
            ..Self::USUAL
        }
    }
}
