//! The queue of one seat's inputs. Each tick takes exactly one, so that the client can predict every tick.

use std::collections::VecDeque;

use woodlands_game::protocol::{Command, Input};

/// Half a second of inputs. A client drains a shorter queue by itself. A longer one means a stalled connection.
const MAX_QUEUED: usize = 15;
/// Far more than a person can do in one tick.
const MAX_COMMANDS: usize = 64;

#[derive(Default)]
pub struct InputQueue {
    waiting: VecDeque<Input>,
    /// The sequence number of the last input taken.
    pub applied: u32,
}

impl InputQueue {
    pub fn push(&mut self, mut input: Input) {
        input.commands.retain(|command| !matches!(command, Command::Seat(_)));
        self.waiting.push_back(input);
    }

    /// Merges a queue that is too long into one input, and keeps only the newest commands of each input. For games that
    /// run by the clock.
    pub fn enforce_limits(&mut self) {
        if self.waiting.len() > MAX_QUEUED {
            let sequence = self.waiting.back().map_or(self.applied, |last| last.sequence);
            let commands = self.waiting.drain(..).flat_map(|input| input.commands).collect();
            self.waiting.push_back(Input { sequence, commands });
        }
        for Input { commands, .. } in &mut self.waiting {
            commands.drain(..commands.len().saturating_sub(MAX_COMMANDS));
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
