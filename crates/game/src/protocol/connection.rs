//! The two-way message channel between a host and one client.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use tokio::sync::mpsc::error::{TryRecvError, TrySendError};
use tokio::sync::mpsc::{self, Receiver, Sender};

use super::message::{Bye, ToClient, ToHost};

/// The most messages that may be queued at one end: over 15 seconds of play.
const BACKLOG: usize = 512;

pub type HostEnd = Connection<ToClient, ToHost>;
pub type ClientEnd = Connection<ToHost, ToClient>;

/// One end of an ordered channel. The other end may be a host or client in this process, or a relay to the network.
/// It needs no async runtime.
#[derive(Debug)]
pub struct Connection<Out, In> {
    outgoing: Sender<Out>,
    incoming: RefCell<Receiver<In>>,
    shared: Arc<SharedState>,
}

#[derive(Debug, Default)]
struct SharedState {
    round_trip_micros: AtomicU32,
    pings_answered: AtomicU32,
    /// A message was dropped because the queue was full, so later messages would be meaningless.
    has_overflowed: AtomicBool,
}

impl SharedState {
    fn set_round_trip(&self, time: Duration) {
        self.round_trip_micros.store(time.as_micros().try_into().unwrap_or(u32::MAX), Relaxed);
        self.pings_answered.fetch_add(1, Relaxed);
    }
}

impl<Out, In: From<Bye>> Connection<Out, In> {
    pub fn pair() -> (Self, Connection<In, Out>) {
        let (outgoing, theirs_in) = mpsc::channel(BACKLOG);
        let (theirs_out, incoming) = mpsc::channel(BACKLOG);
        let line = Arc::<SharedState>::default();
        let theirs = Connection { outgoing: theirs_out, incoming: theirs_in.into(), shared: line.clone() };
        (Self { outgoing, incoming: incoming.into(), shared: line }, theirs)
    }

    /// If the other end has closed or stopped reading, the message is dropped and [`Self::receive`] reports it.
    pub fn send(&self, message: Out) {
        if !self.has_overflowed() && matches!(self.outgoing.try_send(message), Err(TrySendError::Full(_))) {
            self.shared.has_overflowed.store(true, Relaxed);
        }
    }

    /// The next message, if any. A dead connection returns its remaining messages, and then always `Bye`.
    pub fn receive(&self) -> Option<In> {
        match self.incoming.borrow_mut().try_recv() {
            Ok(message) => Some(message),
            Err(TryRecvError::Empty) if !self.has_overflowed() => None,
            Err(_) => Some(Bye::Gone.into()),
        }
    }

    /// Like [`Self::receive`], but waits for a message.
    pub async fn next(&mut self) -> In {
        match self.receive() {
            Some(message) => message,
            None => self.incoming.get_mut().recv().await.unwrap_or_else(|| Bye::Gone.into()),
        }
    }

    /// Only the transport calls this. No message can set it, so a client cannot fake its latency.
    pub fn set_round_trip(&self, time: Duration) {
        self.shared.set_round_trip(time);
    }

    /// [`Self::set_round_trip`] as a function that can be kept apart from the connection.
    pub fn round_trip_setter(&self) -> impl Fn(Duration) + Send + Sync + use<Out, In> {
        let line = self.shared.clone();
        move |time| line.set_round_trip(time)
    }

    pub fn round_trip(&self) -> Duration {
        Duration::from_micros(self.shared.round_trip_micros.load(Relaxed).into())
    }

    /// How often the round trip has been measured. It rises only while the other end is alive.
    pub fn pings_answered(&self) -> u32 {
        self.shared.pings_answered.load(Relaxed)
    }

    fn has_overflowed(&self) -> bool {
        self.shared.has_overflowed.load(Relaxed)
    }
}
