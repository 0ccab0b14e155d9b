//! The built-in levels, played through the library by someone who sees only what the screen shows.

use std::collections::{HashSet, VecDeque};

use woodlands::{Action, Direction, EnemyKind, EnemyState, Ground, Level, Outcome, Sighting, Simulation, View};

const LEVELS: [&str; 3] = ["the-long-stare", "lost-and-found", "the-long-way-home"];

type Studs = (f64, f64);

fn outcome(level: &str, seed: u64, mut player: impl FnMut(&View) -> Vec<Action>) -> Option<Outcome> {
    let mut game = Simulation::new(&Level::built_in(level).expect("it is built in"), seed);
    while game.outcome().is_none() && game.ticks() < 9000 {
        let actions = player(&game.view());
        game.step(&actions);
    }
    game.outcome()
}

fn tile((x, y): Studs) -> (i32, i32) {
    ((x / 2.0) as i32, (y / 2.0) as i32)
}

/// The first step of the shortest walk to `goal`, taking unseen ground to be open.
fn walk(view: &View, goal: Studs) -> Action {
    use Direction::*;
    let ways = [(E, 1, 0), (N, 0, -1), (S, 0, 1), (W, -1, 0), (NE, 1, -1), (SE, 1, 1), (NW, -1, -1), (SW, -1, 1)];
    let is_open = |col, row| view.ground(col, row).is_none_or(Ground::is_walkable);
    let (start, mut goal) = (tile(view.position()), tile(goal));
    while !is_open(goal.0, goal.1) {
        goal.0 += 1;
    }
    let (mut seen, mut queue) = (HashSet::from([start]), VecDeque::from([(start, None)]));
    while let Some(((col, row), first)) = queue.pop_front().filter(|_| seen.len() < 5000) {
        if (col, row) == goal {
            return first.map_or(Action::Stop, Action::Move);
        }
        for (way, cols, rows) in ways {
            let to = (col + cols, row + rows);
            if is_open(to.0, to.1) && is_open(to.0, row) && is_open(col, to.1) && seen.insert(to) {
                queue.push_back((to, first.or(Some(way))));
            }
        }
    }
    Action::Stop
}

/// Six presses a second.
fn struggle(view: &View) -> Option<Action> {
    (view.is_dragged() && view.tick().is_multiple_of(5)).then_some(Action::Struggle)
}

/// Knows each danger's counter, and leaves the Quirkymals where they lie.
#[derive(Default)]
struct Careful {
    is_looking_away: bool,
}

impl Careful {
    fn act(&mut self, view: &View) -> Vec<Action> {
        let (x, y) = view.position();
        let gap = |it: &Sighting| (it.position().0 - x).hypot(it.position().1 - y);
        let near = |kind, reach| view.creatures().filter(move |it| it.kind() == kind && gap(it) < reach);
        self.is_looking_away = view.mind() > if self.is_looking_away { 0.0 } else { 0.45 };
        let is_cracked = near(EnemyKind::RootSnare, 4.5).any(|it| it.is_cracked_earth() && it.position().0 > x);
        let is_hunted = near(EnemyKind::Watcher, 40.0).any(|it| it.state() == EnemyState::Pursuing);
        let must_run = is_hunted || near(EnemyKind::TreeBranchSnatcher, 7.0).next().is_some();
        let flower = near(EnemyKind::FlowerTrap, 17.0).min_by(|a, b| gap(a).total_cmp(&gap(b)));
        let gaze = match flower {
            _ if self.is_looking_away => Action::Look(Direction::S),
            Some(flower) if !must_run => Action::LookAt(flower.position().0, flower.position().1),
            _ => Action::LookAhead,
        };
        let mut actions = vec![gaze, Action::Sprint(must_run), walk(view, view.refuge().unwrap_or(view.way_on()))];
        actions.extend(is_cracked.then_some(Action::Jump));
        actions.extend(struggle(view));
        actions
    }
}

#[test]
fn whoever_only_walks_or_sprints_for_the_goal_dies_however_they_struggle() {
    for level in LEVELS {
        for sprint in [false, true] {
            let heedless = |view: &View| {
                [Action::Sprint(sprint), walk(view, view.way_on())].into_iter().chain(struggle(view)).collect()
            };
            assert_eq!(outcome(level, 1, heedless), Some(Outcome::Died), "{level}, sprinting: {sprint}");
        }
    }
}

#[test]
fn whoever_knows_the_counters_escapes() {
    for level in LEVELS {
        for seed in 0..3 {
            let mut careful = Careful::default();
            assert_eq!(outcome(level, seed, |view| careful.act(view)), Some(Outcome::Escaped), "{level}, seed {seed}");
        }
    }
}
