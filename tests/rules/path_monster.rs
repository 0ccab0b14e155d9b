//! The Path Monster: its howl and its sweep.

use woodlands_core::level::Side;

use super::*;

/// Nine chunks of 40 studs. The player starts the sweep by entering the fifth, by a log at x = 181.
fn swept(sweep: &str, verge: &str) -> Stage {
    let trail = "====================";
    let rows = |index| match index {
        0 => ["", "@===================", ""],
        4 => ["", trail, verge],
        8 => ["", "===================>", ""],
        _ => ["", trail, ""],
    };
    let chunks = (0..9).fold(Stage::default(), |stage, index| stage.chunk(&[&rows(index)[..], &[""; 20]].concat()));
    chunks.with(&format!("sweeps: [Sweep(chunk: 4, {sweep})]"))
}

fn sweep_at(sweep: &str, y: f64) -> Game {
    let mut game = swept(sweep, "..........o").start();
    game.put(181.0, y).wait(1);
    game
}

fn monster_x(game: &Game) -> f64 {
    game.enemy(PathMonster).at.to_studs().0
}

#[test]
fn the_monster_spawns_two_chunks_ahead_or_behind_and_the_player_is_told_which_and_where_to_hide() {
    for (sweep, x, side) in [("from: Behind", 101.0, Side::Behind), ("from: Ahead", 261.0, Side::Ahead)] {
        let game = sweep_at(sweep, 3.0);
        assert_near(monster_x(&game), x);
        assert_eq!((game.view().howl().unwrap().from, game.view().refuge()), (side, Some((181.0, 5.0))));
        assert!(game.sees(PathMonster));
    }
}

#[test]
fn at_the_trails_end_it_howls_harmlessly_for_three_seconds() {
    let mut game = lane("").with("sweeps: [Sweep(after: 1, from: Behind)]").start();
    assert_eq!(game.until_state(PathMonster, Warning), 30);
    assert_near(game.gap(PathMonster), 0.0);
    assert_eq!(game.until(|game| game.killer() == Some(PathMonster)), 90);
}

#[test]
fn it_runs_at_thirty_six_studs_a_second_and_cannot_be_outrun() {
    let mut game = sweep_at("from: Behind", 3.0);
    game.act(&[Move(E)]).until_state(PathMonster, Charging);
    assert_near(game.act(&[Sprint(true)]).speed_of(30, |game| game.enemy(PathMonster).at), 36.0);
    assert_eq!(game.wait(200).killer(), Some(PathMonster));
}

#[test]
fn it_follows_the_trail_round_a_bend() {
    let mut rows = vec!["...........="; 12];
    rows[0] = "@===========";
    rows[11] = ">===========";
    let mut game = stage(&rows).with("sweeps: [Sweep(from: Behind)]").start();
    game.put(5.0, 12.0).until(|game| game.enemy(PathMonster).at.tile().col == 11);
    game.until(|game| game.find(PathMonster).is_none());
    assert_eq!(game.me().health, 100);
}

#[test]
fn it_kills_within_eight_studs() {
    // It runs 1.2 studs a tick from x = 101, so it stands right at x = 185.
    assert_reach(8.0, |gap| sweep_at("from: Behind", 3.0).put(185.0, 3.0 + gap).wait(250).killer().is_some());
}

#[test]
fn it_passes_over_the_hidden_and_takes_the_rest() {
    let mut game = swept("from: Behind", "..........o").for_two().start();
    game.put(181.0, 5.0).put_player(1, 183.0, 5.0).wait(250);
    assert_eq!((game.me().health, game.player(1).health), (100, 0));
}

#[test]
fn it_despawns_two_chunks_past_the_player() {
    for (sweep, edge) in [("from: Behind", 240.0), ("from: Ahead", 120.0)] {
        let mut game = sweep_at(sweep, 5.0);
        let mut last = 0.0;
        while game.find(PathMonster).is_some() {
            last = monster_x(&game);
            assert!(game.wait(1).sim.ticks() < 400 && game.me().is_in_woods);
        }
        assert!((last - edge).abs() <= 1.3, "{last}");
        assert!(!game.has_heard_of(PathMonster));
    }
}

#[test]
fn the_howl_waits_for_a_held_player() {
    let mut game = swept("from: Behind", "..........R").start();
    assert_eq!(game.put(181.0, 3.0).wait(1).until_state(PathMonster, Charging), 150 + 90);
}

#[test]
fn a_fair_sweep_waits_for_a_log_in_reach_by_a_way_with_no_hidden_snare() {
    let comes = |verge, y| swept("from: Behind, fair: true", verge).start().put(191.0, y).wait(12).find(PathMonster);
    assert!(comes("..........o", 3.0).is_some());
    assert!(comes("..........o.r", 3.0).is_some());
    assert!(comes("..........o.R", 3.0).is_none());
    assert!(comes("..........*", 3.0).is_none());
    assert!(comes("..........o", 45.0).is_none());
}

#[test]
fn a_fair_sweep_waits_while_two_flowers_or_a_flower_and_a_stalker_are_near_the_log() {
    let comes = |verge| swept("from: Behind, fair: true", verge).start().put(191.0, 3.0).wait(12).find(PathMonster);
    assert!(comes("..........o.F.f").is_some());
    assert!(comes("..........o.F.F").is_none());
    assert!(comes("..........o.f.K").is_some());
    assert!(comes("..........o.F.K").is_none());
}

#[test]
fn at_depth_ten_a_fair_sweep_waits_while_even_one_flower_is_near_the_log() {
    let comes = |depth: u8, verge| {
        let stage = swept("from: Behind, fair: true", verge).with(&format!("oil: 100, depth: {depth}"));
        stage.start().put(191.0, 3.0).wait(12).find(PathMonster).is_some()
    };
    assert!(comes(9, "..........o.F") && comes(10, "..........o.f"));
    assert!(!comes(10, "..........o.F"));
}

#[test]
fn a_fair_sweep_leaves_a_second_and_a_half_to_spare() {
    // 3 s of howl and 2 s of running, less 1.5 s, is 24.5 studs backwards: 22 and a tile for luck.
    let comes = |y| {
        let mut game = swept("from: Behind, fair: true", "..........o").start();
        game.put(181.0, y).wait(12).find(PathMonster).is_some()
    };
    assert!(comes(5.0 + 22.0) && !comes(5.0 + 24.0));
}

#[test]
fn no_sweep_comes_during_the_rest_of_the_one_before() {
    let mut game = sweep_at("from: Behind, rest: 25), Sweep(chunk: 4, from: Ahead", 5.0);
    let first = game.until(|game| game.find(PathMonster).is_none());
    assert_eq!(first + game.until(|game| game.find(PathMonster).is_some()), 750);
}

#[test]
fn a_sweeps_rest_goes_on_into_the_next_leg() {
    let next = r#"Leg(name: "on", sweeps: [Sweep(from: Ahead)], chunks: [Chunk(rows: ["@===========>"])])"#;
    let level = format!(r#"sweeps: [Sweep(from: Ahead, rest: 10)], ways: ["on"], legs: [{next}]"#);
    let mut game = stage(&["@==>"]).with(&level).start();
    game.act(&[Move(E)]).until(|game| game.view().road().leg() == 1);
    game.act(&[Stop]).until(|game| game.find(PathMonster).is_some());
    assert_eq!(game.sim.ticks(), 301);
}
