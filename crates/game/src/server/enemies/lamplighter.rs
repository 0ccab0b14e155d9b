//! The Lamplighter, whom players know as the Watcher at the Last Lamp. Each part of that leg has a file of its own.
//!
//! This file has what the parts share: rising, the touch, and vanishing. The level's rules send a touched player back.

mod avenue;
mod braziers;
mod causeway;
mod clearing;
mod far_shore;

use avenue::Avenue;
use braziers::Braziers;
use causeway::Causeway;
pub use causeway::DrawnTo;
use clearing::Clearing;
pub use clearing::Stare;
use far_shore::{FarShore, Followers};

use crate::server::prelude::*;

tags! { IsLamplighter }

#[derive(Clone, Deserialize)]
struct Numbers {
    part: u8,
    waking: Ticks,
    touch: Studs,
    damage: u16,
    grasp: Ticks,
    gone: Ticks,
}

#[derive(Clone)]
enum Part {
    Clearing(Clearing),
    Avenue(Avenue),
    Causeway(Causeway),
    FarShore(FarShore),
}

#[derive(Clone)]
pub struct Lamplighter(Numbers, Part);

impl Species for Lamplighter {
    fn new(tuning: &Tuning) -> Self {
        let numbers: Numbers = tuning.section("lamplighter");
        let part = match numbers.part {
            0 | 1 => Part::Clearing(Clearing::new(tuning)),
            2 => Part::Avenue(Avenue::new(tuning)),
            3 => Part::Causeway(tuning.section("causeway")),
            _ => Part::FarShore(tuning.section("far_shore")),
        };
        Self(numbers, part)
    }

    fn init(&self, lamplighter: &NewEnemy) {
        lamplighter.insert(IsLamplighter);
    }

    fn before_turns(&self, tick: &mut ScheduleBuilder) {
        tick.add(LetEveryoneGo);
    }
}

#[derive(SystemData)]
pub struct LamplighterData<'a> {
    switches: Read<'a, Switches>,
    stares: LazyWrite<'a, Stare>,
    drawn_to: LazyWrite<'a, DrawnTo>,
    debuffs: Lazy<'a, Debuffs<'a>>,
    followers: Followers<'a>,
}

impl<'a> System<'a> for Lamplighter {
    type SystemData = Turns<'a, IsLamplighter, LamplighterData<'a>>;

    fn run(&mut self, lamplighters: Self::SystemData) {
        lamplighters.each(|it, world, data| self.act(it, world, data));
    }
}

impl Lamplighter {
    fn act(&self, it: &mut Actor, world: &mut EnemyWorld, data: &mut LamplighterData) {
        let Self(numbers, part) = self;
        let braziers = Braziers::within(it.chunk(), &data.switches, world.game.leg);
        let is_visited = || world.prey().any(|prey| it.chunk().contains(prey.at.tile()));
        match it.state() {
            Idle if !matches!(part, Part::Clearing(_)) || is_visited() => it.enter(Waking),
            Waking if it.has_waited(numbers.waking + world.longest_lag()) => it.enter(part.first_state()),
            Attacking if it.has_waited(numbers.grasp) => {
                it.set_target(None);
                it.enter(Fading);
            }
            Fading if it.has_waited(numbers.gone) => {
                if let Some(place) = part.place_to_rise(it, world, &braziers) {
                    it.move_to(place);
                    it.enter(Waking);
                }
            }
            Idle | Waking | Attacking | Fading => {}
            _ => {
                let caught = match part {
                    Part::Clearing(part) => part.act(it, world, &braziers, &mut data.stares, numbers.touch),
                    Part::Avenue(part) => part.act(it, world, &mut data.debuffs, numbers.touch),
                    Part::Causeway(part) => part.act(it, world, &braziers, &mut data.drawn_to),
                    Part::FarShore(part) => return part.act(it, world, &braziers, &data.followers),
                };
                if let Some(prey) = caught {
                    grasp(it, prey, world, numbers);
                }
            }
        }
    }
}

impl Part {
    fn first_state(&self) -> common::EnemyState {
        match self {
            Self::Clearing(_) => Stalking,
            Self::Avenue(_) => Staring,
            Self::Causeway(_) => Barring,
            Self::FarShore(_) => Watching,
        }
    }

    fn place_to_rise(&self, it: &Actor, world: &EnemyWorld, braziers: &Braziers) -> Option<Point> {
        match self {
            Self::Causeway(part) => part.place_to_rise(it, world, braziers),
            _ => Some(it.home()),
        }
    }
}

/// The player is held for a moment, so that they see what has happened before a rule moves them.
fn grasp(it: &mut Actor, prey: Prey, world: &mut EnemyWorld, numbers: &Numbers) {
    let until = world.after(numbers.grasp);
    world.hurt(prey, EnemyKind::Lamplighter, numbers.damage);
    world.held[prey.player].set(Knock { velocity: Point::ZERO, until });
    it.set_target(Some(prey.player.id));
    it.enter(Attacking);
}

/// Ends the game once one has knelt and rested. It runs before the enemies, so that a Quirkymal counts as saved.
struct LetEveryoneGo;

impl<'a> System<'a> for LetEveryoneGo {
    type SystemData = (
        ReadStorage<'a, IsLamplighter>,
        Lazy<'a, (WriteExpect<'a, GameContext>, Read<'a, Party>, EnemyStatuses<'a>, Entities<'a>)>,
    );

    fn run(&mut self, (lamplighters, mut data): Self::SystemData) {
        if lamplighters.is_empty() {
            return;
        }
        let (game, party, statuses, entities) = &mut *data;
        let statuses = (&*entities, &lamplighters).join().filter_map(|(entity, _)| statuses.get(entity));
        let Some(rested_at) = statuses.filter(|status| status.state == Spent).map(|status| status.cooldown_until).min()
        else {
            return;
        };
        game.is_ending_secret = true;
        if game.now >= rested_at {
            game.escaping.extend(party.standing().map(|player| player.id));
        }
    }
}
