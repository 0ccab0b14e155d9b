//! What each character of a chunk's rows stands for.

use super::plan::Enemy;
use crate::grid::Tile;
use crate::rules::{EnemyKind, Ground};

/// Every glyph, for help texts.
pub const ALL: &str = ". = @ > T # ~ , o * ^ & F f R r S B Q M K W !";

#[derive(Clone, Debug, PartialEq)]
pub enum Glyph {
    Ground(Ground),
    Start,
    Item,
    Enemy(Enemy),
}

impl Glyph {
    pub fn read(character: char, at: Tile) -> Option<Self> {
        use EnemyKind::*;
        let plain = |kind| Enemy::new(kind, at);
        Some(Self::Enemy(match character {
            'F' => plain(FlowerTrap),
            'f' => Enemy { hostile: Some(false), ..plain(FlowerTrap) },
            'R' => plain(RootSnare),
            'r' => Enemy { hostile: Some(false), ..plain(RootSnare) },
            'S' => plain(TreeBranchSnatcher),
            'B' => plain(GigglingBush),
            'Q' => plain(LostQuirkymal),
            'M' => Enemy { mimic: Some(true), ..plain(LostQuirkymal) },
            'K' => plain(Stalker),
            'W' => plain(Watcher),
            '@' => return Some(Self::Start),
            '!' => return Some(Self::Item),
            ' ' => return Some(Self::Ground(Ground::Grass)),
            _ => return Ground::from_glyph(character).map(Self::Ground),
        }))
    }
}

/// The likely fix for a character that is no glyph.
pub fn suggest(character: char) -> String {
    let meant = match character {
        '\t' => return "use `.` or a space for each tile of grass".to_owned(),
        '0' | 'O' | 'l' | 'L' => "`o`, a hollow log",
        't' | '|' => "`T`, a tree",
        '-' | '_' | '+' | '—' | '–' => "`=`, trail",
        '…' | '·' => "`.`, grass",
        '<' | 'G' => "`>`, the goal",
        'w' => "`~`, water, or `W`, the Watcher",
        'P' => "a sweep? The path monster comes from `sweeps`, and has no glyph. Or `@`, the start",
        's' | 'b' | 'q' | 'm' | 'k' => return format!("did you mean `{}`?", character.to_ascii_uppercase()),
        _ => return format!("the glyphs are {ALL}"),
    };
    format!("did you mean {meant}?")
}
