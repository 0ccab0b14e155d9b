//! The Watcher hunts those who leave the path. Only one hunts at a time.

use crate::rules::Lantern;
use crate::server::prelude::*;

tags! { IsWatcher }

#[derive(Clone, Deserialize)]
struct Numbers {
    spawn_distance: Studs,
    speed: Speed,
    keeps: Studs,
    patience: Ticks,
    close: Studs,
    reach: Studs,
    patrol_speed: Speed,
}

#[derive(Clone)]
pub struct Watcher(Numbers);

impl Species for Watcher {
    fn new(tuning: &Tuning) -> Self {
        Self(tuning.section("watcher"))
    }

    fn born(&self, watcher: &Newborn) {
        watcher.give(IsWatcher);
        watcher.give(IsLethal(None));
    }

    fn before_turns(&self, tick: &mut Chain) {
        tick.then(Rouse(self.0.clone()));
    }
}

type Tracks<'a> = (ReadStorage<'a, Journey>, ReadStorage<'a, Dread>);

impl<'a> System<'a> for Watcher {
    type SystemData = Turns<'a, IsWatcher, Tracks<'a>>;

    fn run(&mut self, watchers: Self::SystemData) {
        watchers.each(|watcher, woods, tracks| act(watcher, woods, tracks, &self.0));
    }
}

fn act(watcher: &mut Actor, woods: &mut Woods, (journeys, dread): &Tracks, numbers: &Numbers) {
    watcher.set_touch(Some(Touch { reach: numbers.reach, spares: Spared::HiddenHeldOrOnPath }));
    if watcher.target().is_none() {
        return watcher.patrol(numbers.patrol_speed, Gait::Haunting);
    }
    let Some(prey) = woods.find(watcher.target()).filter(|it| !it.stance.safe) else { return watcher.despawn(woods) };
    let is_exposed = dread[prey.player].exposed_for >= numbers.patience.max(Ticks::ONE);
    let (game, their_node) = (&woods.game, journeys[prey.player].node);
    match watcher.state() {
        Idle => take_to_the_trail(watcher, game),
        _ if woods.is_held(prey) => {}
        Following if is_exposed => {
            if watcher.is_within(numbers.close, prey.at) || follow(watcher, their_node, game, numbers) {
                watcher.enter(Pursuing);
            }
        }
        Following => keep_distance(watcher, prey.at, their_node, game, numbers),
        Pursuing if is_exposed => watcher.walk(prey.at, numbers.speed, Gait::Haunting),
        _ => take_to_the_trail(watcher, game),
    }
}

fn take_to_the_trail(watcher: &mut Actor, game: &GameContext) {
    watcher.set_patrol_index(game.trail().nearest(watcher.at().tile()));
    watcher.enter(Following);
}

fn keep_distance(watcher: &mut Actor, from: Point, their_node: usize, game: &GameContext, numbers: &Numbers) {
    let own_node = watcher.patrol_index();
    if watcher.is_within(numbers.keeps, from) {
        let is_behind = own_node < their_node || own_node == their_node && own_node > 0;
        follow(watcher, if is_behind { 0 } else { game.trail().last() }, game, numbers);
    } else if !watcher.is_within(numbers.keeps + numbers.speed.stride(), from) {
        follow(watcher, their_node, game, numbers);
    }
}

/// Goes by the path nodes, after finding its way back to them. True when it can get no nearer.
fn follow(watcher: &mut Actor, goal: usize, game: &GameContext, numbers: &Numbers) -> bool {
    let (before, node) = (watcher.at(), game.trail().point(watcher.patrol_index()));
    if !watcher.is_within(Studs::whole(3), node) {
        watcher.walk(node, numbers.speed, Gait::Haunting);
        return watcher.at() == before;
    }
    let is_there = watcher.follow_trail(goal, numbers.speed, |node| game.is_safe(node));
    // The way between two nodes can still clip a safe zone's edge.
    let is_barred = game.is_safe(watcher.at());
    if is_barred {
        watcher.move_to(before);
    }
    is_there || is_barred
}

