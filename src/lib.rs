//! Woodlands is a real-time horror roguelike for the terminal. This library runs its games without
//! one: load a [`Level`], step a [`Simulation`] with [`Action`]s, and read the player's [`View`].
//!
//! ```
//! use woodlands::{Action, Direction, Level, Outcome, Simulation};
//!
//! let level = Level::from_ron(r#"Level(chunks: [Chunk(rows: ["@====>"])])"#)?;
//! let mut game = Simulation::new(&level, 1);
//! game.step(&[Action::Move(Direction::E)]);
//! while game.outcome().is_none() {
//!     game.step(&[]);
//! }
//! assert_eq!(game.outcome(), Some(Outcome::Escaped));
//! # Ok::<(), woodlands::Report>(())
//! ```

// A module uses only those above it, and `server` and `client` never use each other.
mod grid;

mod parse;

mod fs;

mod common;

mod level;

mod generate;

mod protocol;

mod client;
mod server;

mod session;

mod host;

mod bots;

mod sim;

mod party;

mod net;

mod profile;

mod audio;
mod render;

mod edit;

mod ui;

mod cli;

#[cfg(any(test, feature = "bench"))]
#[doc(hidden)]
pub mod bench;

pub use bots::Bot;
#[doc(hidden)]
pub use cli::main;
pub use client::{Sighting, Sound, View};
pub use common::{Difficulty, EnemyKind, EnemyState, Ground, SoundKind};
pub use grid::Direction;
pub use level::Level;
pub use parse::Report;
pub use protocol::{Action, Outcome};
pub use session::{Replay, Session, SessionError};
pub use sim::Simulation;
