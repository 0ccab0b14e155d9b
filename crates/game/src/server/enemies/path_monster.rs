//! The `PathMonster` howls, then sweeps the trail. One comes whenever one of the level's sweeps is due.

use std::collections::BTreeSet;

use woodlands_core::common::{Ground, assign_hiding_places, path_to_hiding_place};
use woodlands_core::grid::Segment;
use woodlands_core::level::{Side, Sweep};
use woodlands_core::sort;

use crate::server::prelude::*;

/// How often a waiting sweep checks whether it would be fair.
const LOOK_EVERY: Ticks = Ticks(6);

tags! { IsPathMonster }

#[derive(Clone, Deserialize)]
struct Numbers {
    chunks: u8,
    howl: Ticks,
    speed: Speed,
    reach: Studs,
    time_to_spare: Ticks,
}

#[derive(Clone)]
pub struct PathMonster(Numbers);

impl Species for PathMonster {
    fn new(tuning: &Tuning) -> Self {
        Self(tuning.section("monster"))
    }

    fn init(&self, monster: &NewEnemy) {
        monster.insert(IsPathMonster);
        monster.insert(IsLethal(None));
    }

    fn before_turns(&self, tick: &mut ScheduleBuilder) {
        tick.add(SendSweeps(self.0.clone()));
    }
}

impl<'a> System<'a> for PathMonster {
    type SystemData = Turns<'a, IsPathMonster, ReadStorage<'a, Journey>>;

    fn run(&mut self, monsters: Self::SystemData) {
        let mut swept = BTreeSet::new();
        monsters.each(|monster, world, journeys| act(monster, world, journeys, &mut swept, &self.0));
    }
}

fn act(
    monster: &mut Actor,
    world: &mut EnemyWorld,
    journeys: &ReadStorage<Journey>,
    swept: &mut BTreeSet<Point>,
    numbers: &Numbers,
) {
    let Some(&PatrolNodes::TrailTo(end)) = monster.route() else { return monster.despawn(world) };
    let is_well_past_everyone = || {
        let layout = world.game.layout();
        let chunks = usize::from(numbers.chunks);
        let here = layout.span_of(world.game.trail().nearest(monster.at().tile()));
        let mut theirs = world.standing_players().map(|prey| layout.span_of(journeys[prey.player].node));
        theirs.all(|span| if end == 0 { here + chunks <= span } else { span + chunks <= here })
    };
    match monster.state() {
        Idle => monster.enter(Warning),
        Warning if world.standing_players().any(|prey| world.is_held(prey)) => monster.pause(),
        Warning if monster.has_waited(numbers.howl + world.longest_lag()) => {
            monster.enter(Charging);
            monster.set_touch(Some(Touch { reach: numbers.reach, spares: Spared::Hidden }));
        }
        Charging if monster.at() == world.game.trail().point(end) || is_well_past_everyone() => monster.despawn(world),
        Charging => {
            monster.follow_trail(end, numbers.speed, |_| false);
            // Another that is on the same spot in this tick would only sweep away the same creatures.
            if swept.insert(monster.at()) {
                let swept_away = world.weights.all.all_within(numbers.reach, monster.at());
                world.registry.despawned.extend(swept_away.iter().filter_map(|weight| weight.of).map(|(id, _)| id));
            }
        }
        _ => {}
    }
}

/// The sweeps whose clocks are running.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SweepClocks {
    /// The chunks that a player has been in, in order of their index.
    pub entered: Vec<usize>,
    /// When each is due, and its index in the level.
    pub waiting: Vec<(Ticks, usize)>,
    /// No sweep comes before this, because of an earlier one's `rest`.
    pub rests_until: Option<Ticks>,
}

/// The sweeps that rules call for. Their indices follow those of the level's own.
const CALLED: [Side; 2] = [Side::Behind, Side::Ahead];

impl SweepClocks {
    /// Only a rest outlasts its leg.
    pub fn for_next_leg(&self) -> Self {
        Self { rests_until: self.rests_until, ..Self::default() }
    }