/// Sets a Watcher on a player who provokes one: the nearest that the level placed, or else a new one.
pub struct Rouse(Numbers);

#[derive(SystemData)]
pub struct RouseData<'a> {
    woods: Woods<'a>,
    nursery: Nursery<'a>,
    watchers: WriteStorage<'a, IsWatcher>,
    tracks: Tracks<'a>,
    lanterns: ReadStorage<'a, Lantern>,
}

/// Whether a player is in a chunk that wakes it, whatever their dread.
fn calls_it(game: &GameContext, journey: &Journey, stance: Stance) -> bool {
    game.level.plan().chunks[journey.chunk].wakes_watcher && !stance.safe
}

impl<'a> Occasional<'a> for RouseData<'a> {
    type Sign = (ReadExpect<'a, GameContext>, Read<'a, Party>, ReadStorage<'a, Journey>, ReadStorage<'a, Stance>);

    fn is_due((game, party, journeys, stances): Self::Sign) -> bool {
        party.in_woods().any(|player| !stances[player].on_path || calls_it(&game, &journeys[player], stances[player]))
    }
}

impl<'a> System<'a> for Rouse {
    type SystemData = IfDue<RouseData<'a>>;

    fn run(&mut self, IfDue(data): Self::SystemData) {
        let Some(mut data) = data else { return };
        for prey in data.woods.everyone().collect::<Vec<_>>() {
            if let Some(watcher) = data.roused_by(prey, &self.0) {
                give(&mut data.woods.lives.targets, watcher, TargetPlayer(prey.player.id));
            }
        }
    }
}

impl RouseData<'_> {
    fn roused_by(&mut self, prey: Prey, numbers: &Numbers) -> Option<Entity> {
        let (woods, journey, dread) = (&self.woods, &self.tracks.0[prey.player], self.tracks.1[prey.player]);
        let is_called = calls_it(&woods.game, journey, prey.stance);
        let is_one_hunting = (&self.watchers, &woods.lives.targets).join().next().is_some();
        if prey.stance.on_path && !is_called || woods.is_held(prey) || is_one_hunting {
            return None;
        }
        let placed = woods.roster.awake.iter().map(|&(_, entity)| entity).filter(|&it| self.watchers.contains(it));
        let nearest = placed.min_by_key(|&it| woods.lives.positions.get(it).map(|at| at.0.distance_squared(prey.at)));
        let is_due = is_called || woods.game.level.plan().watcher && dread.level == Ratio::ONE;
        if nearest.is_some() || !is_due {
            return nearest;
        }
        let node = self.unseen_node(journey.node, numbers)?;
        let watcher = self.nursery.spawn_on_trail(&mut self.woods, EnemyKind::Watcher, node);
        give(&mut self.watchers, watcher, IsWatcher);
        Some(watcher)
    }

    /// One far enough from the player's: behind them if it can be, and on their side of any
    /// campfire, which it could not pass.
    fn unseen_node(&self, from: usize, numbers: &Numbers) -> Option<usize> {
        let (game, trail) = (&self.woods.game, self.woods.game.trail());
        let is_outside = |&node: &usize| !game.is_safe(trail.point(node));
        let will_do = |&node: &usize| {
            let is_far = (trail.along(node) - trail.along(from)).0.abs() >= numbers.spawn_distance.0;
            is_far && is_outside(&node) && self.lanterns.join().all(|lantern| !lantern.lights(trail.nodes()[node]))
        };
        let (behind, ahead) = ((0..=from).rev(), from..=trail.last());
        let unbarred = behind.clone().take_while(is_outside).chain(ahead.clone().take_while(is_outside));
        unbarred.chain(behind).chain(ahead).find(will_do)
    }
}
