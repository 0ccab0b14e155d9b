//! Places creatures, rewards and logs along the trail, and leaves the player room to deal with each creature.

use std::ops::RangeInclusive;

use serde::Deserialize;

use super::chunk_grid::ChunkGrid;
use super::density::Density;
use super::tile_content::TileContent::{self, *};
use super::trail_route::TrailRoute;
use crate::common::EnemyKind;
use crate::common::Ground::{Bush, Campfire, Grass, Log, Trail};
use crate::grid::{Dice, Tile};

/// The least number of trail tiles between two encounters, so that one is over before the next.
pub const ENCOUNTER_GAP: usize = 10;
/// About how many trail tiles lie between two hollow logs.
const LOGS_EVERY: usize = 15;

const FLOWER: TileContent = Enemy(EnemyKind::FlowerTrap);
const TWIN: TileContent = Neutral(EnemyKind::FlowerTrap);
const SNARE: TileContent = Enemy(EnemyKind::RootSnare);
const SNATCHER: TileContent = Enemy(EnemyKind::TreeBranchSnatcher);
const GIGGLER: TileContent = Enemy(EnemyKind::GigglingBush);
const STALKER: TileContent = Enemy(EnemyKind::Stalker);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Encounter {
    /// One hostile flower among its twins.
    Flowers,
    /// One on each side, so that no one gaze holds both.
    Pincer,
    Snare,
    /// A flower that wakes behind the player as a snare comes up ahead.
    FlowerThenSnare,
    Snatcher,
    /// Baiting the one means standing near the other.
    SnatcherAndFlower,
    Bush,
    Stalker,
    StalkerAndFlower,
    Rescue,
}

/// A place on the trail, and a side of it.
pub struct TrailSite<'a> {
    plot: &'a mut ChunkGrid,
    course: &'a TrailRoute,
    dice: &'a mut Dice,
    index: usize,
    side: i32,
}

impl TrailSite<'_> {
    /// Places `feature` `ahead` tiles along the trail and `aside` tiles off it, and clears a way to it.
    /// Returns false, and places nothing, if it would crowd something else or make an unfair pair.
    pub fn put(&mut self, feature: TileContent, ahead: isize, aside: RangeInclusive<i32>) -> bool {
        let index = self.index.saturating_add_signed(ahead);
        let aside = self.dice.between(aside);
        let from = self.course.at(index);
        let tile = self.course.beside(index, self.side * aside);
        let there = self.plot.get(tile);
        let is_free = if aside == 0 { there == Bare(Trail) } else { there == Bare(Grass) || there.is_obstacle() };
        let clashes = match feature {
            SNARE => self.plot.has_near(tile, 4, &[GIGGLER]) || self.plot.has_near(tile, 6, &[SNARE, SNATCHER]),
            GIGGLER => self.plot.has_near(tile, 4, &[SNARE]),
            SNATCHER => self.plot.has_near(tile, 6, &[SNARE, SNATCHER, Enemy(EnemyKind::LostQuirkymal), Mimic]),
            STALKER => self.plot.has_near(tile, 1, &[Bare(Trail)]),
            _ => false,
        };
        let fits = is_free && !clashes && self.plot.is_interior(tile) && self.course.is_clear_of_piece(tile, 1);
        if fits {
            self.plot.clear_way(from, tile);
            self.plot.set(tile, feature);
        }
        fits
    }

    /// Like [`Self::put`], but tries the other side of the trail if this one has no room.
    pub fn put_beside(&mut self, feature: TileContent, aside: RangeInclusive<i32>) -> bool {
        self.put(feature, 0, aside.clone()) || self.across().put(feature, 0, aside)
    }

    fn across(&mut self) -> &mut Self {
        self.side = -self.side;
        self
    }

    fn stage(&mut self, encounter: Encounter, pressure: &Density) {
        let any_flower = pressure.hostile_or_not(EnemyKind::FlowerTrap, self.dice);
        let lost = pressure.quirkymal_or_mimic(self.dice);
        let (lead, rest): (bool, &[_]) = match encounter {
            Encounter::Flowers => (self.put_beside(FLOWER, 3..=5), &[(TWIN, 2, 3..=6), (TWIN, -3, -5..=-3)]),
            Encounter::Pincer => (self.put_beside(FLOWER, 3..=5), &[(any_flower, 2, -5..=-3), (TWIN, 4, 3..=5)]),
            Encounter::Snare => (self.put(SNARE, 0, 0..=0), &[(Neutral(EnemyKind::RootSnare), -3, 2..=4)]),
            Encounter::FlowerThenSnare => (self.put_beside(FLOWER, 3..=4), &[(SNARE, 6, 0..=0)]),
            Encounter::Snatcher => (self.put(SNATCHER, 0, 0..=0), &[]),
            Encounter::SnatcherAndFlower => (self.put(SNATCHER, 0, 0..=0), &[(any_flower, -4, 3..=5)]),
            Encounter::Bush => (self.put_beside(GIGGLER, 2..=2), &[(Bare(Bush), 4, -3..=-2), (Bare(Bush), -3, 3..=4)]),
            Encounter::Stalker => (self.put_beside(STALKER, 3..=5), &[]),
            Encounter::StalkerAndFlower => (self.put_beside(STALKER, 4..=5), &[(FLOWER, -3, 3..=4)]),
            Encounter::Rescue => (self.put_beside(lost, 6..=9), &[(any_flower, 4, 5..=7)]),
        };
        for (feature, ahead, aside) in rest.iter().filter(|_| lead) {
            self.put(*feature, *ahead, aside.clone());
        }
    }
}

