//! The list of levels, a watched file, signs and campfires.

use std::fs;

use woodlands_core::level::{BuiltIn, Pack};
use woodlands_party::profile::Control;

use super::*;
use crate::ui::LevelWatcher;

fn named(name: &str) -> String {
    format!(r#"Level(name: "{name}", chunks: [Chunk(rows: ["@====>"])])"#)
}

#[test]
fn a_list_that_does_not_fit_shows_which_part_is_in_view() {
    let mut player = Fixture::default().open(None);
    let bar = |player: &Player| (5..19).map(|y| player.cell((78, y)).symbol()).collect::<String>();
    let at_first = bar(player.click("Levels").press("down"));
    assert!(at_first.starts_with('█') && at_first.ends_with('│'), "{at_first}");
    assert!(bar(player.press("right up")).starts_with('│'));
    player.resize(80, 60).sees_no("█");
}

#[test]
fn on_the_smallest_screen_one_key_leaps_to_the_campaign_and_every_level_can_be_reached() {
    let mut player = Fixture::default().open(None);
    player.click("Levels").sees("› The First Night").press("down right").sees("›  1 The Long Stare").press("left");
    for pack in Pack::all_built_in().iter().skip(1) {
        player.sees(&format!("› {}", pack.name)).press("right");
        for (origin, number) in pack.origins().zip(1..) {
            let name = BuiltIn::named(&origin.key()).unwrap().level().name().to_owned();
            let row = player.find(&format!("{number} {name}")).unwrap().1;
            assert!(player.row(row as u16).contains('›'), "{}", player.text());
            player.press("down");
        }
        player.press("esc down");
    }
}

#[test]
fn the_list_counts_escapes_and_shows_best_times() {
    let mut player = Fixture::default().open(None);
    let count = Pack::built_in("campaign").unwrap().count();
    player.resize(80, 50).with_progress(|progress| assert!(progress.add_time("the-long-stare", 30 * 83)));
    player.click("Levels").press("down").sees(&format!("1 of {count} escaped"));
    assert!(player.row(player.find("The Long Stare").unwrap().1 as u16).contains("best 1:23"));
}

#[test]
fn a_users_level_is_listed_and_only_a_quicker_escape_is_praised() {
    let mut player = Fixture::default().open(None);
    let folder = player.folders().levels();
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("mine.ron"), named("Stroll")).unwrap();
    fs::write(folder.join("torn.ron"), "Level(").unwrap();
    player.resize(80, 60).click("Levels").click("torn.ron").sees("cannot be played").press("esc").click("Stroll");
    for (dawdle, is_best) in [(3000, true), (5000, false), (1000, true)] {
        player.press("x").wait(dawdle).press("D").wait_for("The trees let you go");
        assert_eq!(player.shows("Best time!"), is_best);
        player.wait(400).press("enter");
    }
    player.press("p").wait(400).click("Save and leave").sees("best 0:01");
}

#[test]
fn a_watched_level_starts_again_when_saved_and_outlives_its_errors() {
    let mut player = Fixture::default().open(None);
    let path = player.home.path().join("mine.ron");
    let spare = player.home.path().join("mine.ron~");
    fs::write(&path, named("One")).unwrap();
    player.reopen(StartScreen::Watch(LevelWatcher::new(path.clone(), 1, None, false))).sees("One: time waits");
    player.press("x").wait(1000).sees_no("time waits");
    fs::write(&path, named("Second")).unwrap();
    player.wait(300).sees("Second: time waits");
    fs::write(&path, "Level(").unwrap();
    player.wait(300).sees("cannot be played yet").sees("error").press("d enter").sees("cannot be played yet");
    fs::remove_file(&path).unwrap();
    fs::write(&spare, named("Renamed")).unwrap();
    player.wait(1000);
    fs::rename(&spare, &path).unwrap();
    player.wait(300).sees("Renamed: time waits").press("D").wait_for("Escaped");
}

#[test]
fn a_sign_shows_the_keys_as_they_are_bound() {
    let text = r#"Level(chunks: [Chunk(rows: ["@====>"], signs: [Sign(at: (1, 0), text: "Leap with {jump} now.")])])"#;
    for (keys, sign) in [(vec![], "Leap with space now."), (vec![(Control::Jump, Key::Char('g'))], "Leap with g now.")]
    {
        let fixture = Fixture::with(Settings { keys, ..Settings::default() });
        fixture.open(Some(&Level::from_ron(text).unwrap())).press("x").wait_for(sign);
    }
}

#[test]
fn a_campfire_stops_time_and_offers_three_boons_until_one_is_taken() {
    let mut player = Fixture::default().open(Some(&campsite()));
    player.press("D").wait_for("By the fire").sees("Health 100").sees("›1 ").sees(" 3 ");
    assert_eq!(player.press("1").sees("By the fire").app.wake_at(), None);
    player.wait(400).press("space 4").sees("By the fire").press("esc").sees_no("By the fire").sees("choose a boon");
    player.press("f").wait(400).press("2").sees_no("By the fire").wait(100).sees_no("choose a boon");
    player.press("f").sees_no("By the fire");
}

#[test]
fn a_best_time_follows_its_level_and_not_its_files_name() {
    let mut player = Fixture::default().open(None);
    let folder = player.folders().levels();
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("mine.ron"), named("Stroll")).unwrap();
    player.resize(80, 60).click("Levels").click("Stroll").press("D").wait_for("Best time!");
    fs::rename(folder.join("mine.ron"), folder.join("moved.ron")).unwrap();
    fs::write(folder.join("mine.ron"), named("Another")).unwrap();
    player.reopen(StartScreen::Title).click("Levels");
    let has_time = |name| player.row(player.find(name).unwrap().1 as u16).contains("best 0:0");
    assert_eq!(["Stroll", "Another"].map(has_time), [true, false]);
}