    /// Calls for a fair sweep, unless one from that side has been called for and has yet to come.
    pub fn call(&mut self, game: &GameContext, from: Side) {
        let index = game.sweeps().len() + usize::from(from == CALLED[1]);
        if self.waiting.iter().all(|&(_, other)| other != index) {
            self.waiting.push((game.now, index));
        }
    }

    /// Starts the clocks of the sweeps that this chunk triggers. The first chunk also starts those that name no chunk.
    fn enter(&mut self, game: &GameContext, chunk: usize) {
        let Err(place) = self.entered.binary_search(&chunk) else { return };
        let is_start = self.entered.is_empty();
        let sweeps = game.sweeps().iter().enumerate();
        self.entered.insert(place, chunk);
        let started = sweeps.filter(|(_, sweep)| sweep.chunk.map_or(is_start, |own| own == chunk));
        self.waiting.extend(started.map(|(index, sweep)| (game.now + Ticks::from_f64(sweep.after), index)));
    }
}

/// The sweep on this clock, if it should be tried in this tick.
fn due_sweep(game: &GameContext, &(due, index): &(Ticks, usize)) -> Option<Sweep> {
    let called = || {
        Some(Sweep { after: 0.0, from: *CALLED.get(index - game.sweeps().len())?, chunk: None, fair: true, rest: 0.0 })
    };
    let sweep = game.sweeps().get(index).copied().or_else(called)?;
    (game.now >= due && (!sweep.fair || game.now.is_every(LOOK_EVERY))).then_some(sweep)
}

pub struct SendSweeps(Numbers);

#[derive(SystemData)]
pub struct SweepData<'a> {
    clocks: Write<'a, SweepClocks>,
    world: EnemyWorld<'a>,
    spawner: EnemySpawner<'a>,
    species: ReadExpect<'a, AllSpecies>,
    monsters: WriteStorage<'a, IsPathMonster>,
    journeys: ReadStorage<'a, Journey>,
    rescues: ReadStorage<'a, Rescue>,
    helping: ReadStorage<'a, Helping>,
    threads: ReadStorage<'a, Thread>,
}

impl<'a> Skippable<'a> for SweepData<'a> {
    type Check = (ReadExpect<'a, GameContext>, Read<'a, Party>, Read<'a, SweepClocks>, ReadStorage<'a, Journey>);

    fn is_due((game, party, clocks, journeys): Self::Check) -> bool {
        party.standing().any(|player| clocks.entered.binary_search(&journeys[player].chunk).is_err())
            || clocks.waiting.iter().any(|clock| due_sweep(&game, clock).is_some())
    }
}

impl<'a> System<'a> for SendSweeps {
    type SystemData = IfDue<SweepData<'a>>;

    fn run(&mut self, IfDue(data): Self::SystemData) {
        let Some(mut data) = data else { return };
        let mut clocks = std::mem::take(&mut *data.clocks);
        for player in data.world.party.standing() {
            clocks.enter(&data.world.game, data.journeys[player].chunk);
        }
        // If one sweep has to wait, so do all others with the same direction and fairness.
        let mut held_back = Vec::new();
        let now = data.world.game.now;
        clocks.waiting.retain(|clock| {
            let Some(sweep) = due_sweep(&data.world.game, clock).filter(|it| !held_back.contains(&(it.from, it.fair)))
            else {
                return true;
            };
            let waits = clocks.rests_until.is_some_and(|until| now < until) || !data.send(sweep, &self.0);
            if !waits && sweep.rest > 0.0 {
                clocks.rests_until = Some(now + Ticks::from_f64(sweep.rest));
            }
            held_back.extend(waits.then_some((sweep.from, sweep.fair)));
            waits
        });
        *data.clocks = clocks;
    }
}

