//! How props look and sound, and how walking stops for them.

use woodlands_game::client::CueSource;
use woodlands_host::sim::Simulation;

use super::*;

const LAMP_AND_GATE: &str =
    r#"Brazier(name: "lamp", at: (6, 1)), Gate(name: "gate", from: (12, 1), to: (12, 3), ground: '&')"#;
const OPENS: &str = r#"rules: [(when: [On("lamp")], then: [TurnOn("gate"), Say("The thorns draw back.")])]"#;

/// A trail of 28 tiles between two rows of trees. `more` is the level's other fields.
pub(super) fn corridor(props: &str, more: &str) -> Level {
    let trees = "T".repeat(30);
    let grass = format!("T{}T", ".".repeat(28));
    let rows = [&trees, &grass, &format!("T@{}>T", "=".repeat(26)), &grass, &trees];
    Level::from_ron(&format!("(name: \"Test\", watcher: false, chunks: [(rows: {rows:?}, props: [{props}])], {more})"))
        .unwrap()
}

pub(super) fn play_corridor(props: &str, more: &str) -> Player {
    Fixture::default().open(Some(&corridor(props, more)))
}

#[test]
fn travel_stops_at_a_brazier_and_at_a_shut_gate_and_goes_on_once_it_is_open() {
    let start = || {
        let mut player =
            Fixture { takes_turns: true, ..Fixture::default() }.open(Some(&corridor(LAMP_AND_GATE, OPENS)));
        player.sees("\\_/");
        player
    };
    let travel_until = |player: &mut Player, text: &str| {
        (0..5).find(|_| player.press("o").wait(1500).shows(text));
        player.sees(text);
    };
    let mut player = start();
    travel_until(&mut player, "A cold brazier. f lights it.");
    player.sees("f light the brazier").press("f").sees("\\▲/").sees("The thorns draw back.").sees_no("☼");
    travel_until(&mut player, "Escaped");

    let mut player = start();
    travel_until(&mut player, "The way is shut.");
    player.sees_no("Go round").sees("┃").press("o").stands_still();
}

#[test]
fn a_walk_along_the_trail_ends_at_a_shut_gate() {
    play_corridor(LAMP_AND_GATE, OPENS)
        .press("o")
        .wait_for("The way is shut.")
        .wait(300)
        .sees_no("stop walking")
        .stands_still();
}

#[test]
fn each_prop_shows_its_state_in_ascii_and_without_colours() {
    let props = r#"Lever(name: "a", at: (2, 1)), Plate(name: "b", at: (4, 2)), Note(name: "c", at: (7, 1), text: "Hm."),
        Figure(name: "d", at: (8, 3), art: "well")"#;
    for depth in [Depth::Basic, Depth::None] {
        let display = Display { depth, ascii: true, ..GLYPHS };
        let mut player = Fixture { display, ..Fixture::default() }.open(Some(&corridor(props, "")));
        player.sees("\\o").sees("[_]").sees("[=]").sees("(_)").press("f").wait(200).sees("o/").sees("push the lever");
        player.press("d").wait(800).press("d").wait(800).press("d").wait(800);
        assert!(player.shows("[@") && player.text().is_ascii(), "{}", player.text());
    }
}

#[test]
fn nothing_gives_away_a_gate_that_moves_unseen_or_a_prop_in_the_dark() {
    let props = r#"Gate(name: "g", from: (5, 1), to: (5, 3), unseen: true), Lever(name: "far", at: (26, 1))"#;
    play_corridor(props, "").press("o").wait(2000).sees_no("┃").sees_no("The way is shut").sees_no("╲•");
}

#[test]
fn a_rules_sound_is_marked_on_the_map_and_comes_from_its_place() {
    let props = r#"Lever(name: "far", at: (20, 3))"#;
    let rules = r#"rules: [(once: true, after: 1, then: [Sound("knock", "far")])]"#;
    let mut player = play_corridor(props, rules);
    player.press("x").wait_for("(knock)");
    assert!(player.find("(knock)").unwrap().0 > player.at().0 + 30);
    player.wait(2500).sees_no("(knock)");

    let mut game = Simulation::new(&corridor(props, rules), 1);
    let heard = (0..40).find_map(|_| {
        game.step(&[]);
        game.clients()[0].view().hearing().cues().find(|cue| cue.source == CueSource::Effect("knock"))
    });
    assert_eq!(heard.unwrap().at.unwrap().to_studs(), (41.0, 7.0));
}

#[test]
fn help_explains_props_only_in_a_level_that_has_some() {
    play_corridor(LAMP_AND_GATE, OPENS).press("?").sees("Brazier \\_/").sees("f pulls it");
    play_corridor("", "").press("?").sees_no("Brazier");
}
