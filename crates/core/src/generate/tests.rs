//! What every generated night must have.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use super::creature_order::IN_EVERY_NIGHT;
use super::plan;
use super::set_piece::PieceTile;
use super::tables::TRAIL_PIECES;
use crate::common::Difficulty::{self, Normal};
use crate::common::EnemyKind::{self, *};
use crate::common::{Content, Ground, PieceGroup, SetPiece};
use crate::grid::Tile;
use crate::level::glyph::Glyph;
use crate::level::{Chunk, Enemy, Leg, LegPlan, Level, Look, Plan, Prize};

pub static NIGHTS: LazyLock<Vec<Plan>> = LazyLock::new(|| (0..16).map(|seed| plan(1, seed, Normal, 0)).collect());

/// The legs of each road through a night, by their indices.
pub fn roads(night: &Plan) -> Vec<Vec<usize>> {
    let mut open = vec![vec![0]];
    let mut whole = Vec::new();
    while let Some(road) = open.pop() {
        let ways = night.leg(road[road.len() - 1]).ways;
        let index = |name: &String| night.all_legs().position(|leg| leg.name == name).unwrap();
        open.extend(ways.iter().map(|name| [&road[..], &[index(name)]].concat()));
        whole.extend(ways.is_empty().then_some(road));
    }
    whole
}

/// The legs before the last legs.
pub fn walked_legs(night: &Plan) -> impl Iterator<Item = LegPlan<'_>> {
    let early: BTreeSet<usize> = roads(night).iter().flat_map(|road| road[..4].to_vec()).collect();
    early.into_iter().map(|index| night.leg(index))
}

pub fn enemies(chunk: &Chunk) -> Vec<Enemy> {
    let letters = chunk.rows.iter().flat_map(|row| row.chars()).filter(|it| it.is_ascii_alphabetic() && *it != 'T');
    let read = |letter| if let Some(Glyph::Enemy(it)) = Glyph::read(letter, Tile::default()) { Some(it) } else { None };
    letters.filter_map(read).chain(chunk.enemies.iter().cloned()).collect()
}

pub fn kinds(chunk: &Chunk) -> BTreeSet<EnemyKind> {
    enemies(chunk).into_iter().map(|enemy| enemy.kind).collect()
}

fn glyphs(chunks: &[Chunk], wanted: char) -> usize {
    chunks.iter().flat_map(|chunk| &chunk.rows).map(|row| row.matches(wanted).count()).sum()
}

fn flasks(chunks: &[Chunk]) -> usize {
    chunks.iter().flat_map(|chunk| &chunk.items).filter(|item| item.kind == "oil").count()
}

/// How many of something there are in a few nights.
fn total(players: usize, difficulty: Difficulty, depth: u8, count: impl Fn(&Chunk) -> usize) -> usize {
    (0..3).map(|seed| plan(players, seed, difficulty, depth).all_chunks().map(&count).sum::<usize>()).sum()
}

#[test]
fn every_night_can_be_played_and_has_no_warning() {
    for seed in (0..11).chain([u64::MAX]) {
        let players = 1 + seed as usize % 4;
        let difficulty = Difficulty::ALL[(seed % 3) as usize];
        let depth = seed % 11;
        let level = Level::from_plan(plan(players, seed, difficulty, depth as u8)).unwrap();
        assert_eq!(level.warnings(), [], "seed {seed}");
    }
}

#[test]
fn a_written_night_reads_back_the_same_and_a_seed_always_gives_the_same() {
    assert_eq!(Level::from_ron(&NIGHTS[5].to_string()).unwrap().plan(), &plan(1, 5, Normal, 0));
}

#[test]
fn a_road_is_four_legs_with_a_fork_at_each_campfire_then_a_last_leg_and_the_last_lamp() {
    for night in NIGHTS.iter() {
        let (lamp, others) = night.legs.split_last().unwrap();
        assert!((9..=11).contains(&others.len()) && roads(night).iter().all(|road| road.len() == 6));
        assert!(lamp.ways.is_empty() && lamp.chunks.iter().any(|chunk| chunk.look == Some(Look::Dawn)));
        for leg in night.all_legs().filter(|leg| leg.name != lamp.name) {
            let last = &leg.chunks[leg.chunks.len() - 1..];
            assert_eq!((glyphs(leg.chunks, '^'), glyphs(last, '^')), (1, 1));
            assert!((2..=3).contains(&leg.ways.len()) || leg.ways == [lamp.name.clone()]);
        }
    }
}

