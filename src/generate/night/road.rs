//! Lays out a night's legs: the region, prize and worst creature of each, and which legs it leads to.

use std::ops::Range;

use super::cast::Cast;
use super::lore::{LORE, NightLore, TRACTS, Tract};
use crate::grid::Dice;
use crate::level::{Look, Prize};
use crate::rules::EnemyKind;

const PRIZES: [Prize; 4] = [Prize::Oil, Prize::Item, Prize::Quirkymal, Prize::Shrine];

/// What is decided about a leg before its chunks are built.
pub struct Stage<'a> {
    pub index: usize,
    /// How many campfires come before it.
    pub fires: usize,
    pub name: &'static str,
    pub tract: &'static Tract,
    pub prize: Prize,
    pub worst: EnemyKind,
    /// The worst creatures of the alternative legs. They are left out of this one, so the choice matters.
    pub spared: Vec<EnemyKind>,
    /// The dangers that were met before it, and those first met in it.
    pub met: &'a [EnemyKind],
    pub new: &'a [EnemyKind],
    /// The indices of the legs that it leads to.
    pub ways: Vec<usize>,
    pub climax: Option<Climax>,
}

/// How a night may end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
pub enum Climax {
    Hunt,
    Garden,
    Stampede,
}

impl Climax {
    /// From north to south. The Hunt is in the middle, to which every road leads.
    fn row(dice: &mut Dice) -> [Self; 3] {
        let mut flanks = [Self::Garden, Self::Stampede];
        dice.shuffle(&mut flanks);
        [flanks[0], Self::Hunt, flanks[1]]
    }

    fn billing(self) -> (&'static str, Look, EnemyKind) {
        match self {
            Self::Hunt => ("The Hunt", Look::Burn, EnemyKind::Watcher),
            Self::Garden => ("The Moon Garden", Look::Toadstools, EnemyKind::FlowerTrap),
            Self::Stampede => ("The Stampede", Look::Snowfield, EnemyKind::PathMonster),
        }
    }
}

/// Row by row from the first leg, and in each row from north to south.
pub fn lay_out<'a>(cast: &'a Cast, dice: &mut Dice) -> Vec<Stage<'a>> {
    let forks = dice.pick(&LORE.forks).copied().unwrap_or([2; NightLore::FIRES]);
    let (mut road, mut before) = (Vec::<Stage>::new(), 0..0);
    for (fires, width) in [1].into_iter().chain(forks).enumerate() {
        let row = road.len()..road.len() + width;
        for (place, index) in before.clone().enumerate() {
            road[index].ways = ways(place, before.len(), row.clone());
        }
        let (mut prizes, climaxes) = (PRIZES, Climax::row(dice));
        dice.shuffle(&mut prizes);
        for place in 0..width {
            let climax = (fires == NightLore::FIRES).then_some(climaxes[place]);
            road.push(stage(&road, cast, fires, (prizes[place], climax), dice));
        }
        let worst: Vec<_> = road[row.clone()].iter().map(|stage| stage.worst).collect();
        for stage in road[row.clone()].iter_mut().filter(|stage| stage.climax.is_none()) {
            stage.spared = worst.iter().copied().filter(|&kind| kind != stage.worst).collect();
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

fn stage<'a>(
    road: &[Stage],
    cast: &'a Cast,
    fires: usize,
    (prize, climax): (Prize, Option<Climax>),
    dice: &mut Dice,
) -> Stage<'a> {
    let (met, new, dangers) = (cast.met_before(fires), cast.new_after(fires), cast.met_before(fires + 1));
    let suits = |tract: &&Tract| match climax {
        Some(climax) => tract.look == climax.billing().1,
        None => tract.needs.is_none_or(|kind| dangers.contains(&kind)),
    };
    let tract = stalest(TRACTS.iter().filter(suits), road, |tract, stage| tract.look == stage.tract.look, dice);
    let (name, worst) = match climax.map(Climax::billing) {
        Some((name, _, worst)) => (name, worst),
        None => (
            stalest(tract.names.iter().map(String::as_str), road, |name, stage| name == stage.name, dice),
            stalest(dangers.iter().copied(), road, |kind, stage| kind == stage.worst, dice),
        ),
    };
    let spared = Vec::new();
    let ways = Vec::new();
    Stage { index: road.len(), fires, name, tract, prize, worst, spared, met, new, ways, climax }
}

/// Picks a value that no leg has used, or else the one that was used longest ago.
fn stalest<T: Copy>(from: impl Iterator<Item = T>, road: &[Stage], has: fn(T, &Stage) -> bool, dice: &mut Dice) -> T {
    let mut from: Vec<T> = from.collect();
    dice.shuffle(&mut from);
    let stalest = from.into_iter().min_by_key(|&it| road.iter().rposition(|stage| has(it, stage)));
    stalest.expect("the night's data leaves something to choose")
}
