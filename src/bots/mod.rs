//! Bots: players that read the [`View`] and nothing else.

mod careful;
mod gaze;
mod habit;
mod novice;
mod random;
mod route;
mod senses;
mod urge;

use crate::client::View;
use crate::protocol::Action;
use habit::{Habit, Reckless};

/// A player made of code. It is shown what a person is shown, and can do what a person can.
///
/// [`Simulation::play`](crate::Simulation::play) runs one, and `examples/bot.rs` is a whole one.
pub trait Bot {
    /// What to do in the coming tick. A walk and an aim go on until they are changed, so most
    /// ticks need nothing.
    fn act(&mut self, view: &View<'_>) -> Vec<Action>;
}

/// The bots that come with the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum BotName {
    /// Uses every counter
    Careful,
    /// Careful, with a person's reactions and lapses
    Novice,
    /// Walks or sprints to the goal, and ignores all else
    Reckless,
    /// Presses keys at random
    Random,
    /// Reckless, but struggles and always sprints
    Sprinter,
    /// Reckless, but struggles and always jumps
    Jumper,
    /// Reckless, but struggles and spins its gaze
    Spinner,
    /// Reckless, but struggles and keeps to the verge
    Skirter,
}

impl BotName {
    /// The seed decides a bot's whims, and tells it nothing of the woods.
    pub fn bot(self, seed: u64) -> Box<dyn Bot> {
        match self {
            Self::Careful => Box::new(careful::Careful::new(seed, gaze::Aim::Free)),
            Self::Novice => Box::new(novice::Novice::new(seed)),
            Self::Random => Box::new(random::Random::new(seed)),
            Self::Reckless => Box::new(Reckless::new(None, seed)),
            Self::Sprinter => Box::new(Reckless::new(Some(Habit::Sprinting), seed)),
            Self::Jumper => Box::new(Reckless::new(Some(Habit::Jumping), seed)),
            Self::Spinner => Box::new(Reckless::new(Some(Habit::Spinning), seed)),
            Self::Skirter => Box::new(Reckless::new(Some(Habit::Skirting), seed)),
        }
    }
}
