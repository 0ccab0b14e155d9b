//! Times a tick, against specs running nearly empty systems.

use std::time::{Duration, Instant};

use specs::{
    Builder, Component, DispatcherBuilder, Join, ReadStorage, System, VecStorage, World, WorldExt, WriteStorage,
};
use woodlands::bench::{careful, chasing_unseen, endless_chase, leg_repeated};
use woodlands::{Action, Difficulty, Direction, Level, Simulation};

use crate::{Outcome, median_each, percentile, report};

const TICK: Duration = Duration::from_nanos(33_333_333);

pub fn run() -> Outcome {
    let bare = bare_specs();
    let whole = whole_runs();
    report("fifteen near-empty specs systems over 50 entities, a tick", format!("{bare:.2?}"));
    let times = whole.div_duration_f64(bare);
    let real_time = TICK.div_duration_f64(whole);
    report(
        "a night with server, client and careful, a tick",
        format!("{whole:.2?}: {times:.1}× that, {real_time:.0}× real time"),
    );
    let generating = median_each(101, night_maker());
    report("generating a night, all its legs laid out", format!("{generating:.2?}"));
    let [short, long] = by_length()?;
    report(
        "a tick in a level ten times as long",
        format!("{long:.2?} against {short:.2?}: {:.2}×", long.div_duration_f64(short)),
    );
    let ticks = thousand_flowers()?;
    report(
        "1,000 flowers chasing, a tick",
        format!("median {:.2?}, worst {:.2?}", percentile(ticks.clone(), 50), percentile(ticks, 99)),
    );
    Ok(())
}

struct Position(i64);
struct Velocity(i64);

impl Component for Position {
    type Storage = VecStorage<Self>;
}

impl Component for Velocity {
    type Storage = VecStorage<Self>;
}

struct Drift;

impl<'a> System<'a> for Drift {
    type SystemData = (WriteStorage<'a, Position>, ReadStorage<'a, Velocity>);

    fn run(&mut self, (mut positions, velocities): Self::SystemData) {
        (&mut positions, &velocities).join().for_each(|(position, velocity)| position.0 += velocity.0);
    }
}

fn bare_specs() -> Duration {
    let mut world = World::new();
    let mut schedule =
        (0..15).fold(DispatcherBuilder::new(), |schedule, _| schedule.with(Drift, "", &[]).with_barrier()).build();
    schedule.setup(&mut world);
    for index in 0..50 {
        world.create_entity().with(Position(0)).with(Velocity(index)).build();
    }
    median_each(101, || {
        for _ in 0..1000 {
            schedule.dispatch_seq(&world);
            world.maintain();
        }
        1000
    })
}

/// The time per tick of whole games, including generating each level.
fn whole_runs() -> Duration {
    let mut seeds = 0..;
    median_each(15, || {
        let seed = seeds.next().unwrap_or_default();
        let mut game = Simulation::new(&Level::generate(seed, Difficulty::Normal), seed);
        game.play(careful(seed).as_mut(), 60_000);
        game.ticks()
    })
}

fn night_maker() -> impl FnMut() -> u32 {
    let mut seeds = 0..;
    move || {
        std::hint::black_box(Level::generate(seeds.next().unwrap_or_default(), Difficulty::Normal));
        1
    }
}

/// The same first five minutes, in six legs and in sixty. They take turns, so that
/// a busy machine slows both alike.
fn by_length() -> Outcome<[Duration; 2]> {
    let levels = [leg_repeated(1, 6)?, leg_repeated(1, 60)?];
    let time = |level| {
        let mut game = Simulation::new(level, 1);
        let started = Instant::now();
        game.play(careful(1).as_mut(), 9000);
        started.elapsed() / game.ticks()
    };
    let pairs: Vec<_> = (0..15).map(|_| levels.each_ref().map(time)).collect();
    Ok([0, 1].map(|index| percentile(pairs.iter().map(|pair| pair[index]).collect(), 50)))
}

/// The player runs east and looks east, and the flowers come on from behind, through trees.
fn thousand_flowers() -> Outcome<Vec<Duration>> {
    let glyph = |col: usize, row: usize| match (col, row) {
        (60, 20) => '@',
        (299, 20) => '>',
        (60.., 20) => '=',
        (..25, _) => 'F',
        _ if (col * 7 + row * 13).is_multiple_of(11) => 'T',
        _ => '.',
    };
    let rows: Vec<String> = (0..40).map(|row| (0..300).map(|col| glyph(col, row)).collect()).collect();
    let mut game = endless_chase(&Level::from_ron(&format!("(chunks: [(rows: {rows:?})])"))?);
    (0..20).for_each(|_| game.step(&[]));
    let mut times = Vec::new();
    for _ in 0..100 {
        if chasing_unseen(&game) != 1000 {
            return Err(format!("only {} flowers are chasing", chasing_unseen(&game)).into());
        }
        let started = Instant::now();
        game.step(&[Action::Move(Direction::E)]);
        times.push(started.elapsed());
    }
    Ok(times)
}
