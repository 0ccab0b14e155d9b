//! Times a tick among packed, woken creatures. Eight times as many should cost about eight times as much, not 64.

use std::time::{Duration, Instant};

use woodlands::bench::with_great_health;
use woodlands::{Action, Direction, Level};

use crate::{Outcome, report};

const SIZES: [usize; 2] = [250, 2000];

/// Each kind alone, and then the kinds that act on each other.
const CROWDS: [&[&str]; 23] = [
    &["FlowerTrap"],
    &["TreeBranchSnatcher"],
    &["Stalker"],
    &["GigglingBush"],
    &["RootSnare"],
    &["LostQuirkymal"],
    &["Watcher"],
    &["PathMonster"],
    &["Listener"],
    &["Owl"],
    &["Moths"],
    &["Tenant"],
    &["Fetch"],
    &["Echo"],
    &["Weaver"],
    &["Wisp"],
    &["Listener", "GigglingBush"],
    &["Listener", "RootSnare"],
    &["Listener", "Weaver"],
    &["FlowerTrap", "Owl"],
    &["Fetch", "Moths"],
    &["Fetch", "RootSnare"],
    &["Wisp", "Moths"],
];

pub fn run() -> Outcome {
    for kinds in CROWDS {
        let few = time_a_tick(&packed(kinds, SIZES[0])?);
        let many = time_a_tick(&packed(kinds, SIZES[1])?);
        report(
            &format!("a tick among {}, 2,000 against 250", kinds.join(" and ")),
            format!("{many:.2?} against {few:.2?}: {:.1}×", many.div_duration_f64(few)),
        );
    }
    Ok(())
}

/// The creatures share 42 tiles on both sides of the start.
fn packed(kinds: &[&str], count: usize) -> Outcome<Level> {
    let ground = if kinds.contains(&"Tenant") { "o" } else { "." };
    let mut rows = vec![ground.repeat(120); 31];
    rows[15] = format!("{}@{}>", "=".repeat(40), "=".repeat(78));
    let mut enemies = Vec::new();
    let mut sweeps = Vec::new();
    for (nth, &kind) in kinds.iter().cycle().take(count).enumerate() {
        let spot = nth / kinds.len();
        let col = 38 + spot % 7;
        let row = [12, 13, 14, 16, 17, 18][spot / 7 % 6];
        let thread = if kind == "Weaver" { format!("({col}, {row}), ({}, {row})", col + 1) } else { String::new() };
        match kind {
            "PathMonster" => sweeps.push("(from: Behind)"),
            _ => enemies.push(format!("(kind: {kind}, at: ({col}, {row}), patrol: [{thread}])")),
        }
    }
    let chunk = format!("(rows: {rows:?}, enemies: [{}])", enemies.join(","));
    Ok(Level::from_ron(&format!("(oil: 1000, sweeps: [{}], chunks: [{chunk}])", sweeps.join(",")))?)
}

/// The player sprints to and fro for five seconds, which wakes every kind.
fn time_a_tick(level: &Level) -> Duration {
    let mut game = with_great_health(level);
    let started = Instant::now();
    for tick in 0..150 {
        let way = if tick % 24 < 12 { Direction::E } else { Direction::W };
        game.step(&[Action::Sprint(true), Action::Move(way)]);
    }
    started.elapsed() / game.ticks()
}
