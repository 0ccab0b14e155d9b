//! What each character of a chunk's rows stands for.

use std::sync::LazyLock;

use super::file_format::Enemy;
use crate::common::{EnemyKind, Ground, LevelGlyph};
use crate::grid::Tile;
use crate::sort;

/// Marks a path node on a printed map. It is no glyph of a file.
pub const NODE: char = ':';

#[rustfmt::skip]
const SCENERY: [(char, &str); 13] = [
    (NODE, "path node"), ('=', "trail"), ('@', "start"), ('>', "goal"), ('.', "grass"), ('T', "tree"), ('#', "rock"),
    ('~', "water"), (',', "tall grass"), ('o', "hollow log"), ('*', "bush"), ('^', "campfire"), ('&', "thorns"),
];

static LETTERS: LazyLock<Vec<(EnemyKind, &LevelGlyph)>> = LazyLock::new(|| {
    let of_kind = |&kind: &EnemyKind| kind.definition().level.letters.iter().map(move |letter| (kind, letter));
    let mut letters: Vec<_> = EnemyKind::ALL.iter().flat_map(of_kind).collect();
    sort::by_key(&mut letters, |(kind, _)| kind.definition().level.legend);
    letters
});

/// Every glyph and what it is called, with [`NODE`] first.
pub static NAMES: LazyLock<Vec<(char, &str)>> = LazyLock::new(|| {
    let letters = LETTERS.iter().map(|(_, letter)| (letter.glyph, letter.name.as_str()));
    SCENERY.into_iter().chain(letters).chain([('!', "item")]).collect()
});

#[derive(Clone, Debug, PartialEq)]
pub enum Glyph {
    Ground(Ground),
    Start,
    Item,
    Enemy(Enemy),
}

impl Glyph {
    pub fn read(character: char, at: Tile) -> Option<Self> {
        match character {
            '@' => Some(Self::Start),
            '!' => Some(Self::Item),
            ' ' => Some(Self::Ground(Ground::Grass)),
            _ => Ground::from_glyph(character).map(Self::Ground).or_else(|| placed_by(character, at).map(Self::Enemy)),
        }
    }
}

fn placed_by(character: char, at: Tile) -> Option<Enemy> {
    let &(kind, letter) = LETTERS.iter().find(|(_, letter)| letter.glyph == character)?;
    Some(Enemy { hostile: letter.hostile, mimic: letter.mimic, ..Enemy::new(kind, at) })
}

/// The letter that would place such an enemy.
pub fn letter(enemy: &Enemy) -> char {
    let variant = |hostile, mimic| (hostile != Some(false), mimic == Some(true));
    let places = |letter: &&LevelGlyph| variant(letter.hostile, letter.mimic) == variant(enemy.hostile, enemy.mimic);
    enemy.kind.definition().level.letters.iter().find(places).map_or('?', |letter| letter.glyph)
}

/// The likely fix for a character that is no glyph.
pub fn suggest(character: char) -> String {
    let capital = character.to_ascii_uppercase();
    let meant = match character {
        '\t' => return "use `.` or a space for each tile of grass".to_owned(),
        '0' | 'O' | 'l' | 'L' => "`o`, a hollow log",
        't' | '|' => "`T`, a tree",
        '-' | '_' | '+' | '—' | '–' => "`=`, trail",
        '…' | '·' => "`.`, grass",
        '<' | 'G' => "`>`, the goal",
        'P' => "a sweep? The path monster comes from `sweeps`, and has no glyph. Or `@`, the start",
        _ if placed_by(capital, Tile::default()).is_some() => return format!("did you mean `{capital}`?"),
        _ => {
            let glyphs: Vec<_> = NAMES[1..].iter().map(|(glyph, _)| glyph.to_string()).collect();
            return format!("the glyphs are {}", glyphs.join(" "));
        }
    };
    format!("did you mean {meant}?")
}
