//! Warnings about what is legal in a level, but unfair or probably a mistake.

mod hiding_places;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, VecDeque};

use super::enemy_positions::place_of;
use super::layout::PartialLayout;
use super::{Chunk, ChunkArea, KeyName, LegPlan, Placement, Plan, Sign, Trail};
use crate::common::{Ground, ItemId, Property, Terrain, Tuning, TuningKey};
use crate::grid::{BitGrid, Direction, Rect, Studs, Tile};
use crate::parse::{Finding, ValuePath, did_you_mean, excerpt, plural};

/// A sign that shows from further than this is taken to be in reach, which keeps the check cheap.
const FAR: Studs = Studs::whole(40);
pub(super) static CLEAR_OF_SNARES: TuningKey<Studs> = TuningKey::named("bush.clear_of_snares");

/// Checks as much of a leg as could be laid out, so that a level with errors gets its warnings too.
pub fn warnings(layout: &PartialLayout, plan: &Plan, leg: LegPlan) -> Vec<Finding> {
    let PartialLayout { regions, terrain, trail, enemies, items } = layout;
    let lint = Lint { leg, terrain, regions, enemies, items };
    let tuning = Tuning::of(plan.difficulty.unwrap_or_default());
    let mut found = Vec::new();
    // Reachability cannot be checked without a trail.
    if let Some(trail) = trail {
        let walked = lint.walk_from(trail.nodes()[0]);
        // If thorns block the trail, report only that. Everything beyond them is unreachable for the same reason.
        match lint.blocked_goal(trail, &walked) {
            Some(choked) => found.push(choked),
            None => found.extend(lint.out_of_reach(&walked).chain(lint.unread_signs(&walked)).take(Finding::MAX)),
        }
        found.extend(hiding_places::sweeps_without_cover(layout, leg.sweeps, trail, &tuning));
    }
    let short_rows = lint.chunks().filter_map(|(place, chunk, bounds)| short_rows(&place, chunk, bounds));
    let unknown_keys = lint.signs().flat_map(|(place, sign, _)| unknown_keys(place, &sign.text));
    let rest = lint.snares_by_bushes(tuning.get(&CLEAR_OF_SNARES)).chain(unknown_keys).chain(short_rows);
    let flasks = lint.flasks(&tuning).filter(|_| plan.oil.is_none());
    found.into_iter().chain(rest).chain(flasks).take(Finding::MAX).collect()
}

struct Lint<'a> {
    leg: LegPlan<'a>,
    terrain: &'a Terrain,
    regions: &'a [ChunkArea],
    enemies: &'a [Placement],
    items: &'a [(Tile, Option<String>)],
}

