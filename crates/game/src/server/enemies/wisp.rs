//! The Wisp looks like a flask of oil, and drains the oil of a player who comes for it.
//!
//! Until it reveals itself, clients are told only of a flask on its tile.

use woodlands_core::common::{GroundItems, ItemId, Lens};
use woodlands_core::grid::{Direction, Heading};

use crate::server::prelude::*;

tags! { IsWisp }

#[derive(Clone, Deserialize)]
struct Numbers {
    lure: Studs,
    step: Ticks,
    leash: Studs,
    trigger: Studs,
    swell: Ticks,
    reach: Studs,
    oil: u16,
    light: Studs,
    shines: Ticks,
    dark_reach: Studs,
    dark: Ticks,
    fades: Ticks,
}

#[derive(Clone)]
pub struct Wisp(Numbers);

impl Species for Wisp {
    fn new(tuning: &Tuning) -> Self {
        Self(tuning.section("wisp"))
    }

    fn active_within(&self) -> Option<Studs> {
        Some(self.0.dark_reach.max(self.0.lure).max(self.0.trigger))
    }

    fn init(&self, wisp: &NewEnemy) {
        wisp.insert(IsWisp);
        if let Some((_, placed)) = wisp.placed {
            wisp.insert(Decoy(placed.enemy.at));
        }
    }
}

#[derive(SystemData)]
pub struct WispData<'a> {
    ground: Lazy<'a, Write<'a, GroundItems>>,
    decoys: LazyWrite<'a, Decoy>,
    dread: LazyWrite<'a, Dread>,
}

impl<'a> System<'a> for Wisp {
    type SystemData = Turns<'a, IsWisp, WispData<'a>>;

    fn run(&mut self, wisps: Self::SystemData) {
        wisps.each(|wisp, world, data| act(wisp, world, data, &self.0));
    }
}

fn act(wisp: &mut Actor, world: &mut EnemyWorld, data: &mut WispData, numbers: &Numbers) {
    let at = wisp.at();
    let nearest = world.prey().filter(|&prey| !world.is_held(prey)).min_by_key(|prey| prey.at.distance_squared(at));
    let within = |radius| nearest.filter(|prey| prey.at.is_within(radius, at));
    let is_dark = |prey: Prey| prey.at.is_within(numbers.dark_reach, at) && world.dark_for(prey) >= numbers.dark;
    match wisp.state() {
        Idle | Luring if world.standing_players().any(is_dark) => {
            data.show_flask(wisp, None, world);
            wisp.enter(Fading);
        }
        Idle | Luring if let Some(prey) = within(numbers.trigger) => flare(wisp, prey, world, data, numbers),
        Idle if within(numbers.lure).is_some() => wisp.enter(Luring),
        Luring => match within(numbers.lure) {
            Some(prey) if wisp.is_ready() => draw_back(wisp, prey, world, data, numbers),
            None if within(numbers.dark_reach).is_none() => wisp.enter(Idle),
            _ => {}
        },
        Flaring if wisp.target().is_some() && wisp.is_ready() => drink(wisp, world, data, numbers),
        Flaring if wisp.target().is_none() && wisp.has_waited(numbers.shines) => wisp.enter(Spent),
        Fading if wisp.has_waited(numbers.fades) => wisp.enter(Spent),
        _ => {}
    }
}

/// Moves one tile away from the approaching player and from the trail.
fn draw_back(wisp: &mut Actor, from: Prey, world: &mut EnemyWorld, data: &mut WispData, numbers: &Numbers) {
    let game = &world.game;
    let here = wisp.at().tile();
    let trail = game.trail().point(game.trail().nearest(here));
    let is_open = |&tile: &Tile| {
        game.terrain().step(here, tile).is_some()
            && tile.centre().is_within(numbers.leash, wisp.home())
            && tile.centre().distance_squared(from.at) > wisp.at().distance_squared(from.at)
            && !game.is_safe(tile.centre())
            && data.ground.near(tile, 0).next().is_none()
    };
    let away = (wisp.at() - from.at).with_length(Studs::TILE) + (wisp.at() - trail).with_length(Studs::whole(1));
    let straightness = |tile: &Tile| (tile.centre() - wisp.at()).with_length(Studs::TILE).dot(away);
    if let Some(tile) = Direction::ALL.into_iter().map(|way| here.step(way)).filter(is_open).max_by_key(straightness) {
        data.show_flask(wisp, Some(tile), world);
        wisp.move_to(tile.centre());
    }
    wisp.ready_in(numbers.step);
}

fn flare(wisp: &mut Actor, prey: Prey, world: &mut EnemyWorld, data: &mut WispData, numbers: &Numbers) {
    let lens = Lens { halo: numbers.light, ..Lens::default() };
    let lamp = Lamp { at: wisp.at(), gaze: Heading::default(), lens, until: world.after(numbers.shines) };
    world.lamps.set(LampId::Creature(wisp.id), lamp);
    data.show_flask(wisp, None, world);
    wisp.set_target(Some(prey.player.id));
    wisp.ready_in(numbers.swell + world.lag(prey));
    wisp.enter(Flaring);
}

/// Every player in reach gets full dread. A player who shuts their lantern in time keeps their oil.
fn drink(wisp: &mut Actor, world: &mut EnemyWorld, data: &mut WispData, numbers: &Numbers) {
    for prey in world.prey_within(numbers.reach, wisp.at()) {
        if world.is_held(prey) {
            continue;
        }
        data.dread[prey.player].level = Ratio::ONE;
        if world.is_open(prey) {
            world.take_oil(prey, EnemyKind::Wisp, numbers.oil);
        }
    }
    wisp.set_target(None);
}

impl WispData<'_> {
    /// Moves its fake flask to another tile, or removes it.
    fn show_flask(&mut self, wisp: &Actor, on: Option<Tile>, world: &mut EnemyWorld) {
        if let Some(Decoy(tile)) = self.decoys.remove(wisp.entity) {
            world.outbox.lay(&mut self.ground, tile, None);
        }
        if let Some(tile) = on {
            world.outbox.lay(&mut self.ground, tile, Some(ItemId::OIL));
            insert(&mut self.decoys, wisp.entity, Decoy(tile));
        }
    }
}
