//! Go dark: it bars the way at each stop of its patrol, and leaves it only to wade to the brightest light.

use super::braziers::Braziers;
use crate::server::prelude::*;

components! { DrawnTo }

/// Where it last saw a light.
#[derive(Clone, Debug, PartialEq)]
pub struct DrawnTo(pub Point);

#[derive(Clone, Deserialize)]
pub struct Causeway {
    speed: Speed,
    reach: Studs,
    harking: Ticks,
    searching: Ticks,
    brazier: Studs,
}

impl Causeway {
    /// Returns the player whom it touches.
    pub fn act(
        &self,
        it: &mut Actor,
        world: &EnemyWorld,
        braziers: &Braziers,
        drawn_to: &mut WriteStorage<DrawnTo>,
    ) -> Option<Prey> {
        let light = self.brightest(it, world, braziers);
        if let Some(at) = light {
            insert(drawn_to, it.entity, DrawnTo(at));
        }
        let goal = drawn_to.get(it.entity).map_or(it.at(), |goal| goal.0);
        match it.state() {
            Barring | Sniffing if light.is_some_and(|at| at != it.at()) => it.enter(Harking),
            Barring if !is_anyone_before(it.at(), world) && self.next_post(it, world).is_some() => it.enter(Fading),
            Harking if it.has_waited(self.harking + world.longest_lag()) => it.enter(Rushing),
            Rushing if it.at() == goal => it.enter(Sniffing),
            Rushing => it.move_to(it.at().towards(goal, self.speed.stride())),
            Sniffing if light.is_some() => it.pause(),
            Sniffing if it.has_waited(self.searching + world.longest_lag()) => it.enter(Fading),
            _ => {}
        }
        let is_caught = |prey: &Prey| it.chunk().contains(prey.at.tile()) && it.is_within(self.reach, prey.at);
        world.prey().find(is_caught).filter(|_| it.state() != Fading)
    }

    /// Once everyone is past its last post, only a light brings it up again.
    pub fn place_to_rise(&self, it: &Actor, world: &EnemyWorld, braziers: &Braziers) -> Option<Point> {
        self.next_post(it, world).or_else(|| self.brightest(it, world, braziers).map(|_| it.at()))
    }

    /// The first post that someone has yet to pass. It never rises within reach of a player.
    fn next_post(&self, it: &Actor, world: &EnemyWorld) -> Option<Point> {
        let home = [it.home()];
        let posts = if let Some(PatrolNodes::Round(stops)) = it.route() { stops.as_slice() } else { &home };
        let is_clear = |post: Point| !world.anyone_within(self.reach + Studs::TILE, post);
        posts.iter().copied().find(|&post| is_anyone_before(post, world) && is_clear(post))
    }

    /// The further a light reaches, the brighter it is. Of equals, it takes the nearest.
    fn brightest(&self, it: &Actor, world: &EnemyWorld, braziers: &Braziers) -> Option<Point> {
        let lanterns = world.prey().map(|prey| {
            let lens = world.lantern(prey).lens();
            (if world.is_open(prey) { lens.reach.max(lens.halo) } else { lens.halo }, prey.at)
        });
        let lamps = world.lamps.all().map(|(_, lamp)| (lamp.lens.reach.max(lamp.lens.halo), lamp.at));
        let lights = lanterns.chain(lamps).chain(braziers.lit.iter().map(|&at| (self.brazier, at)));
        let seen = lights.filter(|&(brightness, at)| brightness > Studs(0) && it.chunk().contains(at.tile()));
        seen.max_by_key(|&(brightness, at)| (brightness, -at.distance_squared(it.at()))).map(|(_, at)| at)
    }
}

fn is_anyone_before(post: Point, world: &EnemyWorld) -> bool {
    let trail = world.game.trail();
    world.standing_players().any(|prey| trail.nearest(prey.at.tile()) <= trail.nearest(post.tile()))
}
