//! Tests of a listener on 127.0.0.1, with the game's client and with russh's.

#![allow(clippy::unwrap_used, reason = "a test's fixtures may panic as the test does")]

mod clients;
mod decoding;
mod identities;
mod joining;
mod refusals;
mod ssh_terminals;

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use russh::client::{Handle, Msg};
use russh::keys::PrivateKey;
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::{Channel, ChannelMsg};
use tempfile::TempDir;
use woodlands_game::protocol::{Bye, Connection};

use super::dial::PinnedKey;
use super::host_connection::Deadlines;
use super::*;
use crate::party::PartyEnd;

/// Only a failing test waits this long.
const TEST_TIMEOUT: Duration = Duration::from_mins(1);
const ANY_PORT: SocketAddr = SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::LOCALHOST), 0);
/// For tests that are not about deadlines, so that a busy machine cannot fail them.
const LONG_DEADLINES: Deadlines = Deadlines {
    version: TEST_TIMEOUT,
    login: TEST_TIMEOUT,
    silence: TEST_TIMEOUT,
    linger: TEST_TIMEOUT,
    shutdown: Duration::ZERO,
};

struct TestServer {
    guests: Receiver<NewGuest>,
    listener: SshListener,
    home: TempDir,
}

impl TestServer {
    fn new() -> Self {
        Self::with(LONG_DEADLINES)
    }

    fn with(deadlines: Deadlines) -> Self {
        let home = TempDir::new().unwrap();
        let (on_guest, guests) = mpsc::channel();
        let on_guest = Box::new(move |guest| drop(on_guest.send(guest)));
        Self {
            listener: SshListener::with_deadlines(ANY_PORT, &home.path().join("key"), deadlines, on_guest).unwrap(),
            guests,
            home,
        }
    }

    fn invite(&self) -> Invite {
        self.listener.invite.clone()
    }

    async fn log_in(&self) -> (Handle<PinnedKey>, Channel<Msg>) {
        let session = log_in(&self.listener.invite).await.unwrap();
        let channel = session.channel_open_session().await.unwrap();
        (session, channel)
    }

    fn line(&self) -> PartyEnd {
        self.guests.recv_timeout(TEST_TIMEOUT).unwrap().line
    }
}

fn player_key(seed: u8) -> PlayerKey {
    PlayerKey(PrivateKey::from(Ed25519Keypair::from_seed(&[seed; 32])).into())
}

fn dial(invite: &Invite) -> Result<PendingJoin, NetError> {
    super::dial(invite, &player_key(0))
}

async fn log_in(invite: &Invite) -> Result<Handle<PinnedKey>, NetError> {
    super::dial::log_in(invite, &player_key(0)).await
}

/// Whether the last request was granted. One that has no answer fails the test.
async fn is_granted(channel: &mut Channel<Msg>) -> bool {
    loop {
        match tokio::time::timeout(TEST_TIMEOUT, channel.wait()).await.unwrap().unwrap() {
            ChannelMsg::Success => return true,
            ChannelMsg::Failure => return false,
            _ => {}
        }
    }
}

/// Polls `look` until it returns a value, and lets the test's own connections run meanwhile.
async fn until<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(started.elapsed() < TEST_TIMEOUT, "it never happened");
        tokio::time::sleep(Duration::from_millis(5)).await;
    }
}

fn next<Out, In: From<Bye>>(line: &Connection<Out, In>) -> In {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(until(|| line.receive()))
}

fn error_message<T>(result: Result<T, NetError>) -> String {
    result.err().map(|why| why.to_string()).unwrap_or_default()
}
