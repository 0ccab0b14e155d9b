//! Moves each player: by their own will, or by whatever has hold of them.

use specs::{Join, World, WorldExt, WriteStorage};

use crate::grid::{Point, Ratio, Speed, Studs};
use crate::rules::slide;
use crate::server::components::{Position, Velocity};
use crate::server::game::Game;
use crate::server::paths::{Gait, Paths};
use crate::server::player::Player;

pub fn run(world: &World) {
    let game = world.read_resource::<Game>();
    let (mut players, mut positions, mut velocities): (
        WriteStorage<Player>,
        WriteStorage<Position>,
        WriteStorage<Velocity>,
    ) = world.system_data();
    for (player, Position(at), Velocity(velocity)) in (&mut players, &mut positions, &mut velocities).join() {
        if player.is_in_woods() {
            turn(player);
            *velocity = push(world, &game, player, *at);
            tether(&game, player, *at, velocity);
            breathe(&game, player);
            *at = slide(game.terrain(), *at, *velocity);
        }
    }
}

fn turn(player: &mut Player) {
    if !player.is_held() {
        player.gaze = player.intent.gaze(player.gaze);
    } else if player.drag.is_none() && player.control.is_none() {
        player.gaze = player.intent.aim.unwrap_or(player.gaze);
    }
}

/// The velocity that the strongest claim on the player gives them.
fn push(world: &World, game: &Game, player: &mut Player, at: Point) -> Point {
    let led = |goal: Point, speed: Speed, short_by: Studs| {
        if at.is_within(short_by, goal) {
            return Point::ZERO;
        }
        world.write_resource::<Paths>().step(game, at, goal, speed, Gait::Anywhere) - at
    };
    player.knock.take_if(|knock| game.now > knock.until);
    if let Some(knock) = player.knock {
        knock.velocity
    } else if let Some(drag) = player.drag {
        drag.towards.map_or(Point::ZERO, |home| led(home, game.tuning.flower.drag_speed, Studs::TILE))
    } else if player.snare.is_some() {
        Point::ZERO
    } else if let Some(control) = player.control {
        led(control.towards, game.tuning.mind.speed, Studs::whole(1))
    } else {
        player.intent.velocity(player.gaze, !player.stance.winded, &player.traits)
    }
}

/// Cancels a velocity that would carry a snared player too far, and reels them in.
fn tether(game: &Game, player: &mut Player, at: Point, velocity: &mut Point) {
    let (Some(snare), tuning) = (&mut player.snare, game.tuning.snare) else { return };
    snare.taut |= !(at + *velocity).is_within(tuning.tether, snare.anchor);
    if snare.taut {
        player.knock = None;
        let is_back = at.is_within(tuning.trigger, snare.anchor);
        *velocity = if is_back { Point::ZERO } else { at.towards(snare.anchor, tuning.pull_speed.stride()) - at };
    }
}

fn breathe(game: &Game, player: &mut Player) {
    let is_sprinting =
        player.intent.sprint && player.intent.walk.is_some() && !player.stance.winded && !player.is_held();
    let change =
        if is_sprinting { Ratio::ZERO - Ratio::per_tick(player.traits.breath) } else { player.traits.recovery };
    player.breath = (player.breath + change).clamped();
    player.stance.winded =
        player.breath == Ratio::ZERO || player.stance.winded && player.breath < game.tuning.player.second_wind;
}
