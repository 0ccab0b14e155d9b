//! Tests of a listener on 127.0.0.1, with the game's client and with russh's.

#![allow(clippy::unwrap_used, reason = "a test's fixtures may panic as the test does")]

mod decoding;
mod joining;
mod refusals;
mod visits;

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use russh::client::{Handle, Msg};
use russh::{Channel, ChannelMsg};
use tempfile::TempDir;

use super::attending::Deadlines;
use super::dial::{Pin, log_in};
use super::*;
use crate::party::PartyEnd;
use crate::protocol::{Bye, Connection};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_mins(1);
const ANY_PORT: SocketAddr = SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::LOCALHOST), 0);
/// For tests that are not about deadlines, so that a busy machine cannot fail them.
const NO_HURRY: Deadlines =
    Deadlines { login: PATIENCE, silence: PATIENCE, linger: PATIENCE, farewell: Duration::ZERO };

struct House {
    callers: Receiver<Caller>,
    door: Door,
    home: TempDir,
}

impl House {
    fn new() -> Self {
        Self::with(NO_HURRY)
    }

    fn with(deadlines: Deadlines) -> Self {
        let (home, (welcome, callers)) = (TempDir::new().unwrap(), mpsc::channel());
        let welcome = Box::new(move |caller| drop(welcome.send(caller)));
        Self {
            door: Door::with_deadlines(ANY_PORT, &home.path().join("key"), deadlines, welcome).unwrap(),
            callers,
            home,
        }
    }

    fn invite(&self) -> Invite {
        self.door.invite.clone()
    }

    async fn log_in(&self) -> (Handle<Pin>, Channel<Msg>) {
        let session = log_in(&self.door.invite).await.unwrap();
        let channel = session.channel_open_session().await.unwrap();
        (session, channel)
    }

    fn line(&self) -> PartyEnd {
        self.callers.recv_timeout(PATIENCE).unwrap().line
    }
}

/// Whether the last request was granted. One that has no answer fails the test.
async fn is_granted(channel: &mut Channel<Msg>) -> bool {
    loop {
        match tokio::time::timeout(PATIENCE, channel.wait()).await.unwrap().unwrap() {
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
        assert!(started.elapsed() < PATIENCE, "it never happened");
        tokio::time::sleep(Duration::from_millis(5)).await;
    }
}

fn next<Out, In: From<Bye>>(line: &Connection<Out, In>) -> In {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(until(|| line.receive()))
}

fn why<T>(result: Result<T, NetError>) -> String {
    result.err().map(|why| why.to_string()).unwrap_or_default()
}
