//! The Last Lamp, as a level by itself. These tests give away both of its endings.

use woodlands_core::common::{Difficulty, LanternKind};
use woodlands_core::generate;
use woodlands_game::bots::BotName;
use woodlands_host::host::VerifyResult;
use woodlands_host::sim::{BotTeam, Script};

use super::*;
use crate::sessions::Saved;

/// The middle of the trail, all the way.
const ROAD: f64 = 29.0;
const THRESHOLD: f64 = 31.0;
const FIRST_BRIDGE: f64 = 131.0;
const SHORE: f64 = 293.0;
const LAMP: f64 = 499.0;
const LONGEST: u32 = 300 * 30;

fn setup(players: usize, lantern: LanternKind) -> Setup {
    let level = Level::from_plan(generate::last_lamp::alone(players)).unwrap();
    Setup { players, together: players > 1, ..Setup::new(&level, 0).with_lantern(lantern) }
}

fn start(players: usize, lantern: LanternKind) -> Game {
    let sim = simulation_with_history(setup(players, lantern));
    let mut game = Game { sim, audit: Audit::default(), heard: Vec::new() };
    game.wait(3);
    game
}

/// Alone in the clearing, this far west of the Watcher, as it starts to stalk.
fn stalked(lantern: LanternKind, gap: f64) -> Game {
    let mut game = start(1, lantern);
    game.put_by(Lamplighter, -gap).until_state(Lamplighter, Stalking);
    game
}

impl Game {
    /// Lets careful bots play these seats until the condition holds.
    #[track_caller]
    fn bots_play(&mut self, seats: std::ops::Range<u32>, is_done: impl Fn(&Self) -> bool) -> &mut Self {
        let mut team = BotTeam::new(BotName::Careful, seats.map(PlayerId), 0, None);
        while !is_done(self) {
            assert!(self.sim.outcome().is_none() && self.sim.ticks() < LONGEST, "it ended at {:?}", self.me());
            team.act(&mut self.sim);
            self.wait(1);
        }
        self
    }

    fn seats(&self) -> u32 {
        self.sim.clients().len() as u32
    }

    fn play_to(&mut self, switch: &str) -> &mut Self {
        self.bots_play(0..self.seats(), |game| game.is_on(switch))
    }

    /// The first player runs to a place, while bots play the others.
    #[track_caller]
    fn run_to(&mut self, x: f64, y: f64) -> &mut Self {
        let goal = Point::from_studs(x, y);
        let way = woodlands_core::grid::Direction::nearest(goal - self.me().at).unwrap();
        let is_past = |game: &Self| (goal - game.me().at).dot(way.stride(woodlands_core::grid::Studs::TILE)) <= 0;
        let friends = 1..self.seats();
        self.act(&[Move(way), Sprint(true)]).bots_play(friends, is_past).act(&[Stop, Sprint(false)])
    }

    /// Plays to the far shore. On the way, the first player fetches the Quirkymal.
    fn fetch_the_small_one(&mut self) -> &mut Self {
        let seats = self.seats();
        let is_in = |state| move |game: &Self| game.find(Lamplighter).is_some_and(|it| it.state == state);
        self.play_to("lamp lure 2").bots_play(0..seats, |game| game.x() >= 395.0);
        self.act(&[LookAhead]).run_to(395.0, 15.0).run_to(380.0, 15.0).act(&[Interact]);
        self.bots_play(1..seats, |game| game.state(LostQuirkymal) == Following && is_in(Barring)(game));
        assert_near(self.enemy(Lamplighter).at.to_studs().0, 395.0);
        self.bots_play(1..seats, |game| game.view().me().vitals.breath == 100);
        self.act(&[Shutter(false)]).wait(2).act(&[Shutter(true)]).run_to(395.0, 15.0).run_to(395.0, ROAD);
        self.run_to(401.0, ROAD).play_to("lamp keeper 4")
    }

    fn light_the_last_lamp(&mut self) -> &mut Self {
        self.put(LAMP - 1.0, ROAD).act(&[Stop, Sprint(false), Shutter(false), Look(E)]).act(&[Interact]);
        self.until_state(Lamplighter, Watching);
        assert!(self.is_on("lamp last"));
        self
    }

