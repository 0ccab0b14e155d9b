//! Checks what an enemy's definition needs where it is placed: a kind of ground, or two ends for its thread.

use super::{ChunkArea, Placement, glyph};
use crate::common::{Difficulty, Terrain, Tuning};
use crate::grid::{Studs, Tile};
use crate::parse::{Finding, with_article};

pub fn check(enemies: &[Placement], terrain: &Terrain, regions: &[ChunkArea], findings: &mut Vec<Finding>) {
    let tuning = Tuning::of(Difficulty::Normal);
    let faults = enemies
        .iter()
        .filter_map(|placed| check_ground(placed, terrain, regions).or_else(|| check_thread(placed, &tuning, regions)));
    findings.extend(faults.take(Finding::MAX.saturating_sub(findings.len())));
}

fn check_ground(placed: &Placement, terrain: &Terrain, regions: &[ChunkArea]) -> Option<Finding> {
    let enemy = &placed.enemy;
    let ground = terrain.ground(placed.enemy.at);
    // An enemy in a tree already has an error.
    let home = enemy.kind.definition().level.lives_in.filter(|&home| ground.glyph() != home && ground.is_walkable())?;
    let &(_, name) = glyph::NAMES.iter().find(|&&(known, _)| known == home)?;
    let fix = format!("move it on to an `{home}`, or write `{}` in the rows, which is both", glyph::letter(enemy));
    let cause =
        format!("{} lives in {}, and this one is outside", with_article(&enemy.kind.noun()), with_article(name));
    Some(Finding::error(placed.place(regions), cause).fix(fix))
}

fn check_thread(placed: &Placement, tuning: &Tuning, regions: &[ChunkArea]) -> Option<Finding> {
    let enemy = &placed.enemy;
    let kind = placed.enemy.kind;
    let longest: Studs = tuning.get(kind.definition().level.thread.as_ref()?);
    let is_near = |one: Tile, other: Tile| one.centre().is_within(longest, other.centre());
    let (cause, fix) = match enemy.patrol[..] {
        [from, to] if from == to => {
            ("both ends of this thread are on one tile".to_owned(), "put one on each side of the way".to_owned())
        }
        [from, to] if is_near(from, to) && is_near(enemy.at, from) && is_near(enemy.at, to) => return None,
        [_, _] => (
            format!("this thread is too long, or too far from its {kind:?}"),
            format!("keep `at` and both ends within {} tiles of each other", longest.tiles()),
        ),
        ref stops => (
            format!(
                "{} needs two `patrol` points for the ends of its thread, and this one has {}",
                with_article(&kind.noun()),
                stops.len()
            ),
            format!("list it in `enemies`, as in `Enemy(kind: {kind:?}, at: (5, 1), patrol: [(5, 1), (5, 7)])`"),
        ),
    };
    Some(Finding::error(placed.place(regions), cause).fix(fix))
}
