//! The trace format: the server's state after a tick, as one line of JSON.

use std::io::{self, Write};

use serde::Serialize;
use woodlands_core::common::{EnemyKind, EnemyState};
use woodlands_core::grid::Point;
use woodlands_core::level::Level;
use woodlands_game::protocol::{Outcome, Status};
use woodlands_game::server::{EnemyFacts, PlayerFacts, WorldFacts};

#[derive(Serialize)]
struct Line<'a> {
    tick: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    leg: Option<&'a str>,
    players: Vec<TracedPlayer>,
    enemies: Vec<TracedEnemy>,
    #[serde(skip_serializing_if = "Option::is_none")]
    switches: Option<&'a [String]>,
    outcome: Option<Outcome>,
}

#[derive(Serialize)]
#[allow(clippy::struct_excessive_bools, reason = "the format has them")]
struct TracedPlayer {
    id: u32,
    x: f64,
    y: f64,
    hp: u16,
    hiding: bool,
    airborne: bool,
    snared: bool,
    drag: Option<f64>,
    mind: u8,
    controlled: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    oil: Option<f64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    shuttered: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<Status>,
}

#[derive(Serialize)]
struct TracedEnemy {
    id: u32,
    kind: EnemyKind,
    state: EnemyState,
    x: f64,
    y: f64,
    observed: bool,
}

pub fn write_trace(out: &mut impl Write, level: &Level, world_facts: &WorldFacts) -> io::Result<()> {
    let leg = level.has_legs().then(|| level.plan().leg(world_facts.leg).name);
    let players = world_facts.players.iter().map(player).collect();
    let enemies = world_facts.enemies.iter().map(enemy).collect();
    serde_json::to_writer(
        &mut *out,
        &Line {
            tick: world_facts.tick.0,
            leg,
            players,
            enemies,
            switches: world_facts.switches.as_deref(),
            outcome: world_facts.outcome,
        },
    )?;
    out.write_all(b"\n")
}

fn player(facts: &PlayerFacts) -> TracedPlayer {
    let PlayerFacts { id, at, health, stance, snared, drag, mind, controlled, status, .. } = *facts;
    let (x, y) = studs(at);
    let drag = drag.map(|progress| rounded(progress.to_f64()));
    TracedPlayer {
        id: id.0,
        x,
        y,
        hp: health,
        hiding: stance.hiding,
        airborne: stance.airborne,
        snared,
        drag,
        mind,
        controlled,
        oil: facts.oil.map(rounded),
        shuttered: facts.shuttered,
        status,
    }
}

fn enemy(&EnemyFacts { id, kind, state, at, observed, .. }: &EnemyFacts) -> TracedEnemy {
    let (x, y) = studs(at);
    TracedEnemy { id: id.0, kind, state, x, y, observed }
}

fn studs(at: Point) -> (f64, f64) {
    let (x, y) = at.to_studs();
    (rounded(x), rounded(y))
}

/// Rounds to four decimal places, which still tells any two positions apart.
fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}
