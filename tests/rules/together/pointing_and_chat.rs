//! Pointing and chat.

use super::*;

fn pointing(middle: &str, gap: f64) -> Game {
    let mut game = lane(middle).party(2).start();
    game.put(81.0 - gap, 3.0).act(&[Point]);
    game
}

fn marks(game: &Game) -> Vec<(f64, Option<EnemyKind>)> {
    game.view_of(1).party().marks().map(|mark| (mark.at.to_studs().0, mark.kind)).collect()
}

#[test]
fn pointing_marks_a_creature_by_name_for_everyone_for_five_seconds() {
    let mut game = pointing("f", 18.0);
    assert_eq!((marks(&game), game.view().party().marks().count()), (vec![(81.0, Some(FlowerTrap))], 1));
    assert_eq!(game.until(|game| marks(game).is_empty()), 150);
}

#[test]
fn pointing_at_no_creature_marks_the_ground_or_the_first_tree() {
    assert_eq!(marks(&pointing("", 20.0)), [(75.0, None)]);
    let mut game = stage(&["@=======>", "", "", "T", "", "", "", "", ""]).party(2).start();
    game.act(&[Look(S), Point]);
    assert_eq!(game.view().party().marks().next().unwrap().at.to_studs(), (1.0, 7.0));
}

#[test]
fn pointing_names_nothing_that_does_not_show() {
    for (middle, gap) in [("f", 24.0), ("R", 12.0), ("B", 8.0)] {
        assert_eq!(marks(&pointing(middle, gap)), marks(&pointing("", gap)), "{middle}");
    }
    assert_eq!(marks(&pointing("R", 8.0)), [(81.0, Some(RootSnare))]);
}

#[test]
fn a_player_points_twice_a_second_at_most() {
    let mut game = pointing("", 20.0);
    for _ in 0..40 {
        game.act(&[Point, Point]);
    }
    assert_eq!(game.ticks_of(|event| matches!(event, SyncEvent::Pointed { .. })), [1, 16, 31]);
}

#[test]
fn a_line_reaches_everyone_as_at_most_120_characters_of_text() {
    let mut game = lane("").party(2).start();
    game.put(200.0, 3.0).forge(Command::Say(format!("run\u{1b}[2J\n{}", "é".repeat(500))));
    game.forge(Command::Say(" \n".to_owned()));
    game.wait(1);
    let said =
        game.heard.iter().find_map(|(_, it)| if let SyncEvent::Said { text, .. } = it { Some(text) } else { None });
    let expected = format!("run\u{fffd}[2J {}", "é".repeat(112));
    let [line] = game.view_of(1).party().chat() else { panic!("one line was said") };
    assert_eq!((line.by, &line.text, said), (ME, &expected, Some(&expected)));
}

#[test]
fn a_player_says_four_lines_at_once_and_then_one_a_second() {
    let mut game = lane("").party(2).start();
    for tick in 0..200 {
        game.sim.client_mut(ME).unwrap().say(&tick.to_string());
        game.wait(1);
    }
    let said = game.ticks_of(|event| matches!(event, SyncEvent::Said { .. }));
    assert_eq!(said, [1, 2, 3, 4, 31, 61, 91, 121, 151, 181]);
    assert_eq!(game.view_of(1).party().chat().iter().map(|line| line.at.0).collect::<Vec<_>>(), said[2..]);
}
