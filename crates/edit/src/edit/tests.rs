//! Tests that the file stays the author's, and that forms leave nothing out.

#![allow(clippy::unwrap_used, reason = "a test's fixtures may panic as the test does")]

mod files;
mod forms;
mod splices;

use std::path::PathBuf;

use tempfile::TempDir;
use woodlands_party::profile::Folders;

use super::OpenLevel;

const COMMENTED: &str = r#"// The Gate, by its author.
#![enable(implicit_some)]
Level( // all of it
    name:   "The Gate",   /* odd spacing */
    chunks: [
        // The only chunk.
        Chunk(
            rows: [
                "TTTTTTTTTTTT", // the north wall
                "T..........T",
                // The trail, with a "quote" and a ) in this comment.
                "T@========>T",
                "T..........T" , /* a /* nested */ comment */
                "TTTTTTTTTTTT"
            ],
            props: [
                // Light this.
                Brazier(name: "lamp", at: (3, 1)), // by the wall
                Gate(name: "gate", from: (6, 1), to: (6, 3), ground: '&'),
            ],
            enemies: [Enemy(kind: FlowerTrap, at: (9,1), name: Some("ambush"))],
        ),
    ],
    rules: [
        (when: [On("lamp")], then: [TurnOn("gate"), Say("lamp")]),
    ],
)
// The end.
"#;

/// A level file in a home of its own.
struct Desk {
    home: TempDir,
    path: PathBuf,
}

impl Desk {
    fn with(bytes: impl AsRef<[u8]>) -> Self {
        let home = TempDir::new().unwrap();
        let path = home.path().join("level.ron");
        std::fs::write(&path, bytes).unwrap();
        Self { home, path }
    }

    fn open(&self) -> OpenLevel {
        OpenLevel::open(&self.path, None, &Folders::under(self.home.path()), None).unwrap()
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.home.path().join(name)).unwrap()
    }
}
