//! How much a level may hold. Too much is refused before it costs time or memory.

use super::glyph::Glyph;
use super::plan::Plan;
use crate::grid::Tile;
use crate::rules::Terrain;
use crate::text::{Finding, Limit, Place};

pub const MOST_CHUNKS: usize = 4096;
const MOST_ENEMIES: usize = 100_000;
pub const TOO_LARGE: &str = "the level is too large: the limit is 16 million tiles in the box around its chunks";
const TOO_MANY_ENEMIES: &str = "too many enemies: the limit is 100,000, and this is one more";
const SPLIT_IT: &str = "make it several smaller levels";

/// The lists that are refused unread when they hold too much.
pub const LIMITS: [Limit; 3] = [
    Limit {
        list: "chunks",
        size: |chunks, _| chunks,
        most: MOST_CHUNKS,
        cause: "too many chunks: the limit is 4,096, and this is one more",
        fix: SPLIT_IT,
    },
    Limit { list: "enemies", size: |enemies, _| enemies, most: MOST_ENEMIES, cause: TOO_MANY_ENEMIES, fix: SPLIT_IT },
    Limit { list: "rows", size: usize::saturating_mul, most: Terrain::MOST_TILES, cause: TOO_LARGE, fix: SPLIT_IT },
];

/// Counts letters and lists together, before anything is laid out.
pub fn count_enemies(plan: &Plan, findings: &mut Vec<Finding>) -> Option<()> {
    let places_one =
        |byte: usize| matches!(Glyph::read(char::from(byte as u8), Tile::default()), Some(Glyph::Enemy(_)));
    let is_enemy: [bool; 256] = std::array::from_fn(places_one);
    let mut room = MOST_ENEMIES;
    let extra = plan.chunks.iter().enumerate().find_map(|(index, chunk)| {
        let place = Place::top("chunks").item(index);
        for (row, text) in chunk.rows.iter().enumerate() {
            for (at, _) in text.bytes().enumerate().filter(|&(_, byte)| is_enemy[usize::from(byte)]) {
                if room == 0 {
                    return Some(place.field("rows").item(row).character(text[..at].chars().count()));
                }
                room -= 1;
            }
        }
        let extra = (chunk.enemies.len() > room).then(|| place.field("enemies").item(room));
        room = room.saturating_sub(chunk.enemies.len());
        extra
    });
    let Some(extra) = extra else { return Some(()) };
    findings.insert(0, Finding::error(extra, TOO_MANY_ENEMIES).fix(SPLIT_IT));
    None
}