#[test]
fn the_ways_on_from_a_fire_differ_in_region_prize_and_worst_creature() {
    for (night, leg) in NIGHTS.iter().flat_map(|night| night.all_legs().map(move |leg| (night, leg))) {
        let ways: Vec<&Leg> = night.legs.iter().filter(|it| leg.ways.contains(&it.name)).collect();
        let differ = |by: fn(&Leg) -> String| ways.iter().map(|it| by(it)).collect::<BTreeSet<_>>().len() == ways.len();
        assert!(differ(|it| format!("{:?}", it.chunks[0].look)), "{}", night.name);
        assert!(differ(|it| format!("{:?}", it.prize)) && differ(|it| format!("{:?}", it.worst)), "{}", night.name);
    }
}

#[test]
fn a_leg_has_the_prize_and_the_creature_that_the_map_says() {
    for (night, leg) in NIGHTS.iter().flat_map(|night| night.legs.iter().map(move |leg| (&night.name, leg))) {
        if leg.ways.is_empty() {
            continue;
        }
        let has_prize = match leg.prize.unwrap() {
            Prize::Oil => flasks(&leg.chunks) >= 2,
            Prize::Item => glyphs(&leg.chunks, '!') >= 2,
            Prize::Quirkymal => glyphs(&leg.chunks, 'Q') >= 1,
            Prize::Shrine => leg.chunks.iter().any(|chunk| !chunk.shrines.is_empty()),
        };
        let has_worst = match leg.worst.unwrap() {
            Watcher => leg.chunks.iter().any(|chunk| chunk.wakes_watcher),
            PathMonster => leg.sweeps.len() >= 5,
            worst => leg.chunks.iter().any(|chunk| kinds(chunk).contains(&worst)),
        };
        assert!(has_prize && has_worst, "{} in {night}", leg.name);
    }
}

#[test]
fn each_of_seven_to_nine_kinds_is_met_alone_first_on_every_road() {
    let mut ever = BTreeSet::new();
    for night in NIGHTS.iter() {
        let held: Vec<Vec<_>> = night.all_legs().map(|leg| leg.chunks.iter().map(kinds).collect()).collect();
        for road in roads(night) {
            let mut met = BTreeSet::from(IN_EVERY_NIGHT.map(crate::common::EnemyKind::with));
            for (leg, (index, kinds)) in
                road[..5].iter().flat_map(|&leg| held[leg].iter().enumerate().map(move |it| (leg, it)))
            {
                let is_swept = night.leg(leg).sweeps.iter().any(|sweep| sweep.chunk == Some(index));
                assert!(kinds.is_subset(&met) || kinds.len() == 1 && !is_swept, "{kinds:?} in {}", night.name);
                met.extend(kinds);
            }
            assert!((7..=9).contains(&met.len()), "{met:?} in {}", night.name);
            ever.extend(met);
        }
    }
    assert_eq!(ever.len(), EnemyKind::in_bestiary().count());
}

#[test]
fn no_set_piece_comes_twice_in_a_night_and_two_nights_share_under_a_third() {
    let names = |chunks: &[Chunk]| chunks.iter().map(|it| it.name.clone()).filter(|it| !it.is_empty()).collect();
    let mut walked: Vec<BTreeSet<String>> = Vec::new();
    for night in NIGHTS.iter() {
        let by_leg: Vec<Vec<String>> = night.all_legs().map(|leg| names(leg.chunks)).collect();
        assert_eq!(by_leg.iter().flatten().collect::<BTreeSet<_>>().len(), by_leg.iter().flatten().count());
        walked.push(roads(night)[0][..5].iter().flat_map(|&leg| by_leg[leg].clone()).collect());
    }
    let shared: usize = walked.windows(2).map(|pair| pair[0].intersection(&pair[1]).count()).sum();
    let all: usize = walked[1..].iter().map(BTreeSet::len).sum();
    assert!(
        Content::set_pieces(PieceGroup::AnyRegion).len() >= 50 && all > 10 * walked.len() && 3 * shared < all,
        "{shared} of {all}"
    );
}

#[test]
fn nights_differ_in_their_sweeps_and_every_sweep_is_fair() {
    let on_a_road = |night: &Plan| roads(night)[0][..4].iter().map(|&leg| night.leg(leg).sweeps.len() as f64).sum();
    let counts: Vec<f64> = NIGHTS.iter().map(on_a_road).collect();
    let mean = counts.iter().sum::<f64>() / counts.len() as f64;
    assert!(counts.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / counts.len() as f64 >= 4.0, "{counts:?}");
    let legs = || NIGHTS.iter().flat_map(Plan::all_legs);
    assert!([0, 4].iter().all(|&count| NIGHTS.iter().flat_map(walked_legs).any(|leg| leg.sweeps.len() == count)));
    assert!(legs().flat_map(|leg| leg.sweeps).all(|sweep| sweep.fair));
}

