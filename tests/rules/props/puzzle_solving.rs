//! The careful bot works out each kind of puzzle from what it is shown, and the blind habits do not.

use woodlands_game::bots::BotName;
use woodlands_host::sim::BotTeam;

use super::*;

/// A room, with a gate across it at column 16 and a stub of trail beyond.
const ROOM: [&str; 9] = [
    "TTTTTTTTTTTTTTTTTTTTTTTTT",
    "T...............TT......T",
    "T...............TT......T",
    "T.......................T",
    "T@=====================>T",
    "T.......................T",
    "T...............TT......T",
    "T...............TT......T",
    "TTTTTTTTTTTTTTTTTTTTTTTTT",
];
const GATE: &str = r#"Gate(name: "gate", from: (16, 3), to: (16, 5))"#;

fn room(props: &str, rules: &str) -> Stage {
    stage(&ROOM).listing(&format!("props: [{GATE}, {props}]")).with(&format!("rules: [{rules}]"))
}

fn opens(when: &str) -> String {
    format!(r#"(when: [{when}], then: [TurnOn("gate")]),"#)
}

fn holds_open(when: &str) -> String {
    format!(r#"(when: [{when}], then: [TurnOn("gate")], finally: [TurnOff("gate")]),"#)
}

fn party(stage: Stage) -> Stage {
    Stage { together: true, ..stage.for_two() }
}

fn switches(game: &Simulation) -> Vec<String> {
    game.server().switches().unwrap()
}

/// Whether every player gets out within so many seconds.
fn play(stage: &Stage, bot: BotName, seconds: u32) -> (bool, Simulation) {
    let mut game = Simulation::start(stage.setup());
    let mut team = BotTeam::new(bot, game.server().players(), stage.seed, None);
    while game.outcome().is_none() && game.ticks() < 30 * seconds {
        team.act(&mut game);
        game.advance();
    }
    let is_out = |client: &Client| client.view().me().ending.is_some_and(|end| end.outcome == Outcome::Escaped);
    (game.clients().iter().all(is_out), game)
}

#[track_caller]
fn assert_solved(stage: &Stage, seconds: u32) {
    let (is_won, game) = play(stage, BotName::Careful, seconds);
    let places: Vec<_> = game.clients().iter().map(|client| client.view().at().tile()).collect();
    assert!(is_won, "{:?} after {} ticks at {places:?}, with {:?} on", game.outcome(), game.ticks(), switches(&game));
}

#[test]
fn it_lights_a_brazier_to_open_a_gate_which_no_blind_habit_does() {
    let stage = room(r#"Brazier(name: "lamp", at: (9, 1))"#, &opens(r#"On("lamp")"#));
    assert_solved(&stage, 10);
    assert!(play(&stage, BotName::Novice, 30).0);
    for bot in [BotName::Reckless, BotName::Jumper, BotName::Spinner] {
        assert!(!play(&stage, bot, 10).0, "{bot:?}");
    }
}

#[test]
fn it_works_nothing_while_its_way_is_open() {
    let (is_won, game) = play(&stage(&ROOM).listing(r#"props: [Lever(name: "a", at: (9, 3))]"#), BotName::Careful, 6);
    assert!(is_won && switches(&game).is_empty());
}

#[test]
fn it_finds_the_order_of_braziers_among_flowers() {
    let props = r#"Brazier(name: "a", at: (3, 7)), Brazier(name: "b", at: (13, 1)), Brazier(name: "c", at: (11, 7))"#;
    let reset = |when| format!(r#"(when: [{when}], then: [TurnOff("a"), TurnOff("b"), TurnOff("c")]),"#);
    let rules = reset(r#"On("b"), Off("a")"#) + &reset(r#"On("c"), Off("b")"#) + &opens(r#"On("a"), On("b"), On("c")"#);
    assert_solved(
        &room(props, &rules).listing("enemies: [(kind: FlowerTrap, at: (15, 7)), (kind: FlowerTrap, at: (8, 1))]"),
        60,
    );
}

#[test]
fn it_finds_an_order_that_is_judged_only_at_the_end() {
    let props = r#"Brazier(name: "a", at: (3, 7)), Brazier(name: "b", at: (13, 1)), Brazier(name: "c", at: (11, 7))"#;
    let rules = r#"(when: [On("b"), Off("a")], then: [TurnOn("wrong")]), (when: [On("c"), Off("b")], then: [TurnOn("wrong")]),
        (when: [On("a"), On("b"), On("c"), On("wrong")], then: [TurnOff("a"), TurnOff("b"), TurnOff("c"), TurnOff("wrong")]),"#;
    let rules = rules.to_owned() + &opens(r#"On("a"), On("b"), On("c"), Off("wrong")"#);
    assert_solved(&room(props, &rules).with(r#"flags: ["wrong"]"#), 60);
}

#[test]
fn it_tries_each_setting_of_levers() {
    let props = r#"Lever(name: "a", at: (14, 1)), Lever(name: "b", at: (14, 7)), Lever(name: "c", at: (9, 1))"#;
    assert_solved(&room(props, &holds_open(r#"Off("a"), Off("b"), On("c")"#)), 60);
}

#[test]
fn it_explores_for_a_lever_behind_a_side_door_that_a_note_opens() {
    let rows = [
        "TTTTTTTTTTTTTTTTTTTT",
        "T..........TTTTTTTTT",
        "TTTT.TTTTTTTTTTTTTTT",
        "T...........T......T",
        "T@================>T",
        "T...........T......T",
        "TTTTTTTTT.TTTTTTTTTT",
        "T.........TTTTTTTTTT",
        "TTTTTTTTTTTTTTTTTTTT",
    ];
    let props = r#"props: [Gate(name: "gate", from: (12, 4), to: (12, 4)), Lever(name: "lever", at: (10, 1)),
        Gate(name: "side", from: (4, 2), to: (4, 2), ground: 'T'), Note(name: "note", at: (1, 7), text: "Look north.")]"#;
    let rules = opens(r#"On("lever")"#) + r#"(when: [Used("note")], then: [TurnOn("side")])"#;
    assert_solved(&stage(&rows).listing(props).with(&format!("rules: [{rules}]")), 50);
}

#[test]
fn it_runs_from_a_plate_to_a_gate_that_soon_closes() {
    let rules = opens(r#"On("plate")"#) + r#"(when: [On("gate"), Off("plate")], after: 1.7, then: [TurnOff("gate")])"#;
    assert_solved(&room(r#"Plate(name: "plate", at: (6, 2))"#, &rules), 15);
}

#[test]
fn it_fetches_a_stone_and_throws_it_on_a_plate() {
    let stage = room(r#"Plate(name: "plate", at: (9, 1))"#, &holds_open(r#"On("plate")"#));
    assert_solved(&stage.listing(r#"items: [(kind: "stone", at: (13, 7))]"#), 25);
}

#[test]
fn it_lures_a_listener_on_to_a_plate() {
    let stage = room(r#"Plate(name: "plate", at: (10, 2))"#, &holds_open(r#"On("plate")"#));
    assert_solved(&stage.clone().listing("enemies: [(kind: Listener, at: (3, 1))]").seed(1), 60);
}

#[test]
fn it_lures_a_listener_that_is_penned_in_with_the_plate() {
    let rows = [
        "TTTTTTTTTTTTTTTTTTTT",
        "TTTTTTTTL.TTTTTTTTTT",
        "TTTTTTTT..TTTTTTTTTT",
        "TTTTTTTT..TTTTTTTTTT",
        "TTTTTTTT..TTTTTTTTTT",
        "TTTTTTTT.TTTTTTTTTTT",
        "T~~~~~~~~~~~~TTTTTTT",
        "T.............T....T",
        "T.............T....T",
        "T@================>T",
        "TTTTTTTTTTTTTTTTTTTT",
    ];
    let props = r#"props: [Gate(name: "gate", from: (14, 9), to: (14, 9)), Plate(name: "plate", at: (8, 5))]"#;
    assert_solved(&stage(&rows).listing(props).with(&format!("rules: [{}]", opens(r#"On("plate")"#))), 40);
}

#[test]
fn it_searches_for_an_area_and_tries_each_answer() {
    let ask = r#"(when: [In("well")], then: [Ask("Which?", [("Left.", "no"), ("Right.", "yes"), ("Back.", "no")])]),"#;
    let stage = room(r#"Area(name: "well", from: (3, 6), to: (6, 7))"#, &(ask.to_owned() + &opens(r#"On("yes")"#)));
    assert_solved(&stage.with(r#"flags: ["yes", "no"]"#), 90);
}

#[test]
fn it_looks_away_from_a_hedge_that_moves_only_when_unseen() {
    let hedge = r#"props: [Gate(name: "gate", from: (16, 3), to: (16, 5), ground: 'T', unseen: true)]"#;
    let rules = r#"rules: [(when: [Seen("gate")], then: [TurnOn("noticed")]),
        (when: [On("noticed"), Unseen("gate")], after: 1, then: [TurnOn("gate")])], flags: ["noticed"]"#;
    let stage = stage(&ROOM).listing(hedge).with(rules);
    assert_solved(&stage, 15);
    assert_solved(&party(stage), 30);
}

#[test]
fn it_rests_on_the_path_so_that_its_search_never_wakes_the_watcher() {
    let stage = room(r#"Area(name: "spot", from: (1, 1), to: (1, 1))"#, &opens(r#"On("spot")"#)).watched();
    let (is_won, game) = play(&stage, BotName::Careful, 120);
    assert!(is_won && game.server().world_facts().enemies.is_empty());
}

fn held_door() -> Stage {
    let plates = r#"Plate(name: "near", at: (11, 2)), Plate(name: "far", at: (20, 1))"#;
    let closes = r#"(when: [Off("near"), Off("far")], then: [TurnOff("gate")])"#;
    room(plates, &(opens(r#"On("near")"#) + &opens(r#"On("far")"#) + closes))
}

#[test]
fn two_bots_hold_a_door_for_each_other_which_one_cannot_pass() {
    assert_solved(&party(held_door()), 25);
    assert!(!play(&held_door(), BotName::Careful, 15).0);
}

#[test]
fn two_novices_hold_a_door_for_each_other_too() {
    assert!(play(&party(held_door()), BotName::Novice, 90).0);
}

#[test]
fn two_bots_stand_on_two_plates_at_once() {
    let plates = r#"Plate(name: "a", at: (11, 1)), Plate(name: "b", at: (11, 7))"#;
    assert_solved(&party(room(plates, &opens(r#"On("a"), On("b")"#))), 25);
}

#[test]
fn a_bot_holds_a_plate_for_a_person_and_then_follows() {
    let mut game = party(held_door()).start();
    let mut bot = BotTeam::new(BotName::Careful, [FRIEND], 0, None);
    let mut wait = |game: &mut Game, seconds: u32| {
        for _ in 0..30 * seconds {
            bot.act(&mut game.sim);
            game.wait(1);
        }
    };
    wait(game.put(27.0, 9.0), 16);
    assert_eq!(switches(&game.sim), ["gate", "near"]);
    wait(game.put(39.0, 9.0), 3);
    assert!(switches(&game.sim).is_empty() && game.player(1).at.tile().col == 15);
    wait(game.put(41.0, 3.0).act(&[Look(SW)]), 2);
    assert!(game.player(1).at.tile().col > 16);
}
