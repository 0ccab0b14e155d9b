//! Bots: players that read the [`View`](crate::client::View) and nothing else.

mod bot;
mod careful;
mod counter;
mod counters;
mod gaze;
mod gaze_targets;
mod intent;
mod known_snares;
mod novice;
mod pathfinding;
mod perception;
mod random;
mod reckless;

pub use bot::Bot;
use reckless::{Habit, RecklessBot};
use woodlands_core::common::EnemyKind;
pub use {careful::choose_fork, novice::NoviceBot};

/// The bots that come with the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BotName {
    Careful,
    Novice,
    Reckless,
    Random,
    Sprinter,
    Jumper,
    Spinner,
    Skirter,
    Shuttered,
}

impl BotName {
    pub const ALL: [Self; 9] = [
        Self::Careful,
        Self::Novice,
        Self::Reckless,
        Self::Random,
        Self::Sprinter,
        Self::Jumper,
        Self::Spinner,
        Self::Skirter,
        Self::Shuttered,
    ];

    /// Its name on the command line, and a description.
    pub fn described(self) -> (&'static str, &'static str) {
        match self {
            Self::Careful => ("careful", "Uses every counter"),
            Self::Novice => ("novice", "Careful, with a person's reactions and lapses"),
            Self::Reckless => ("reckless", "Walks or sprints to the goal, and ignores all else"),
            Self::Random => ("random", "Presses keys at random"),
            Self::Sprinter => ("sprinter", "Reckless, but struggles and always sprints"),
            Self::Jumper => ("jumper", "Reckless, but struggles and always jumps"),
            Self::Spinner => ("spinner", "Reckless, but struggles and spins its gaze"),
            Self::Skirter => ("skirter", "Reckless, but struggles and keeps to the verge"),
            Self::Shuttered => ("shuttered", "Reckless, but struggles and never opens its lantern"),
        }
    }

    /// The seed decides the bot's random choices. It gives the bot no information about the level.
    pub fn bot(self, seed: u64) -> Box<dyn Bot> {
        self.ignoring(None, seed)
    }

    /// Like `bot`, but `careful` ignores one kind of creature.
    pub fn ignoring(self, kind: Option<EnemyKind>, seed: u64) -> Box<dyn Bot> {
        match self {
            Self::Careful => Box::new(careful::CarefulBot::new(seed, gaze::AimPrecision::Free).ignoring(kind)),
            Self::Novice => Box::new(novice::NoviceBot::new(seed)),
            Self::Random => Box::new(random::RandomBot::new(seed)),
            Self::Reckless => Box::new(RecklessBot::new(None, seed)),
            Self::Sprinter => Box::new(RecklessBot::new(Some(Habit::Sprinting), seed)),
            Self::Jumper => Box::new(RecklessBot::new(Some(Habit::Jumping), seed)),
            Self::Spinner => Box::new(RecklessBot::new(Some(Habit::Spinning), seed)),
            Self::Skirter => Box::new(RecklessBot::new(Some(Habit::Skirting), seed)),
            Self::Shuttered => Box::new(RecklessBot::new(Some(Habit::Shuttering), seed)),
        }
    }
}