    /// For each seat, whether it escaped and whether it had the other ending.
    fn endings(&self) -> Vec<(bool, bool)> {
        let ending = |client: &Client| client.view().me().ending.unwrap();
        self.sim.clients().iter().map(ending).map(|it| (it.outcome == Outcome::Escaped, it.is_secret)).collect()
    }

    fn watcher_speed(&mut self) -> f64 {
        self.speed_of(3, |game| game.enemy(Lamplighter).at)
    }

    /// Waits for its touch, and returns the player's health and where they were sent.
    fn get_touched(&mut self) -> (u16, f64) {
        self.until_state(Lamplighter, Attacking);
        self.act(&[Stop]).until_state(Lamplighter, Fading);
        (self.me().health, self.x())
    }
}

#[test]
fn it_has_no_warning_and_one_more_brazier_for_each_friend() {
    for players in 1..=4 {
        let level = setup(players, LanternKind::Storm).level;
        let props = level.plan().all_chunks().flat_map(|chunk| &chunk.props);
        assert_eq!((props.filter(|prop| prop.takes().0 > 0).count(), level.warnings()), (3 + players, Vec::new()));
    }
}

#[test]
fn a_stare_holds_it_for_three_seconds_and_again_after_a_blink_of_half_a_second() {
    let mut game = stalked(LanternKind::Storm, 20.0);
    assert_eq!(game.until(|game| game.gap(Lamplighter) < 20.0), 91);
    assert_eq!(game.state(Lamplighter), Pursuing);
    assert_near(game.act(&[Shutter(true)]).wait(9).act(&[Shutter(false)]).watcher_speed(), 14.0);
    assert_near(game.act(&[Look(W)]).wait(18).act(&[Look(E)]).watcher_speed(), 0.0);
}

#[test]
fn a_flash_dazzles_it_for_a_second_after_the_light_has_gone() {
    let mut game = stalked(LanternKind::Flash, 20.0);
    game.act(&[Shutter(true)]).wait(20).act(&[Shutter(false)]).act(&[Shutter(true)]);
    let gap = game.gap(Lamplighter);
    assert_eq!(game.until(|game| game.gap(Lamplighter) < gap), 30);
}

#[test]
fn a_lit_brazier_is_ground_that_it_cannot_cross_and_makes_it_quicker() {
    let mut game = start(1, LanternKind::Storm);
    game.play_to("lamp brazier 1").put(65.0, 13.0).act(&[Stop, Shutter(true)]).wait(30);
    for _ in 0..150 {
        assert!(game.wait(1).gap(Lamplighter) >= 10.0);
    }
    assert!((16.55..16.75).contains(&game.put(105.0, 45.0).wait(60).watcher_speed()));
}

#[test]
fn in_each_part_its_touch_costs_health_and_sends_the_player_back_to_the_start() {
    assert_eq!(stalked(LanternKind::Storm, 10.0).get_touched(), (45, THRESHOLD));
    let mut game = start(1, LanternKind::Storm);
    let health = game.play_to("lamp keeper 2").me().health;
    game.put(139.0, ROAD).act(&[Stop, Look(E), Shutter(false)]).until(|game| game.me().controlled);
    assert_eq!((game.get_touched(), game.me().mind), ((health - 55, FIRST_BRIDGE), 0));
    let mut game = start(1, LanternKind::Storm);
    let health = game.play_to("lamp keeper 3").me().health;
    game.act(&[Shutter(true), Move(E)]);
    assert_eq!(game.get_touched(), (health - 55, SHORE));
}

#[test]
fn on_the_causeway_it_goes_for_the_brightest_light_and_a_brazier_outshines_only_a_candle() {
    for (lantern, goal) in [(LanternKind::Candle, (325.0, 19.0)), (LanternKind::Storm, (325.0, ROAD))] {
        let mut game = start(1, lantern);
        game.play_to("lamp lure 1").put(325.0, ROAD).act(&[Stop, Shutter(false)]);
        game.until(|game| matches!(game.state(Lamplighter), Sniffing | Attacking));
        assert!(
            game.enemy(Lamplighter)
                .at
                .is_within(woodlands_core::grid::Studs::whole(4), Point::from_studs(goal.0, goal.1))
        );
    }
}

#[test]
fn careful_bots_walk_on_to_the_first_ending_with_each_lantern_alone_and_together() {
    for (players, lantern) in [1, 3].into_iter().flat_map(|players| LanternKind::ALL.map(|it| (players, it))) {
        let mut game = start(players, lantern);
        game.bots_play(0..players as u32, |game| game.sim.outcome().is_some());
        assert_eq!((game.endings(), game.view().oil()), (vec![(true, false); players], Some(100)), "{lantern:?}");
    }
}

