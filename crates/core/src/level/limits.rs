//! Size limits for a level. A level that is too large is refused before it costs time or memory.

use super::ChunkArea;
use super::file_format::{Chunk, Plan};
use super::glyph::Glyph;
use crate::common::Terrain;
use crate::grid::Tile;
use crate::parse::{Finding, ListLimit};

pub const MAX_CHUNKS: usize = 4096;
/// The first leg counts, though it is not in the list of `legs`.
pub const MAX_LEGS: usize = 1024;
pub const TOO_LARGE: &str = "the level is too large: the limit is 16 million tiles in the box around its chunks";
const MAX_PROP_TILES: usize = 1_000_000;
const SPLIT_IT: &str = "make it several smaller levels";

const ENEMIES: ListLimit =
    ListLimit::on("enemies", 100_000, "too many enemies: the limit is 100,000, and this is one more", SPLIT_IT);
const ITEMS: ListLimit =
    ListLimit::on("items", 1_000_000, "too many items: the limit is 1,000,000, and this is one more", SPLIT_IT);

/// The limits that are checked before the file is parsed.
pub const LIMITS: [ListLimit; 17] = [
    ListLimit::on("props", 20_000, "too many props: the limit is 20,000, and this is one more", SPLIT_IT),
    ListLimit::on("flags", 20_000, "too many flags: the limit is 20,000, and this is one more", SPLIT_IT),
    ListLimit::on("rules", 20_000, "too many rules: the limit is 20,000 in all, and this is one more", SPLIT_IT),
    ListLimit::on("when", 100_000, "too many conditions: the limit is 100,000 in all, and this is one more", SPLIT_IT),
    ListLimit::on(
        "then",
        100_000,
        "too many effects under `then`: the limit is 100,000 in all, and this is one more",
        SPLIT_IT,
    ),
    ListLimit::on(
        "finally",
        100_000,
        "too many effects under `finally`: the limit is 100,000 in all, and this is one more",
        SPLIT_IT,
    ),
    ListLimit::on("perks", 100_000, "too many perks: the limit is 100,000 in all, and this is one more", SPLIT_IT),
    ListLimit::on("shrines", 1000, "too many shrines: the limit is 1,000, and this is one more", SPLIT_IT),
    ListLimit::on(
        "legs",
        MAX_LEGS - 1,
        "too many legs: the limit is 1,024 with the first, and this is one more",
        SPLIT_IT,
    ),
    ListLimit::on("ways", 10_000, "too many ways: the limit is 10,000 in all, and this is one more", SPLIT_IT),
    ListLimit::on("chunks", MAX_CHUNKS, "too many chunks: the limit is 4,096, and this is one more", SPLIT_IT),
    ENEMIES,
    ITEMS,
    ListLimit::on("signs", 500_000, "too many signs: the limit is 500,000, and this is one more", SPLIT_IT),
    ListLimit::on("sweeps", 100_000, "too many sweeps: the limit is 100,000, and this is one more", SPLIT_IT),
    ListLimit::on("patrol", 1_000_000, "too many patrol stops: the limit is 1,000,000, and this is one more", SPLIT_IT),
    ListLimit { list: "rows", size: usize::saturating_mul, most: Terrain::MAX_TILES, cause: TOO_LARGE, fix: SPLIT_IT },
];

pub fn count_enemies(plan: &Plan, findings: &mut Vec<Finding>) -> Option<()> {
    count(plan, &ENEMIES, |glyph| matches!(glyph, Glyph::Enemy(_)), |chunk| chunk.enemies.len(), findings)
}

/// This limit applies only to files. A session that was stored with more items must still open.
pub fn count_items(plan: &Plan, findings: &mut Vec<Finding>) -> Option<()> {
    count(plan, &ITEMS, |glyph| matches!(glyph, Glyph::Item), |chunk| chunk.items.len(), findings)
}

/// Gates and areas may overlap, so the size of the map does not limit them. `regions` are those of each leg.
pub fn count_prop_tiles(plan: &Plan, regions: &[Vec<ChunkArea>], findings: &mut Vec<Finding>) -> Option<()> {
    let mut covered = 0;
    for (leg, regions) in plan.all_legs().zip(regions) {
        for (index, (chunk, region)) in leg.chunks.iter().zip(regions).enumerate() {
            for (nth, prop) in chunk.props.iter().enumerate() {
                covered += prop.bounds_in(region.bounds).area();
                if covered > MAX_PROP_TILES {
                    let place = leg.place().field("chunks").item(index).field("props").item(nth);
                    let cause = "props cover too much: the limit is 1,000,000 tiles in all, and this one goes over";
                    findings.insert(0, Finding::error(place, cause).fix("make the areas and gates smaller"));
                    return None;
                }
            }
        }
    }
    Some(())
}

/// Counts letters and lists together, before anything is laid out.
fn count(
    plan: &Plan,
    limit: &ListLimit,
    counts: fn(&Glyph) -> bool,
    listed: fn(&Chunk) -> usize,
    findings: &mut Vec<Finding>,
) -> Option<()> {
    let places_one = |byte: usize| Glyph::read(char::from(byte as u8), Tile::default()).is_some_and(|it| counts(&it));
    let is_counted: [bool; 256] = std::array::from_fn(places_one);
    let mut room = limit.most;
    let mut chunks = plan.all_legs().flat_map(|leg| leg.chunks.iter().enumerate().map(move |chunk| (leg, chunk)));
    let extra = chunks.find_map(|(leg, (index, chunk))| {
        let place = leg.place().field("chunks").item(index);
        for (row, text) in chunk.rows.iter().enumerate() {
            for (at, _) in text.bytes().enumerate().filter(|&(_, byte)| is_counted[usize::from(byte)]) {
                if room == 0 {
                    return Some(place.field("rows").item(row).character(text[..at].chars().count()));
                }
                room -= 1;
            }
        }
        let extra = (listed(chunk) > room).then(|| place.field(limit.list).item(room));
        room = room.saturating_sub(listed(chunk));
        extra
    });
    let Some(extra) = extra else { return Some(()) };
    findings.insert(0, Finding::error(extra, limit.cause).fix(limit.fix));
    None
}
