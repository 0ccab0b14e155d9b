//! The timing of a night: its creatures, its peaks and rests, the turns of its trail, and its places.

use std::collections::BTreeSet;

use super::creature_order::{CreatureOrder, gentlest_seed};
use super::enterable_places::PLACES;
use super::settings::NightSettings;
use super::tests::{NIGHTS, enemies, kinds, walked_legs};
use super::{chunk_tiles, plan};
use crate::common::Difficulty::{Cruel, Normal};
use crate::common::EnemyKind::{self, *};
use crate::common::{Effect, Ground};
use crate::grid::Tile;
use crate::level::{Chunk, Level, Prop};

fn dangers_of(seed: u64, depth: u8) -> Vec<EnemyKind> {
    CreatureOrder::of_seed(seed, &NightSettings::new(1, Normal, depth)).met_before(4).to_vec()
}

/// A place's own creatures have names, and wait for a player to come in.
fn has_danger(chunk: &Chunk) -> bool {
    enemies(chunk).iter().any(|enemy| enemy.name.is_none())
}

fn is_a_place(chunk: &Chunk) -> bool {
    chunk.props.iter().any(|prop| matches!(prop, Prop::Note { text, .. } if text == Prop::BOOK_PAGE))
}

#[test]
fn a_deeper_night_has_more_kinds() {
    for (depth, expected) in [(0, [7, 8, 9]), (1, [8, 9, 10]), (5, [9, 10, 11]), (10, [11, 12, 13])] {
        let counts: BTreeSet<_> = (0..40).map(|seed| dangers_of(seed, depth).len() + 3).collect();
        assert_eq!(counts, expected.into(), "depth {depth}");
    }
}

#[test]
fn a_new_seed_has_the_fewest_unmet_kinds_but_one_until_all_are_met() {
    let mut met = BTreeSet::new();
    let mut new_each_night = Vec::new();
    for night in 0..12 {
        let seed = gentlest_seed(night * 50..night * 50 + 50, 0, |kind| met.contains(&kind)).unwrap();
        new_each_night.push(dangers_of(seed, 0).into_iter().filter(|&kind| met.insert(kind)).count());
    }
    let (learning, knowing) = new_each_night.split_at(new_each_night.iter().position(|&new| new == 0).unwrap());
    assert_eq!((learning[0], met.len()), (4, 13));
    assert!(learning.len() >= 8 && learning[1..].iter().all(|new| (1..=2).contains(new)), "{learning:?}");
    assert!(knowing.iter().all(|&new| new == 0));
}

#[test]
fn every_leg_has_a_peak_of_two_kinds_and_then_twenty_to_forty_seconds_with_no_danger() {
    let party = plan(3, 1, Cruel, 10);
    for night in NIGHTS.iter().take(6).chain([&party]) {
        let level = Level::from_plan(night.clone()).unwrap();
        for leg in walked_legs(night) {
            let map = &level.layouts()[leg.index].map;
            let is_swept = |chunk| leg.sweeps.iter().any(|sweep| sweep.chunk == Some(chunk));
            let is_calm =
                |&node: &Tile| map.chunk_at(node, 0).is_some_and(|it| !has_danger(&leg.chunks[it]) && !is_swept(it));
            let calm: Vec<bool> = map.trail.nodes().iter().map(is_calm).collect();
            let mut first = 0;
            let mut rests = Vec::new();
            for run in calm.chunk_by(|one, next| one == next) {
                let studs = (map.trail.along(first + run.len()) - map.trail.along(first)).to_f64();
                let before = map.chunk_at(map.trail.nodes()[first.saturating_sub(1)], 0).unwrap();
                // A player walks 10 studs a second.
                rests.extend((run[0] && studs >= 200.0).then_some((studs / 10.0, before, first + run.len())));
                first += run.len();
            }
            let place = format!("{rests:?} in leg {} of {}", leg.index, night.name);
            assert_eq!(rests.last().map(|rest| rest.2), Some(calm.len()), "{place}");
            assert!(rests.iter().all(|&(seconds, ..)| seconds <= 40.0), "{place}");
            let is_mixed = |chunk| kinds(chunk).into_iter().filter(|&kind| kind != LostQuirkymal).count() > 1;
            assert!(rests.iter().any(|&(_, peak, _)| is_mixed(&leg.chunks[peak])), "{place}");
        }
    }
}

#[test]
fn outside_a_last_leg_each_howl_keeps_the_next_off_for_twenty_five_seconds() {
    let sweeps: Vec<_> = NIGHTS.iter().flat_map(walked_legs).flat_map(|leg| leg.sweeps).collect();
    assert!(sweeps.len() > 100 && sweeps.iter().all(|sweep| sweep.rest >= 25.0));
}

#[test]
fn some_trails_run_north_some_south_and_some_double_back() {
    let mut seen = BTreeSet::new();
    for night in &NIGHTS[..3] {
        let level = Level::from_plan(night.clone()).unwrap();
        for nodes in level.layouts().iter().flat_map(|leg| leg.map.trail.nodes().windows(30)) {
            let (cols, rows) = (nodes[29].col - nodes[0].col, nodes[29].row - nodes[0].row);
            seen.extend(
                [("north", rows < -25), ("south", rows > 25), ("west", cols < -15)].into_iter().filter(|it| it.1),
            );
        }
    }
    assert_eq!(seen.len(), 3, "{seen:?}");
}

#[test]
fn no_thread_bars_the_trail_with_nothing_else_about() {
    let mut across = 0;
    for chunk in NIGHTS.iter().flat_map(crate::level::Plan::all_chunks) {
        let is_trail =
            |tile: Tile| chunk.rows[tile.row as usize].as_bytes()[tile.col as usize] == Ground::Trail.glyph() as u8;
        for weaver in chunk.enemies.iter().filter(|enemy| enemy.kind == Weaver) {
            if chunk_tiles::line(weaver.patrol[0], weaver.patrol[1]).any(is_trail) {
                assert!(kinds(chunk).len() > 1, "{:#?}", chunk.rows);
                across += 1;
            }
        }
    }
    assert!(across > 5, "{across}");
}

#[test]
fn each_leg_has_one_place_and_no_night_has_a_place_twice() {
    let mut ever = BTreeSet::new();
    for night in NIGHTS.iter() {
        let mut names = BTreeSet::new();
        for leg in walked_legs(night) {
            let places: Vec<_> = leg.chunks.iter().filter(|chunk| is_a_place(chunk)).collect();
            assert!(places.len() == 1 && names.insert(&places[0].name), "leg {} of {}", leg.index, night.name);
        }
        ever.extend(names);
    }
    assert_eq!(ever.len(), 12);
}

#[test]
fn a_place_fits_its_frame_keeps_to_its_own_names_and_has_no_checkpoint_or_howl() {
    for place in &PLACES.places {
        assert!(place.scene.rows.len() == 20 && place.scene.rows.iter().all(|row| row.len() == 21), "{}", place.key);
        for effect in place.rules().flat_map(|rule| [rule.then, rule.finally].concat()) {
            assert!(!matches!(effect, Effect::Checkpoint | Effect::Howl(_)), "{}", place.key);
            assert!(effect.switches().iter().all(|name| name.starts_with(&place.key)), "{effect:?}");
        }
    }
}