impl SweepData<'_> {
    /// Spawns the monster, unless the sweep is to wait for a fairer moment.
    fn send(&mut self, Sweep { from, fair, .. }: Sweep, numbers: &Numbers) -> bool {
        let world = &self.world;
        let layout = self.world.game.layout();
        // A party member who rests by a campfire does not delay the sweep for the others.
        let is_ignored = |prey: &Prey| fair && world.game.options.is_party && prey.stance.safe;
        let swept: Vec<Prey> = world.standing_players().filter(|prey| !is_ignored(prey)).collect();
        let nodes = swept.iter().map(|prey| self.journeys[prey.player].node);
        let (outermost, end) =
            if from == Side::Behind { (nodes.min(), layout.map.trail.last()) } else { (nodes.max(), 0) };
        let Some(start) = outermost.map(|node| layout.node_beyond(node, from, numbers.chunks.into())) else {
            return !world.game.options.is_party;
        };
        if fair && (!self.monsters.is_empty() || !self.is_fair(swept, start, numbers)) {
            return false;
        }
        let monster = self.spawner.spawn_on_trail(&mut self.world, EnemyKind::PathMonster, start);
        insert(&mut self.monsters, monster, IsPathMonster);
        insert(&mut self.spawner.routes, monster, PatrolNodes::TrailTo(end));
        true
    }

    /// Whether each player is free to run, and has a hiding place of their own.
    fn is_fair(&self, mut swept: Vec<Prey>, start: usize, numbers: &Numbers) -> bool {
        let is_helping = |it: Entity| self.rescues.contains(it) || self.helping.contains(it);
        if swept.iter().any(|&prey| prey.stance.safe || self.world.is_held(prey) || is_helping(prey.player.entity)) {
            return false;
        }
        // Players who are already hidden keep their places. Clients use the same rule.
        sort::by_key(&mut swept, |prey| !prey.stance.hiding);
        let game = &self.world.game;
        let tiles = swept.iter().map(|prey| prey.at.tile());
        let has_time = |(prey, way): (&Prey, Option<Vec<Tile>>)| {
            way.is_some_and(|way| self.can_hide_in_time(*prey, &way, start, numbers))
        };
        if game.options.logs_fill_up {
            let ways = assign_hiding_places(game.terrain(), &tiles.collect::<Vec<_>>(), game.tuning.together.log_holds);
            swept.iter().zip(ways).all(has_time)
        } else {
            swept.iter().zip(tiles.map(|tile| path_to_hiding_place(game.terrain(), tile))).all(has_time)
        }
    }

    fn can_hide_in_time(&self, prey: Prey, way: &[Tile], start: usize, numbers: &Numbers) -> bool {
        let terrain = self.world.game.terrain();
        let trail = self.world.game.trail();
        let stats = self.world.stats(prey);
        let steps = way.windows(2).map(|step| step[0].centre().distance(step[1].centre()));
        // Assume that they walk the whole way backwards, to watch a flower.
        let walk = (stats.walk * stats.backwards).time_for(steps.fold(Studs::TILE, |sum, step| sum + step));
        let run = |&tile| Studs((trail.along(trail.nearest(tile)) - trail.along(start)).0.abs()) - numbers.reach;
        let arrival =
            numbers.howl + numbers.speed.time_for(way.iter().map(run).min().unwrap_or_default().max(Studs(0)));
        way.last().is_some_and(|&end| terrain.ground(end) == Ground::Log)
            && walk + numbers.time_to_spare <= arrival
            && !self.is_route_unsafe(way, stats.betrayed)
    }

    /// Whether creatures make the way to cover unfair. A player can watch only one creature, and cannot do so while
    /// looking away from another. A player who `must_shut` their lantern to hide cannot watch any.
    fn is_route_unsafe(&self, way: &[Tile], must_shut: bool) -> bool {
        let hindrance = |&(id, entity): &(NetworkId, Entity)| {
            self.spawner.hostile.get(entity)?;
            let kind = self.spawner.kinds.get(entity)?.0;
            let status = self.world.statuses.get(entity)?;
            let extent = self.threads.get(entity).map_or(Segment(status.at, status.at), |thread| thread.0);
            let is_near = |reach| way.iter().any(|tile| extent.is_within(reach, tile.centre()));
            self.species.of(kind, self.world.registry.variant_of(id)).hindrance(status.state, &is_near)
        };
        let met: Vec<Hindrance> = self.world.registry.awake.iter().filter_map(hindrance).collect();
        let to_watch = met.iter().filter(|&&it| it == Hindrance::MustBeWatched).count();
        met.contains(&Hindrance::BarsTheWay)
            || to_watch + usize::from(must_shut || met.contains(&Hindrance::MustNotBeSeen)) > 1
    }
}
