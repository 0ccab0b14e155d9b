//! `woodlands edit` in a pseudo-terminal.

use std::fs;

use crate::pty::Terminal;

const LEVEL: &str = "// Mine.\r\nLevel(chunks: [Chunk(rows: [\"@====>\", \"......\"])])\r\n";

#[test]
fn unsaved_work_survives_kill_9() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("mine.ron");
    fs::write(&file, LEVEL).unwrap();
    let is_kept = |_: &mut Terminal| {
        let copies = fs::read_dir(home.path().join("unsaved")).unwrap().flatten().map(|copy| copy.path());
        copies
            .filter(|copy| copy.extension().is_some_and(|it| it == "ron"))
            .flat_map(fs::read_to_string)
            .any(|it| it.contains("~....."))
    };
    let mut terminal = Terminal::run(home.path(), "edit mine.ron");
    terminal.wait_for("no problems").press("\x1b[B~ ").wait_for("*mine.ron").wait_until(is_kept).signal("KILL");
    terminal.status();
    assert_eq!(fs::read_to_string(&file).unwrap(), LEVEL);

    let mut terminal = Terminal::run(home.path(), "edit mine.ron");
    assert_eq!(terminal.wait_for("Your unsaved work is back").press("s").wait_for("Saved").press("q").status(), 0);
    assert_eq!(fs::read_to_string(&file).unwrap(), LEVEL.replace("......", "~....."));
    assert!(terminal.changed_modes().is_empty());
}

#[test]
fn a_file_that_is_no_level_is_refused_and_left_alone() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("notes.txt"), "Buy oil.").unwrap();
    assert_eq!(Terminal::run(home.path(), "edit notes.txt").wait_for("it is not a level").status(), 1);
    assert_eq!(fs::read_to_string(home.path().join("notes.txt")).unwrap(), "Buy oil.");
}
