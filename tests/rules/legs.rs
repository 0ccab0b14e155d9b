//! Legs, and the ways between them.

use woodlands_core::grid::Direction;
use woodlands_core::level::{Prize, Weather};
use woodlands_game::bots::Bot;
use woodlands_game::server::Server;
use woodlands_host::host::VerifyResult;
use woodlands_host::sim::{Script, write_trace};

use super::sessions::Saved;
use super::*;

const LEGS: &str = r#"ways: ["ford", "ridge"], legs: [
    Leg(name: "ford", about: "Short, and wet.", ways: ["home"], chunks: [
        Chunk(rows: ["~~~~~~", "~~~~~~", "~~@==>"]),
    ]),
    Leg(name: "ridge", ways: ["home"], sweeps: [Sweep(after: 60, from: Ahead)], chunks: [
        Chunk(rows: ["@=========================", ".........f.f..............", "........................!."]),
        Chunk(name: "The Gap", weather: Fog, rows: ["==============================^==>", "...r.............................."]),
    ]),
    Leg(name: "home", chunks: [Chunk(rows: ["@==========================================>"])]),
]"#;

/// A first leg 40 studs long at y = 3, and then a fork.
pub fn fork() -> Stage {
    stage(&["", "@===================>", "", "", "......f"]).with(LEGS)
}

impl Game {
    pub fn leg(&self) -> &str {
        &self.view().current_leg().name
    }

    pub fn until_leg(&mut self, name: &str) -> u32 {
        self.until(|game| game.leg() == name)
    }
}

#[test]
fn with_no_choice_the_first_way_is_taken_and_only_the_last_goal_is_the_escape() {
    let mut game = fork().start();
    game.act(&[Move(E)]).until_leg("ford");
    assert_eq!((game.me().at.tile(), game.sim.outcome()), (woodlands_core::grid::Tile::new(2, 2), None));
    game.until(|game| game.sim.outcome().is_some());
    assert_eq!((game.leg(), game.sim.outcome()), ("home", Some(Outcome::Escaped)));
    assert_near(game.view().me().ending.unwrap().distance.to_f64(), 40.0 + 6.0 + 86.0);
}

#[test]
fn the_last_way_chosen_counts_and_one_that_there_is_not_does_nothing() {
    for (choices, leg) in [(&[Way(1)][..], "ridge"), (&[Way(1), Way(0)], "ford"), (&[Way(1), Way(2)], "ridge")] {
        let mut game = fork().start();
        game.act(choices).act(&[Move(E)]).until(|game| !game.leg().is_empty());
        assert_eq!((game.leg(), game.view().vote()), (leg, None));
    }
}

#[test]
fn a_player_brings_what_they_carry_and_leaves_every_creature_behind() {
    let mut game = fork().item("knife").start();
    let left_behind = game.enemy(FlowerTrap).id;
    game.act(&[Way(1), Move(E)]).until_leg("ridge");
    assert_eq!((game.carried(), game.all(FlowerTrap).len()), (1, 2));
    assert!(game.all(FlowerTrap).iter().all(|flower| flower.id > left_behind));
    assert!(game.client().replica().creature(left_behind).is_none());
    assert_eq!(game.view().ground(18, 0), None, "ground that was seen on the leg before");
}

#[test]
fn a_legs_sweeps_count_from_its_own_start() {
    let mut game = fork().start();
    game.act(&[Way(1)]).wait(300).act(&[Move(E)]).until_leg("ridge");
    let ticks = game.act(&[Stop]).until(|game| game.find(PathMonster).is_some());
    assert_eq!(ticks + 1, 60 * 30);
}

#[test]
fn a_chunk_tells_its_name_on_entering_and_has_its_weather() {
    let mut game = fork().start();
    game.act(&[Way(1), Move(E)]).until(|game| game.view().hud().place_name() == Some("The Gap"));
    let weather = |col| game.view().weather_at(woodlands_core::grid::Tile::new(col, 0));
    assert_eq!((game.me().at.tile().col, weather(25), weather(26)), (26, None, Some(Weather::Fog)));
    assert_eq!(game.act(&[Stop]).until(|game| game.view().hud().place_name().is_none()), 4 * 30 - 1);
}

#[test]
fn the_map_says_what_a_leg_holds_unless_its_author_does() {
    let promised = |stage: Stage| {
        let game = stage.start();
        game.view().legs()[1..3].iter().map(|chart| (chart.prize, chart.worst)).collect::<Vec<_>>()
    };
    assert_eq!(promised(fork()), [(None, None), (Some(Prize::Item), Some(FlowerTrap))]);
    let told = Stage { fields: fork().fields.replace("about:", "prize: Oil, worst: Owl, about:"), ..fork() };
    assert_eq!(promised(told)[0], (Some(Prize::Oil), Some(Owl)));
}

#[test]
fn a_trace_names_the_leg_only_in_a_level_that_has_legs() {
    let traced = |game: &Game| {
        let mut line = Vec::new();
        write_trace(&mut line, &game.sim.setup().level, &game.sim.server().world_facts()).unwrap();
        serde_json::from_slice::<serde_json::Value>(&line).unwrap().get("leg").cloned()
    };
    let mut game = fork().start();
    assert_eq!([traced(&lane("").start()), traced(&game)], [None, Some("".into())]);
    game.act(&[Move(E)]).until_leg("ford");
    assert_eq!(traced(&game), Some("ford".into()));
}

#[test]
fn a_bot_that_knows_nothing_of_legs_gets_through_by_walking_on() {
    struct Walker;
    impl Bot for Walker {
        fn act(&mut self, view: &View<'_>) -> Vec<Action> {
            let (x, y) = view.position();
            let (to_x, to_y) = view.way_on();
            vec![Direction::towards(to_x - x, to_y - y).map_or(Stop, Move)]
        }
    }
    assert_eq!(Simulation::start(fork().setup()).play(&mut Walker, 1000), Some(Outcome::Escaped));
}

#[test]
fn a_world_restored_at_any_tick_goes_on_as_it_would_have() {
    let setup = fork().setup();
    let mut server = Server::new(&setup);
    let mut commands = [Way(1), Move(E)].map(|it| (ME, Command::Act(it))).to_vec();
    let mut earlier = server.snapshot();
    while server.outcome().is_none() {
        let saved = server.snapshot();
        assert_eq!(saved.since(&earlier).after(earlier), saved);
        let mut restored = Server::restore(&setup, saved.clone()).unwrap();
        let [news, again] = [&mut server, &mut restored].map(|it| it.step(&commands).remove(0).events);
        assert_eq!((again, restored.snapshot()), (news, server.snapshot()));
        earlier = saved;
        commands = Vec::new();
    }
    assert_eq!(server.leg(), 3);
}

#[test]
fn a_session_of_three_legs_verifies_and_replays_from_any_tick() {
    let script = Script::new(vec![(0, Way(1)), (200, Move(E)), (400, Stop), (900, Move(E))]);
    let saved = Saved::new(fork().setup(), &[script], 3000);
    let session = saved.open();
    assert_eq!((Host::verify(&session).unwrap(), session.outcome()), (VerifyResult::Same, Some(Outcome::Escaped)));
    saved.is_shown_by(&session, (0..session.ticks()).rev().step_by(23).chain(0..session.ticks()));
}