#[test]
fn no_blind_habit_wins() {
    use BotName::*;
    for name in [Reckless, Sprinter, Jumper, Spinner, Skirter, Shuttered] {
        let mut game = Simulation::start(setup(1, LanternKind::Storm));
        assert_eq!(game.play(name.bot(0).as_mut(), LONGEST), Some(Outcome::Died), "{name:?}");
    }
}

#[test]
fn it_kneels_after_twelve_seconds_of_trust_and_a_look_or_a_step_or_a_light_starts_them_again() {
    let mut game = start(1, LanternKind::Storm);
    game.fetch_the_small_one().light_the_last_lamp().act(&[Shutter(true)]);
    for (doubt, trust) in [(Look(W), Look(E)), (Move(E), Stop), (Shutter(false), Shutter(true))] {
        game.until_state(Lamplighter, Stooping);
        assert_eq!(game.act(&[doubt]).state(Lamplighter), Watching);
        game.act(&[trust]);
    }
    assert_eq!(game.until_state(Lamplighter, Spent), 12 * 30);
    assert!(game.gap(Lamplighter) < 5.0);
    game.until(|game| game.sim.outcome().is_some());
    assert_eq!((game.endings(), game.view().me().saved), (vec![(true, true)], 1));
}

#[test]
fn it_does_not_stir_without_the_small_one_or_without_the_lamp() {
    let mut alone = start(1, LanternKind::Storm);
    alone.play_to("lamp keeper 4").light_the_last_lamp();
    let mut cold = start(1, LanternKind::Storm);
    cold.fetch_the_small_one().put(LAMP, ROAD);
    for mut game in [alone, cold] {
        assert_eq!(game.act(&[Stop, Look(E), Shutter(true)]).wait(90).state(Lamplighter), Watching);
    }
}

#[test]
fn in_a_party_all_who_stand_must_keep_still_and_a_bot_does_as_the_people_do() {
    for is_a_bot in [false, true] {
        let mut game = start(2, LanternKind::Storm);
        game.fetch_the_small_one().light_the_last_lamp();
        game.friend_will(Stop).friend_will(Shutter(false)).friend_will(Look(E)).act(&[Shutter(true)]);
        assert_eq!(game.wait(60).state(Lamplighter), Watching);
        if !is_a_bot {
            game.friend_will(Shutter(true));
        }
        game.bots_play(1..1 + u32::from(is_a_bot), |game| game.sim.outcome().is_some());
        assert_eq!(game.endings(), [(true, true); 2]);
    }
}

#[test]
fn it_is_saved_and_resumed_in_the_middle_of_a_stare_and_verified_to_its_end() {
    let mut game = Simulation::start(setup(1, LanternKind::Flash));
    let mut bot = BotName::Careful.bot(0);
    let mut lines = Vec::new();
    let mut kindling_at = None;
    while game.outcome().is_none() && game.ticks() < LONGEST {
        let actions = bot.act(&game.view());
        lines.extend(actions.iter().map(|&action| (game.ticks(), action)));
        kindling_at = kindling_at.or(game.view().prop_to_work().map(|_| game.ticks() + 40));
        game.step(&actions);
    }
    let scripts = [Script::new(lines)];
    Saved::new(setup(1, LanternKind::Flash), &scripts, kindling_at.unwrap()).round_trips();
    let saved = Saved::new(setup(1, LanternKind::Flash), &scripts, LONGEST);
    assert_eq!(Host::verify(&saved.open()).unwrap(), VerifyResult::Same);
    saved.is_shown_by(&saved.open(), (0..game.ticks()).step_by(301));
}

#[test]
fn a_generated_night_says_nothing_of_the_other_ending() {
    let night = generate::plan(1, 0, Difficulty::Normal, 0).to_string();
    let rules: Vec<_> = night.split("when:").filter(|rule| rule.contains("\"lamp ")).collect();
    let tells = |rule: &&str| ["Quirkymal", "Still", "Dark", "Escape", "kneel"].iter().any(|word| rule.contains(word));
    assert!(rules.len() > 10 && !rules[1..].iter().any(tells));
}
