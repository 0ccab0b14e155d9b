//! Walking, on terminals that report a key's release and on those that do not.

use woodlands_party::profile::{Control, Preset};

use super::*;

const STEPS: [(&str, (i32, i32)); 8] = [
    ("w", (0, -1)),
    ("e", (1, -1)),
    ("d", (1, 0)),
    ("c", (1, 1)),
    ("s", (0, 1)),
    ("z", (-1, 1)),
    ("a", (-1, 0)),
    ("q", (-1, -1)),
];

#[test]
fn a_tap_is_one_tile_in_any_direction_under_any_gaze() {
    for (key, (cols, rows)) in STEPS {
        for gaze in ["r", "left", "right"] {
            let mut player = in_clearing(&[]);
            player.press(gaze);
            for taps in 1..=8 {
                assert_eq!(player.press(key).wait(750).walked(), (cols * taps, rows * taps), "{key} after {gaze}");
            }
        }
    }
}

#[test]
fn taps_there_and_back_never_drift() {
    let mut player = in_clearing(&[]);
    player.press("right");
    for _ in 0..30 {
        assert_eq!(player.press("d").wait(400).walked(), (1, 0));
        assert_eq!(player.press("a").wait(400).walked(), (0, 0));
    }
}

#[test]
fn a_hundred_buffered_keys_are_one_step() {
    assert_eq!(in_clearing(&[]).press(&"d ".repeat(100)).wait(3000).walked(), (1, 0));
}

#[test]
fn a_held_key_walks_five_tiles_a_second_at_any_repeat_rate_and_stops_with_its_repeats() {
    for keyboard in KEYBOARDS {
        let mut player = in_clearing(&[]);
        let mut columns = Vec::new();
        player.hold_and("d", keyboard, 3010, |player| columns.push(player.at().0));
        assert_eq!(columns[300] - columns[100], 20, "{keyboard:?}");
        assert!(player.wait(160).stands_still().at().0 - columns[300] <= 2, "{keyboard:?}");
    }
}

#[test]
fn a_turn_never_stalls() {
    for keyboard in KEYBOARDS {
        let mut player = in_clearing(&[]);
        let mut columns = Vec::new();
        player.hold("s", keyboard, 1000).hold_and("d", keyboard, 1510, |player| columns.push(player.at().0));
        assert!(columns[150] - columns[0] >= 14, "{keyboard:?}: {columns:?}");
    }
}

#[test]
fn a_tapped_turn_lasts_only_the_delay_learnt_from_the_keyboard() {
    let turn = |keyboard| in_clearing(&[]).hold("s", keyboard, 1000).press("d").wait(2000).walked().0;
    assert!(matches!((turn((250, 33)), turn((660, 33))), (1..=2, 3..=4)));
}

#[test]
fn a_jump_keeps_its_direction_to_the_landing() {
    for pause in [0, 100, 400] {
        let mut player = in_clearing(&[]);
        let (cols, rows) = player.press("d").wait(pause).press("space").wait(1300).stands_still().walked();
        assert!((5..=7).contains(&cols) && rows == 0, "{cols} tiles after {pause} ms");
    }
    assert_eq!(in_clearing(&[]).press("d").wait(1000).press("space").wait(2000).walked(), (1, 0));
}

#[test]
fn looking_or_jumping_makes_a_held_walk_continuous_and_the_screen_shows_its_stop_key() {
    for (keyboard, key) in KEYBOARDS.into_iter().zip(["up", "space", "space", "up"]) {
        let mut player = in_clearing(&[]);
        let before = player.hold("d", keyboard, 1000).sees_no("stop walking").at().0;
        player.press(key).wait(2000).sees("x stop walking");
        assert!(player.at().0 - before >= 19);
        player.press("x").wait(50).sees_no("stop walking").stands_still();
    }
}

#[test]
fn the_next_walking_key_ends_a_continuous_walk() {
    let mut player = in_clearing(&[]);
    player.hold("d", KEYBOARDS[0], 600).press("up").wait(500).press("s").wait(400).stands_still();
    assert_eq!(player.walked().1, 1);
}

