//! Packs in the menu, a level's own content on the screen, and levels that need more than one player.

use std::fs;

use woodlands_party::party::HostCommand;

use super::party::Friends;
use super::*;

fn short(name: &str, more: &str) -> String {
    format!(r#"Level(name: "{name}", watcher: false, chunks: [Chunk(rows: ["=====>", "=@===>", "=====>"])], {more})"#)
}

/// At the list of levels, with these files installed.
fn with_files(files: &[(&str, String)]) -> Player {
    let mut player = Fixture::default().open(None);
    for (name, text) in files {
        let path = player.folders().levels().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    player.click("Levels");
    player
}

fn round() -> Player {
    let levels = [short("Gate", ""), short("Ford", "tuning: (player: (health: 61))"), short("Mill", "")].join(",");
    with_files(&[("round.ron", format!(r#"Pack(name: "The Round", author: "Wren", levels: [{levels}])"#))])
}

#[test]
fn a_pack_is_one_entry_and_each_win_leads_to_its_next_level() {
    let mut player = round();
    player.sees("0/3").sees_no("Gate").click("The Round").sees("Gate: time waits");
    player.press("D").wait_for("next level").wait(400).press("enter").sees("Ford: time waits").sees("61");
    player.press("D").wait_for("Best time!").wait(400).press("esc");
    player.sees("2/3").sees("The Round by Wren").sees("2 of 3 escaped").sees("play level 3");
    let rows = ["1 Gate", "2 Ford", "3 Mill"].map(|name| player.row(player.find(name).unwrap().1 as u16));
    assert_eq!(rows.map(|row| row.contains("best 0:0")), [true, true, false]);
    player.press("enter").sees("Mill: time waits").press("D").wait_for("Escaped").sees_no("next level");
    player.wait(400).press("esc").sees("done").click("2 Ford").sees("Ford: time waits");
}

#[test]
fn a_win_leads_on_after_the_game_was_saved_and_resumed() {
    let mut player = round();
    player.click("The Round").press("x").wait(200).press("p").wait(400).click("Save and quit");
    player.reopen(StartScreen::Title).click("Continue").press("D").wait_for("next level");
    player.wait(400).press("enter").sees("Ford: time waits");
}

#[test]
fn loose_levels_sort_by_number_and_no_folder_is_left_out() {
    let level = |file| (file, short(&format!("In {file}"), ""));
    let broken = ("torn/pack.ron", r#"Pack(levels: ["gone.ron"])"#.to_owned());
    let mut player = with_files(&[level("10.ron"), level("2.ron"), level("1.ron"), level("walks/a.ron"), broken]);
    let rows = ["In 1.ron", "In 2.ron", "In 10.ron", "torn", "walks"].map(|name| player.find(name).unwrap().1);
    assert!(rows.is_sorted(), "{}", player.text());
    player.click("torn").sees("`gone.ron` is not in the pack's folder").press("esc");
    player.click("walks").sees("In walks/a.ron: time waits");
}

#[test]
fn only_a_built_in_level_counts_towards_lanterns() {
    let text = r#"(chunks: [(rows: ["@=====>"], enemies: [(kind: LostQuirkymal, at: (1, 0), mimic: false)])])"#;
    for (origin, saved) in [(Origin::BuiltIn("test".into()), 1), (Origin::File("mine.ron".into()), 0)] {
        let setup = Setup::new(&Level::from_ron(text).unwrap(), 1);
        let mut player = Fixture::default().open(None);
        player.reopen(StartScreen::Play(NewGame { setup, origin: Some(origin), takes_turns: false }));
        player.press("x").wait(200).press("f").wait(2500).press("D").wait_for("Best time!");
        assert_eq!(player.progress().earned.saved, saved);
    }
}

#[test]
fn a_player_who_is_alone_is_offered_a_bot_and_their_win_counts() {
    let mut player = with_files(&[("two.ron", short("For Two", "min_players: 2"))]);
    player.sees("2 players").click("For Two").sees("This level needs 2 players").press("esc");
    player.press("enter").click("Play with a bot").sees("time waits").press("x").wait(200);
    player.press("p").wait(5000).sees("Paused").click("Save and quit");
    player.reopen(StartScreen::Title).click("Continue").press("D").wait_for("nobody was left behind");
    player.sees("Bot 1").sees("Best time!").wait(400).press("enter").sees("For Two: time waits");
    let session = woodlands_session::session::Session::open(&player.folders().sessions().paths()[0]).unwrap();
    assert_eq!(woodlands_host::host::Host::verify(&session).unwrap(), woodlands_host::host::VerifyResult::Same);
    player.reopen(StartScreen::Title).click("Levels").sees("best 0:0");
}

#[test]
fn the_lobby_says_how_many_a_level_needs_and_bots_fill_the_empty_seats() {
    let level = Level::from_ron(&short("For Three", "min_players: 3")).unwrap();
    let mut friends = Friends::in_lobby(&level, &["Ash", "Wren"]);
    friends.players[1].sees("It needs 3 players");
    friends.tell(HostCommand::Start);
    friends.types(0, "D");
    friends.types(1, "D");
    friends.wait(3000);
    friends.players[1].sees("nobody was left behind").sees("Bot 1").sees("Best time!");
    assert!(friends.players[1].progress().best_time(&Origin::File("mine.ron".into()).key_of(&level)).is_some());
}

#[test]
fn a_variant_is_drawn_in_its_tint() {
    let colour = |tint: &str| {
        let text = format!(
            r#"Level(variants: [(name: "a", kind: Stalker, {tint})], watcher: false,
            chunks: [(rows: ["@=====>"], enemies: [(kind: Stalker, at: (4, 0), variant: "a")])])"#
        );
        let mut player = Fixture::default().open(Some(&Level::from_ron(&text).unwrap()));
        player.wait(100);
        let (x, y) = player.at();
        (5..12).map(|across| player.cell((x + across, y)).fg).collect::<Vec<_>>()
    };
    assert_ne!(colour(r##"tint: "#20c020""##), colour(""));
}
