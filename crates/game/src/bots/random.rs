//! The bot that presses keys at random. It finds what no sensible player would.

use woodlands_core::grid::{Dice, Direction};

use super::Bot;
use crate::client::View;
use crate::protocol::Action;

pub struct RandomBot(Dice);

impl RandomBot {
    pub fn new(seed: u64) -> Self {
        Self(Dice::new(seed, "random", 0))
    }
}

impl Bot for RandomBot {
    fn act(&mut self, view: &View<'_>) -> Vec<Action> {
        if let Some(question) = &view.story().question {
            return vec![Action::Answer(self.0.below(question.answers.len().max(1)))];
        }
        let direction = Direction::ALL[self.0.below(8)];
        let slot = self.0.below(3);
        let action = match self.0.below(80) {
            0..4 => Action::Move(direction),
            // A drift eastwards takes it to more of a level.
            4..6 => Action::Move(Direction::E),
            6..8 => Action::Look(direction),
            8 => Action::LookAhead,
            9 => Action::Stop,
            10 => Action::Sprint(slot == 0),
            11 => Action::Jump,
            12 => Action::Interact,
            13 => Action::Use(slot),
            14 => Action::Choose(slot),
            15..30 => Action::Struggle,
            _ => return Vec::new(),
        };
        vec![action]
    }
}
