//! When a creature's counter is given, and the lessons on its bestiary page.

use woodlands_core::common::EnemyKind;
use woodlands_core::level::Pack;
use woodlands_game::client::EncounterResult;
use woodlands_party::profile::Hints;

use super::*;

const COUNTER: &str = "The root snare: Lies under cracked earth. Go round";

fn with_hints(hints: Hints, things: &[(usize, usize, char)]) -> Player {
    Fixture::with(Settings { hints, ..Settings::default() }).open(Some(&clearing(things)))
}

#[test]
fn a_first_warning_has_its_answer_only_if_hints_come_at_once() {
    let cases = [
        ((1, 9, 'F'), "Something rustles", "Turn and look"),
        ((14, 9, 'O'), "A hoot!", "Stand still"),
        ((14, 9, 'K'), "into your mind", "Look away"),
        ((13, 9, 'm'), "Moths make for", "Shut it with"),
    ];
    for (creature, warning, answer) in cases {
        for hints in Hints::ALL {
            let mut player = with_hints(hints, &[creature]);
            player.press("x").wait_for(warning);
            assert_eq!(player.shows(answer), hints == Hints::AtOnce, "{hints:?}\n{}", player.text());
        }
    }
}

#[test]
fn the_counter_follows_the_first_harm_unless_hints_are_off() {
    for hints in [Hints::AfterHarm, Hints::Never] {
        let mut player = with_hints(hints, &[(12, 9, 'R')]);
        player.press("x").wait_for("The root snare: Cracked earth").press("D").wait_for("Roots hold you").press("x");
        player.wait_until(|player| !player.shows("Roots hold you")).wait(500);
        assert_eq!(player.shows(COUNTER), hints == Hints::AfterHarm, "{}", player.text());
        assert_eq!(player.press("?").shows("Go round, or jump."), hints == Hints::AfterHarm);
    }
}

#[test]
fn a_death_always_gives_the_counter_and_the_next_warning_has_its_answer() {
    for hints in [Hints::AfterHarm, Hints::Never] {
        let mut player = Fixture::with(Settings { hints, ..Settings::default() }).play(&DOOMED);
        player.press("x").wait_for("You died").sees("Turn to a rustle").wait(400).press("enter x").wait_for("rustles");
        assert_eq!(player.shows("Turn and look"), hints == Hints::AfterHarm);
        player.press("p").click("Save and leave").goes_to("Bestiary").sees("Turn to a rustle");
    }
}

#[test]
fn a_lesson_teaches_at_once() {
    let mut player = Fixture::default().run(Origin::BuiltIn("tutorial-flowers".into()), &DOOMED);
    player.press("x").wait_for("Something rustles").sees("Turn and look");
}

#[test]
fn a_creature_that_was_met_in_an_older_release_keeps_its_counter() {
    let mut player = Fixture::default().open(None);
    std::fs::write(player.folders().progress(), "(format: 3, bestiary: [(kind: Owl, survived: 1, outwitted: 1)])")
        .unwrap();
    player.reopen(StartScreen::Title).goes_to("Bestiary").sees("At the hoot, stop");
}

#[test]
fn the_bestiary_and_help_name_no_creature_that_has_not_been_met() {
    let mut player = Fixture::default().open(None);
    for &kind in EnemyKind::ALL.iter().filter(|kind| !kind.page().lessons.is_empty()) {
        player.with_progress(|progress| {
            *progress = Progress::default();
            for _ in 0..3 {
                progress.bestiary.learn(kind, EncounterResult::Outwitted);
            }
        });
        let help = player.press("?").text() + &player.press("tab").text();
        let shown = help + &player.press("x").goes_to("Bestiary").sees_no("Outwit ").text();
        for name in EnemyKind::ALL.iter().map(|other| &other.page().name) {
            assert_eq!(shown.contains(name), *name == kind.page().name, "{name}\n{shown}");
        }
    }
}

#[test]
fn every_lesson_is_on_one_creatures_page() {
    let mut offered: Vec<_> = EnemyKind::ALL.iter().flat_map(|kind| kind.page().lessons.clone()).collect();
    let mut lessons: Vec<_> = Pack::built_in(Pack::LESSONS).unwrap().origins().map(|origin| origin.key()).collect();
    offered.sort();
    lessons.sort();
    assert_eq!(offered, lessons);
}

#[test]
fn a_creatures_page_plays_its_lessons_and_keeps_their_best_times() {
    let mut player = Fixture::default().open(None);
    player.goes_to("Bestiary").sees_no("Practise").press("enter").sees("not met this one");
    player.with_progress(|progress| {
        progress.meet([EnemyKind::FlowerTrap]);
        progress.add_time("tutorial", 30 * 19);
    });
    player.goes_to("Bestiary").click("✿ flower").sees("Practise  ← The Rustle →").sees_no("best");
    player.press("left").sees("First Steps").sees("best 0:19").press("left enter").sees("Twins: time waits");
    player.press("p").click("Save and leave").click("Practise").sees("The Rustle: time waits");
}

#[test]
fn a_lesson_that_was_practised_leads_only_to_one_about_a_creature_that_has_been_met() {
    let mut progress = Progress::default();
    progress.meet([EnemyKind::FlowerTrap, EnemyKind::Owl]);
    let after = |name: &str| progress.bestiary.lesson_after(&Origin::BuiltIn(name.into())).map(|next| next.key());
    assert_eq!(after("tutorial-flowers").as_deref(), Some("tutorial-twins"));
    assert_eq!(after("tutorial-twins").as_deref(), Some("tutorial-owl"));
    assert_eq!(after("tutorial-owl"), None);
}