/// Spreads `count` encounters of a weighted `mix` along the trail. A set piece counts for two.
pub fn scatter(
    plot: &mut ChunkGrid,
    course: &TrailRoute,
    mix: &[(u32, Encounter)],
    count: u32,
    pressure: &Density,
    dice: &mut Dice,
) {
    let mut free: Vec<usize> = course.inner(5).filter(|&index| course.is_clear_of_piece(course.at(index), 4)).collect();
    for _ in 0..count.saturating_sub(if course.has_piece() { 2 } else { 0 }) {
        let (Some(&index), Some(encounter)) = (dice.pick(&free), dice.pick_weighted(mix)) else { break };
        free.retain(|other| other.abs_diff(index) >= ENCOUNTER_GAP);
        site(plot, course, dice, index).stage(encounter, pressure);
    }
    if let Some(middle) = course
        .short_cut()
        .filter(|&middle| count > 0 && plot.get(middle) == Bare(Grass) && !plot.has_near(middle, 4, &[GIGGLER]))
    {
        plot.set(middle, *dice.pick(&[Item, SNARE, FLOWER, Bare(Grass)]).unwrap_or(&Bare(Grass)));
    }
    limit_hostile_flowers(plot);
    // A lull has something off the path to tempt the player, and so have some of the rest.
    let index = course.len() / 4 + dice.below(course.len() / 2);
    if dice.chance(if count == 0 { 2 * pressure.items } else { pressure.items }) {
        site(plot, course, dice, index).put_beside(Item, 5..=8);
    }
}

/// Places a reward off the path. Returns false if there was no room at the spot that it tried.
pub fn place_off_path(prize: TileContent, plot: &mut ChunkGrid, course: &TrailRoute, dice: &mut Dice) -> bool {
    let free: Vec<usize> = course.inner(5).filter(|&index| course.is_clear_of_piece(course.at(index), 2)).collect();
    dice.pick(&free).is_some_and(|&index| site(plot, course, dice, index).put_beside(prize, 5..=8))
}

/// A woken flower follows the player to the end of its chunk, so flowers gather. A player cannot watch more than
/// three, or more than two if there is a Stalker to look away from. The rest are made harmless.
pub fn limit_hostile_flowers(plot: &mut ChunkGrid) {
    let most = if plot.all(STALKER).is_empty() { 3 } else { 2 };
    for tile in plot.all(FLOWER).into_iter().skip(most) {
        plot.set(tile, TWIN);
    }
}

pub fn site<'a>(plot: &'a mut ChunkGrid, course: &'a TrailRoute, dice: &'a mut Dice, index: usize) -> TrailSite<'a> {
    TrailSite { side: if dice.chance(50) { 1 } else { -1 }, plot, course, dice, index }
}

/// Places hollow logs on the verge, away from creatures that would make hiding there a trap. Every chunk has
/// logs, so they do not give a sweep away. Returns false if there was no place for any.
pub fn place_logs(plot: &mut ChunkGrid, course: &TrailRoute, dice: &mut Dice) -> bool {
    let mut index = 3 + dice.below(6);
    let mut has_laid = false;
    while index + 2 < course.len() {
        let side = if dice.chance(50) { 2 } else { -2 };
        let is_suitable = |&tile: &Tile| {
            let is_verge =
                plot.get(tile) == Bare(Grass) && plot.has_near(tile, 1, &[Bare(Trail)]) && plot.is_interior(tile);
            is_verge && !plot.has_near(tile, 4, &[SNATCHER, GIGGLER, STALKER, SNARE, Bare(Campfire)])
        };
        let spot = [side, -side].map(|side| course.beside(index, side)).into_iter().find(is_suitable);
        index += 1;
        if let Some(tile) = spot {
            plot.set(tile, Bare(Log));
            index = index + LOGS_EVERY + dice.below(6);
            has_laid = true;
        }
    }
    has_laid
}

/// A campfire in a clearing, near the end of the chunk.
pub fn camp(plot: &mut ChunkGrid, course: &TrailRoute) {
    let fire = course.at(course.len() * 2 / 3);
    plot.clear(fire, 6);
    plot.set(fire, Bare(Campfire));
}
