//! How the Weaver's thread and the Wisp are drawn.

use super::*;

const ASCII: Display = Display { depth: Depth::None, ascii: true, ..GLYPHS };

/// An open trail with the player at (2, 4), and more fields for its chunk.
fn beside(listed: &str, display: Display) -> Player {
    let mut rows = vec!["=".repeat(30); 9];
    rows[4] = format!("==@{}>", "=".repeat(26));
    let text = format!("Level(chunks: [Chunk(rows: {rows:?}, {listed})], oil: 50, watcher: false)");
    Fixture { display, ..Fixture::default() }.open(Some(&Level::from_ron(&text).unwrap()))
}

fn cells(player: &Player) -> Vec<Cell> {
    (0..24).flat_map(|y| (0..80).map(move |x| (x, y))).map(|at| player.cell(at).clone()).collect()
}

#[test]
fn a_wisp_is_drawn_exactly_as_a_flask_in_every_picture() {
    for display in [Display::BEST, GLYPHS, ASCII] {
        let [wisp, flask, nothing] =
            ["enemies: [Enemy(kind: Wisp, at: (9, 3))]", r#"items: [Item(kind: "oil", at: (9, 3))]"#, ""]
                .map(|listed| cells(beside(listed, display).wait(500)));
        assert!(wisp == flask && flask != nothing, "{display:?}");
    }
}

#[test]
fn a_thread_is_drawn_in_every_picture_once_it_is_lit_and_not_before() {
    // Its Weaver is off the screen's middle row, so what differs on that row is the thread.
    let row = |listed: &str, display, keys| {
        let mut player = beside(listed, display);
        cells(player.press(keys).wait(500)).split_off(80 * 9).into_iter().take(80 * 3).collect::<Vec<_>>()
    };
    let weaver = "enemies: [Enemy(kind: Weaver, at: (0, 0), patrol: [(0, 0), (0, 8)])]";
    for display in [Display::BEST, GLYPHS, ASCII] {
        assert!(row(weaver, display, "right") == row("", display, "right"), "{display:?}");
        assert!(row(weaver, display, "left") != row("", display, "left"), "{display:?}");
    }
}

#[test]
fn a_player_who_is_caught_is_told_by_what_and_how_to_struggle() {
    let mut player = beside("enemies: [Enemy(kind: Weaver, at: (5, 0), patrol: [(5, 0), (5, 8)])]", GLYPHS);
    player.hold("d", KEYBOARDS[0], 800).sees("A thread has you").sees("Struggle!");
}
