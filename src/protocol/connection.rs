//! The line between a host and one client.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};

use super::message::{Bye, ToClient, ToHost};

pub type HostEnd = Connection<ToClient, ToHost>;
pub type ClientEnd = Connection<ToHost, ToClient>;

/// One end of a line that keeps messages in order. The other end is a host or a client in this
/// process, or a relay to one elsewhere: this end cannot tell.
#[derive(Debug)]
pub struct Connection<Out, In> {
    outgoing: Sender<Out>,
    incoming: Receiver<In>,
}

impl<Out, In: From<Bye>> Connection<Out, In> {
    pub fn pair() -> (Self, Connection<In, Out>) {
        let ((outgoing, theirs_in), (theirs_out, incoming)) = (mpsc::channel(), mpsc::channel());
        (Self { outgoing, incoming }, Connection { outgoing: theirs_out, incoming: theirs_in })
    }

    /// A message to an end that has gone is dropped: [`Self::receive`] tells of that.
    pub fn send(&self, message: Out) {
        self.outgoing.send(message).ok();
    }

    /// The next message that has arrived. After the last from an end that has gone, it is always a `Bye`.
    pub fn receive(&self) -> Option<In> {
        match self.incoming.try_recv() {
            Err(TryRecvError::Disconnected) => Some(Bye::Gone.into()),
            arrived => arrived.ok(),
        }
    }
}
