//! Following the trail: tick by tick on generated legs, and on the screen.

use woodlands_core::common::{Difficulty, Ground};
use woodlands_core::grid::{Direction, Heading, Ticks, Tile};
use woodlands_fixtures::sample;
use woodlands_game::client::PredictedView;
use woodlands_game::protocol::Action;
use woodlands_host::sim::{Lag, Simulation};
use woodlands_session::session::Session;

use super::*;
use crate::ui::input::Steering;

/// The ground of a level's first path nodes, with nothing living on it.
fn empty_forest(forest: &Level, nodes: usize) -> Level {
    let map = &forest.layout().map;
    let start = map.trail.nodes()[0];
    let goal = map.trail.nodes()[nodes];
    let bounds = map.terrain.bounds();
    let glyph = |tile| match map.terrain.ground(tile) {
        _ if tile == start => '@',
        Ground::Trail | Ground::Campfire if tile.steps_to(goal) <= 1 => '>',
        ground => ground.glyph(),
    };
    let row = |row| (bounds.corner.col..goal.col + 20).map(|col| glyph(Tile::new(col, row))).collect();
    let mut rows: Vec<i32> = bounds.tiles().map(|tile| tile.row).collect();
    rows.dedup();
    let rows: Vec<String> = rows.into_iter().map(row).collect();
    level(&rows.iter().map(String::as_str).collect::<Vec<_>>(), "watcher: false")
}

/// Presses keys in a game that has no screen.
struct Walker {
    game: Simulation,
    steering: Steering,
    predicted_view: PredictedView,
    /// The tick at which it first left the path, and the ticks at which the gaze turned.
    strayed: Option<u32>,
    turns: Vec<u32>,
    /// The ticks in which the trail a few steps on was outside the beam.
    blind: u32,
}

impl Walker {
    fn new(level: &Level, follows_trail: bool, reports_releases: bool, lag: u64) -> Self {
        let game = Simulation::new(level, 0).lagged(Lag::Steady(Duration::from_millis(lag)));
        let mut steering = Steering::default();
        steering.follows_trail = follows_trail;
        steering.reports_releases = reports_releases;
        Self { game, steering, predicted_view: PredictedView::default(), strayed: None, turns: Vec::new(), blind: 0 }
    }

    fn now(&self) -> Duration {
        Ticks::ONE.duration() * self.game.ticks()
    }

    fn stroke(&mut self, key: char, phase: KeyPhase) {
        let settings = Settings::default();
        let now = self.now();
        let key = KeyStroke { shift: key.is_uppercase(), phase, ..KeyStroke::of(Key::Char(key.to_ascii_lowercase())) };
        let control = settings.bindings().control(key.key).unwrap();
        self.steering.key(key, control, &self.predicted_view.view(&self.game.clients()[0]), &settings, now);
    }

    fn tick(&mut self) {
        let view = self.predicted_view.view(&self.game.clients()[0]);
        let actions = self.steering.pending(&view);
        let gaze = view.me().gaze;
        self.game.step(&actions);
        let now = self.now();
        let view = self.predicted_view.view(&self.game.clients()[0]);
        self.steering.tick(&view, now);
        let tick = self.game.ticks();
        let terrain = &view.map().terrain;
        self.turns.extend((view.me().gaze != gaze).then_some(tick));
        self.blind += u32::from(!view.me().gaze.is_within(50, view.next_waypoint() - view.at()));
        self.strayed = self.strayed.or((!terrain.is_by_trail(self.game.view().at().tile())).then_some(tick));
    }

    /// Holds a key for at most so many ticks, or to the goal. Without key state it repeats after half a second,
    /// and the line stalls now and then.
    fn hold(&mut self, key: char, ticks: u32) -> &mut Self {
        for tick in 0..ticks {
            if self.game.outcome().is_some() || self.strayed.is_some() {
                break;
            }
            if tick == 0 || !self.steering.reports_releases && tick >= 15 && tick % 100 < 92 {
                self.stroke(key, KeyPhase::Press);
            }
            self.tick();
        }
        self
    }

    fn let_go(&mut self, key: char) -> &mut Self {
        if self.steering.reports_releases {
            self.stroke(key, KeyPhase::Release);
        }
        (0..8).for_each(|_| self.tick());
        self
    }

    fn tile(&self) -> Tile {
        self.game.view().at().tile()
    }

    fn has_kept_to_the_path(&self) -> bool {
        self.strayed.is_none() && self.game.outcome().is_some()
    }
}

/// One held key must reach the goal smoothly, though without help it leaves the path within `strays_within` ticks.
fn assert_one_key_follows(forest: &Level, strays_within: u32, name: &str) {
    let mut unaided = Walker::new(forest, false, true, 0);
    let mut walker = Walker::new(forest, true, true, 0);
    unaided.hold('d', 900);
    walker.hold('d', 4000);
    let ticks = walker.game.ticks();
    let turns = &walker.turns;
    let flickers = turns.windows(2).filter(|pair| pair[1] - pair[0] < 6).count();
    assert!(unaided.strayed.is_some_and(|tick| tick < strays_within), "{name}: {:?}", unaided.strayed);
    assert!(walker.has_kept_to_the_path(), "{name}: at {:?}", walker.tile());
    assert!(turns.len() < ticks as usize / 25 && flickers <= turns.len() / 10, "{name}: {turns:?}");
    assert!(walker.blind < ticks / 10, "{name}: {}", walker.blind);
}

