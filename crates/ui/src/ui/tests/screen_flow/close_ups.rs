//! Close-ups in play and in replays, the title's first frame, and the drawings in the menus.

use woodlands_core::common::EnemyKind;
use woodlands_game::client::EncounterResult;

use super::*;

const PIXELS: Display = Display { picture: Some(Picture::Pixels), ..Display::BEST };

impl Player {
    /// Every other screen has a row of hints.
    fn shows_close_up(&self) -> bool {
        !self.text().chars().any(char::is_alphabetic)
    }

    fn blocks(&self) -> usize {
        self.text().chars().filter(|glyph| "▀▌▘▝▖▗".contains(*glyph)).count()
    }
}

fn at_the_moment_of_death() -> Player {
    let mut player = play(&DOOMED);
    player.press("x").wait_until(Player::shows_close_up);
    player
}

#[test]
fn a_death_takes_the_whole_screen_for_about_a_second() {
    let mut player = at_the_moment_of_death();
    assert!(player.wait(700).shows_close_up() && player.text().matches(['+', '*', '%', '#']).count() > 20);
    player.wait(600).sees("last seconds");
}

#[test]
fn a_key_skips_it_unless_it_was_meant_for_the_game() {
    let mut player = at_the_moment_of_death();
    assert!(player.press("d").shows_close_up());
    player.wait(320).press("enter").sees("last seconds");
}

#[test]
fn a_replay_ends_with_it_and_then_shows_the_last_tick() {
    let mut player = at_the_moment_of_death();
    player.wait(1600).press("v").sees("seek").press("9").wait_until(Player::shows_close_up);
    player.wait(1300).sees("paused");
    assert_eq!(player.app.wake_at(), None);
}

#[test]
fn the_titles_menu_comes_before_its_picture_which_then_costs_nothing() {
    let mut player = Fixture { display: PIXELS, ..Fixture::default() }.open(None);
    let first = player.sees("Mind where you look").blocks();
    assert!(player.wait(0).sees("Mind where you look").blocks() > first + 200);
    assert_eq!(player.app.wake_at(), None);
}

#[test]
fn help_shows_a_creature_as_it_is_drawn() {
    let kind = EnemyKind::ALL[1];
    let mut player = Fixture::default().open(None);
    player.with_progress(|progress| {
        progress.bestiary.learn(kind, EncounterResult::Hurt);
    });
    player.press("?").sees(&kind.page().glyph);
    player.reopen_on(PIXELS, StartScreen::Title).press("?").sees(&kind.page().name).sees_no(&kind.page().glyph);
    assert!(player.blocks() > 20);
    player.press("pagedown pagedown").sees("Campfire");
}
