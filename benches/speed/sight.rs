//! A full circle of sight, radius 12, among 25 % trees, from the same tiles for every crate.

use std::hint::black_box;

use bracket_pathfinding::prelude::{Algorithm2D, BaseMap, Point, field_of_view};
use doryen_fov::{FovAlgorithm, FovRecursiveShadowCasting, MapData};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::{Outcome, median_each, report};

const SIDE: i32 = 64;
const RADIUS: i32 = 12;

struct Forest(Vec<bool>);

impl Forest {
    fn is_tree(&self, col: i32, row: i32) -> bool {
        self.0[(row * SIDE + col) as usize]
    }
}

impl BaseMap for Forest {
    fn is_opaque(&self, index: usize) -> bool {
        self.0[index]
    }
}

impl Algorithm2D for Forest {
    fn dimensions(&self) -> Point {
        Point::new(SIDE, SIDE)
    }
}

#[allow(clippy::unnecessary_wraps, reason = "the other parts can fail")]
pub fn run() -> Outcome {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    let forest = Forest((0..SIDE * SIDE).map(|_| dice.next_u64().is_multiple_of(4)).collect());
    let inland = (RADIUS..SIDE - RADIUS).flat_map(|row| (RADIUS..SIDE - RADIUS).map(move |col| (col, row)));
    let eyes: Vec<(i32, i32)> = inland.filter(|&(col, row)| !forest.is_tree(col, row)).collect();
    let time = |name, cast: &mut dyn FnMut(i32, i32)| {
        let each =
            median_each(101, || eyes.iter().map(|&(col, row)| cast(black_box(col), black_box(row))).count() as u32);
        report(name, format!("{each:.2?}"));
    };

    let own = woodlands::bench::Sight::new(SIDE as u32, RADIUS, |col, row| !forest.is_tree(col, row));
    time("woodlands", &mut |col, row| drop(black_box(own.cast(col, row))));

    // The two that mark a map are not charged for clearing it.
    let mut seen = vec![false; forest.0.len()];
    time("adam_fov_rs", &mut |col, row| {
        let mark = |tile: adam_fov_rs::IVec2| seen[(tile.y * SIDE + tile.x) as usize] = true;
        adam_fov_rs::compute_fov(
            [col, row],
            RADIUS as usize,
            [SIDE as u32; 2],
            |tile| forest.is_tree(tile.x, tile.y),
            mark,
        );
        black_box(&mut seen);
    });

    let mut map = MapData {
        transparent: forest.0.iter().map(|&is_tree| !is_tree).collect(),
        ..MapData::new(SIDE as usize, SIDE as usize)
    };
    let mut doryen = FovRecursiveShadowCasting::new();
    time("doryen-fov", &mut |col, row| {
        doryen.compute_fov(black_box(&mut map), col as usize, row as usize, RADIUS as usize, true);
    });

    time("bracket-pathfinding", &mut |col, row| drop(black_box(field_of_view(Point::new(col, row), RADIUS, &forest))));
    Ok(())
}
