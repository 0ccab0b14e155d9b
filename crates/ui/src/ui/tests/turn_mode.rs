//! Turn mode: time passes only for a key.

use woodlands_session::session::Session;

use super::*;

fn in_turns(level: &Level) -> Player {
    Fixture { takes_turns: true, ..Fixture::default() }.open(Some(level))
}

/// The ticks that have run, by the session's file.
fn ticks(player: &mut Player) -> u32 {
    player.send(UiEvent::Quit);
    Session::open(&player.folders().sessions().paths()[0]).unwrap().ticks()
}

#[track_caller]
fn is_at_rest(player: &mut Player) -> &mut Player {
    assert_eq!(player.wait(2000).app.wake_at(), None);
    player
}

#[test]
fn a_key_is_one_step_and_nothing_walks_on() {
    let mut player = in_turns(&clearing(&[]));
    assert_eq!(is_at_rest(player.press("d")).walked(), (1, 0));
    assert_eq!(is_at_rest(player.press("D s s")).walked(), (2, 2));
}

#[test]
fn a_wait_is_a_fifth_of_a_second_however_long_the_player_thinks() {
    let after = |keys| ticks(in_turns(&clearing(&[])).press("x").wait(60_000).press(keys).wait(60_000));
    assert_eq!(after("x x x x x") - after(""), 30);
}

#[test]
fn waits_add_up_to_the_other_ending_which_has_its_own_last_screen() {
    let text = r#"Level(
        variants: [Variant(name: "last", kind: Lamplighter, numbers: (part: 4))],
        chunks: [Chunk(
            rows: ["..........Q.........", "..........@========>"],
            props: [Brazier(name: "lamp", at: (11, 1))],
            enemies: [Enemy(kind: Lamplighter, at: (0, 1), variant: "last")],
        )],
    )"#;
    let mut player = in_turns(&Level::from_ron(text).unwrap());
    player.press("x f");
    for _ in 0..12 {
        player.press("x");
    }
    player.press("f m").sees("It has started to walk");
    for _ in 0..50 {
        player.wait(1000).press("x");
    }
    player.sees("RUN").wait(60_000).sees("RUN");
    for _ in 0..31 {
        player.wait(200).press("x");
    }
    player.wait_for("It kneels, and closes its eyes.").sees_no("Lamplighter");
    assert!(!player.progress().bestiary.has_met(woodlands_core::common::EnemyKind::Lamplighter));
}

#[test]
fn a_jump_is_one_turn_from_take_off_to_landing() {
    let mut player = in_turns(&clearing(&[]));
    let (across, _) = is_at_rest(player.press("d space")).sees_no("╲@╱").walked();
    assert!((6..=7).contains(&across), "{across}");
}

#[test]
fn a_flower_drags_only_while_keys_are_pressed_and_is_struggled_off() {
    let mut player = in_turns(&clearing(&[(2, 9, 'F')]));
    is_at_rest(player.press(&"x ".repeat(8))).sees("Struggle!");
    let before = player.text();
    assert_eq!(player.wait(60_000).text(), before);
    is_at_rest(player.press(&"a d ".repeat(7))).sees_no("Struggle!").sees("Health");
}

#[test]
fn time_stays_still_after_a_pause_the_help_or_a_campfire() {
    let mut player = in_turns(&campsite());
    is_at_rest(player.press("d p").sees("Paused").wait(400).press("p").sees_no("Paused"));
    is_at_rest(player.press("?").wait(400).press("esc").sees("Health"));
    is_at_rest(player.press(&"d ".repeat(6)).sees("By the fire").wait(400).press("esc"));
    is_at_rest(player.press("f").wait(400).press("1").sees_no("By the fire"));
}