#[test]
fn each_of_eight_regions_has_a_look_and_a_weather_of_its_own() {
    let firsts = NIGHTS.iter().flat_map(walked_legs).map(|leg| &leg.chunks[0]);
    let regions: BTreeMap<_, _> = firsts.map(|chunk| (chunk.look.unwrap(), chunk.weather.unwrap())).collect();
    assert_eq!((regions.len(), regions.values().collect::<BTreeSet<_>>().len(), Content::regions().len()), (8, 8, 8));
}

#[test]
fn a_harder_night_has_more_enemies_and_a_party_finds_more_of_everything() {
    let count = |chunk: &Chunk| enemies(chunk).len();
    assert!(Difficulty::ALL.map(|difficulty| total(1, difficulty, 0, count)).is_sorted_by(|a, b| a < b));
    let [alone, party] = [1, 3].map(|players| plan(players, 2, Normal, 0).all_chunks().cloned().collect::<Vec<_>>());
    assert!(flasks(&party) > flasks(&alone) && glyphs(&party, '!') > glyphs(&alone, '!'));
    let is_for_two = |chunk: &Chunk| {
        Content::set_pieces(PieceGroup::AnyRegion).iter().any(|it| it.for_two && it.name == chunk.name.to_lowercase())
    };
    assert!(total(2, Normal, 0, |chunk| is_for_two(chunk).into()) > 0);
    assert!(!NIGHTS.iter().flat_map(Plan::all_chunks).any(is_for_two));
}

#[test]
fn three_of_the_depths_change_what_is_placed() {
    let of = |kind| move |chunk: &Chunk| enemies(chunk).iter().filter(|enemy| enemy.kind == kind).count();
    assert!(total(1, Normal, 3, of(Wisp)) > total(1, Normal, 2, of(Wisp)));
    let is_a_pair = |chunk: &Chunk| usize::from(kinds(chunk).len() > 1);
    assert!(total(1, Normal, 6, is_a_pair) > total(1, Normal, 5, is_a_pair));
    assert!(total(1, Normal, 9, of(Tenant)) > 2 * total(1, Normal, 8, of(Tenant)));
}

#[test]
fn the_public_generator_gives_the_night_of_its_seed() {
    assert_eq!(Level::generate(5, Normal).plan(), &NIGHTS[5]);
}

#[test]
fn every_set_piece_is_a_rectangle_with_trail_at_both_ends() {
    for (SetPiece { name, rows, .. }, ..) in TRAIL_PIECES.iter() {
        assert!(rows.iter().all(|row| row.len() == rows[0].len() && row.len() <= 26), "{name}");
        let has_trail =
            |col: usize| rows.iter().any(|row| PieceTile::of(row.as_bytes()[col]) == Some(PieceTile::TRAIL));
        assert!(has_trail(0) && has_trail(rows[0].len() - 1), "{name}");
    }
}

#[test]
fn every_set_piece_and_region_is_found_by_its_name_and_every_glyph_is_known() {
    for piece in PieceGroup::ALL.into_iter().flat_map(Content::set_pieces) {
        let name = &piece.name;
        assert!(std::ptr::eq(Content::set_piece(name).unwrap(), piece), "{name} is there twice");
        assert!(piece.rows.concat().bytes().all(|glyph| glyph == b' ' || PieceTile::of(glyph).is_some()), "{name}");
    }
    for region in Content::regions() {
        assert!(std::ptr::eq(Content::region(region.look).unwrap(), region), "{:?} is there twice", region.look);
    }
    assert!(Content::set_piece("no such place").is_none());
}

#[test]
fn wherever_three_or_four_find_a_log_there_is_room_for_all() {
    for players in [3, 4] {
        let level = Level::from_plan(plan(players, 1, Normal, 0)).unwrap();
        let terrain = &level.layout().map.terrain;
        let is_log = |tile: &Tile| terrain.ground(*tile) == Ground::Log;
        let logs: Vec<Tile> = terrain.bounds().tiles().filter(is_log).collect();
        assert!(logs.len() > 10 && logs.iter().all(|log| log.block().filter(is_log).count() >= 2), "{players}");
    }
}