/// These sessions hold trails that are longer than a night's first leg.
#[test]
fn one_held_key_keeps_to_a_long_trail_that_it_would_leave_in_seconds() {
    for path in ["saves/a-whole-run.session", "tests/samples/resumed-run-1.session", "tests/samples/daily-1.session"] {
        let level = Session::open(sample(path)).unwrap().setup().unwrap().level;
        assert_one_key_follows(&empty_forest(&level, 400), 300, path);
    }
}

#[test]
fn one_held_key_keeps_to_the_first_leg_of_a_night() {
    for seed in 0..5 {
        let night = Level::generate(seed, Difficulty::Normal);
        assert_one_key_follows(&empty_forest(&night, 250), 360, &format!("seed {seed}"));
    }
}

#[test]
fn trail_following_works_running_or_backwards_on_any_keyboard_and_at_any_lag() {
    let forest = empty_forest(&Level::generate(5, Difficulty::Normal), 150);
    for (key, look, reports_releases, lag) in
        [('d', None, false, 0), ('D', None, false, 150), ('D', None, true, 300), ('d', Some(Direction::W), false, 150)]
    {
        let mut walker = Walker::new(&forest, true, reports_releases, lag);
        if let Some(look) = look {
            walker.steering.aim(Action::Look(look));
        }
        assert!(walker.hold(key, 2500).has_kept_to_the_path(), "{key} {look:?} {lag}: at {:?}", walker.tile());
        assert!(look.is_none_or(|look| walker.game.view().gaze() == Heading::from(look)));
    }
}

/// East, north, east, south and east again, round a meadow that is a short cut.
const LOOP: [&str; 15] = [
    "..............................",
    "..........=========...........",
    "..........=========...........",
    "..........=========...........",
    "..........===...===...........",
    "..........===...===...........",
    "..........===...===...........",
    "..........===...===...........",
    "..........===...===...........",
    "..........===...===...........",
    "=============...=============>",
    "=@===========...=============>",
    "=============...=============>",
    "..............................",
    "..............................",
];

fn on_the_loop(reports_releases: bool) -> Walker {
    Walker::new(&level(&LOOP, "watcher: false"), true, reports_releases, 0)
}

#[test]
fn a_walk_follows_square_bends_there_and_back() {
    for reports_releases in [false, true] {
        let mut walker = on_the_loop(reports_releases);
        let there = walker.hold('d', if reports_releases { 225 } else { 250 }).let_go('d').tile();
        assert!(there.col > 19 && there.row >= 10, "{there:?}");
        let back = walker.hold('a', 220).tile();
        assert!(back.col < 10 && back.row >= 10 && walker.strayed.is_none(), "{back:?}");
    }
}

#[test]
fn a_key_across_the_trail_leaves_it_at_once_and_a_diagonal_does_too() {
    for (key, (cols, rows)) in [('w', (0, -1)), ('e', (1, -1))] {
        for reports_releases in [false, true] {
            let mut walker = on_the_loop(reports_releases);
            let from = walker.hold('d', 18).let_go('d').tile();
            assert_eq!(walker.hold(key, 60).tile(), from.offset(3 * cols, 3 * rows), "{key}");
        }
    }
}

#[test]
fn the_same_key_pressed_anew_takes_the_short_cut_and_follows_the_trail_beyond_it() {
    for reports_releases in [false, true] {
        let mut walker = on_the_loop(reports_releases);
        let from = walker.hold('d', if reports_releases { 72 } else { 80 }).let_go('d').tile();
        assert!((10..13).contains(&from.col) && (5..10).contains(&from.row), "{from:?}");
        assert_eq!(walker.hold('d', 60).tile(), Tile::new(14, from.row));
    }
}

#[test]
fn a_sidestep_round_something_keeps_its_lane() {
    let trail = "=".repeat(30);
    let rows = [&".".repeat(30), &trail, &format!("@{}>", &trail[2..]), &trail];
    for steps in [1, 2] {
        let mut walker = Walker::new(&level(&rows.map(String::as_str), "watcher: false"), true, true, 0);
        for _ in 0..steps {
            walker.hold('w', 1).let_go('w');
        }
        assert_eq!(walker.hold('d', 120).tile(), Tile::new(20, 2 - steps));
    }
}

#[test]
fn a_walk_that_sets_out_for_an_item_is_not_turned_from_it() {
    let mut rows = LOOP;
    rows[11] = "=======@=====.!.=============>";
    let mut walker = Walker::new(&level(&rows, "watcher: false"), true, true, 0);
    assert_eq!(walker.hold('d', 60).tile(), Tile::new(14, 11));
}

#[test]
fn a_continuous_walk_and_the_travel_key_follow_the_trail_unless_the_setting_is_off() {
    play(&LOOP).press("D").wait_for("Escaped");
    play(&LOOP).press("o").wait(100).sees("stop walking").wait_for("Escaped");
    let mut player = Fixture::with(Settings { follow_trail: false, ..Settings::default() }).play(&LOOP);
    let row = player.at().1;
    player.hold_and("d", KEYBOARDS[0], 4000, |player| assert_eq!(player.at().1, row));
}
