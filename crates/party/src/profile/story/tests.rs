//! The order of the pages, and the stranger's choice of a line.

use std::collections::BTreeSet;

use woodlands_core::common::EnemyKind;
use woodlands_core::grid::Tile;
use woodlands_game::protocol::GameId;
use woodlands_game::protocol::RoadPosition;

use super::stranger::{Cue, LINES};
use super::*;

fn game(nonce: u32) -> GameId {
    GameId { started: 0, nonce }
}

fn place(nonce: u32) -> PagePlace {
    PagePlace { game: game(nonce), leg: 0, at: Tile::new(4, 2) }
}

fn meet(story: &mut StoryProgress, nonce: u32, leg: usize) -> String {
    story.meet_stranger(&Meeting { game: game(nonce), leg, ..Meeting::default() }).join(" ")
}

#[test]
fn each_new_place_has_the_next_page_and_an_old_place_keeps_its_own() {
    let mut story = StoryProgress::default();
    assert_eq!([7, 3, 7, 5].map(|nonce| story.pick_up_page(place(nonce))), [0, 1, 0, 2].map(Some));
    let rest: Vec<_> = (10..40).map_while(|nonce| story.pick_up_page(place(nonce))).collect();
    assert_eq!(rest, (3..24).collect::<Vec<_>>());
    assert_eq!((story.book_count().as_str(), story.pick_up_page(place(3))), ("24 of 24", Some(1)));
}

#[test]
fn the_stranger_has_a_hundred_different_lines_that_fit_the_smallest_screen() {
    assert_eq!(LINES.iter().map(|(_, rows)| rows).collect::<BTreeSet<_>>().len(), 100);
    for (_, rows) in LINES.iter() {
        assert!(matches!(rows.len(), 1 | 2) && rows.iter().all(|row| row.is_ascii() && row.len() <= 74), "{rows:?}");
    }
}

#[test]
fn the_stranger_speaks_of_the_last_death_at_the_first_fire_and_not_again_that_night() {
    let mut story = StoryProgress::default();
    assert!(meet(&mut story, 1, 0).starts_with("There you are."));
    story.end_night(game(1), Fate::Killed(EnemyKind::Owl), RoadPosition::default(), 0);
    assert_eq!(meet(&mut story, 2, 0), "You never could keep still.");
    assert_eq!(meet(&mut story, 2, 0), "You never could keep still.", "the game was resumed");
    assert!(!meet(&mut story, 2, 1).contains("hoot"));
    story.end_night(game(2), Fate::Killed(EnemyKind::Owl), RoadPosition::default(), 0);
    assert!(meet(&mut story, 3, 0).starts_with("The same one as last time."));
}

#[test]
fn no_line_is_repeated_while_another_fits_and_then_the_oldest_comes_first() {
    let mut story = StoryProgress::default();
    let said: Vec<_> = (1..40).map(|nonce| meet(&mut story, nonce, 0)).collect();
    let fits = |cue: &Cue| matches!(cue, Cue::NeverMet | Cue::BackTurned | Cue::Pages(0, _) | Cue::Saved(0, _));
    let fitting = LINES.iter().filter(|(cues, _)| cues.iter().all(fits)).count();
    assert_eq!(said[..fitting].iter().collect::<BTreeSet<_>>().len(), fitting);
    assert_eq!(said[fitting..fitting + 3], said[1..4]);
}

#[test]
fn a_stranger_who_has_turned_round_never_speaks_of_their_back() {
    let mut story = StoryProgress::default();
    story.has_seen_kneeling = true;
    let said: Vec<_> = (1..60).map(|nonce| meet(&mut story, nonce, 0)).collect();
    assert!(said[0].starts_with("There. Let me look at you.") && said.iter().all(|line| !line.contains("my back")));
}

#[test]
fn a_night_is_the_furthest_only_if_it_passes_an_earlier_one_and_it_ends_only_once() {
    let mut story = StoryProgress::default();
    let nights = [(1, 1, 50), (2, 0, 90), (3, 1, 51), (3, 2, 0)];
    let ends = nights
        .map(|(nonce, leg, percent)| story.end_night(game(nonce), Fate::RanDry, RoadPosition { leg, percent }, 0));
    assert_eq!(ends, [false, false, true, false]);
}
