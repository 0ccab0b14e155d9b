//! Intros, notes, questions, outros and checkpoints, alone and together.

use woodlands_session::session::Session;

use super::party::Friends;
use super::props::{corridor, play_corridor};
use super::words::numbered_words;
use super::*;

const ASK: &str = r#"flags: ["yes", "no"], rules: [
    (once: true, after: 1, then: [Ask("Will you stay?", [("I will", "yes"), ("Never", "no")])]),
    (when: [On("yes")], once: true, then: [Say("So be it.")]),
    (when: [On("no")], once: true, then: [Say("Then run.")]),
]"#;
const NOTE: &str = r#"Note(name: "note", at: (2, 1), text: "Dear Ada,\nrun with {sprint}.")"#;

fn replay_at(player: &mut Player, tick: u32) -> &mut Player {
    player.send(UiEvent::Quit);
    let session = Session::open(&player.folders().sessions().paths()[0]).unwrap();
    player.reopen(StartScreen::Replay(session, tick, None))
}

#[test]
fn an_intro_comes_before_time_starts_and_not_again_on_resuming() {
    let mut player = play_corridor("", r#"intro: "The lamp is out.""#);
    player.sees("The lamp is out.").press("d").wait(500).sees("The lamp is out.");
    player.press("enter").sees_no("The lamp is out.").sees("first key").press("d").wait(1000);
    player.press("p").click("Save and leave").click("Continue").sees_no("The lamp is out.");
    player.press("p").click("Notes").sees("The lamp is out.");
    replay_at(&mut player, 5).sees("The lamp is out.");
}

#[test]
fn a_note_stops_time_and_can_be_read_again_and_shows_in_a_replay() {
    let mut player = play_corridor(NOTE, "");
    player.press("x").wait(200).sees("f read the note").press("f").wait(400).sees("Dear Ada,").sees("run with shift");
    assert_eq!(player.wait(1000).app.wake_at(), None);
    player.press("f").sees_no("run with").wait(500).press("f").wait(400).sees("run with").press("esc").wait(100);
    player.press("p").click("Notes").sees("Notes: 1 of 1").sees("run with").press("esc");
    player.click("Messages").sees("You read a note: Dear Ada,");
    replay_at(&mut player, 15).sees("run with shift");
}

#[test]
fn every_word_of_a_long_note_can_be_reached() {
    let words = numbered_words(600);
    let mut player = play_corridor(&format!("Note(name: \"n\", at: (2, 1), text: {:?})", words.join(" ")), "");
    player.press("f").wait(400);
    let mut read = player.text();
    while player.shows("read on") {
        read += &player.press("enter").text();
    }
    assert!(words.iter().all(|word| read.contains(word)));
    player.press("home").sees("w00x").press("esc").sees_no("w00x");
}

#[test]
fn alone_a_question_waits_for_a_key_or_a_click_and_outlasts_saving() {
    let asked = || {
        let mut player = play_corridor("", ASK);
        player.press("x").wait_for("Will you stay?").press("enter").wait(60_000).press("space").sees("› 1  I will");
        player
    };
    asked().press("2").wait_for("Then run.").sees("You answer: Never");
    asked().press("down up enter").wait_for("So be it.");
    let mut player = asked();
    player.press("esc").click("Save and leave").click("Continue").click("Never").wait_for("Then run.");
    player.press("p").click("Messages").sees("Will you stay?").sees("You answer: Never");
    replay_at(&mut player, u32::MAX).sees("Will you stay?").sees("Never").sees_no("I will");
}

#[test]
fn in_turn_mode_a_question_ends_travel_and_its_answer_acts_at_once() {
    let mut player = Fixture { takes_turns: true, ..Fixture::default() }.open(Some(&corridor("", ASK)));
    player.press("o").wait_for("Will you stay?").wait(400).press("1").sees("So be it.").wait(500).stands_still();
}

#[test]
fn six_long_answers_all_show_on_the_smallest_screen() {
    let answers: Vec<_> = (1..=6).map(|it| format!("(\"Answer{it} {}\", \"f\")", "and so on ".repeat(11))).collect();
    let ask = format!("Ask({:?}, [{}])", numbered_words(300).join(" "), answers.join(","));
    let level = corridor("", &format!("flags: [\"f\"], rules: [(once: true, when: [Off(\"f\")], then: [{ask}])]"));
    let mut friends = Friends::playing(&level, &["Wren", "Ash"]);
    friends.wait_for(0, "Answer1");
    let mut alone = Fixture::default().open(Some(&level));
    for player in [alone.press("x").wait_for("Answer1"), &mut friends.players[0]] {
        player.sees("w00x").sees("Answer1").sees("Answer6").wait(400).send(UiEvent::Wheel(1)).sees_no("w00x");
    }
}

#[test]
fn together_a_question_leaves_every_key_to_the_game_and_closes_when_a_friend_answers() {
    let mut friends = Friends::playing(&corridor("", ASK), &["Wren", "Ash"]);
    friends.wait_for(0, "19 s then the last answer");
    let before = friends.players[0].sees("4  I will").sees("5  Never").row(0);
    friends.types(0, "12 dddd");
    assert_ne!(friends.players[0].sees("Will you stay?").row(0), before);
    friends.types(1, "4");
    friends.players[0].sees_no("Will you stay?").sees("Ash answers: I will").sees("So be it.");
}

#[test]
fn together_a_click_answers_and_so_does_time() {
    let mut friends = Friends::playing(&corridor("", ASK), &["Wren", "Ash"]);
    friends.wait_for(0, "I will");
    friends.players[0].click("I will");
    friends.wait_for(1, "So be it.");

    let mut friends = Friends::playing(&corridor("", ASK), &["Wren", "Ash"]);
    friends.wait_for(0, "Time answers for you: Never");
}

#[test]
fn together_a_note_leaves_the_whole_cone_in_view_and_closes_as_its_reader_walks_off() {
    let mut friends = Friends::playing(&corridor(NOTE, ""), &["Wren", "Ash"]);
    friends.types(0, "f");
    let reader = friends.players[0].sees("f close");
    assert!(reader.find("Dear Ada,").unwrap().0 > reader.at().0 + 20, "{}", reader.text());
    friends.players[1].sees_no("Dear Ada,");
    friends.types(0, "f");
    friends.players[0].sees_no("Dear Ada,");
    friends.types(0, "f");
    friends.players[0].sees("Dear Ada,").press("o");
    friends.wait(1500);
    friends.players[0].sees_no("Dear Ada,");
}

#[test]
fn the_ending_shows_the_outro_or_the_words_of_an_escape() {
    let outro = r#"outro: "The thorns close again.""#;
    play_corridor("", outro).press("O").wait_for("Escaped.").sees("The thorns close again.");
    let long = numbered_words(90).join(" ");
    let mut player = play_corridor("", &format!("{outro}, rules: [(after: 1, then: [Escape({long:?})])]"));
    player.press("x").wait_for("w89x").sees("w00x").wait(400).press("enter").sees("Escaped.").sees_no("The thorns");
    player.press("o").sees("w89x");
}

#[test]
fn a_death_that_goes_back_names_the_killer_and_its_counter_and_time_waits() {
    let rules = "watcher: false, rules: [(once: true, then: [Checkpoint])]";
    let mut player = Fixture::default().open(Some(&level(&DOOMED, rules)));
    let flower = woodlands_core::common::EnemyKind::FlowerTrap.page();
    player.press("x").wait_for("You died").sees(&flower.death[..20]).sees(&flower.counter[..12]).sees_no("Score");
    player.wait(60_000).sees("You died").press("enter").sees_no("You died").press("D").wait_for("Escaped");
}
