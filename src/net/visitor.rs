//! The terminal of a plain `ssh` guest: receives their keys and sends them frames.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::Duration;

use russh::server::Msg;
use russh::{Channel, ChannelMsg, ChannelReadHalf};
use tokio::sync::{mpsc as pipe, oneshot};
use tokio::time::timeout;

use super::allowance::Allowance;
use super::doorman::TerminalFacts;
use crate::party::MemberEnd;

const LARGEST_WINDOW: (u32, u32) = (500, 200);
/// Far more than hands and a mouse can send.
const KEY_BYTES_A_SECOND: u32 = 8 << 10;
/// How many chunks of keys, and of frames, may wait.
const BACKLOG: usize = 64;
const FRAMES: usize = 8;

#[derive(Debug, PartialEq, Eq)]
pub enum Typed {
    Bytes(Vec<u8>),
    Resized((u16, u16)),
}

/// The host's handle on a guest's terminal. It is used on a thread of its own, outside the async runtime.
pub struct Visitor {
    /// Connects their screen to the party.
    pub line: MemberEnd,
    pub size: (u16, u16),
    /// Disconnects when the guest leaves, floods or stops answering.
    pub keyboard: Receiver<Typed>,
    pub screen: FarScreen,
    variables: Vec<(&'static str, String)>,
}

pub struct FarScreen {
    frames: pipe::Sender<Vec<u8>>,
    last_words: oneshot::Sender<(Vec<u8>, u32)>,
}

impl Visitor {
    /// A variable from the guest's environment. Only a few are accepted.
    pub fn variable(&self, name: &str) -> Option<String> {
        self.variables.iter().find(|(known, _)| *known == name).map(|(_, value)| value.clone())
    }
}

impl FarScreen {
    /// Whether the queue has room for a frame and a little more. A guest who does not read gets no frames.
    pub fn has_room(&self) -> bool {
        self.frames.capacity() > FRAMES / 2
    }

    /// Queues bytes without blocking. Returns false if the connection is dead.
    pub fn show(&self, bytes: &[u8]) -> bool {
        bytes.is_empty() || self.frames.try_send(bytes.to_vec()).is_ok()
    }

    /// Writes `bytes` after all queued frames, and makes `ssh` exit with `status`.
    pub fn close(self, bytes: Vec<u8>, status: u32) {
        self.last_words.send((bytes, status)).ok();
    }
}

/// The async side of an [`SshTerminal`]. It moves bytes between the terminal's queues and the SSH channel.
pub struct Visit {
    keys: SyncSender<Typed>,
    frames: pipe::Receiver<Vec<u8>>,
    last_words: oneshot::Receiver<(Vec<u8>, u32)>,
}

impl Visit {
    pub fn new(line: MemberEnd, facts: TerminalFacts) -> (Self, Visitor) {
        let ((keys, keyboard), (show, frames)) = (mpsc::sync_channel(BACKLOG), pipe::channel(FRAMES));
        let (close, last_words) = oneshot::channel();
        let screen = FarScreen { frames: show, last_words: close };
        let visitor = Visitor { line, size: within_limit(facts.size), keyboard, screen, variables: facts.variables };
        (Self { keys, frames, last_words }, visitor)
    }

    /// Runs until the screen is closed, or a write blocks for `write_timeout`. When `silence` completes, the keyboard
    /// disconnects, which makes the screen close. It does not wait for the guest to confirm, as they may never.
    pub async fn run(self, channel: Channel<Msg>, silence: impl Future<Output = ()>, patience: Duration) {
        let (Self { keys, mut frames, last_words }, (mut reading, writing)) = (self, channel.split());
        let hearing = async {
            tokio::select! {
                () = hear(&mut reading, keys) => {}
                () = silence => {}
            }
            // Keep draining the channel, or its SSH session would block.
            while reading.wait().await.is_some() {}
            std::future::pending::<()>().await;
        };
        let showing = async {
            while let Some(bytes) = frames.recv().await {
                timeout(patience, writing.data_bytes(bytes)).await.ok()?.ok()?;
            }
            let (bytes, status) = last_words.await.unwrap_or((Vec::new(), 1));
            timeout(patience, writing.data_bytes(bytes)).await.ok()?.ok()?;
            writing.exit_status(status).await.ok()?;
            writing.close().await.ok()
        };
        tokio::select! {
            () = hearing => {}
            _ = showing => {}
        }
    }
}

async fn hear(reading: &mut ChannelReadHalf, keys: SyncSender<Typed>) {
    let mut allowance = Allowance::new(KEY_BYTES_A_SECOND, Duration::from_secs(4));
    loop {
        let (cost, typed) = match reading.wait().await {
            Some(ChannelMsg::Data { data }) => (data.len(), Typed::Bytes(data.to_vec())),
            Some(ChannelMsg::WindowChange { col_width, row_height, .. }) => {
                (64, Typed::Resized(within_limit((col_width, row_height))))
            }
            Some(ChannelMsg::Close) | None => return,
            Some(_) => continue,
        };
        if !allowance.covers(cost) || matches!(keys.try_send(typed), Err(mpsc::TrySendError::Disconnected(_))) {
            return;
        }
    }
}

/// Clamps a window's size. A terminal that does not know its size reports zero.
fn within_limit((columns, rows): (u32, u32)) -> (u16, u16) {
    let (columns, rows) = if columns == 0 || rows == 0 { (80, 24) } else { (columns, rows) };
    (columns.min(LARGEST_WINDOW.0) as u16, rows.min(LARGEST_WINDOW.1) as u16)
}
