//! Waits for a terminal's input and parses it into events.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use super::event::UiEvent;
use super::parser::Parser;

/// How many messages may be queued before the sender blocks.
const BACKLOG: usize = 64;

pub enum RawInput {
    /// Bytes from the terminal, and when they were read.
    Bytes(Vec<u8>, Instant),
    Event(UiEvent),
}

/// Where a terminal's input comes from.
pub trait InputSource: Send {
    /// Blocks until there is input, or for at most `limit`. Returns what has arrived, or `None` if no more can.
    fn receive(&mut self, limit: Option<Duration>) -> Option<Vec<RawInput>>;
}

impl InputSource for Receiver<RawInput> {
    fn receive(&mut self, limit: Option<Duration>) -> Option<Vec<RawInput>> {
        match self.recv_timeout(limit.unwrap_or(Duration::MAX)) {
            Ok(first) => Some([first].into_iter().chain(self.try_iter().take(BACKLOG)).collect()),
            Err(RecvTimeoutError::Timeout) => Some(Vec::new()),
            Err(RecvTimeoutError::Disconnected) => None,
        }
    }
}

pub struct InputReader {
    source: Box<dyn InputSource>,
    parser: Parser,
    /// When to stop waiting for the rest of an unfinished sequence.
    flush_at: Option<Instant>,
    /// When the last `DeviceAttributes` reply was read. That may be long before `wait` returned it.
    pub answered_at: Instant,
    is_open: bool,
}

impl InputReader {
    pub fn new(source: impl InputSource + 'static) -> Self {
        Self {
            source: Box::new(source),
            parser: Parser::default(),
            flush_at: None,
            answered_at: Instant::now(),
            is_open: true,
        }
    }

    /// For input that another thread reads.
    pub fn from_channel() -> (SyncSender<RawInput>, Self) {
        let (sender, receiver) = mpsc::sync_channel(BACKLOG);
        (sender, Self::new(receiver))
    }

    /// False once no more input can come.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Blocks until there is input, or for at most `limit`. Returns all the events that have arrived, if any.
    pub fn wait(&mut self, limit: Option<Duration>) -> Vec<UiEvent> {
        let timeout = self.flush_at.map(|until| until.saturating_duration_since(Instant::now()));
        let Some(inputs) = self.source.receive(limit.into_iter().chain(timeout).min()) else {
            self.is_open = false;
            return vec![UiEvent::Quit];
        };
        if inputs.is_empty() && self.flush_at.take_if(|until| *until <= Instant::now()).is_some() {
            return self.parser.flush();
        }
        inputs.into_iter().flat_map(|input| self.process(input)).collect()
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
