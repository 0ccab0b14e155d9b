//! Lays out a night's legs: the region, prize and worst creature of each, and which legs it leads to.

use std::ops::Range;

use super::creature_order::CreatureOrder;
use super::tables::{NightTables, TABLES};
use crate::common::{Content, EnemyKind, Property, Region};
use crate::grid::Dice;
use crate::level::{Look, Prize};

/// No leg is spared so many kinds that it has fewer than this.
const LEAST_DANGERS: usize = 3;
const PRIZES: [Prize; 4] = [Prize::Oil, Prize::Item, Prize::Quirkymal, Prize::Shrine];

/// What is decided about a leg before its chunks are built.
pub struct LegOutline<'a> {
    pub index: usize,
    /// How many campfires come before it.
    pub fires: usize,
    pub name: &'static str,
    pub region: &'static Region,
    pub prize: Prize,
    pub worst: EnemyKind,
    /// The worst creatures of the alternative legs. They are left out of this one, so the choice matters.
    pub spared: Vec<EnemyKind>,
    /// The dangers that were met before it, and those first met in it.
    pub met: &'a [EnemyKind],
    pub new: &'a [EnemyKind],
    /// The indices of the legs that it leads to.
    pub ways: Vec<usize>,
    pub last_leg: Option<LastLeg>,
}

impl LegOutline<'_> {
    /// Whether its trail may run north, south or back. The first leg shows a new player that the way on is east.
    pub fn may_turn(&self) -> bool {
        self.fires > 0
    }
}

/// How a night may end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
pub enum LastLeg {
    Hunt,
    Garden,
    Stampede,
}

impl LastLeg {
    /// From north to south. The Hunt is in the middle, to which every road leads.
    fn row(dice: &mut Dice) -> [Self; 3] {
        let mut flanks = [Self::Garden, Self::Stampede];
        dice.shuffle(&mut flanks);
        [flanks[0], Self::Hunt, flanks[1]]
    }

    fn name_look_and_worst(self) -> (&'static str, Look, EnemyKind) {
        match self {
            Self::Hunt => ("The Hunt", Look::Burn, EnemyKind::with(Property::HuntsOffPath)),
            Self::Garden => ("The Moon Garden", Look::Toadstools, EnemyKind::with(Property::FrozenByLight)),
            Self::Stampede => ("The Stampede", Look::Snowfield, EnemyKind::with(Property::SweepsTrail)),
        }
    }
}

/// Row by row from the first leg, and in each row from north to south.
pub fn lay_out<'a>(creatures: &'a CreatureOrder, dice: &mut Dice) -> Vec<LegOutline<'a>> {
    let forks = dice.pick(&TABLES.forks).copied().unwrap_or([2; NightTables::FIRES]);
    let mut road = Vec::<LegOutline>::new();
    let mut before = 0..0;
    for (fires, width) in [1].into_iter().chain(forks).enumerate() {
        let row = road.len()..road.len() + width;
        for (place, index) in before.clone().enumerate() {
            road[index].ways = ways(place, before.len(), row.clone());
        }
        let mut prizes = PRIZES;
        let last_legs = LastLeg::row(dice);
        dice.shuffle(&mut prizes);
        for place in 0..width {
            let last_leg = (fires == NightTables::FIRES).then_some(last_legs[place]);
            road.push(outline(&road, creatures, fires, (prizes[place], last_leg), dice));
        }
        let worst: Vec<_> = road[row.clone()].iter().map(|leg| leg.worst).collect();
        for leg in road[row.clone()].iter_mut().filter(|leg| leg.last_leg.is_none()) {
            leg.spared = worst.iter().copied().filter(|&kind| kind != leg.worst).collect();
            leg.spared.truncate((leg.met.len() + leg.new.len()).saturating_sub(LEAST_DANGERS));
        }
        before = row;
    }
    road
}

/// A leg leads to those of the next row that are most nearly across from it, so that few ways cross.
fn ways(place: usize, of: usize, next: Range<usize>) -> Vec<usize> {
    match (place, of) {
        (0, 2..) => next.take(2).collect(),
        _ if place + 1 == of && of > 1 => (next.end - 2..next.end).collect(),
        _ => next.collect(),
    }
}

fn outline<'a>(
    road: &[LegOutline],
    creatures: &'a CreatureOrder,
    fires: usize,
    (prize, last_leg): (Prize, Option<LastLeg>),
    dice: &mut Dice,
) -> LegOutline<'a> {
    let met = creatures.met_before(fires);
    let new = creatures.new_after(fires);
    let dangers = creatures.met_before(fires + 1);
    let has_its_creature = |region: &&Region| region.needs.is_none_or(|kind| dangers.contains(&kind));
    let regions: Vec<_> = match last_leg {
        Some(last_leg) => Content::region(last_leg.name_look_and_worst().1).into_iter().collect(),
        None => Content::regions().iter().filter(has_its_creature).collect(),
    };
    let region = least_recently_used(regions.into_iter(), road, |region, leg| region.look == leg.region.look, dice);
    let (name, worst) = match last_leg.map(LastLeg::name_look_and_worst) {
        Some((name, _, worst)) => (name, worst),
        None => (
            least_recently_used(region.names.iter().map(String::as_str), road, |name, leg| name == leg.name, dice),
            least_recently_used(dangers.iter().copied(), road, |kind, leg| kind == leg.worst, dice),
        ),
    };
    let spared = Vec::new();
    let ways = Vec::new();
    LegOutline { index: road.len(), fires, name, region, prize, worst, spared, met, new, ways, last_leg }
}

/// Picks a value that no leg has used, or else the one that was used longest ago.
fn least_recently_used<T: Copy>(
    from: impl Iterator<Item = T>,
    road: &[LegOutline],
    has: fn(T, &LegOutline) -> bool,
    dice: &mut Dice,
) -> T {
    let mut from: Vec<T> = from.collect();
    dice.shuffle(&mut from);
    let oldest = from.into_iter().min_by_key(|&it| road.iter().rposition(|leg| has(it, leg)));
    oldest.expect("the night's data leaves something to choose")
}
