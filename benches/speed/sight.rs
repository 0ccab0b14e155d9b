//! Times field of view against other crates: a full circle of radius 12 among 25 % trees, from the same tiles.

use std::hint::black_box;

use bracket_pathfinding::prelude::{Algorithm2D, BaseMap, Point, field_of_view};
use doryen_fov::{FovAlgorithm, FovRecursiveShadowCasting, MapData};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::{Outcome, median_each, percentile, report};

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

    let own = woodlands::bench::Sight::new(SIDE as u32, RADIUS, |col, row| !forest.is_tree(col, row));
    // Two of the crates mark a map. The time to clear it is not counted.
    let mut seen = vec![false; forest.0.len()];
    let mut adam = |col, row| {
        let is_tree = |tile: adam_fov_rs::IVec2| forest.is_tree(tile.x, tile.y);
        let mark = |tile: adam_fov_rs::IVec2| seen[(tile.y * SIDE + tile.x) as usize] = true;
        adam_fov_rs::compute_fov([col, row], RADIUS as usize, [SIDE as u32; 2], is_tree, mark);
        black_box(&mut seen);
    };
    let transparent = forest.0.iter().map(|&is_tree| !is_tree).collect();
    let mut map = MapData { transparent, ..MapData::new(SIDE as usize, SIDE as usize) };
    let mut caster = FovRecursiveShadowCasting::new();
    let mut doryen =
        |col, row| caster.compute_fov(black_box(&mut map), col as usize, row as usize, RADIUS as usize, true);

    race(
        &eyes,
        [
            ("woodlands", &mut |col, row| drop(black_box(own.cast(col, row)))),
            ("adam_fov_rs", &mut adam),
            ("doryen-fov", &mut doryen),
            ("bracket-pathfinding", &mut |col, row| {
                drop(black_box(field_of_view(Point::new(col, row), RADIUS, &forest)));
            }),
        ],
    );
    Ok(())
}

type Caster<'a> = (&'static str, &'a mut dyn FnMut(i32, i32));

/// Times the casters in turns, so that a busy machine slows them all equally.
fn race(eyes: &[(i32, i32)], mut casters: [Caster; 4]) {
    let mut times = [const { Vec::new() }; 4];
    for _ in 0..201 {
        for ((_, cast), times) in casters.iter_mut().zip(&mut times) {
            times.push(median_each(1, || {
                eyes.iter().map(|&(col, row)| cast(black_box(col), black_box(row))).count() as u32
            }));
        }
    }
    let medians = times.map(|times| percentile(times, 50));
    for ((name, _), median) in casters.iter().zip(medians) {
        report(name, format!("{median:.2?}: {:.1}×", median.div_duration_f64(medians[0])));
    }
}
