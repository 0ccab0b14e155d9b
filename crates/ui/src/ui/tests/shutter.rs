//! The shutter's key, and what the screen shows of oil and the dark.

use woodlands_party::profile::{Control, Preset};

use super::*;

const SHUT: &str = "m open";

fn lane_with(more: &str, items: &str) -> Level {
    let grass = ".".repeat(40);
    let trail = format!("@{}>", "=".repeat(38));
    let mut rows = vec![grass; 29];
    rows[14] = trail;
    Level::from_ron(&format!("Level(chunks: [Chunk(rows: {rows:?}, items: [{items}])], {more})")).unwrap()
}

fn with_oil(fixture: Fixture, oil: u16) -> Player {
    fixture.open(Some(&lane_with(&format!("oil: {oil}"), "")))
}

#[test]
fn one_key_shuts_and_opens_in_every_preset_and_in_turn_mode() {
    for (preset, takes_turns) in Preset::ALL.into_iter().zip([false, true].into_iter().cycle()) {
        let fixture = Fixture { takes_turns, ..Fixture::with(Settings { preset, ..Settings::default() }) };
        let mut player = with_oil(fixture, 100);
        player.sees("Oil").sees("100").press("m").sees(SHUT).sees("Shut");
        player.wait(1000).press("m").sees_no(SHUT).wait(100).sees(" 99 ");
    }
}

#[test]
fn a_held_key_shuts_it_once_and_wastes_no_oil() {
    for keyboard in KEYBOARDS {
        let mut player = with_oil(Fixture::default(), 100);
        player.hold_and("m", keyboard, 1500, |player| assert!(player.shows(SHUT), "{keyboard:?}"));
        player.wait(500).sees(SHUT).sees(" 100 ").sees_no(" 99 ");
        let mut player = with_oil(Fixture { takes_turns: true, ..Fixture::default() }, 100);
        player.hold("m", keyboard, 1500).sees(SHUT);
    }
}

#[test]
fn two_quick_presses_are_two() {
    for gap in [120, 300, 600] {
        with_oil(Fixture::default(), 100).press("m").wait(gap).sees(SHUT).press("m").wait(170).sees_no(SHUT);
    }
}

#[test]
fn a_player_who_has_rebound_the_shutters_key_keeps_the_binding_and_is_warned() {
    let settings = Settings { keys: vec![(Control::Pause, Key::Char('m'))], ..Settings::default() };
    with_oil(Fixture::with(settings), 100).sees("Shutter needs a key").press("m").sees("Paused");
    with_oil(Fixture::default(), 100).sees_no("needs a key").press("?").sees("shut or open the lantern");
}

#[test]
fn the_message_line_warns_of_a_guttering_flame_an_empty_one_and_a_long_dark() {
    with_oil(Fixture::default(), 26).press("x").wait_for("The flame gutters").sees("OIL");
    with_oil(Fixture::default(), 0).press("x").wait_for("the flame feeds on you");
    with_oil(Fixture::default(), 50).press("m").wait(7500).sees_no("presses in").wait(1000).sees("The dark presses in");
}

#[test]
fn the_side_panel_says_how_long_the_light_will_last() {
    with_oil(Fixture::default(), 100)
        .resize(130, 30)
        .sees("light for 4:10")
        .press("m")
        .wait(2500)
        .sees("eyes adjusted");
}

#[test]
fn a_flask_shows_in_the_dark_and_is_marked_at_the_edge_when_it_is_off_the_map() {
    let flask_at =
        |at: &str| Fixture::default().open(Some(&lane_with("oil: 50", &format!(r#"Item(kind: "oil", at: {at})"#))));
    flask_at("(12, 19)").sees("*◆*");
    flask_at("(0, 28)").sees("*◆↓");
    flask_at("(20, 14)").sees_no("◆");
}

#[test]
fn in_both_pictures_adjusted_eyes_show_ground_behind_the_player_that_did_not_show() {
    for display in [GLYPHS, Display::BEST] {
        let rows: Vec<_> =
            (0..21).map(|row| if row == 10 { "==========@=========>" } else { "....................." }).collect();
        let mut player = Fixture { display, ..Fixture::default() }.play(&rows);
        let blue = |player: &Player| {
            let is_blue =
                |cell: &&Cell| matches!(cell.bg, ratatui::style::Color::Rgb(red, _, blue) if blue > 30 && blue > red);
            player.frame.content.iter().filter(is_blue).count()
        };
        let before = blue(player.press("m").wait(500));
        assert!(blue(player.wait(2000)) > before + 60, "{before} and {}", blue(&player));
    }
}

#[test]
fn waiting_in_turn_mode_stops_as_the_eyes_adjust() {
    let mut player = with_oil(Fixture { takes_turns: true, ..Fixture::default() }, 100);
    player.resize(130, 30).press("m").sees_no("eyes adjusted").press("i").wait(3000).sees("eyes adjusted").sees("0:02");
}

#[test]
fn a_death_in_the_dark_teaches_the_shutter() {
    with_oil(Fixture::default(), 100)
        .press("m")
        .wait_for("noticed you in the dark")
        .wait_for("The eyes creep closer")
        .wait_for("crept up on you in the dark");
}
