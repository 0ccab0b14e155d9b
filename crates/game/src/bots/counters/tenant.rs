//! Counter to the Tenant: drive it out of a log with light before getting in, if there is time.

use woodlands_core::common::{EnemyState::*, Ground, Property};
use woodlands_core::grid::{Direction, Heading, Studs, Tile};

use crate::bots::counter::Counter;
use crate::bots::intent::BotIntent;
use crate::bots::perception::{Perception, hunts};
use crate::client::{Interaction, Sighting, View};
use crate::protocol::Action;

/// With the path monster this near, the bot accepts a bite: by entering the log, and by staying in it.
const TOO_LATE: Studs = Studs::whole(30);
const TOO_LATE_TO_LEAVE: Studs = Studs::whole(70);

pub const COUNTER: Counter = Counter {
    hazard: |it, _, _| (it.state() != Fleeing).then_some((Studs(0), 30)),
    warn: |it| it.state() == Idle,
    adjust: shine_out,
    ..Counter::NONE
};

/// Whether the bot is heading for a log, where only light would show a Tenant's eyes.
pub fn should_check_log(view: &View, perception: &Perception) -> bool {
    let is_relevant =
        perception.howl.is_some() && !perception.ignores(Property::LivesInLog) && view.options().light_costs_oil;
    let is_a_log = |&tile: &Tile| tile != view.at().tile() && view.ground_at(tile) == Some(Ground::Log);
    is_relevant && !view.is_hiding() && view.way_to_refuge().last().is_some_and(is_a_log)
}

fn shine_out(tenant: &Sighting, view: &View, intent: &mut BotIntent) {
    let log = tenant.at().tile();
    let howl = view.howl();
    let has_time = |least: Studs| match howl {
        Some(howl) => !howl.is_charging || howl.distance > least,
        // Off the path, a bite is better than the Watcher.
        None => view.me().stance.on_path || !view.creatures().any(|it| hunts(&it)),
    };
    if tenant.state() == Fleeing || view.is_held() {
        return;
    }
    if view.at().tile() == log && has_time(TOO_LATE_TO_LEAVE) {
        *intent = BotIntent::run(way_out(view));
    } else if view.at().tile() != log && leads_into(log, view, intent) && has_time(TOO_LATE) {
        *intent = BotIntent { look: Heading::between(view.at(), tenant.at()), ..BotIntent::default() };
    }
}

fn leads_into(log: Tile, view: &View, intent: &BotIntent) -> bool {
    let dives = intent.action == Some(Action::Interact) && view.interaction() == Some(Interaction::Hide);
    let steps_in = |walk: Direction| (1..=3).any(|studs| (view.at() + walk.stride(Studs::whole(studs))).tile() == log);
    dives && view.dive_target() == Some(log) || intent.walk.is_some_and(steps_in)
}

fn way_out(view: &View) -> Option<Direction> {
    let ground = |way: Direction| view.ground_at(view.at().tile().step(way));
    let ways = [Direction::N, Direction::E, Direction::S, Direction::W].into_iter();
    let open = ways.filter(|&way| ground(way).is_some_and(|it| it.is_walkable() && !it.hides()));
    open.max_by_key(|&way| ground(way).is_some_and(Ground::is_trail))
}
