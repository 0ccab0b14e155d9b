//! What turns each kind of switch on and off.

use woodlands_core::level::PropKind;
use woodlands_host::sim::write_trace;

use super::*;

#[test]
fn a_brazier_is_lit_from_four_studs_and_stays_lit() {
    let stage = lane("").props(r#"Brazier(name: "lamp", at: (40, 1))"#);
    assert_reach(4.0, |studs| {
        let mut game = stage.start();
        let is_offered = game.put(81.0 - studs, 3.0).wait(1).view().prop_in_reach().is_some();
        let is_lit = game.act(&[Interact]).act(&[Interact]).is_on("lamp");
        assert_eq!(is_offered, is_lit);
        is_lit
    });
}

#[test]
fn a_lit_brazier_holds_flowers_within_ten_studs_and_is_no_safe_zone() {
    let is_held = |col: i32| {
        let stage = lane("F").props(&format!(r#"Brazier(name: "lamp", at: ({col}, 1), on: true)"#));
        stage.start().put(101.0, 3.0).wait(2).enemy(FlowerTrap).observed
    };
    assert_eq!([is_held(45), is_held(46)], [true, false]);
    let mut game = lane("").props(r#"Brazier(name: "lamp", at: (2, 1))"#).start();
    assert!(!game.act(&[Interact]).wait(1).me().stance.safe);
    assert_eq!(game.sounded(), ["brazier_on"]);
    assert!(game.act(&[Look(W)]).view().is_in_light(Point::from_studs(13.0, 3.0)));
}

#[test]
fn a_lever_turns_on_and_off_but_not_through_a_wall() {
    let mut game = stage(&["@=======>", ".#"]).props(r#"Lever(name: "lever", at: (2, 1))"#).start();
    assert!(!game.put(1.0, 3.0).act(&[Interact]).is_on("lever"));
    let turns = [(); 3].map(|()| game.put(5.0, 1.0).act(&[Interact]).is_on("lever"));
    assert_eq!(turns, [true, false, true]);
    assert_eq!(game.sounded(), ["lever_on", "lever_off", "lever_on"]);
    assert!(game.view().props_near(5).iter().map(|it| (it.kind, it.is_on)).eq([(PropKind::Lever, true)]));
}

#[test]
fn during_a_howl_interact_hides_before_it_pulls_a_lever() {
    let stage =
        stage(&["@==========================================>", "o"]).props(r#"Lever(name: "lever", at: (1, 0))"#);
    assert!(stage.start().act(&[Interact]).is_on("lever"));
    let mut game = stage.with("sweeps: [Sweep(from: Ahead)]").start();
    assert!(game.wait(2).view().prop_in_reach().is_none());
    assert!(game.act(&[Interact]).me().stance.hiding && !game.is_on("lever"));
}

#[test]
fn a_plate_is_on_under_a_player_who_is_not_in_the_air() {
    let mut game = lane("").props(r#"Plate(name: "plate", at: (40, 1))"#).start();
    assert!(game.put(81.0, 3.0).wait(1).is_on("plate"));
    assert!(!game.act(&[Jump]).is_on("plate"));
    assert!(game.wait(40).is_on("plate"));
    assert!(!game.put(83.0, 3.0).wait(1).is_on("plate"));
}

#[test]
fn a_thrown_stone_lands_on_a_plate_and_stays_until_a_rule_clears_it() {
    let stage = lane("").item("stone").props(r#"Plate(name: "plate", at: (6, 1))"#);
    let mut game = stage.rules(r#"(when: [On("plate")], after: 2, then: [TurnOff("plate")])"#).start();
    assert!(game.act(&[Use(0)]).wait(55).is_on("plate"));
    assert!(!game.wait(10).is_on("plate"));
}

#[test]
fn a_creature_that_treads_presses_a_plate() {
    let stage = lane("").props(r#"Plate(name: "plate", at: (40, 1))"#);
    let stage = stage.listing("enemies: [Enemy(kind: Listener, at: (42, 1))]");
    let mut game = stage.rules(r#"(when: [On("plate")], then: [TurnOn("a")])"#).start();
    assert!(!game.put(73.0, 3.0).wait(30).is_on("a"));
    game.act(&[Sprint(true), Move(W)]).until(|game| game.is_on("a"));
    assert!(game.x() < 73.0);
}

#[test]
fn an_area_is_on_while_a_player_is_in_it_and_clients_never_learn_of_it() {
    let mut game = lane("").props(r#"Area(name: "hollow", from: (44, 3), to: (40, 0))"#).start();
    let is_on = [79.9, 80.0, 89.9, 90.0].map(|x| game.put(x, 3.0).wait(1).is_on("hollow"));
    assert_eq!(is_on, [false, true, true, false]);
    assert!(!game.view().has_props());
}

#[test]
fn a_note_is_sent_only_when_it_is_read_and_can_be_read_again() {
    let mut game = lane("").props(r#"Note(name: "note", at: (1, 1), text: "Keep\nleft.\u{1b}")"#).start();
    assert!(!format!("{:?}", game.client().scenario()).contains("Keep"));
    let read = SyncEvent::NoteRead { text: "Keep\nleft.\u{fffd}".to_owned() };
    assert_eq!(game.act(&[Interact]).act(&[Interact]).ticks_of(|event| *event == read), [1, 2]);
    assert!(game.is_on("note"));
}

#[test]
fn an_absent_enemy_comes_and_goes_with_its_switch_and_keeps_its_id() {
    let stage = lane("").listing(r#"enemies: [Enemy(kind: FlowerTrap, at: (9, 1), name: "ambush", absent: true)]"#);
    let stage = stage.props(r#"Lever(name: "lever", at: (1, 1))"#);
    let mut game =
        stage.rules(r#"(when: [On("lever")], then: [TurnOn("ambush")], finally: [TurnOff("ambush")])"#).start();
    assert!(game.find(FlowerTrap).is_none() && !game.has_heard_of(FlowerTrap));
    let id = game.act(&[Interact]).wait(1).enemy(FlowerTrap).id;
    assert!(game.sees(FlowerTrap) && game.is_on("ambush"));
    assert!(game.act(&[Interact]).wait(1).find(FlowerTrap).is_none() && !game.has_heard_of(FlowerTrap));
    assert_eq!(game.act(&[Interact]).wait(1).enemy(FlowerTrap).id, id);
}

#[test]
fn an_enemy_that_is_turned_off_lets_go() {
    let stage = lane("").listing(r#"enemies: [Enemy(kind: FlowerTrap, at: (40, 1), name: "flower")]"#);
    let mut game = stage.rules(r#"(when: [Dragged], then: [TurnOff("flower")])"#).start();
    assert!(game.get_grabbed().wait(2).me().drag.is_none() && !game.view().is_dragged());
}

#[test]
fn a_named_enemy_that_leaves_by_itself_is_off() {
    let stage = lane("").listing(r#"enemies: [Enemy(kind: LostQuirkymal, at: (40, 1), mimic: false, name: "lost")]"#);
    let mut game = stage.start();
    assert!(game.put(71.0, 3.0).wait(1).is_on("lost"));
    game.until(|game| game.find(LostQuirkymal).is_none());
    assert!(!game.is_on("lost"));
}

#[test]
fn a_trace_lists_the_switches_that_are_on_and_no_absent_enemy() {
    let line = |stage: Stage| {
        let game = stage.start();
        let mut text = Vec::new();
        write_trace(&mut text, &game.sim.setup().level, &game.sim.server().world_facts()).unwrap();
        serde_json::from_slice::<serde_json::Value>(&text).unwrap()
    };
    let stage = lane("").props(r#"Lever(name: "z", at: (1, 1), on: true), Figure(name: "m", at: (2, 1), art: "well")"#);
    let traced = line(stage.listing(r#"enemies: [Enemy(kind: Owl, at: (9, 1), name: "owl", absent: true)]"#));
    assert_eq!((&traced["switches"], &traced["enemies"]), (&serde_json::json!(["m", "z"]), &serde_json::json!([])));
    assert_eq!(line(lane("")).get("switches"), None);
}

#[test]
fn a_name_belongs_to_the_whole_level() {
    let next = r#"ways: ["on"], legs: [Leg(name: "on", chunks: [Chunk(rows: ["@========>"],
        props: [Gate(name: "gate", from: (5, 0), to: (5, 0))],
        enemies: [Enemy(kind: FlowerTrap, hostile: false, at: (7, 0), name: "flower", absent: true)])])]"#;
    let stage = stage(&["@===>"]).props(r#"Lever(name: "lever", at: (1, 0))"#).with(next);
    let stage = stage.rules(r#"(when: [On("lever")], then: [TurnOn("gate"), TurnOn("flower")])"#);
    let play = |actions: &[Action]| {
        let mut game = stage.start();
        game.act(actions).act(&[Move(E)]).wait(150);
        (game.sim.outcome(), game.find(FlowerTrap).is_some())
    };
    assert_eq!([play(&[]), play(&[Interact])], [(None, false), (Some(Outcome::Escaped), true)]);
}
