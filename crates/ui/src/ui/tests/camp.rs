//! A night's campfire, its map, and the passage to the next leg.

use woodlands_core::common::EnemyKind;

use super::*;

const LEGS: &str = r#"ways: ["ford", "ridge"], legs: [
    Leg(name: "ford", about: "Short, and wet.", prize: Oil, worst: Owl, ways: ["home"], chunks: [Chunk(rows: ["@=======>"])]),
    Leg(name: "ridge", about: "Long.", prize: Shrine, worst: Stalker, ways: ["home"], chunks: [
        Chunk(look: Bog, rows: ["@========="]), Chunk(look: Bog, name: "The Gap", weather: Fog, rows: ["==================>"]),
    ]),
    Leg(name: "home", chunks: [Chunk(rows: ["@=======>"])]),
]"#;

/// A fire, and then a fork.
pub fn camp() -> Level {
    level(&["@========^=========>"], &format!("watcher: false, boons: true, oil: 100, {LEGS}"))
}

/// A fork with no fire and no oil.
pub fn fork() -> Level {
    level(&["@==================>"], &format!("watcher: false, {LEGS}"))
}

fn by_the_fire(fixture: Fixture) -> Player {
    let mut player = fixture.open(Some(&camp()));
    player.press("D").wait_for("By the fire").wait(400);
    player
}

#[test]
fn the_first_boon_is_free_and_a_second_costs_oil_which_is_shown_before_it_is_spent() {
    let mut player = by_the_fire(Fixture::default());
    assert_eq!(player.sees("Oil 100").text().matches("free").count(), 3);
    player.press("enter").sees("yours").sees("› Choose the road").sees("Oil 100");
    let price = woodlands_core::common::Tuning::of(woodlands_core::common::Difficulty::Normal).wares.boon;
    player.press("down right").sees(&format!("Oil 100 → {}", 100 - price));
    player.press("enter").sees(&format!("Oil {},", 100 - price));
    assert_eq!(player.text().matches("yours").count(), 2);
    player.press("3 5").sees(&format!("Oil {},", 100 - price)).sees("gone").sees_no("dress wounds");
}

#[test]
fn the_fire_ignores_keys_meant_for_the_game_stops_time_and_opens_again() {
    let mut player = Fixture::default().open(Some(&camp()));
    player.press("D").wait_for("By the fire").press("1 esc").wait(400).press("space").sees("free").wait(5000);
    assert_eq!(player.app.wake_at(), None);
    player.press("esc").wait(100).sees("f choose a boon").press("f 2 esc").wait(100).sees("f sit by the fire");
    player.press("f").sees("yours").press("tab").sees("The road: leg 1 of 3").press("tab").sees("By the fire");
}

#[test]
fn each_way_shows_its_region_rule_and_prize_and_only_a_known_creature() {
    let mut player = Fixture::default().open(None);
    player.with_progress(|progress| progress.meet([EnemyKind::Stalker]));
    player.reopen(StartScreen::Play(NewGame { setup: Setup::new(&camp(), 1), origin: None, takes_turns: false }));
    player.press("esc").click("The map").sees("1 ford  birchwood").sees("Short, and wet.").sees("◊ oil");
    player.sees("? something new").sees_no("Owl").sees("2 ridge  bog").sees("Fog. Your light").sees("Ω Stalker");
    let [start, ford, ridge, home] = ["Birchwood", "ford", "ridge", "home"].map(|name| player.find(name).unwrap());
    assert!(start.0 < ford.0 && ford.0 < home.0 && ford.1 < home.1 && home.1 < ridge.1, "{}", player.text());
    player.press("down").sees("Long.");
}

