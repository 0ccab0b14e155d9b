//! Moves each player: by their own will, or by whatever has hold of them.

use specs::{Join, World, WorldExt, WriteStorage};

use crate::grid::{Point, Speed, Studs};
use crate::rules::{Restraint, step_player};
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
            let mut push = push(world, &game, player, *at);
            if let Some(push) = &mut push {
                tether(&game, player, *at, push);
            }
            let is_helpless = player.drag.is_some() || player.control.is_some();
            let (mut body, restraint) = (player.body(*at), Restraint { push, is_held: player.is_held(), is_helpless });
            *velocity = step_player(&mut body, restraint, &player.traits, game.terrain(), &game.tuning);
            (*at, player.gaze, player.breath, player.stance.winded) =
                (body.at, body.gaze, body.breath.left, body.breath.is_winded);
        }
    }
}

/// The velocity that the strongest claim on the player gives them.
fn push(world: &World, game: &Game, player: &mut Player, at: Point) -> Option<Point> {
    let led = |goal: Point, speed: Speed, short_by: Studs| {
        if at.is_within(short_by, goal) {
            return Point::ZERO;
        }
        world.write_resource::<Paths>().step(game, at, goal, speed, Gait::Anywhere) - at
    };
    player.knock.take_if(|knock| game.now > knock.until);
    Some(if let Some(knock) = player.knock {
        knock.velocity
    } else if let Some(drag) = player.drag {
        drag.towards.map_or(Point::ZERO, |home| led(home, game.tuning.flower.drag_speed, Studs::TILE))
    } else if player.snare.is_some() {
        Point::ZERO
    } else if let Some(control) = player.control {
        led(control.towards, game.tuning.mind.speed, Studs::whole(1))
    } else {
        return None;
    })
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
