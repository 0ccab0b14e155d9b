//! Stages omens beside a leg's quiet trail, and the Watcher at its fire. They add props and rules, and change no tile.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use serde::Deserialize;

use super::chunk_builder::ChunkBuilder;
use super::leg_graph::LegOutline;
use super::leg_trail::{LegTrail, Stretch};
use super::tables::NightTables;
use super::tile_content::TileContent::{Bare, Start};
use crate::common::Ground::{Bush, Campfire, Grass, Log, TallGrass, Trail, Water};
use crate::common::embedded_files::data_file;
use crate::common::{Condition, Effect, Rule};
use crate::grid::{Dice, Tile};
use crate::level::Prop;
use crate::sort;

pub static OMENS: LazyLock<OmenTable> = LazyLock::new(|| data_file!("night/omens.ron").parse());

/// How far a line reaches to each side of the trail, in tiles.
const LINE_REACH: i32 = 5;
/// A figure this near the trail needs open ground. One that is further off may stand among the trees.
const NEAR_TILES: i32 = 4;

/// `data/night/omens.ron` says what each field is.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OmenTable {
    apart: usize,
    in_a_leg: (usize, usize),
    moon: Omen,
    watchers: Vec<Vec<Prop>>,
    at_a_fire: Vec<Rule>,
    pub omens: Vec<Omen>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Omen {
    pub key: String,
    pub rare: Option<u32>,
    eastward: bool,
    pub in_water: bool,
    props: Vec<Prop>,
    pub rules: Vec<Rule>,
}

/// The drawing of the Watcher at each fire in turn.
pub fn fireside_watchers() -> impl Iterator<Item = &'static str> {
    OMENS.watchers.iter().flatten().filter_map(|prop| match prop {
        Prop::Figure { art, .. } => Some(art.as_str()),
        _ => None,
    })
}

/// The omens of one night.
pub struct Omens {
    /// Those that a leg may have, by the fires before it. A player walks only one leg of each, so meets none twice.
    pub hands: [Vec<&'static Omen>; NightTables::FIRES],
    /// The rules of all that have been staged.
    pub rules: Vec<Rule>,
}

impl Omens {
    pub fn new(seed: u64) -> Self {
        let mut dice = Dice::new(seed, "omens", 0);
        let mut deck: Vec<_> = OMENS.omens.iter().filter(|it| it.rare.is_none_or(|rare| dice.chance(rare))).collect();
        dice.shuffle(&mut deck);
        let hand = |first| {
            let mut hand: Vec<_> = deck.iter().copied().skip(first).step_by(NightTables::FIRES).collect();
            // A rare omen has had its luck already, and water is seldom at hand.
            sort::by_key(&mut hand, |omen| omen.rare.is_none() && !omen.in_water);
            hand
        };
        Self { hands: std::array::from_fn(hand), rules: Vec::new() }
    }

    /// Adds a leg's omens to its finished chunks, whose top left tiles are `corners`.
    pub fn add(&mut self, leg: &LegOutline, chunks: &mut [ChunkBuilder], corners: &[Tile]) {
        let trail = LegTrail::new(chunks, corners);
        let watcher = Omen {
            key: "watcher".to_owned(),
            props: OMENS.watchers[leg.fires].clone(),
            rules: OMENS.at_a_fire.clone(),
            ..Omen::default()
        };
        let moon = trail.stretch_at(Start).filter(|_| leg.fires == 0).map(|start| (&OMENS.moon, start));
        let fire = trail.stretch_at(Bare(Campfire)).map(|fire| (&watcher, fire));
        let mut staged: Vec<_> = moon.into_iter().chain(fire).collect();
        let fixed = staged.len();
        let mut hand = self.hands.get(leg.fires).cloned().unwrap_or_default();
        for stretch in trail.quiet_stretches() {
            let wanted = if trail.is_in_rest(stretch) { OMENS.in_a_leg.1 } else { OMENS.in_a_leg.0 };
            let is_apart = staged.iter().all(|(_, other)| other.middle.abs_diff(stretch.middle) >= OMENS.apart);
            if is_apart
                && staged.len() - fixed < wanted
                && let Some(index) = hand.iter().position(|omen| omen.fits(stretch, &trail, chunks))
            {
                staged.push((hand.remove(index), stretch));
            }
        }
        let mut props = Vec::new();
        for (omen, stretch) in staged {
            let prefix = format!("omen {} {} ", leg.index, omen.key);
            props.extend(omen.props.iter().cloned().chain(omen.lines()).map(|it| placed(it, &prefix, stretch, &trail)));
            self.rules.extend(omen.rules.iter().map(|rule| renamed(rule, &prefix)));
        }
        for (chunk, prop) in props {
            chunks[chunk].fields.props.push(prop);
        }
    }
}

impl Omen {
    fn fits(&self, stretch: Stretch, trail: &LegTrail, chunks: &[ChunkBuilder]) -> bool {
        let has_room = |prop: &Prop| {
            let Prop::Figure { at: offset, .. } = *prop else { return true };
            let (chunk, tile) = trail.locate(stretch, offset);
            let grid = &chunks[chunk].grid;
            let has_ground = match grid.get(tile) {
                Bare(Water) => self.in_water,
                Bare(Grass | TallGrass | Trail) => !self.in_water,
                _ => !self.in_water && offset.row.abs() > NEAR_TILES,
            };
            // Nothing may seem to be part of a hiding place.
            has_ground
                && (1..grid.height() - 1).contains(&tile.row)
                && !grid.has_near(tile, 1, &[Bare(Log), Bare(Bush)])
        };
        (stretch.runs_east || !self.eastward) && self.props.iter().all(has_room)
    }

    /// An area across the trail for each number that its rules name.
    fn lines(&self) -> impl Iterator<Item = Prop> {
        let names = self.rules.iter().flat_map(|rule| &rule.when).filter_map(Condition::switch);
        let steps: BTreeSet<i32> = names.filter_map(|name| name.parse().ok()).collect();
        steps.into_iter().map(|step| Prop::Area {
            name: step.to_string(),
            from: Tile::new(step, -LINE_REACH),
            to: Tile::new(step + 1, LINE_REACH),
            on: false,
        })
    }
}

/// A prop as a level has it, and the index of its chunk.
fn placed(prop: Prop, prefix: &str, stretch: Stretch, trail: &LegTrail) -> (usize, Prop) {
    let name = format!("{prefix}{}", prop.name());
    let (from, to) = prop.corners();
    let (chunk, at) = trail.locate(stretch, from);
    if let Prop::Figure { art, on, .. } = prop {
        return (chunk, Prop::Figure { name, at, art, moonlit: true, on });
    }
    // An area must end in the chunk in which it begins.
    let ends = (from.col..=to.col).map(|step| trail.locate(stretch, Tile::new(step, to.row)));
    let to = ends.take_while(|&(other, _)| other == chunk).last().map_or(at, |(_, tile)| tile);
    (chunk, Prop::Area { name, from: at, to, on: false })
}

/// A rule that acts once, with the names that its switches have in the level.
fn renamed(rule: &Rule, prefix: &str) -> Rule {
    let mut rule = Rule { once: true, ..rule.clone() };
    for condition in &mut rule.when {
        if let Condition::On(name) | Condition::Off(name) | Condition::Seen(name) | Condition::Unseen(name) = condition
        {
            name.insert_str(0, prefix);
        }
    }
    for effect in rule.then.iter_mut().chain(&mut rule.finally) {
        if let Effect::TurnOn(name) | Effect::TurnOff(name) | Effect::Sound(_, name) = effect {
            name.insert_str(0, prefix);
        }
    }
    rule
}
