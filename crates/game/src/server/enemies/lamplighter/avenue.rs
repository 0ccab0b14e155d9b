//! Look away: it backs down the trail just ahead of the players, and takes the mind of whoever lights it.

use crate::protocol::Debuff;
use crate::server::enemies::stalker::Mindcontroller;
use crate::server::prelude::*;

#[derive(Clone, Deserialize)]
struct Numbers {
    speed: Speed,
    keeps: Studs,
    length: Studs,
    last: Studs,
}

#[derive(Clone)]
pub struct Avenue(Numbers, Mindcontroller);

impl Avenue {
    pub fn new(tuning: &Tuning) -> Self {
        Self(tuning.section("avenue"), tuning.section("mind"))
    }

    /// Returns the player whom it touches. It touches nobody while it moves, since it may come from behind a friend.
    pub fn act(&self, it: &mut Actor, world: &mut EnemyWorld, debuffs: &mut Debuffs, touch: Studs) -> Option<Prey> {
        self.channel(it, world, debuffs);
        let before = it.at();
        let is_coming = |prey: Prey| world.held[prey.player].get::<Compulsion>().is_some_and(|grip| grip.by == it.id);
        if !world.prey().any(is_coming) {
            self.keep_ahead(it, world);
        }
        world.prey().find(|prey| it.at() == before && it.is_within(touch, prey.at))
    }

    fn channel(&self, it: &mut Actor, world: &mut EnemyWorld, debuffs: &mut Debuffs) {
        let is_looking = |&prey: &Prey| {
            let is_open = !world.held[prey.player].has(HeldBy::Compulsion) && !world.stats(prey).ward;
            is_open && world.is_open(prey) && it.observers().contains(&prey.player.id)
        };
        for gazer in world.prey().filter(is_looking).collect::<Vec<_>>() {
            debuffs.attach_or_extend(world, &self.1, gazer.player.id, it.id);
        }
        let is_in_a_mind = world.prey().any(|prey| debuffs.is_on(Debuff::Mindcontroller, prey.player.id));
        let state = if is_in_a_mind { Channelling } else { Staring };
        if state != it.state() {
            it.enter(state);
        }
    }

    /// It stays ahead of the first player who has yet to pass the end. It gets to the end well before them, so that
    /// nobody runs into it as it stops.
    fn keep_ahead(&self, it: &mut Actor, world: &EnemyWorld) {
        let numbers = &self.0;
        let trail = world.game.trail();
        let along = |at: Point| trail.along(trail.nearest(at.tile()));
        let start = along(it.home());
        let end = start + numbers.length;
        let Some(first) = world.prey().map(|prey| along(prey.at)).filter(|&it| it <= end).max() else { return };
        let ahead = (first + numbers.keeps).max(start);
        let wanted = if ahead + numbers.last >= end { end } else { ahead };
        let goal = (0..trail.last()).find(|&node| trail.along(node) >= wanted).unwrap_or(trail.last());
        it.set_patrol_index(trail.nearest(it.at().tile()));
        it.follow_trail(goal, numbers.speed, |_| false);
    }
}
