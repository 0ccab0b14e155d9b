//! What each character of a chunk's rows stands for.

use super::plan::Enemy;
use crate::grid::Tile;
use crate::rules::{EnemyKind, Ground};

/// Marks a path node on a printed map. It is no glyph of a file.
pub const NODE: char = ':';

/// Every glyph and what it is called, with [`NODE`] first.
#[rustfmt::skip]
pub const NAMES: [(char, &str); 24] = [
    (NODE, "path node"), ('=', "trail"), ('@', "start"), ('>', "goal"), ('.', "grass"), ('T', "tree"), ('#', "rock"),
    ('~', "water"), (',', "tall grass"), ('o', "hollow log"), ('*', "bush"), ('^', "campfire"), ('&', "thorns"),
    ('F', "FlowerTrap"), ('f', "neutral FlowerTrap"), ('R', "RootSnare"), ('r', "neutral RootSnare"),
    ('S', "TreeBranchSnatcher"), ('B', "GigglingBush"), ('Q', "LostQuirkymal"), ('M', "mimic"), ('K', "Stalker"),
    ('W', "Watcher"), ('!', "item"),
];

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

/// The letter that would place such an enemy.
pub fn letter(enemy: &Enemy) -> char {
    let variant = |enemy: &Enemy| (enemy.kind, enemy.hostile != Some(false), enemy.mimic == Some(true));
    let places = |&letter: &char| matches!(Glyph::read(letter, enemy.at), Some(Glyph::Enemy(it)) if variant(&it) == variant(enemy));
    NAMES.into_iter().map(|(glyph, _)| glyph).find(places).unwrap_or('?')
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
        _ => {
            let glyphs: Vec<_> = NAMES[1..].iter().map(|(glyph, _)| glyph.to_string()).collect();
            return format!("the glyphs are {}", glyphs.join(" "));
        }
    };
    format!("did you mean {meant}?")
}
