//! The end of a run: a trail choked with thorns, and then the dawn.

use super::chunk_grid::ChunkGrid;
use super::density::Density;
use super::tile_content::TileContent::{Bare, Neutral};
use super::trail_route::TrailRoute;
use crate::common::EnemyKind::FlowerTrap;
use crate::common::Ground::*;
use crate::grid::Dice;

/// What a player reads on coming to the dawn.
pub const FIRST_LIGHT: &str = "The sky is turning grey.";
/// How many tiles of open trail are left at each end of a choked chunk, to draw breath on.
const LANDING: usize = 8;
/// How many tiles a dash is: a walker makes it just before the Watcher, and a sprinter with ease.
const DASH: std::ops::RangeInclusive<i32> = 7..=9;
/// How far from the middle of the trail the cover lies.
const ASIDE: i32 = 4;

/// Fills the trail with thorns, and lays a chain of logs along one side with a clear run between them.
pub fn choke(plot: &mut ChunkGrid, course: &TrailRoute, pressure: &Density, dice: &mut Dice) {
    let span = course.inner(LANDING);
    let side = if dice.chance(50) { ASIDE } else { -ASIDE };
    for tile in span.clone().flat_map(|index| course.at(index).block()) {
        if plot.get(tile) == Bare(Trail) {
            plot.set(tile, Bare(Thorns));
        }
    }
    let mut index = span.start + 1;
    let mut last = course.at(span.start - 4);
    while index < span.end {
        let log = course.at(index).offset(0, side);
        plot.clear_way(last, log);
        plot.clear(log, 2);
        plot.set(log, Bare(Log));
        let flower = log.offset(3, side.signum() * 3);
        if dice.chance(50) && plot.is_interior(flower) {
            plot.clear_way(log, flower);
            plot.set(flower, pressure.hostile_or_not(FlowerTrap, dice));
        }
        index += dice.between(DASH) as usize;
        last = log;
    }
    plot.clear_way(last, course.at(span.end + 3));
}

/// A last fire, which ends the hunt, and a meadow of harmless flowers before the goal.
pub fn dawn(plot: &mut ChunkGrid, course: &TrailRoute) {
    plot.set(course.at(9), Bare(Campfire));
    for index in (14..course.len() - 6).step_by(3) {
        let tile = course.beside(index, [3, -4, 5, -3][index % 4]);
        if plot.get(tile) == Bare(Grass) {
            plot.set(tile, Neutral(FlowerTrap));
        }
    }
    let goal = course.at(course.len() - 4);
    for tile in (-2..=2).map(|rows| goal.offset(0, rows)) {
        plot.set(tile, Bare(Goal));
    }
}
