//! What the menus ask a renderer to picture.

use ratatui::layout::{Rect, Size};
use woodlands_core::common::{Difficulty, EnemyKind, LanternKind, Stats, Tuning};

use super::theme::Colour;

/// Where the title's picture leaves room for its words.
pub struct TitleLayout {
    /// The row under the game's name. It is as wide as the name.
    pub motto: Rect,
    /// Whether the picture has the name in it. If not, the screen writes it in block letters.
    pub has_name: bool,
    pub menu: Rect,
}

impl TitleLayout {
    /// The columns of the name in block letters, and of the menu.
    pub const NAME_WIDTH: u16 = 53;
    pub const MENU_WIDTH: u16 = 36;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EscapeSky {
    Moonlit,
    Dawn,
    /// The dawn of the other ending, in which the Watcher kneels.
    Kneeling,
}

/// The edge of the woods, and everyone who got out.
#[derive(Clone, Copy)]
pub struct Escape<'a> {
    pub sky: EscapeSky,
    pub saved: u32,
    /// The colour of each player who escaped. It is empty for a single player.
    pub party: &'a [Colour],
}

/// Who is at a campfire with the player, and beyond it.
#[derive(Clone, Copy, Default)]
pub struct Fireside<'a> {
    /// How many Quirkymals the player has saved.
    pub saved: u32,
    /// The drawing of whoever else sits there.
    pub stranger: Option<&'a str>,
    /// One of `fireside_watchers`. Each has an illustration of the same name.
    pub watcher: Option<&'static str>,
    /// It is empty for a single player.
    pub party: &'a [Sitter],
}

/// One of a party at a campfire.
#[derive(Clone, Copy)]
pub struct Sitter {
    pub seat: usize,
    pub is_choosing: bool,
}

/// The shape of a lantern's light.
#[derive(Clone, Copy)]
pub struct LanternPreview {
    pub lantern: LanternKind,
    pub is_earned: bool,
    pub is_carried: bool,
}

impl LanternPreview {
    const WIDTH_IN_STUDS: f64 = 40.0;

    /// Its reach as a share of the picture's width, and its cone in degrees.
    pub fn reach_and_cone(self) -> (f64, f64) {
        let stats = Stats::new(&Tuning::of(Difficulty::Normal), self.lantern.modifier().perks.iter().copied());
        (stats.reach.to_f64() / Self::WIDTH_IN_STUDS, stats.cone.into())
    }

    pub fn colour(self) -> Colour {
        match self.lantern {
            _ if !self.is_earned => Colour::new(0x2c_3858, Colour::BLUE),
            LanternKind::Flash => Colour::new(0xd8_e8ff, Colour::WHITE),
            _ => Colour::new(0xf8_b858, Colour::YELLOW),
        }
    }
}

#[derive(Clone)]
pub enum Icon {
    Creature(EnemyKind),
    /// A creature's close-up, which an image can show in one row.
    Face(EnemyKind),
    Item(String),
    /// Of a boon, a bargain or a lantern.
    Emblem(String),
    /// An entry of `data/drawings/props.ron`.
    Prop(&'static str),
    Log,
    Bush,
}

pub struct IconPlace {
    pub icon: Icon,
    /// Its first column and row. The row may be above the screen, in a list that scrolls.
    pub corner: (u16, i32),
    pub size: Size,
    pub paper: Colour,
}
