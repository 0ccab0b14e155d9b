//! The inputs that wait at a seat. A tick takes one, so that its client can predict each tick.

use std::collections::VecDeque;

use crate::protocol::{Command, Input};

/// Half a second. A client drains a shorter queue by itself, and a longer one is the wake of a stalled line.
const MOST_WAITING: usize = 15;
/// Many times what hands can do in a tick.
const MOST_COMMANDS: usize = 64;

#[derive(Default)]
pub struct Inputs {
    waiting: VecDeque<Input>,
    /// The sequence number of the last that was taken.
    pub applied: u32,
}

impl Inputs {
    pub fn push(&mut self, mut input: Input) {
        input.commands.retain(|command| !matches!(command, Command::Seat(_)));
        self.waiting.push_back(input);
    }

    /// For a game whose time waits for nobody. What is long overdue becomes one input, of which the newest commands count.
    pub fn keep_within_limits(&mut self) {
        if self.waiting.len() > MOST_WAITING {
            let sequence = self.waiting.back().map_or(self.applied, |last| last.sequence);
            let commands = self.waiting.drain(..).flat_map(|input| input.commands).collect();
            self.waiting.push_back(Input { sequence, commands });
        }
        for Input { commands, .. } in &mut self.waiting {
            commands.drain(..commands.len().saturating_sub(MOST_COMMANDS));
        }
    }

    pub fn take(&mut self) -> Option<Vec<Command>> {
        let input = self.waiting.pop_front()?;
        self.applied = input.sequence;
        Some(input.commands)
    }

    pub fn count(&self) -> usize {
        self.waiting.len()
    }
}
