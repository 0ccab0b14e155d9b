//! Layouts, lock keys, and the ways in which terminals report a key.

use woodlands_party::profile::Preset;

use super::*;

const CLOCKWISE: [(i32, i32); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

fn with_preset(preset: Preset, things: &[(usize, usize, char)]) -> Player {
    Fixture::with(Settings { preset, ..Settings::default() }).open(Some(&clearing(things)))
}

/// Shift itself, in the kitty protocol.
const SHIFT_DOWN: &str = "\x1b[57441;2u";
const SHIFT_UP: &str = "\x1b[57441;1:3u";

/// How many tiles east the next second takes the player.
fn pace(player: &mut Player) -> i32 {
    let before = player.walked().0;
    player.wait(1000).walked().0 - before
}

#[test]
fn every_layout_steps_in_all_eight_directions_and_stops() {
    let layouts = [
        (Preset::Wasd, "ц у в с ы я ф й", "ч"),
        (Preset::Wasd, "Ц У В С Ы Я Ф Й", "Ч"),
        (Preset::Wasd, "W E D C S Z A Q", "X"),
        (Preset::Azerty, "z e d c s w q a", "x"),
        (Preset::Vi, "k u l n j b h y", "."),
        (Preset::Numpad, "8 9 6 3 2 1 4 7", "5"),
        (Preset::Numpad, "up pageup right pagedown down end left home", "centre"),
        (Preset::Numpad, "up pageup right pagedown down end left home", "insert"),
        (Preset::Arrows, "up pageup right pagedown down end left home", "x"),
    ];
    for (preset, keys, stop) in layouts {
        for (key, step) in keys.split(' ').zip(CLOCKWISE) {
            let mut player = with_preset(preset, &[]);
            assert_eq!(player.press(stop).press(key).wait(1500).walked(), step, "{preset:?} {key}");
            assert_eq!(player.press(key).press(stop).wait(1500).walked(), step, "{preset:?} {stop}");
        }
    }
}

#[test]
fn azerty_uses_items_with_its_top_row_shifted_or_not() {
    for key in ["&", "1"] {
        let mut player = with_preset(Preset::Azerty, &[(9, 9, '!')]);
        assert!(player.press("d").wait(600).row(23).contains("& "), "{}", player.text());
        assert!(!player.press(key).wait(300).row(23).contains("& "), "{}", player.text());
    }
    let keys = Settings { preset: Preset::Azerty, ..Settings::default() }.bindings();
    for typed in ['é', 'É', '2'] {
        let key = parse(typed.to_string().as_bytes())[0].pressed().unwrap();
        assert_eq!(keys.control(key), Some(woodlands_party::profile::Control::Item(1)));
    }
}

#[test]
fn with_key_state_caps_lock_walks_and_shift_still_runs() {
    for letter in ['d', 'D', 'в', 'В'] {
        let mut player = in_clearing(&[]);
        let key = |phase| format!("\x1b[{};65:{phase}u", u32::from(letter));
        assert_eq!(pace(player.release("x").types(&key(1))), 5);
        player.types(&key(3)).wait(300).stands_still();
        assert_eq!(pace(player.types(SHIFT_DOWN).types(&key(1))), 8);
    }
}

#[test]
fn shift_changes_the_pace_of_a_key_that_is_down() {
    let mut player = in_clearing(&[]);
    assert_eq!(pace(player.release("x").press("d")), 5);
    assert_eq!(pace(player.types(SHIFT_DOWN)), 8);
    assert_eq!(pace(player.types(SHIFT_UP)), 5);
    player.types(SHIFT_DOWN).release("D").wait(100).stands_still();
}

#[test]
fn shift_released_during_a_pause_does_not_stick() {
    let mut player = in_clearing(&[]);
    player.release("x").press("x").types(SHIFT_DOWN).press("esc").types(SHIFT_UP);
    assert_eq!(pace(player.press("esc d")), 5);
}

#[test]
fn a_press_followed_by_its_release_acts_once_in_menus() {
    let mut player = in_clearing(&[]);
    let steps = [
        ("esc", "› Walk on"),
        ("down", "› Help"),
        ("enter", "walk diagonally"),
        ("x", "› Help"),
        ("down", "› Settings"),
        ("enter", "100%"),
        ("left", "90%"),
        ("esc", "Paused"),
    ];
    for (key, text) in steps {
        player.press(key).wait(60).release(key).wait(400).sees(text);
    }
}

#[test]
fn the_mouse_points_and_scrolls_in_a_menu() {
    let mut player = in_clearing(&[]);
    let (x, y) = player.press("p").find("Start again").unwrap();
    player.send(UiEvent::MouseMove((x as u16, y as u16).into())).sees("› Start again");
    player.send(UiEvent::Wheel(1)).sees("› Save and leave").send(UiEvent::Click((0, 0).into())).sees("Paused");
}