#[test]
fn with_room_for_them_the_map_has_drawings_in_place_of_marks_and_draws_only_a_known_creature() {
    let map = |met: &[EnemyKind]| {
        let mut player = Fixture::default().open(None);
        player.with_progress(|progress| progress.meet(met.iter().copied()));
        let game = NewGame { setup: Setup::new(&camp(), 1), origin: None, takes_turns: false };
        player.reopen_on(Display::BEST, StartScreen::Play(game)).press("esc").click("The map");
        player.resize(120, 40).sees("oil").sees_no("◊").sees_no("Ω").sees("? something new");
        let (x, y) = player.find("ridge").unwrap();
        (x..x + 12).map(|x| player.cell((x, y - 3)).clone()).collect::<Vec<_>>()
    };
    assert_ne!(map(&[EnemyKind::Stalker]), map(&[]));
}

#[test]
fn the_way_chosen_is_taken_through_a_passage_that_names_it() {
    let mut player = by_the_fire(Fixture::default());
    player.press("1 enter").click("ridge").sees_no("Which way").press("D").wait_for("── ridge ──").sees("unhurt");
    let far = (player.at().0 + 16, player.at().1);
    let veiled = player.cell(far).bg;
    assert_ne!(player.press("x").wait(1000).cell(far).bg, veiled, "the dark has opened");
    player.wait(2000).sees_no("── ridge ──").press("D").wait_for("The Gap");
    assert_eq!(player.find("The Gap").unwrap().1, 22, "under the map");
}

#[test]
fn a_fork_with_no_fire_offers_the_map_once_and_the_first_way_is_taken_without_a_choice() {
    for takes_turns in [false, true] {
        let mut player = Fixture { takes_turns, ..Fixture::default() }.open(Some(&fork()));
        while !player.shows("Which way?") {
            player.press("d").wait(400).sees_no("── ford");
        }
        player.press("esc").wait(100).sees("The road forks. f for the map, or walk on to ford.");
        player.press("f").sees("Which way?").press("esc");
        while !player.shows("── ford ──") {
            player.press("d").wait(400).sees_no("Which way?");
        }
    }
}

#[test]
fn a_level_without_oil_or_legs_offers_only_boons_and_has_no_map() {
    let mut player = Fixture::default().open(Some(&campsite()));
    player.press("D").wait_for("By the fire").wait(400).sees("free").sees_no("Oil").press("1").sees_no("By the fire");
    player.press("esc").sees("Paused").sees_no("The map");
}

#[test]
fn a_road_too_long_and_too_wide_for_the_screen_shows_the_way_that_is_considered() {
    let leg =
        |name: String, ways: String| format!("Leg(name: {name:?}, ways: [{ways}], chunks: [Chunk(rows: [\"@==>\"])]),");
    let wide = (1..=9).map(|nth| leg(format!("way{nth}"), format!("\"on{}\"", 4 * nth)));
    let long =
        (4..40).map(|nth| leg(format!("on{nth}"), if nth < 39 { format!("\"on{}\"", nth + 1) } else { String::new() }));
    let ways: Vec<_> = (1..=9).map(|nth| format!("way{nth}")).collect();
    let level = level(&["@=========>"], &format!("ways: {ways:?}, legs: [{}]", wide.chain(long).collect::<String>()));
    let mut player = Fixture::default().open(Some(&level));
    player.press("esc").click("The map").sees("Which of 9 ways?").sees("leg 1 of 38").sees_no("way9");
    assert_eq!(player.press("up").sees("9 way9").text().matches("way9").count(), 2, "{}", player.text());
}

#[test]
fn the_fire_and_the_map_are_whole_in_every_picture_and_at_every_size() {
    let plain = Display { depth: Depth::None, ascii: true, ..GLYPHS };
    for display in [Display::BEST, Display { depth: Depth::Basic, ..GLYPHS }, plain] {
        let mut player = by_the_fire(Fixture { display, ..Fixture::default() });
        for (width, height) in [(80, 24), (81, 31), (200, 60)] {
            player.resize(width, height).sees("stir the embers").sees("Choose the road").sees_no("?");
            player.press("tab").sees("Short, and wet.").sees("home");
            assert_eq!(player.text().matches('?').count(), 5, "a glyph has no stand-in:\n{}", player.text());
            player.press("tab");
        }
    }
}
