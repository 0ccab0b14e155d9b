//! Shifted keys, chords and repeats, from a terminal's bytes to the screen.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use woodlands_core::grid::Direction::{E, N, S, W};
use woodlands_party::profile::{Control, Preset};

use super::*;
use crate::ui::input::WindowsConsole;

/// A terminal's reply that it supports the kitty protocol.
const KITTY: &str = "\x1b[?31u";

fn with_keys(preset: Preset, keys: &[(Control, char)]) -> Player {
    let keys = keys.iter().map(|&(control, key)| (control, Key::Char(key))).collect();
    Fixture::with(Settings { preset, keys, ..Settings::default() }).open(Some(&clearing(&[])))
}

#[test]
fn an_item_is_used_while_shift_is_held() {
    for key in ["!", "\x1b[27;2;33~", "\x1b[33;2u", "\x1b[49:33;2;33u"] {
        let mut player = in_clearing(&[(9, 9, '!')]);
        assert!(player.press("d").wait(600).row(23).contains("1 "), "{}", player.text());
        assert!(!player.types(key).wait(300).row(23).contains("1 "), "{key:?}");
    }
}

#[test]
fn bound_punctuation_works_while_shift_is_held() {
    with_keys(Preset::Vi, &[]).types("L").wait(300).types(">").wait(50).stands_still();
    with_keys(Preset::Azerty, &[(Control::Stop, ';')]).types("D").wait(300).types(".").wait(50).stands_still();
    assert_eq!(with_keys(Preset::Wasd, &[(Control::Walk(E), ';')]).types(":").wait(1950).walked(), (16, 0));
    with_keys(Preset::Numpad, &[]).types("*").stands_still();
}

#[test]
fn a_bound_character_comes_before_its_key_but_help_does_not_break_a_run() {
    let mut player = with_keys(Preset::Wasd, &[(Control::Walk(S), '!'), (Control::Stop, '/')]);
    assert_eq!(player.types("!").wait(1000).walked(), (0, 1));
    player.types("D").wait(300).types("?").wait(50).stands_still().types("?").sees("walk diagonally");
}

#[test]
fn any_alphabet_walks_if_the_terminal_reports_the_physical_key() {
    assert_eq!(in_clearing(&[]).types("\x1b[948::100;;948u").wait(1000).walked(), (1, 0));
}

#[test]
fn esc_and_a_key_in_one_read_pause_and_a_chord_does_nothing() {
    assert_eq!(in_clearing(&[]).types("\x1bd").sees("Paused").press("esc").wait(500).walked(), (0, 0));
    for chord in ["\x1b[100;3u", "\x1b[100:68;6u", "\x1b[100;9u", "\x1b[27;3;100~", "\x04"] {
        assert_eq!(in_clearing(&[]).types(chord).wait(500).sees_no("Paused").walked(), (0, 0), "{chord:?}");
    }
}

#[test]
fn the_first_held_key_walks_at_once_and_stops_though_ctrl_is_down() {
    let mut player = in_clearing(&[]);
    assert_eq!(player.types(KITTY).types("\x1b[100u").wait(1000).walked(), (5, 0));
    player.types("\x1b[100;5:3u").wait(300).stands_still();
}

#[test]
fn a_held_key_does_not_act_on_the_screen_that_it_opened() {
    let held = |key: &str, modifiers| format!("\x1b[{key};{modifiers}u\x1b[{key};{modifiers}:2u");
    let mut player = in_clearing(&[]);
    player.types(&held("47:63", 2)).sees("walk diagonally").types(&held("27", 1)).sees_no("Paused");
    player.types(&held("27", 1)).sees("Paused").types(&held("115", 1)).sees("› Settings");
    player.types(&held("13", 1)).sees("100%").types(&held("97", 1)).sees("80%").types(&held("27", 1)).sees("Paused");
}

fn console_key(console: &mut WindowsConsole, code: KeyCode, kind: KeyEventKind, millis: u64) -> Option<UiEvent> {
    let event = Event::Key(KeyEvent::new_with_kind(code, KeyModifiers::NONE, kind));
    console.translate(&event, std::time::Duration::from_millis(millis))
}

#[test]
fn on_windows_releases_count_only_once_they_are_seen_to_be_real() {
    let reported = |holds: &[u64]| {
        let mut console = WindowsConsole::default();
        let mut tap = |millis| {
            assert!(console_key(&mut console, KeyCode::Right, KeyEventKind::Press, 0).unwrap().pressed().is_some());
            console_key(&mut console, KeyCode::Right, KeyEventKind::Release, millis).is_some()
        };
        holds.iter().filter(|&&millis| tap(millis)).count()
    };
    assert_eq!(reported(&[0, 1, 0, 80, 0, 0]), 0, "invented, with one that was read late");
    assert_eq!(reported(&[80, 0, 90]), 3);
    assert_eq!(reported(&[0, 0, 0, 0, 0, 80, 80, 80, 80]), 1, "real, after a paste");
}

#[test]
fn on_windows_shift_is_watched_from_a_held_key_until_both_are_up() {
    let mut console = WindowsConsole::default();
    assert_eq!(console.shift(true), None);
    for millis in [0, 500] {
        console_key(&mut console, KeyCode::Char('d'), KeyEventKind::Press, millis);
    }
    assert_eq!([true, true].map(|is_down| console.shift(is_down)), [Some(UiEvent::Shift(true)), None]);
    console_key(&mut console, KeyCode::Char('D'), KeyEventKind::Release, 900);
    assert!(console.watches_shift());
    assert_eq!(console.shift(false), Some(UiEvent::Shift(false)));
    assert!(!console.watches_shift());
}

#[test]
fn on_windows_a_press_without_a_release_before_it_is_a_repeat() {
    use KeyEventKind::{Press, Release};
    let mut console = WindowsConsole::default();
    let mut player = in_clearing(&[]);
    let mut key = |code, kind| console_key(&mut console, code, kind, 0).unwrap();
    player.send(key(KeyCode::Esc, Press)).send(key(KeyCode::Esc, Press)).sees("Paused");
    player.send(key(KeyCode::Esc, Release)).send(key(KeyCode::Esc, Press)).sees_no("Paused");
    assert!(!key(KeyCode::Tab, Press).is_repeat() && key(KeyCode::Tab, Press).is_repeat());
    let shift_goes_first = [('!', Press), ('1', Release), ('!', Press)];
    assert!(!shift_goes_first.into_iter().any(|(typed, kind)| key(KeyCode::Char(typed), kind).is_repeat()));
}

#[test]
fn a_function_key_can_be_bound_and_a_chord_is_refused_with_a_message() {
    let mut player = in_clearing(&[]);
    player.press("esc").click("Settings").click("Rebind keys").click("Walk right");
    player.types("\x04").sees("cannot be bound").types("\x1b[15~").sees("f5").sees_no("cannot be bound");
    let saved = Settings::load(&player.folders().settings()).unwrap();
    assert_eq!(saved.keys, [(Control::Walk(E), Key::Function(5))]);
    assert_eq!(player.press("esc esc esc").types("\x1b[[E").wait(500).walked(), (1, 0));
}

#[test]
fn menus_follow_the_walking_keys_before_those_of_vi() {
    let keys = [(N, 'i'), (W, 'j'), (S, 'k'), (E, 'l')].map(|(way, key)| (Control::Walk(way), key));
    with_keys(Preset::Wasd, &keys).press("esc k").sees("› Help").press("j").sees("› Help").press("i").sees("› Walk on");
    in_clearing(&[]).press("esc j j k").sees("› Help").types("\x1b[Z").sees("› Walk on");
}
