//! Moving between screens, and when time runs.

mod close_ups;

use super::*;

#[test]
fn the_title_leads_to_a_level_its_pause_and_its_help_and_back() {
    let mut player = Fixture::default().open(None);
    player.click("Levels");
    player.press("down").sees("escaped").press("enter").sees("Health").press("x").wait(100);
    player
        .press("esc")
        .sees("Paused")
        .wait(400)
        .press("?")
        .sees("walk diagonally")
        .wait(400)
        .press("esc")
        .sees("Paused");
    player.press("p").sees_no("Paused").press("p").wait(400);
    player.click("Save and leave");
    player.sees_no("Health").press("esc q");
    assert!(!player.app.is_running());
}

#[test]
fn a_death_names_its_cause_and_its_counter() {
    play(&DOOMED).press("x").wait_for("You died").sees("A flower dragged you").sees("Turn to a rustle with ←↑↓→");
}

#[test]
fn a_screen_that_interrupts_play_ignores_keys_for_300_ms() {
    let mut player = play(&DOOMED);
    player.press("x").wait_for("You died").wait(270).press("enter").sees("You died");
    player.wait(30).press("enter").sees_no("You died").sees("Health");
}

#[test]
fn time_starts_with_the_first_key() {
    let mut player = play(&DOOMED);
    player.wait(60_000).sees("first key").sees(" 100 ");
    assert_eq!(player.app.wake_at(), None);
    player.press("x").sees_no("first key").wait_for("Struggle!");
}

#[test]
fn a_long_gap_is_not_caught_up() {
    let mut player = in_clearing(&[]);
    let before = player.press("D").wait(200).at().0;
    player.now += Duration::from_hours(1);
    assert!(player.wait(0).at().0 - before <= 2);
}

#[test]
fn losing_focus_suspending_or_shrinking_pauses() {
    let interruptions: [fn(&mut Player) -> &mut Player; 3] = [
        |player| player.send(UiEvent::FocusLost),
        |player| player.send(UiEvent::Suspend),
        |player| player.resize(79, 24).wait(60_000).resize(80, 24),
    ];
    for interrupt in interruptions {
        interrupt(play(&DOOMED).press("x").wait(100)).wait(60_000).sees("Paused").sees(" 100 ");
    }
}

#[test]
fn half_speed_halves_the_walk() {
    let mut player = Fixture::with(Settings { speed: 50, ..Settings::default() }).open(Some(&clearing(&[])));
    assert_eq!(player.press("D").wait(1900).walked(), (8, 0));
}

#[test]
fn a_small_terminal_is_told_the_size_it_needs() {
    play(&DOOMED).resize(20, 5).sees("Needs 80x24").sees("20x5").resize(80, 23).sees("Needs 80x24");
}

#[test]
fn no_size_panics_on_any_screen() {
    let screens: [fn(&mut Player) -> &mut Player; 7] = [
        |player| player.sees("Health"),
        |player| player.press("x").wait_for("Struggle!"),
        |player| player.press("p").sees("Paused"),
        |player| player.press("?").sees("Help"),
        |player| player.press("x").wait_for("You died"),
        |player| player.press("D").wait_for("Escaped"),
        |player| player.press("D").wait_for("Escaped").wait(400).press("esc").sees("Levels"),
    ];
    let mut players = Vec::from(screens.map(|reach| {
        let mut player = play(&DOOMED);
        reach(&mut player);
        player
    }));
    for page in ["Mind where you look", "The night", "Levels", "Replays", "Bestiary", "Scores", "Settings"] {
        let mut player = Fixture::default().run(plain_night(), &DOOMED);
        player.press("x").wait_for("You died").wait(400).press("esc").goes_to(page);
        players.push(player);
    }
    players.push(Fixture::default().open(None));
    players.last_mut().unwrap().click("Settings").click("Rebind keys").press("enter");
    for (key, end) in [("x", "You died"), ("D", "The sun comes up")] {
        players.push(Fixture::default().run(Origin::DailyNight, &DOOMED));
        players.last_mut().unwrap().press(key).wait_for(end);
    }
    players.push(Fixture::default().open(Some(&campsite())));
    players.last_mut().unwrap().press("D").wait_for("By the fire");
    for player in &mut players {
        // The large ones come first, as a small one pauses the game.
        for (width, height) in
            [400, 111, 110, 109, 81, 80].into_iter().flat_map(|width| [(width, 24), (width, 25), (width, 120)])
        {
            player.resize(width, height).sees_no("Needs 80x24");
        }
        for (width, height) in
            (0..=24).chain([79, 200]).flat_map(|width| [0, 1, 2, 3, 5, 23].map(|height| (width, height)))
        {
            player.resize(width, height);
            assert!(width < 11 || height == 0 || player.shows("Needs 80x24"), "{width}x{height}");
        }
    }
}
