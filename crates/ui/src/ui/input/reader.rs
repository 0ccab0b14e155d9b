//! Waits for a terminal's input and parses it into events.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use super::event::UiEvent;
use super::parser::Parser;

/// How many messages may be queued before the sender blocks.
const BACKLOG: usize = 64;

/// What the threads that read the terminal and the signals send.
pub enum RawInput {
    Bytes(Vec<u8>, Instant),
    Event(UiEvent),
}

pub struct InputReader {
    receiver: Receiver<RawInput>,
    parser: Parser,
    /// When to stop waiting for the rest of an unfinished sequence.
    flush_at: Option<Instant>,
    /// When the last `DeviceAttributes` reply was read. That may be long before `wait` returned it.
    pub answered_at: Instant,
    is_open: bool,
}

impl InputReader {
    pub fn new() -> (SyncSender<RawInput>, Self) {
        let (sender, receiver) = mpsc::sync_channel(BACKLOG);
        (
            sender,
            Self { receiver, parser: Parser::default(), flush_at: None, answered_at: Instant::now(), is_open: true },
        )
    }

    /// False once all senders have gone.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Blocks until there is input, or for at most `limit`. Returns all the events that have arrived, if any.
    pub fn wait(&mut self, limit: Option<Duration>) -> Vec<UiEvent> {
        let timeout = self.flush_at.map(|until| until.saturating_duration_since(Instant::now()));
        let first = match limit.into_iter().chain(timeout).min() {
            Some(time) => self.receiver.recv_timeout(time),
            None => self.receiver.recv().map_err(RecvTimeoutError::from),
        };
        match first {
            Ok(first) => {
                let all: Vec<RawInput> = [first].into_iter().chain(self.receiver.try_iter().take(BACKLOG)).collect();
                all.into_iter().flat_map(|input| self.process(input)).collect()
            }
            Err(RecvTimeoutError::Disconnected) => {
                self.is_open = false;
                vec![UiEvent::Quit]
            }
            Err(RecvTimeoutError::Timeout) => {
                let is_overdue = self.flush_at.take_if(|until| *until <= Instant::now()).is_some();
                if is_overdue { self.parser.flush() } else { Vec::new() }
            }
        }
    }

    fn process(&mut self, input: RawInput) -> Vec<UiEvent> {
        match input {
            RawInput::Event(event) => vec![event],
            RawInput::Bytes(bytes, read_at) => {
                let events = self.parser.feed(&bytes);
                if events.contains(&UiEvent::DeviceAttributes) {
                    self.answered_at = read_at;
                }
                self.flush_at = self.parser.timeout().map(|timeout| Instant::now() + timeout);
                events
            }
        }
    }
}
