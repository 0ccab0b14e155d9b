//! Turn mode's two long keys: travel and waiting, and all that ends them.

use woodlands_core::common::Loadout;
use woodlands_game::bots::BotName;
use woodlands_game::protocol::Action;
use woodlands_host::sim::Simulation;
use woodlands_party::profile::Control;

use super::*;
use crate::ui::input::Steering;

/// A straight trail of 37 tiles through a meadow, with `things` by column and by rows south of its middle.
fn road(things: &[(usize, isize, char)], more: &str) -> Player {
    let mut rows: Vec<Vec<char>> =
        (0..11).map(|row| vec![if (4..=6).contains(&row) { '=' } else { '.' }; 37]).collect();
    for &(col, south, glyph) in [(1, 0, '@'), (36, 0, '>')].iter().chain(things) {
        rows[5usize.saturating_add_signed(south)][col] = glyph;
    }
    let rows: Vec<String> = rows.into_iter().map(String::from_iter).collect();
    let level = level(&rows.iter().map(String::as_str).collect::<Vec<_>>(), &format!("watcher: false, {more}"));
    Fixture { takes_turns: true, ..Fixture::default() }.open(Some(&level))
}

impl Player {
    /// Presses a key, and waits until time stands still again.
    fn sits_through(&mut self, key: &str) -> &mut Self {
        self.press(key).wait(200).wait_until(|player| !player.shows("x stop")).wait(500)
    }
}

impl Player {
    #[track_caller]
    fn escapes_unhurt(&mut self) -> &mut Self {
        self.wait_for("Escaped").wait(400).press("tab").sees("health 500")
    }
}

#[test]
fn one_key_travels_an_empty_trail_to_its_end() {
    road(&[], "").sees("o travel").press("o").wait_for("Escaped");
}

#[test]
fn travel_stops_once_for_each_thing_that_comes_into_sight() {
    for (thing, says) in [('f', "In sight: flower"), ('K', "In sight: Stalker"), ('!', "In sight: ")] {
        let mut player = road(&[(20, -5, thing)], "");
        player.sits_through("o").sees(says).sees("↗").stands_still();
        assert_eq!(player.app.wake_at(), None);
    }
    road(&[(20, -4, 'f')], "").sits_through("o").press("o").wait_for("Escaped");
}

#[test]
fn travel_never_enters_a_tell_however_often_it_is_asked_and_a_jump_goes_its_way() {
    let mut player = road(&[(20, 0, 'R')], "");
    player.sits_through("o").sees("In sight: cracked earth");
    for _ in 0..4 {
        player.sits_through("o").sees("In the way: cracked earth").sees_no("Roots hold");
    }
    player.press("space").wait(500).sees_no("Roots hold").press("o").wait_for("Escaped");
}

#[test]
fn travel_passes_moths_only_in_the_dark_and_a_listener_only_backwards() {
    for (thing, counter, name) in [('m', "m", "moths"), ('L', "left", "Listener")] {
        let mut player = road(&[(20, -3, thing)], "");
        player.sits_through("o").sees(&format!("In sight: {name}"));
        player.sits_through("o").sits_through("o").sees(&format!("In the way: {name}"));
        player.press(counter).press("o").escapes_unhurt();
    }
}

#[test]
fn travel_goes_on_past_an_echo_that_has_risen_ahead() {
    let mut player = road(&[(18, 1, 'E')], "");
    player.sits_through("o").sees("In sight: Echo").sits_through("o").sees("In the way: Echo");
    player.press("d").wait(500).press("d").wait(500).sees("on your heels");
    player.press("o").escapes_unhurt();
}

#[test]
fn one_wait_lasts_from_a_hoot_to_the_end_of_the_stare() {
    let mut player = road(&[(18, -3, 'O')], "");
    player.sits_through("o").sees("A hoot").sits_through("i").sees_no("A hoot").sees_no("is staring");
}

#[test]
fn travel_and_waiting_by_turns_get_past_an_owl_unhurt() {
    let mut player = road(&[(18, -3, 'O')], "");
    let mut presses = ["o", "i"].into_iter().cycle().take(40);
    while !player.shows("Escaped") {
        player.sits_through(presses.next().expect("the Owl is never passed"));
    }
    player.escapes_unhurt();
}

#[test]
fn travel_will_not_go_on_looking_at_a_stalker_but_passes_it_in_the_dark() {
    let mut player = road(&[(16, -2, 'K')], "");
    player.sits_through("o").sits_through("o").sees("into your mind").sits_through("o").sees("no time to travel");
    player.press("m").sits_through("o").press("o").escapes_unhurt();
}

#[test]
fn a_held_travel_key_does_not_set_out_again() {
    let mut player = road(&[(30, -4, 'f')], "");
    player.hold("o", KEYBOARDS[0], 3000).sees("In sight: flower");
}

