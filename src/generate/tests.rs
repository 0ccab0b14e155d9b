use super::set_piece::{PIECES, PieceTile, SetPiece};
use super::*;
use crate::common::EnemyKind;
use crate::level::{Look, Plan};

fn glyphs(plan: &Plan, chunks: std::ops::Range<usize>, wanted: &str) -> usize {
    plan.chunks[chunks]
        .iter()
        .flat_map(|chunk| &chunk.rows)
        .flat_map(|row| row.chars())
        .filter(|&c| wanted.contains(c))
        .count()
}

#[test]
fn every_run_can_be_played_and_has_no_warning() {
    for seed in (0..30).chain([1 << 32, u64::MAX]) {
        let level = Level::generate(seed, Difficulty::ALL[(seed % 3) as usize]);
        assert_eq!(level.warnings(), [], "seed {seed}");
        assert_eq!(level.layout().map.terrain.campfires().len(), 5, "seed {seed}");
    }
}

#[test]
fn a_run_of_any_length_can_be_played() {
    for count in (1..=24).chain([100]) {
        let level = Level::from_plan(plan(count as u64, Difficulty::Normal, count)).unwrap();
        assert_eq!((level.plan().chunks.len(), level.warnings()), (count, Vec::new()));
    }
}

#[test]
fn the_written_file_reads_back_as_the_same_level() {
    let written = plan(5, Difficulty::Cruel, RUN_CHUNKS);
    assert_eq!(Level::from_ron(&written.to_string()).unwrap().plan(), &written);
}

/// Players share seeds, so a change here changes every run that anyone has written down.
#[test]
fn a_seed_always_grows_the_same_forest() {
    let text = plan(7, Difficulty::Normal, RUN_CHUNKS).to_string();
    assert_eq!(crc32fast::hash(text.as_bytes()), 2_281_248_846);
    assert_ne!(plan(8, Difficulty::Normal, RUN_CHUNKS).chunks, plan(7, Difficulty::Normal, RUN_CHUNKS).chunks);
}

#[test]
fn each_stretch_has_its_own_ground_and_brings_its_own_enemy() {
    for seed in 0..8 {
        let plan = plan(seed, Difficulty::Normal, RUN_CHUNKS);
        let most_of = |wanted| (0..5).max_by_key(|stretch| glyphs(&plan, 8 * stretch..8 * stretch + 8, wanted));
        assert_eq!([",", "~", "T", "&"].map(most_of), [1, 2, 3, 4].map(Some), "seed {seed}");
        assert_eq!([glyphs(&plan, 0..8, "BKS"), glyphs(&plan, 0..16, "KS"), glyphs(&plan, 0..24, "S")], [0; 3]);
        assert!(glyphs(&plan, 16..24, "K") > 0 && glyphs(&plan, 24..32, "S") > 0, "seed {seed}");
        assert!(plan.sweeps.len() >= 5 && plan.sweeps.iter().all(|sweep| sweep.fair));
        assert!(plan.chunks[38].wakes_watcher && plan.chunks[40].look == Some(Look::Dawn));
    }
}

#[test]
fn a_harder_run_has_more_enemies_and_fewer_items() {
    let count = |wanted| {
        Difficulty::ALL.map(|difficulty| {
            (0..8).map(|seed| glyphs(&plan(seed, difficulty, RUN_CHUNKS), 0..41, wanted)).sum::<usize>()
        })
    };
    let enemies = count("FRSBKM");
    let items = count("!");
    assert!(enemies[0] < enemies[1] && enemies[1] < enemies[2], "{enemies:?}");
    assert!(items[0] > items[1] && items[1] > items[2], "{items:?}");
}

#[test]
fn no_hollow_log_lies_under_a_snatcher() {
    for seed in 0..8 {
        let level = Level::generate(seed, Difficulty::Cruel);
        let layout = level.layout();
        let is_log = |ground| ground == crate::common::Ground::Log;
        for snatcher in layout.enemies.iter().filter(|placed| placed.enemy.kind == EnemyKind::TreeBranchSnatcher) {
            assert!(
                !crate::grid::Rect::around(snatcher.enemy.at, 3)
                    .tiles()
                    .any(|tile| is_log(layout.map.terrain.ground(tile)))
            );
        }
    }
}

#[test]
fn every_set_piece_is_a_rectangle_with_trail_at_both_ends() {
    for SetPiece { name, rows, .. } in PIECES.iter() {
        assert!(rows.iter().all(|row| row.len() == rows[0].len() && row.len() <= 26), "{name}");
        let has_trail = |col: usize| rows.iter().any(|row| row[col] == Some(PieceTile::TRAIL));
        assert!(has_trail(0) && has_trail(rows[0].len() - 1), "{name}");
    }
}

#[test]
fn every_run_for_a_party_can_be_played_and_has_no_warning() {
    for seed in 0..18 {
        let level = Level::generate_for(2 + seed as usize / 6, seed, Difficulty::ALL[(seed % 3) as usize]);
        assert_eq!(level.warnings(), [], "seed {seed}");
    }
}

#[test]
fn more_players_find_more_items_quirkymals_and_enemies() {
    let plans = [1, 2, 4].map(|players| [0, 1, 2, 3].map(|seed| plan_for(players, seed, Difficulty::Normal, 41)));
    for wanted in ["!", "QM", "FRSBK"] {
        let counts = plans.each_ref().map(|plans| plans.iter().map(|plan| glyphs(plan, 0..41, wanted)).sum::<usize>());
        assert!(counts[0] < counts[1] && counts[1] < counts[2], "{wanted}: {counts:?}");
    }
}

#[test]
fn wherever_three_or_four_find_a_log_there_is_room_for_all() {
    for seed in 0..6 {
        let level = Level::generate_for(3 + seed as usize % 2, seed, Difficulty::Cruel);
        let terrain = &level.layout().map.terrain;
        let is_log = |tile: &crate::grid::Tile| terrain.ground(*tile) == crate::common::Ground::Log;
        let beside: Vec<_> =
            terrain.bounds().tiles().filter(is_log).map(|it| it.block().filter(is_log).count()).collect();
        assert!(beside.len() > 100 && beside.iter().all(|&logs| logs >= 2), "seed {seed}");
    }
}

#[test]
fn only_a_party_meets_the_rooms_that_want_two() {
    let has_avenue =
        |players, seed| plan_for(players, seed, Difficulty::Normal, 41).to_string().contains("F....f....f");
    assert!((0..4).any(|seed| has_avenue(2, seed)) && !(0..4).any(|seed| has_avenue(1, seed)));
    for stretch in &super::stretch::RECIPE.stretches {
        assert!(PIECES.iter().filter(|piece| piece.for_two && piece.looks.contains(&stretch.look)).count() >= 3);
    }
}