#[test]
fn shift_starts_a_continuous_run() {
    let mut player = in_clearing(&[]);
    assert_eq!(player.press("D").wait(1950).sees("x stop running").walked(), (16, 0));
}

#[test]
fn a_continuous_walk_stops_at_a_new_tell_ahead_but_only_once() {
    for tell in ['R', 'f', 'S'] {
        let mut player = in_clearing(&[(26, 9, tell)]);
        let (cols, _) = player.press("D").wait(3000).sees_no("stop running").stands_still().walked();
        assert!((5..16).contains(&cols), "{tell}: {cols}");
        player.press("D").wait(200).sees("stop running");
    }
}

#[test]
fn a_hoot_from_any_side_ends_a_continuous_walk_and_a_new_one_may_begin() {
    let mut player = in_clearing(&[(8, 17, 'O')]);
    player.press("x").wait_for("is staring").wait_until(|player| !player.shows("is staring")).wait(2200);
    player.press("D").wait(100).sees("stop running").wait_for("A hoot!").wait(100).sees_no("stop running");
    player.press("D").wait(200).sees("stop running");
}

#[test]
fn a_setting_makes_every_walk_continuous() {
    let mut player = Fixture::with(Settings { walk_on: true, ..Settings::default() }).open(Some(&clearing(&[])));
    assert_eq!(player.press("d").wait(1950).sees("x stop walking").walked(), (10, 0));
}

#[test]
fn once_a_release_is_seen_a_key_walks_for_as_long_as_it_is_down() {
    let mut player = in_clearing(&[]);
    assert_eq!(player.press("d").wait(50).release("d").wait(500).walked(), (1, 0));
    assert_eq!(player.press("d").wait(50).release("d").wait(500).walked(), (2, 0));
    player.press("d").wait(1000).press("up").release("up").wait(1000).sees_no("stop walking");
    assert_eq!(player.release("d").wait(50).stands_still().walked(), (12, 0));
}

#[test]
fn two_keys_down_walk_a_diagonal_and_the_one_left_walks_on() {
    let mut player = in_clearing(&[]);
    assert_eq!(player.release("x").press("d s").wait(1100).walked(), (4, 4));
    assert_eq!(player.release("s").wait(1000).walked(), (9, 4));
}

#[test]
fn a_key_released_during_a_pause_does_not_stick() {
    in_clearing(&[])
        .release("x")
        .press("d")
        .wait(500)
        .press("p")
        .release("d")
        .wait(400)
        .press("p")
        .wait(50)
        .stands_still();
}

#[test]
fn every_preset_walks_and_looks() {
    let keys = [("w", "left"), ("z", "left"), ("k", "left"), ("8", "a"), ("up", "a")];
    for (preset, (north, west)) in Preset::ALL.into_iter().zip(keys) {
        let mut player = Fixture::with(Settings { preset, ..Settings::default() }).open(Some(&clearing(&[])));
        player.press(west).press(north).wait(500);
        assert_eq!((player.walked(), player.gaze()), ((0, -1), "←"), "{preset:?}");
    }
}

#[test]
fn a_rebound_key_replaces_the_old_one_in_play_and_in_the_hints() {
    let keys =
        vec![(Control::Walk(woodlands_core::grid::Direction::E), Key::Char('l')), (Control::Stop, Key::Backspace)];
    let mut player = Fixture::with(Settings { keys, ..Settings::default() }).open(Some(&clearing(&[])));
    assert_eq!(player.sees("wasl walk").press("d").wait(500).walked(), (0, 0));
    assert_eq!(player.press("l").wait(500).walked(), (1, 0));
    player.press("L").wait(100).sees("backspace stop running").press("?").sees("shift+wasl");
}

#[test]
fn a_cyrillic_layout_and_caps_lock_still_walk() {
    assert_eq!(in_clearing(&[]).press("в").wait(500).press("ц").wait(500).walked(), (1, -1));
    assert_eq!(in_clearing(&[]).press("X D").wait(2000).walked(), (1, 0));
}
