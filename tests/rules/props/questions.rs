//! `Ask`, alone and together.

use super::*;

const ASK: &str = r#"(after: 0.5, then: [Ask("Which?", [("This", "a"), ("That", "b")])])"#;

impl Game {
    fn is_asked(&self) -> bool {
        self.view().story().question.is_some()
    }
}

#[test]
fn alone_time_stands_still_until_the_answer_and_every_timer_keeps_its_time() {
    let mut game = lane("").rules(&format!(r#"{ASK}, (after: 2, then: [TurnOn("c")])"#)).start();
    game.act(&[Move(E)]).until(Game::is_asked);
    assert_eq!(game.view().question(), Some(("Which?", &["This".to_owned(), "That".to_owned()][..])));
    let x = game.x();
    assert!(game.wait(700).act(&[Answer(2)]).is_asked() && game.client().predict(&[]).is_none());
    assert_near(game.x(), x);
    assert!(!game.act(&[Answer(0)]).is_asked() && game.is_on("a") && !game.is_on("b"));
    assert_eq!(game.until(|game| game.is_on("c")), 44);
    assert_near(game.x(), x + 15.0);
}

#[test]
fn together_the_game_goes_on_and_the_first_answer_counts() {
    let mut game = lane("").rules(ASK).with_a_friend().start();
    game.act(&[Move(E)]).until(Game::is_asked);
    assert_near(game.speed(), 10.0);
    game.friend_will(Answer(1)).wait(1).act(&[Answer(0)]);
    assert!(game.is_on("b") && !game.is_on("a") && !game.is_asked());
    assert_eq!(game.ticks_of(|event| *event == SyncEvent::Answered { by: Some(FRIEND), answer: 1 }).len(), 1);
}

#[test]
fn together_the_last_answer_is_taken_after_twenty_seconds() {
    let mut game = lane("").rules(ASK).with_a_friend().start();
    game.until(Game::is_asked);
    assert_eq!(game.until(|game| !game.is_asked()), 600);
    assert!(game.is_on("b") && !game.is_on("a"));
}

#[test]
fn questions_wait_their_turn() {
    let mut game = lane("").rules(r#"(then: [Ask("One?", [("Yes", "a")]), Ask("Two?", [("Yes", "b")])])"#).start();
    let asked = [(); 2].map(|()| {
        let text = game.wait(2).view().story().question.clone().unwrap().text;
        game.act(&[Answer(0)]);
        text
    });
    assert!(asked == ["One?", "Two?"] && game.is_on("a") && game.is_on("b"));
}

#[test]
fn a_late_joiner_is_asked_too_and_sees_what_has_changed() {
    let stage = lane("").props(r#"Gate(name: "gate", from: (2, 1), to: (2, 1))"#);
    let stage = stage.rules(&format!(r#"{ASK}, (then: [TurnOn("gate")])"#)).with_a_friend();
    let mut server = woodlands_game::server::Server::new(&stage.setup());
    (0..30).for_each(|_| drop(server.step(&[])));
    server.add_player();
    let events = server.step(&[]).pop().unwrap().events;
    assert!(events.iter().any(|event| matches!(event, SyncEvent::Asked(_))));
    assert!(events.iter().any(|event| matches!(event, SyncEvent::PropSeen { is_on: true, .. })));
}
