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

#![warn(missing_docs)]

#[cfg(any(test, feature = "bench"))]
#[doc(hidden)]
pub mod bench;
mod cli;

#[doc(hidden)]
pub use cli::main;
#[doc(inline)]
pub use woodlands_core::{
    common::{Difficulty, EnemyKind, EnemyState, Ground, SoundKind},
    grid::Direction,
    level::Level,
    parse::Report,
};
#[doc(inline)]
pub use woodlands_game::{
    bots::Bot,
    client::{Sighting, Sound, View},
    protocol::{Action, Outcome},
};
#[doc(inline)]
pub use woodlands_host::sim::Simulation;
#[doc(inline)]
pub use woodlands_session::session::{Replay, Session, SessionError};
