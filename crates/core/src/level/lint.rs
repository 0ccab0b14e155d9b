//! Warnings about what is legal in a level, but unfair or probably a mistake.

mod hiding_places;
mod possibilities;
mod switches;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use possibilities::{Fact, Possibilities};
use switches::SwitchLint;

use super::enemy_positions::place_of;
use super::layout::PartialLayout;
use super::switch_names::{self, Names, Thing};
use super::{Chunk, ChunkArea, KeyName, LegPlan, Placement, Plan, Prop, Sign, Trail};
use crate::common::{Effect, Ground, ItemId, Property, RuleLocations, Terrain, Tuning, TuningKey};
use crate::grid::{BitGrid, Rect, Studs, Tile};
use crate::parse::{Finding, ValuePath, did_you_mean, excerpt, plural};

/// A sign that shows from further than this is taken to be in reach, which keeps the check cheap.
const FAR: Studs = Studs::whole(40);
pub(super) static CLEAR_OF_SNARES: TuningKey<Studs> = TuningKey::named("bush.clear_of_snares");

/// Checks as much as could be laid out, so that a level with errors gets its warnings too.
pub fn warnings(plan: &Plan, layouts: &[PartialLayout]) -> Vec<Finding> {
    let tuning = plan.tuning_at(plan.difficulty.unwrap_or_default());
    let names = &Names::of(plan);
    let rules = &switch_names::rule_texts(plan);
    let possible = &Possibilities::of(names, rules, layouts, tuning.player.reach.tiles());
    let mut begun = rules.iter().enumerate().filter(|&(index, _)| possible.can_begin(index));
    let needs_goal = !begun.any(|(_, rule)| rule.effects().any(|effect| matches!(effect, Effect::Escape(_))));
    let mut closing_gates = vec![Vec::new(); layouts.len()];
    for (index, named) in names.all.iter().enumerate() {
        if matches!(named.thing, Thing::Prop(Prop::Gate { .. })) && possible.can(index, Fact::Off) {
            closing_gates[named.leg].push(possible.bounds_of(named));
        }
    }
    let mut found = Vec::new();
    for ((leg, layout), gates) in plan.all_legs().zip(layouts).zip(&closing_gates) {
        let PartialLayout { regions, terrain, enemies, items, .. } = layout;
        let lint = Lint { leg, terrain, regions, enemies, items, possible, needs_goal };
        leg.checking(&mut found, |found| found.extend(lint.warnings(layout, gates, plan, &tuning)));
        found.truncate(Finding::MAX);
    }
    found.extend(SwitchLint { names, rules, layouts, possible }.warnings());
    found.extend(keys_in_words(plan, names, rules).take(Finding::MAX));
    found.truncate(Finding::MAX);
    found
}

/// Checks one leg.
struct Lint<'a> {
    leg: LegPlan<'a>,
    terrain: &'a Terrain,
    regions: &'a [ChunkArea],
    enemies: &'a [Placement],
    items: &'a [(Tile, Option<String>)],
    possible: &'a Possibilities<'a>,
    /// Whether no rule can end the game.
    needs_goal: bool,
}

impl Lint<'_> {
    /// `gates` are those that can be closed.
    fn warnings(&self, layout: &PartialLayout, gates: &[Rect], plan: &Plan, tuning: &Tuning) -> Vec<Finding> {
        let mut found = Vec::new();
        // Reachability cannot be checked without a trail.
        if let Some(trail) = &layout.trail {
            let walked = self.possible.walked(self.leg.index);
            // If the trail is blocked, report only that. Everything beyond is unreachable for the same reason.
            match self.blocked_goal(trail, walked).filter(|_| self.needs_goal) {
                Some(choked) => found.push(choked),
                None => found.extend(self.out_of_reach(walked).chain(self.unread_signs(walked)).take(Finding::MAX)),
            }
            found.extend(hiding_places::sweeps_without_cover(layout, gates, self.leg.sweeps, trail, tuning));
        }
        let short_rows = self.chunks().filter_map(|(place, chunk, bounds)| short_rows(&place, chunk, bounds));
        let unknown_keys = self.signs().flat_map(|(place, sign, _)| unknown_keys(place.field("text"), &sign.text));
        let rest = self.snares_by_bushes(tuning.get(&CLEAR_OF_SNARES)).chain(unknown_keys).chain(short_rows);
        let flasks = self.flasks(tuning).filter(|_| plan.oil.is_none());
        found.into_iter().chain(rest).chain(flasks).take(Finding::MAX).collect()
    }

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

    fn blocked_goal(&self, trail: &Trail, walked: &BitGrid) -> Option<Finding> {
        let is_way_out = |tile| self.terrain.ground(tile) == Ground::Goal && walked.contains(tile);
        let last_open = trail.nodes().iter().rposition(|&node| walked.contains(node))?;
        let &choke = trail.nodes().get(last_open + 1).filter(|_| !self.terrain.bounds().tiles().any(is_way_out))?;
        let (cause, fix) = if self.possible.is_always_closed(self.leg.index, choke) {
            ("this gate never opens", "have a rule open it with `TurnOn`, or leave a way round")
        } else {
            ("there is no way round these thorns", "open a way round with `.`, or make them `=`")
        };
        Some(Finding::warning(place_of(self.regions, choke), format!("the goal cannot be walked to: {cause}")).fix(fix))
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

/// Checks the key names in all the texts that are not signs.
fn keys_in_words<'a>(
    plan: &'a Plan,
    names: &Names<'a>,
    rules: &[RuleLocations<'a>],
) -> impl Iterator<Item = Finding> + use<'a> {
    let mut texts = vec![(ValuePath::top("intro"), &plan.intro), (ValuePath::top("outro"), &plan.outro)];
    for named in &names.all {
        if let Thing::Prop(Prop::Note { text, .. }) = named.thing
            && text != Prop::BOOK_PAGE
        {
            texts.push((named.place.field("text"), text));
        }
    }
    for (place, effect) in rules.iter().flat_map(RuleLocations::placed_effects) {
        if let Effect::Say(text) | Effect::Ask(text, _) | Effect::Escape(text) = effect {
            texts.push((place.item(0), text));
        }
    }
    texts.into_iter().flat_map(|(place, text)| unknown_keys(place, text))
}

fn unknown_keys(place: ValuePath, text: &str) -> impl Iterator<Item = Finding> {
    text.match_indices('{').filter_map(move |(at, _)| {
        let rest = &text[at + 1..];
        let (name, end) = rest.split_at(rest.find(['{', '}'])?);
        (end.starts_with('}') && KeyName::of(name).is_none()).then(|| {
            let cause = format!("`{{{}}}` names no key, and will show as it is written", excerpt(name));
            Finding::warning(place.character(text[..at].chars().count()), cause).fix(did_you_mean(
                if name == "hide" { "interact" } else { name },
                &KeyName::WORDS.map(|(word, _)| word),
            ))
        })
    })
}