impl Lint<'_> {
    fn chunks(&self) -> impl Iterator<Item = (ValuePath, &Chunk, Rect)> {
        let chunks = self.leg.chunks.iter().zip(self.regions).enumerate();
        chunks.map(|(index, (chunk, region))| (ValuePath::top("chunks").item(index), chunk, region.bounds))
    }

    fn signs(&self) -> impl Iterator<Item = (ValuePath, &Sign, Rect)> {
        self.chunks().flat_map(|(place, chunk, bounds)| {
            chunk.signs.iter().enumerate().map(move |(index, sign)| (place.field("signs").item(index), sign, bounds))
        })
    }

    /// For a level without oil, in which a flask does nothing.
    fn flasks(&self, tuning: &Tuning) -> impl Iterator<Item = Finding> {
        let items = self.chunks().flat_map(|(place, chunk, _)| {
            chunk.items.iter().enumerate().map(move |(index, item)| (place.field("items").item(index), item))
        });
        items.filter(|(_, item)| tuning.content.item_named(&item.kind) == Some(ItemId::OIL)).map(|(place, _)| {
            Finding::warning(place, "this flask does nothing, as the level has no oil").fix("give the level `oil: 100`")
        })
    }

    /// Every tile that a player can walk to. The search stops at a goal.
    fn walk_from(&self, start: Tile) -> BitGrid {
        let mut walked = BitGrid::new(self.terrain.bounds());
        let mut edge = VecDeque::from([start]);
        walked.insert(start);
        while let Some(tile) = edge.pop_front() {
            for next in [Direction::N, Direction::E, Direction::S, Direction::W].map(|way| tile.step(way)) {
                if self.terrain.is_walkable(next) && !walked.contains(next) {
                    walked.insert(next);
                    edge.extend((self.terrain.ground(next) != Ground::Goal).then_some(next));
                }
            }
        }
        walked
    }

    fn blocked_goal(&self, trail: &Trail, walked: &BitGrid) -> Option<Finding> {
        let is_way_out = |tile| self.terrain.ground(tile) == Ground::Goal && walked.contains(tile);
        let last_open = trail.nodes().iter().rposition(|&node| walked.contains(node))?;
        let &choke = trail.nodes().get(last_open + 1).filter(|_| !self.terrain.bounds().tiles().any(is_way_out))?;
        let cause = "the goal cannot be walked to: there is no way round these thorns";
        Some(Finding::warning(place_of(self.regions, choke), cause).fix("open a way round with `.`, or make them `=`"))
    }

    fn out_of_reach(&self, walked: &BitGrid) -> impl Iterator<Item = Finding> {
        // Something in a tree already has an error.
        let is_cut_off = |tile| self.terrain.is_walkable(tile) && !walked.contains(tile);
        let sought = self.enemies.iter().filter(|placed| placed.enemy.kind.definition().level.must_be_reached);
        let sought = sought.filter(move |it| is_cut_off(it.enemy.at));
        let sought = sought.map(|it| (it.place(self.regions), it.enemy.kind.page().name.as_str()));
        let letters = self.items.iter().filter(move |(tile, name)| name.is_none() && is_cut_off(*tile));
        let listed = self.chunks().flat_map(move |(place, chunk, bounds)| {
            let items = chunk.items.iter().enumerate();
            let cut_off = items.filter(move |(_, item)| is_cut_off(bounds.corner.offset(item.at.col, item.at.row)));
            cut_off.map(move |(index, _)| place.field("items").item(index).field("at"))
        });
        let items = letters.map(|&(tile, _)| place_of(self.regions, tile)).chain(listed).map(|place| (place, "item"));
        let shrines = self.chunks().flat_map(move |(place, chunk, bounds)| {
            let shrines = chunk.shrines.iter().enumerate();
            let cut_off = shrines.filter(move |(_, it)| is_cut_off(bounds.corner.offset(it.at.col, it.at.row)));
            cut_off.map(move |(index, _)| (place.field("shrines").item(index).field("at"), "shrine"))
        });
        sought.chain(items).chain(shrines).map(|(place, what)| {
            Finding::warning(place, format!("this {what} cannot be walked to"))
                .fix("open a way to it with `.`; nobody slips between two trees that touch at a corner")
        })
    }

    fn unread_signs(&self, walked: &BitGrid) -> impl Iterator<Item = Finding> {
        let is_unread = |sign: &Sign, chunk: Rect| {
            let at = chunk.corner.offset(sign.at.col, sign.at.row);
            let within = Studs::from_f64(sign.within);
            let reads = |tile: Tile| walked.contains(tile) && tile.centre().is_within(within, at.centre());
            let is_checked = chunk.contains(at) && (Studs(0)..=FAR).contains(&within);
            is_checked && !reads(at) && !Rect::around(at, within.tiles() + 1).intersection(chunk).tiles().any(reads)
        };
        self.signs().filter(move |&(_, sign, chunk)| is_unread(sign, chunk)).map(|(place, sign, _)| {
            let studs = plural("stud", Studs::from_f64(sign.within) == Studs::whole(1));
            let cause = format!("nobody in this chunk can come within {} {studs} of this sign", sign.within);
            Finding::warning(place.field("at"), cause).fix("move it to the trail, or give it a larger `within`")
        })
    }

    fn snares_by_bushes(&self, clearance: Studs) -> impl Iterator<Item = Finding> {
        let hostile = |property| {
            self.enemies.iter().filter(move |it| it.enemy.kind.has(property) && it.enemy.hostile != Some(false))
        };
        let bushes: BTreeSet<Tile> = hostile(Property::PosesAsBush).map(|bush| bush.enemy.at).collect();
        let is_by_a_bush = move |snare: Tile| {
            let mut around = Rect::around(snare, clearance.tiles() + 1).tiles();
            around.any(|tile| bushes.contains(&tile) && tile.centre().is_within(clearance, snare.centre()))
        };
        hostile(Property::Snares).filter(move |snare| is_by_a_bush(snare.enemy.at)).map(move |snare| {
            let cause = "this snare holds a player beside a giggling bush for longer than the bush giggles";
            let fix = format!("keep them more than {} studs apart; a tile is 2 studs", clearance.to_f64());
            Finding::warning(snare.place(self.regions), cause).fix(fix)
        })
    }
}

/// One warning for a chunk: at its one long row if the others agree, or else at its first short one.
fn short_rows(place: &ValuePath, chunk: &Chunk, bounds: Rect) -> Option<Finding> {
    let width = bounds.width as usize;
    let widths = || chunk.rows.iter().map(|row| row.chars().count()).enumerate();
    let short = || widths().filter(|&(_, own)| own < width);
    let (first, length) = short().next()?;
    let count = short().count();
    let (row, cause) = if count > 1 && count + 1 == chunk.rows.len() && short().all(|(_, own)| own == length) {
        let cause = format!("this row has {width} tiles, so the short rows of {length} are filled with trees");
        (widths().position(|(_, own)| own == width)?, cause)
    } else {
        let more = if count > 1 { format!(", like {} more in this chunk", count - 1) } else { String::new() };
        (first, format!("this short row has {length} of {width} tiles and is filled with trees{more}"))
    };
    let place = place.field("rows").item(row).character(length);
    Some(Finding::warning(place, cause).fix("make all the rows of a chunk the same length"))
}

fn unknown_keys(sign: ValuePath, text: &str) -> impl Iterator<Item = Finding> {
    text.match_indices('{').filter_map(move |(at, _)| {
        let rest = &text[at + 1..];
        let (name, end) = rest.split_at(rest.find(['{', '}'])?);
        (end.starts_with('}') && KeyName::of(name).is_none()).then(|| {
            let cause = format!("`{{{}}}` names no key, and will show as it is written", excerpt(name));
            Finding::warning(sign.field("text").character(text[..at].chars().count()), cause).fix(did_you_mean(
                if name == "hide" { "interact" } else { name },
                &KeyName::WORDS.map(|(word, _)| word),
            ))
        })
    })
}
