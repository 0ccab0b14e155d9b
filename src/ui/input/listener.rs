//! Waits for a terminal's input and parses it into events.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use super::event::UiEvent;
use super::parser::Parser;

/// How many messages may be queued before the sender blocks.
const BACKLOG: usize = 64;

/// What the threads that read the terminal and the signals send.
pub enum Heard {
    Bytes(Vec<u8>, Instant),
    Event(UiEvent),
}

pub struct KeyReader {
    heard: Receiver<Heard>,
    parser: Parser,
    /// When to stop waiting for the rest of an unfinished sequence.
    patient_until: Option<Instant>,
    /// When the last `DeviceAttributes` reply was read. That may be long before `wait` returned it.
    pub answered_at: Instant,
    is_open: bool,
}

impl KeyReader {
    pub fn new() -> (SyncSender<Heard>, Self) {
        let (sender, heard) = mpsc::sync_channel(BACKLOG);
        (
            sender,
            Self { heard, parser: Parser::default(), patient_until: None, answered_at: Instant::now(), is_open: true },
        )
    }

    /// False once all senders have gone.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Blocks until there is input, or for at most `limit`. Returns all the events that have arrived, if any.
    pub fn wait(&mut self, limit: Option<Duration>) -> Vec<UiEvent> {
        let patience = self.patient_until.map(|until| until.saturating_duration_since(Instant::now()));
        let first = match limit.into_iter().chain(patience).min() {
            Some(time) => self.heard.recv_timeout(time),
            None => self.heard.recv().map_err(RecvTimeoutError::from),
        };
        match first {
            Ok(first) => {
                let all: Vec<Heard> = [first].into_iter().chain(self.heard.try_iter().take(BACKLOG)).collect();
                all.into_iter().flat_map(|heard| self.take_in(heard)).collect()
            }
            Err(RecvTimeoutError::Disconnected) => {
                self.is_open = false;
                vec![UiEvent::Quit]
            }
            Err(RecvTimeoutError::Timeout) => {
                let is_overdue = self.patient_until.take_if(|until| *until <= Instant::now()).is_some();
                if is_overdue { self.parser.give_up() } else { Vec::new() }
            }
        }
    }

    fn take_in(&mut self, heard: Heard) -> Vec<UiEvent> {
        match heard {
            Heard::Event(event) => vec![event],
            Heard::Bytes(bytes, read_at) => {
                let events = self.parser.feed(&bytes);
                if events.contains(&UiEvent::Answer) {
                    self.answered_at = read_at;
                }
                self.patient_until = self.parser.patience().map(|patience| Instant::now() + patience);
                events
            }
        }
    }
}
