//! The settings screen, and rebinding.

use woodlands_party::profile::{Control, Picture, Preset};

use super::*;

fn saved(player: &Player) -> Settings {
    Settings::load(&player.folders().settings()).unwrap()
}

/// The settings, opened over a game in the `clearing`.
fn in_settings() -> Player {
    let mut player = in_clearing(&[]);
    player.press("x p").click("Settings");
    player
}

#[track_caller]
fn reads(player: &mut Player, label: &str, value: &str) {
    let row = player.row(player.find(label).unwrap().1 as u16);
    assert!(row.trim_end_matches([' ', '█', '│']).ends_with(value), "{row}");
}

#[test]
fn each_change_by_key_or_mouse_is_saved_at_once() {
    let mut expected = Settings {
        speed: 80,
        hold_to_struggle: true,
        walk_on: true,
        hints: woodlands_party::profile::Hints::AtOnce,
        follow_trail: false,
        picture: Some(Picture::Pixels),
        flicker: false,
        colour_blind: true,
        show_ranges: true,
        mouse: false,
        preset: Preset::Azerty,
        ..Settings::default()
    };
    let mut player = Fixture::default().open(None);
    player.click("Settings").press(
        "right left left down enter down space down space down left down right down right down d down d down down left down right",
    );
    assert_eq!(saved(player.sees("← 80% →").sees("Walk with zqsd")), expected);
    player.click("Speed").click("Mouse aiming").click("Key preset");
    expected.speed = 70;
    expected.mouse = true;
    expected.preset = Preset::Vi;
    assert_eq!(saved(&player), expected);
    player.press("down down down down").click("Back").sees("› Settings");
}

#[test]
fn the_speed_stays_between_half_and_full() {
    let mut player = in_settings();
    player.press(&"left ".repeat(9)).sees(" 50%").press("enter").sees("100%").press("right").sees("100%");
}

#[test]
fn a_paused_game_takes_up_new_settings() {
    let mut player = in_settings();
    player.press(&"left ".repeat(5)).click("Key preset").press("right").click("Mouse aiming").press("esc esc");
    let (x, y) = player.sees("khjl walk").at();
    assert_eq!(player.send(UiEvent::MouseMove((x as u16 - 10, y as u16).into())).wait(200).gaze(), "→");
    assert_eq!(player.press("L").wait(1900).walked(), (8, 0));
}

#[test]
fn a_failure_to_save_is_reported_and_the_change_still_applies() {
    let mut player = in_settings();
    std::fs::create_dir(player.folders().settings()).unwrap();
    player.press("left").sees("settings are not saved").wait(9000).sees("90%");
}

#[test]
fn a_key_taken_from_another_control_leaves_it_unbound_until_a_reset() {
    let mut player = in_settings();
    player.click("Rebind keys").click("Walk right").sees("Press its new key").release("enter").press("l");
    reads(&mut player, "Walk right", "l");
    player.sees_no("Unbound").click("Stop").press("l").sees("Unbound: Walk right");
    reads(&mut player, "Walk right", "(no key)");
    assert_eq!(saved(&player).bindings().control(Key::Char('l')), Some(Control::Stop));
    player.click("Walk up").press("w").press("pagedown pagedown").click("Reset to the preset").sees_no("Unbound");
    assert_eq!(saved(&player), Settings::default());
}

#[test]
fn a_rebound_key_walks_at_once_and_esc_binds_nothing() {
    let mut player = in_settings();
    player.click("Rebind keys").click("Walk left").press("esc").click("Walk right").press("д esc").sees("1 changed");
    assert_eq!(player.press("esc esc").sees("wasl walk").press("l").wait(500).walked(), (1, 0));
}

#[test]
fn every_control_has_a_key_in_every_preset() {
    for preset in Preset::ALL {
        let keys = Settings { preset, ..Settings::default() }.bindings();
        for control in Control::all() {
            assert_eq!(keys.key(control).and_then(|key| keys.control(key)), Some(control), "{preset:?}");
        }
    }
}

#[test]
fn without_flicker_a_giggling_bush_keeps_still() {
    for flicker in [true, false] {
        let mut player =
            Fixture::with(Settings { flicker, ..Settings::default() }).open(Some(&clearing(&[(10, 9, 'B')])));
        let map = |player: &Player| (2..20).map(|y| player.row(y)).collect::<String>();
        let first = map(player.press("x").wait_until(|player| map(player).contains("%%")).wait(50));
        assert_eq!((0..15).any(|_| map(player.wait(20)) != first), flicker);
    }
}

#[test]
fn an_edit_to_the_file_stands_beside_a_change_in_the_menu() {
    let mut player = in_settings();
    let path = player.folders().settings();
    std::fs::write(&path, "// Mine\n(\n    Speed: 100, // for now\n    mouse: false,\n)\n").unwrap();
    reads(player.press("left"), "Mouse aiming", "off");
    player.click("Flicker and shake");
    let expected = "// Mine\n(\n    flicker: false,\n    Speed: 90, // for now\n    mouse: false,\n)\n";
    assert_eq!(std::fs::read_to_string(path).unwrap(), expected);
}

#[test]
fn a_half_made_edit_is_left_alone_and_the_change_is_saved_with_the_next() {
    let mut player = in_settings();
    let path = player.folders().settings();
    std::fs::write(&path, "(mouse: fal").unwrap();
    player.press("left").sees("settings are not saved");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "(mouse: fal");
    std::fs::write(&path, "(mouse: false)").unwrap();
    player.wait(9000).click("Flicker and shake");
    assert_eq!(saved(&player), Settings { speed: 90, mouse: false, flicker: false, ..Settings::default() });
}
