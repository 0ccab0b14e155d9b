//! A level's rules: whom they run for, and each condition and effect that levels brought.

use woodlands_core::parse::Source;

use super::*;

const HOLLOW: &str = r#"Area(name: "hollow", from: (40, 0), to: (44, 3))"#;

#[test]
fn rules_see_a_change_in_the_next_tick_so_a_loop_only_ticks() {
    let rules = r#"(when: [Off("a")], then: [TurnOn("a")]), (when: [On("a")], then: [TurnOff("a")])"#;
    let mut game = lane("").rules(rules).start();
    assert_eq!([(); 4].map(|()| game.wait(1).is_on("a")), [true, false, true, false]);
}

#[test]
fn after_repeats_rest_once_and_finally_work_as_in_a_boon() {
    let lines_at = |rule: &str| {
        let mut game = lane("").props(HOLLOW).rules(&format!(r#"(when: [On("hollow")], {rule})"#)).start();
        for _ in 0..2 {
            game.put(81.0, 3.0).wait(70).put(1.0, 3.0).wait(30);
        }
        game.ticks_of(|event| matches!(event, SyncEvent::Narrated { .. }))
    };
    assert_eq!(lines_at(r#"then: [Say("x")]"#), [2, 102]);
    assert_eq!(lines_at(r#"once: true, then: [Say("x")], finally: [Say("y")]"#), [2, 72]);
    assert_eq!(lines_at(r#"after: 1, repeats: true, then: [Say("x")]"#), [32, 62, 132, 162]);
    assert_eq!(lines_at(r#"rest: 4, then: [Say("x")]"#), [2, 122]);
}

#[test]
fn a_rule_about_a_player_runs_once_for_each_and_any_other_acts_on_all() {
    let health = |when: &str| {
        let rule = format!(r#"(when: [{when}("hollow")], once: true, then: [Bleed(10)])"#);
        let mut game = lane("").props(HOLLOW).rules(&rule).with_a_friend().start();
        [0, 1].map(|player| {
            game.put_player(player, 81.0, 3.0).wait(3);
            [0, 1].map(|player| game.player(player).health)
        })
    };
    assert_eq!(health("In"), [[90, 100], [90, 90]]);
    assert_eq!(health("On"), [[90, 90], [90, 90]]);
    assert_eq!(health("AllIn"), [[100, 100], [90, 90]]);
}

#[test]
fn used_is_about_the_player_who_worked_the_prop() {
    let stage = lane("").props(r#"Lever(name: "lever", at: (1, 1))"#).with_a_friend();
    let mut game = stage.rules(r#"(when: [Used("lever")], then: [Give("knife"), Say("Yours.")])"#).start();
    game.friend_will(Interact).wait(3);
    assert_eq!((game.carried(), game.lines().len()), (0, 0));
    game.act(&[Interact]).wait(3);
    assert_eq!((game.carried(), game.lines()), (1, vec!["Yours."]));
}

#[test]
fn seen_and_unseen_follow_the_light_for_props_and_for_enemies() {
    let figure = lane("").props(r#"Figure(name: "it", at: (6, 1), art: "well")"#);
    let enemy =
        |fields| lane("").listing(&format!(r#"enemies: [Enemy(kind: FlowerTrap, at: (6, 1), name: "it", {fields})]"#));
    for stage in [figure, enemy("hostile: false"), enemy("absent: true")] {
        let mut game = stage
            .rules(r#"(when: [Seen("it")], then: [Say("on")]), (when: [Unseen("it")], then: [Say("off")])"#)
            .start();
        game.wait(3).act(&[Look(W)]).wait(3).act(&[Look(E)]).wait(3).act(&[Shutter(true)]).wait(3);
        assert_eq!(game.lines(), ["on", "off", "on", "off"]);
    }
}

#[test]
fn the_conditions_and_perks_of_boons_work_in_a_level() {
    let rules = r#"(when: [Dark], perks: [Pace(0.5)]), (when: [Wounded], then: [Say("Ouch.")])"#;
    let mut game = lane("S").rules(rules).start();
    assert_near(game.act(&[Move(E), Shutter(true)]).wait(2).speed(), 5.0);
    assert_near(game.act(&[Shutter(false)]).wait(2).speed(), 10.0);
    assert_eq!(game.act(&[Stop]).get_hurt().lines(), ["Ouch."]);
}

#[test]
fn the_conditions_and_effects_of_levels_work_in_a_boon() {
    let boon = r#"(name: "key", about: "", found: Given,
        rules: [(when: [In("hollow")], once: true, then: [TurnOn("a"), Say("Click.")])])"#;
    let mut setup = lane("").props(HOLLOW).rules("").setup();
    let (boon, _) = Source::new("", boon).reading().checked(|_| Vec::new()).unwrap();
    Arc::make_mut(&mut setup.tuning).content.boons.push(boon);
    let mut game = Game { sim: simulation_with_history(setup), audit: Audit::default(), heard: Vec::new() };
    for _ in 0..2 {
        game.put(81.0, 3.0).wait(3).put(1.0, 3.0).wait(3);
    }
    assert!(game.is_on("a") && game.lines() == ["Click."]);
}

#[test]
fn rules_act_by_a_campfire_but_harm_nobody_there() {
    let stage = lane("^").props(HOLLOW);
    let mut game = stage.rules(r#"(when: [In("hollow")], then: [Bleed(10), Fright(0.5), Say("Boo.")])"#).start();
    game.put(81.0, 3.0).wait(3);
    assert_eq!((game.lines(), game.me().health, game.view().me().vitals.dread), (vec!["Boo."], 100, 0));
}

#[test]
fn a_rule_ends_for_a_player_who_falls() {
    let stage = lane("").props(HOLLOW).listing("enemies: [Enemy(kind: GigglingBush, at: (41, 2), lethal: true)]");
    let mut game =
        stage.rules(r#"(when: [In("hollow")], then: [TurnOn("a")], finally: [TurnOff("a")])"#).with_a_friend().start();
    assert!(game.put(83.0, 5.0).wait(2).is_on("a"));
    game.until(|game| game.me().status == Some(Status::Downed));
    assert!(!game.wait(2).is_on("a"));
}

#[test]
fn send_waits_until_both_places_are_unseen() {
    let stage = lane("").props(r#"Area(name: "behind", from: (34, 1), to: (36, 1))"#);
    let stage = stage.listing(r#"enemies: [Enemy(kind: FlowerTrap, hostile: false, at: (45, 1), name: "it")]"#);
    let mut game = stage.rules(r#"(after: 0.2, then: [Send("it", "behind")])"#).start();
    game.put(81.0, 3.0).wait(10);
    let x = [E, W, S].map(|gaze| game.act(&[Look(gaze)]).wait(15).enemy(FlowerTrap).at.to_studs().0 as i32);
    assert_eq!(x, [91, 91, 71]);
    assert!(game.act(&[Look(W)]).sees(FlowerTrap));
}

#[test]
fn a_figure_that_was_sent_is_seen_to_be_gone_before_it_is_found() {
    let props = r#"Figure(name: "it", at: (45, 1), art: "well"), Area(name: "behind", from: (35, 1), to: (35, 1))"#;
    let mut game = lane("").props(props).rules(r#"(after: 0.2, then: [Send("it", "behind")])"#).start();
    game.put(81.0, 3.0).wait(10);
    let known = [S, E, W].map(|gaze| {
        let figure = game.act(&[Look(gaze)]).wait(2).view().props_near(20)[0];
        (figure.bounds.corner.col, figure.is_on)
    });
    assert_eq!(known, [(45, true), (45, false), (35, true)]);
}

#[test]
fn a_sound_comes_from_the_things_place_to_those_in_hearing() {
    let stage = lane("").props(r#"Figure(name: "tower", at: (40, 1), art: "well")"#);
    let heard = |x| {
        let mut game = stage.clone().rules(r#"(after: 0.1, then: [Sound("bell", "tower")])"#).start();
        let sounds = &game.put(x, 3.0).wait(9).view().story().sounds;
        sounds.iter().map(|it| (it.recipe.clone(), it.at)).collect::<Vec<_>>()
    };
    assert_eq!([heard(17.0), heard(15.0)], [vec![("bell".to_owned(), Point::from_studs(81.0, 3.0))], vec![]]);
}

#[test]
fn a_howl_comes_from_its_side_and_only_when_a_log_is_near() {
    let trail = format!("@{}>", "=".repeat(120));
    let verge = format!("{}o", ".".repeat(60));
    for (side, is_behind) in [("Behind", true), ("Ahead", false)] {
        let mut game = stage(&[&trail, &verge]).rules(&format!("(then: [Howl({side})])")).start();
        assert!(game.wait(30).find(PathMonster).is_none());
        assert_eq!(game.put(121.0, 1.0).wait(8).enemy(PathMonster).at.to_studs().0 < 121.0, is_behind);
    }
}

#[test]
fn a_gift_that_does_not_fit_lies_at_the_players_feet() {
    let mut game = lane("").rules(r#"(then: [Give("knife"), Give("knife"), Give("knife"), Give("salt")])"#).start();
    assert_eq!((game.wait(2).carried(), game.view().items(1).count()), (3, 1));
}

#[test]
fn escape_wins_the_game_with_its_own_words_and_the_goal_with_the_outro() {
    let stage = lane("").props(HOLLOW).with(r#"intro: "Dusk.", outro: "Dawn.""#);
    let stage = stage.rules(r#"(when: [In("hollow")], then: [Escape("You wake.")])"#);
    for (x, words) in [(81.0, "You wake."), (237.0, "Dawn.")] {
        let mut game = stage.start();
        assert_eq!(game.put(x, 3.0).wait(3).sim.outcome(), Some(Outcome::Escaped));
        assert_eq!((game.view().intro(), game.view().story().outro.as_deref()), ("Dusk.", Some(words)));
    }
    let mut game = stage.with_a_friend().start();
    game.put(81.0, 3.0).wait(3);
    assert_eq!([0, 1].map(|it| game.player(it).status), [Some(Status::Escaped), Some(Status::Standing)]);
}
