//! Signs, narration and the log: all can be read, and read again.

use woodlands_host::host::Host;
use woodlands_session::session::Session;

use super::*;

/// Words that can each be found on the screen: "w00x", "w01x" and so on.
pub(super) fn numbered_words(count: usize) -> Vec<String> {
    (0..count).map(|number| format!("w{number:02}x")).collect()
}

fn signed(row: &str, signs: &[(u32, &str)]) -> Player {
    let signs: Vec<_> =
        signs.iter().map(|(col, text)| format!("Sign(at: ({col}, 0), text: {text:?}, within: 2)")).collect();
    let level = format!("(watcher: false, chunks: [(rows: [{row:?}], signs: [{}])])", signs.join(","));
    Fixture::default().open(Some(&Level::from_ron(&level).unwrap()))
}

const LANE: &str = "@==================================>";

#[test]
fn a_sign_of_sixty_words_shows_whole_for_twenty_seconds_and_the_next_waits_its_turn() {
    let words = numbered_words(60);
    let mut player = signed(LANE, &[(0, &words.join(" ")), (2, "The second sign.")]);
    player.press("d").wait(300).press("d").wait(20_000).sees_no("The second sign.");
    assert!(words.iter().all(|word| player.shows(word)), "{}", player.text());
    player.wait_for("The second sign.").sees_no("w59x").wait(3500).sees("The second sign.");
}

#[test]
fn short_signs_show_together_and_a_very_long_one_shows_in_parts() {
    signed(LANE, &[(0, "First."), (2, "Second.")]).press("d").wait(500).sees("First.").sees("Second.");
    let mut player = signed(LANE, &[(0, &numbered_words(100).join(" "))]);
    player.press("x").wait_for("w00x").sees("w75x").sees_no("w76x").wait_for("w76x").sees("w99x");
}

#[test]
fn a_long_line_steps_aside_for_a_warning_and_comes_back() {
    let text = numbered_words(20).join(" ");
    let mut player = signed("F......@===========================>", &[(7, &text)]);
    player.press("x").wait_for("Something rustles").sees_no("w00x");
    player.press("left").wait_for("w00x").wait(8000).sees("w19x");
}

#[test]
fn text_without_spaces_wraps_and_controls_stay_text() {
    let mut player = signed(LANE, &[(0, &format!("\u{1b}[2J{}終", "森".repeat(90)))]);
    player.press("x").wait_for("終").sees("\u{fffd}[2J");
    assert_eq!(player.text().matches('森').count(), 90);
}

#[test]
fn the_log_scrolls_through_every_message_and_survives_resuming() {
    let words = numbered_words(30);
    let signs: Vec<_> = (1..).zip(words.iter().map(String::as_str)).collect();
    let mut player = signed("@===============================^===================>", &signs);
    player.press("x").wait(100).press("p").click("Messages").sees("w00x").press("esc esc");
    // Several keyframes, each of which has only its own part of the log.
    for _ in 0..3 {
        player.hold("d", KEYBOARDS[0], 2200).wait(7000);
    }
    player.press("p").click("Save and leave").click("Continue").press("p").click("Messages");
    player.sees("w29x").sees("Nothing can reach you").sees_no("w00x").press("home").sees("w00x").sees("w19x");
    assert_eq!(player.text().matches("w05x").count(), 1);
    player.send(UiEvent::Wheel(1)).sees_no("w02x").sees("w03x").press("esc").sees("Paused");
}

#[test]
fn a_replay_shows_the_line_that_was_being_read_at_each_tick() {
    let long = numbered_words(40).join(" ");
    let mut player = signed(LANE, &[(0, &long), (1, "Then this.")]);
    player.press("x").wait(18_000).send(UiEvent::Quit);
    let path = &player.folders().sessions().paths()[0];
    let session = Session::open(path).unwrap();
    assert_eq!(Host::verify(&session).unwrap(), woodlands_host::host::VerifyResult::Same);
    player.reopen(StartScreen::Replay(session.clone(), 300, None)).sees("w39x").sees_no("Then this.");
    player.reopen(StartScreen::Replay(session, 520, None)).sees("Then this.").sees_no("w39x");
}
