//! The gaze, lock-on and the struggle.

use super::*;

#[test]
fn the_gaze_stays_where_it_is_put_until_it_is_released() {
    let mut player = in_clearing(&[]);
    assert_eq!(player.press("up").gaze(), "↑");
    assert_eq!(player.press("a").wait(1000).sees("r look ahead").gaze(), "↑");
    assert_eq!(player.press("r a").wait(1000).gaze(), "←");
}

#[test]
fn the_mouse_aims_the_gaze() {
    let mut player = in_clearing(&[]);
    let (x, y) = player.press("x").at();
    assert_eq!(player.send(UiEvent::MouseMove((x as u16 - 10, y as u16 + 5).into())).wait(100).gaze(), "↙");
}

#[test]
fn two_arrows_within_80_ms_are_a_diagonal() {
    for (first, second, diagonal) in
        [("up", "right", "↗"), ("left", "up", "↖"), ("down", "left", "↙"), ("down", "right", "↘")]
    {
        assert_eq!(in_clearing(&[]).press(first).wait(80).press(second).wait(100).gaze(), diagonal);
    }
    assert_eq!(in_clearing(&[]).press("up").wait(81).press("left").wait(100).gaze(), "←");
}

#[test]
fn the_repeats_of_a_diagonal_are_ignored() {
    for keyboard in KEYBOARDS {
        let mut player = in_clearing(&[]);
        player.press("up").wait(30).hold_and("left", keyboard, 1500, |player| assert_eq!(player.gaze(), "↖"));
        assert_eq!(player.wait(200).press("left").gaze(), "←");
    }
}

#[test]
fn lock_on_takes_the_nearest_then_the_next_and_holds_while_walking() {
    let mut player = in_clearing(&[(12, 7, 'f'), (14, 11, 'f')]);
    let locked_row = |player: &Player| player.find("[").map(|(_, y)| y - 2);
    assert_eq!(locked_row(player.press("tab").wait(100)), Some(7));
    player.press("right").wait(100).sees_no("[");
    assert_eq!(locked_row(player.press("tab tab").wait(100)), Some(11));
    player.hold("d", KEYBOARDS[0], 2400).wait(200);
    assert_eq!((locked_row(&player), player.gaze()), (Some(11), "←"));
}

fn dragged(settings: Settings) -> Player {
    let mut player = Fixture::with(settings).open(Some(&clearing(&[(4, 9, 'F')])));
    player.press("x").wait_for("Struggle!").sees("a d or ← → in turn");
    player
}

/// Whether the keys, ten a second for at most four seconds, break the flower's hold.
fn breaks_free(player: &mut Player, keys: &[&str]) -> bool {
    keys.iter().cycle().take(40).any(|key| player.press(key).wait(100).shows("You tear yourself free"))
}

#[test]
fn only_keys_in_turn_struggle() {
    for (keys, frees) in [(["a", "d"], true), (["left", "right"], true), (["a", "a"], false), (["d", "right"], false)] {
        assert_eq!(breaks_free(&mut dragged(Settings::default()), &keys), frees, "{keys:?}");
    }
}

#[test]
fn a_setting_lets_a_held_key_struggle() {
    let settings = Settings { hold_to_struggle: true, ..Settings::default() };
    assert!(breaks_free(&mut dragged(settings.clone()), &["a"]));
    dragged(settings).release("x").press("a").wait_for("You tear yourself free");
}

#[test]
fn struggle_keys_neither_walk_nor_aim_until_300_ms_after_the_escape() {
    let mut player = dragged(Settings::default());
    assert!(breaks_free(&mut player, &["a", "d"]));
    let before = (player.at(), player.gaze().to_owned());
    player.wait(150).press("d left").wait(160);
    assert_eq!((player.at(), player.gaze().to_owned()), before);
    player.press("d left").wait(400);
    assert!(player.at().0 > before.0.0 && player.gaze() == "←");
}

#[test]
fn the_drag_bar_goes_red_yellow_green() {
    let mut player = dragged(Settings::default());
    let mut colours = Vec::new();
    for key in ["a", "d"].iter().cycle().take(40) {
        player.press(key).wait(100);
        let Some((x, y)) = player.find("Struggle!") else { break };
        colours.push(player.cell((x, y + 1)).fg);
    }
    colours.dedup();
    let theme = woodlands_output::render::theme::Theme::new(GLYPHS, &Settings::default());
    assert_eq!(colours, [theme.palette.danger, theme.palette.warning, theme.palette.good].map(|it| theme.resolve(it)));
}
