//! Moves each player, by their own input or by whatever holds them.

use woodlands_core::common::{Restraint, step_player};

use crate::server::prelude::*;

pub struct MovePlayers;

/// Gives the numbers of a creature's grip.
type HoldsOf<'a> = &'a dyn Fn(NetworkId) -> &'a HoldNumbers;

impl<'a> System<'a> for MovePlayers {
    type SystemData = (
        (ReadExpect<'a, GameContext>, Read<'a, Party>, Write<'a, Pathfinder>, LazyRead<'a, Latency>),
        Lazy<'a, Read<'a, EntityRegistry>>,
        (Bodies<'a>, WriteStorage<'a, Velocity>, WriteStorage<'a, Held>, ReadStorage<'a, Stats>),
    );

    fn run(&mut self, ((game, party, mut pathfinder, latencies), registry, moved): Self::SystemData) {
        let (mut bodies, mut velocities, mut held, stats) = moved;
        let holds_of = |holder| game.holds_of(registry.variant_of(holder));
        for player in party.in_woods() {
            let held = &mut held[player];
            if held.get::<Knock>().is_some_and(|knock| game.now > knock.until) {
                held.end(HeldBy::Knock);
            }
            let is_late = game.options.compensates_lag && latencies[player].late_at == Some(game.now);
            velocities[player].0 = bodies.change(player, |body| {
                if is_late {
                    body.skip_tick(game.now);
                    if held.strongest().is_none() {
                        return Point::ZERO;
                    }
                }
                let push = held.strongest().map(|grip| push(grip, body.at, &game, &holds_of, &mut pathfinder));
                let push = push.map(|push| tether(held, body.at, push, &holds_of));
                let from = body.at.tile();
                let is_free = push.is_none();
                let push = push.or_else(|| body.fling_step(game.now));
                let restraint = Restraint { push, is_held: held.is_held(), is_helpless: held.is_helpless() };
                let restraint = if party.stands(player) { restraint } else { Restraint::ROOTED };
                let step = step_player(body, restraint, &stats[player], game.terrain(), &game.tuning);
                if is_free {
                    body.fling_from_log(from, game.now, game.terrain(), &stats[player]);
                }
                step
            });
        }
    }
}

/// The step that a grip makes a player take.
fn push(grip: Grip, at: Point, game: &GameContext, holds_of: HoldsOf, pathfinder: &mut Pathfinder) -> Point {
    let (goal, speed, short_by) = match grip {
        Grip::Knock(knock) => return knock.velocity,
        Grip::Drag(Drag { towards: None, .. }) | Grip::Snare(_) => return Point::ZERO,
        Grip::Drag(Drag { towards: Some(goal), by, .. }) => (goal, holds_of(by).drag.drag_speed, Studs::TILE),
        Grip::Compulsion(compulsion) => (compulsion.towards, game.holds.compulsion.speed, Studs::whole(1)),
    };
    if at.is_within(short_by, goal) {
        Point::ZERO
    } else {
        pathfinder.step(game, at, goal, speed, Mobility::Anywhere) - at
    }
}

/// Cancels a step that would carry a snared player too far, and reels them in instead.
fn tether(held: &mut Held, at: Point, step: Point, holds_of: HoldsOf) -> Point {
    let Some(numbers) = held.get().map(|snare: Snare| &holds_of(snare.by).snare) else { return step };
    let is_taut = |snare: &Snare| snare.taut || !(at + step).is_within(numbers.tether, snare.anchor);
    let Some(snare) = held.get().filter(is_taut) else { return step };
    held.set(Snare { taut: true, ..snare });
    held.end(HeldBy::Knock);
    let is_back = at.is_within(numbers.trigger, snare.anchor);
    if is_back { Point::ZERO } else { at.towards(snare.anchor, numbers.pull_speed.stride()) - at }
}
