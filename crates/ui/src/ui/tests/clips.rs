//! Marking a clip in the viewer, and exporting it in the background.

use woodlands_output::export::Format;

use super::*;

/// The end screen of a game of about ten seconds.
fn at_the_end() -> Player {
    let mut player = play(&DOOMED);
    player.app.export_clips_as(Format::Cast);
    player.press("x").wait_for("You died").wait(400);
    player
}

/// The export runs by the real clock, so this waits for its thread too.
fn wait_for_export(player: &mut Player) {
    while player.shows("Exporting") {
        std::thread::yield_now();
        player.wait(200);
    }
}

/// The length of each exported cast in seconds, by name.
fn clip_lengths(player: &Player) -> Vec<f64> {
    let mut files: Vec<_> = woodlands_core::fs::files_in(&player.folders().clips()).collect();
    files.sort();
    let length = |file| {
        let text = std::fs::read_to_string(file).unwrap();
        serde_json::from_str::<serde_json::Value>(text.lines().last().unwrap()).unwrap()[0].as_f64().unwrap()
    };
    files.into_iter().map(length).map(f64::round).collect()
}

#[test]
fn a_marked_clip_is_exported_with_one_key_and_replaces_no_earlier_one() {
    let mut player = at_the_end();
    player.press("v space").sees("i o clip").press("e").sees("Mark a start").sees_no("Exporting");
    player.wait(9000).press("home i right o").sees("e export 0:05").press("e").sees("Exporting");
    // The export goes on after the viewer has closed.
    player.press("esc").sees("You died");
    wait_for_export(&mut player);
    player.sees("The clip is saved as");
    player.wait(9000).press("v space home i right o e");
    wait_for_export(&mut player);
    assert_eq!(clip_lengths(&player), [5.0, 5.0]);
}

#[test]
fn the_ending_offers_the_best_moment_ready_to_export() {
    let mut player = at_the_end();
    player.sees("c best moment").press("c").sees("e export 0:0").press("e");
    wait_for_export(&mut player);
    assert!(matches!(clip_lengths(&player)[..], [3.0..=8.0]), "{:?}", clip_lengths(&player));
}

#[test]
fn quitting_during_an_export_says_what_became_of_it_and_leaves_no_part_of_a_file() {
    let mut player = at_the_end();
    player.press("c e");
    let warning = player.app.close().warning.unwrap();
    let is_saved = warning.contains("The clip is saved");
    assert!(is_saved || warning.contains("cancelled"), "{warning}");
    assert_eq!(std::fs::read_dir(player.folders().clips()).unwrap().count(), usize::from(is_saved));
}