#[test]
fn any_other_key_interrupts_and_does_nothing_else() {
    for key in ["w", "x", "i", "u"] {
        let mut player = road(&[], "");
        let (x, y) = player.at();
        player.press("o").wait(300).sees("x stop").press(key).wait(500).sees("o travel").stands_still();
        assert!(player.at().0 > x && player.at().1 == y, "{key}");
    }
}

#[test]
fn a_rustle_behind_stops_travel_which_will_not_go_on_from_it() {
    let mut player = road(&[(20, -3, 'F')], "");
    player.sits_through("o").sits_through("o").sees("Something rustles");
    player.sits_through("o").sees("no time to travel").sees_no("Struggle!");
}

#[test]
fn travel_backs_away_from_a_flower_that_is_locked_on() {
    let mut player = road(&[(12, -3, 'F')], "");
    player.sits_through("o").press("tab");
    for _ in 0..4 {
        player.sits_through("o").sees_no("no time to travel");
        if player.shows("Escaped") {
            break;
        }
    }
    player.escapes_unhurt();
}

#[test]
fn a_snare_and_a_howl_are_each_one_wait() {
    let mut player = road(&[(4, 0, 'R')], "");
    player
        .press("d d")
        .sees("Roots hold")
        .sees("i wait it out")
        .sits_through("i")
        .sees_no("Roots hold")
        .sees_no("Nothing stirs");

    let mut player = road(&[(2, 1, 'o')], "sweeps: [Sweep(after: 1, from: Ahead)]");
    player.sits_through("i").sees("A howl ahead").sits_through("o").sees("no time to travel");
    player.press("f").sees("Keep still").sits_through("i").sees_no("Keep still").sees("o travel");
}

#[test]
fn a_wait_in_which_nothing_happens_ends_by_itself() {
    road(&[], "").sits_through("i").sees("Nothing stirs").press("x").sees_no("Nothing stirs");
}

#[test]
fn travel_stops_at_a_campfire_and_at_thorns_and_finds_the_trail_from_off_it() {
    let mut player = road(&[(15, 0, '^'), (30, -1, '&'), (30, 0, '&'), (30, 1, '&')], "");
    player.press("w w w w").sits_through("o").sees("Nothing can reach you");
    player.sits_through("o").sees("no plain way on");
}

#[test]
fn a_player_who_has_bound_the_travel_key_keeps_it() {
    let keys = Settings { keys: vec![(Control::Jump, Key::Char('o'))], ..Settings::default() }.bindings();
    assert_eq!((keys.control(Key::Char('o')), keys.key(Control::Travel)), (Some(Control::Jump), None));
}

/// Plays a night by travel wherever that will go, and leaves the rest to `careful`. Gives the ticks that were
/// travelled, and those of them in which the player came to harm.
fn travel_a_night(seed: u64, ticks: u32) -> (u32, Vec<u32>) {
    let level = Origin::Night(Loadout::default()).level(seed, None).unwrap();
    let mut game = Simulation::new(&level, seed);
    let mut careful = BotName::Careful.bot(seed);
    let mut steering = Steering::default();
    let mut travelled = 0;
    let mut harmed = Vec::new();
    steering.takes_turns = true;
    while game.outcome().is_none() && game.ticks() < ticks {
        let view = game.view();
        let is_calm = view.hearing().cues().filter_map(woodlands_game::client::Cue::seen).all(|it| !it.is_active())
            && view.sounds().next().is_none();
        if is_calm && view.me().stance.on_path {
            game.step(&[Action::Stop, Action::LookAhead]);
            steering.start_auto_travel(Control::Travel, false, &game.view(), Duration::ZERO);
        }
        while steering.is_auto_travelling() && game.outcome().is_none() {
            let health = game.view().health();
            game.step(&steering.pending(&game.view()));
            steering.tick(&game.view(), Duration::ZERO);
            travelled += 1;
            harmed.extend((game.view().health() < health || game.view().is_held()).then(|| game.ticks()));
        }
        steering.cancel_auto_travel();
        for _ in 0..45 {
            game.step(&careful.act(&game.view()));
            steering.tick(&game.view(), Duration::ZERO);
        }
    }
    (travelled, harmed)
}

#[test]
fn nothing_in_a_generated_night_harms_a_player_before_travel_has_stopped() {
    let (travelled, harmed) = travel_a_night(3, 3000);
    assert!(travelled > 500 && harmed.is_empty(), "{travelled} ticks of travel, harmed in {harmed:?}");
}

#[test]
fn travel_is_not_refused_for_a_snatcher_that_is_behind() {
    let mut player = road(&[(3, 0, 'S')], "");
    player.press("D D D").sees("A branch creaks").press("o").sees_no("In the way");
}
