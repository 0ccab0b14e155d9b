//! The terminal of a plain `ssh` guest: receives their keys and sends them frames.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::Duration;

use russh::server::Msg;
use russh::{Channel, ChannelMsg, ChannelReadHalf};
use tokio::sync::{mpsc as pipe, oneshot};
use tokio::time::timeout;

use super::rate_limit::RateLimit;
use super::ssh_handler::TerminalInfo;
use crate::party::MemberEnd;

const MAX_WINDOW: (u32, u32) = (500, 200);
/// Far more than hands and a mouse can send.
const KEY_BYTES_PER_SECOND: u32 = 8 << 10;
/// How many chunks of keys, and of frames, may wait.
const KEY_BACKLOG: usize = 64;
const FRAME_BACKLOG: usize = 8;

#[derive(Debug, PartialEq, Eq)]
pub enum TerminalEvent {
    Bytes(Vec<u8>),
    Resized((u16, u16)),
}

/// The host's handle on a guest's terminal. It is used on a thread of its own, outside the async runtime.
pub struct SshTerminal {
    /// Connects their screen to the party.
    pub line: MemberEnd,
    pub size: (u16, u16),
    /// Disconnects when the guest leaves, floods or stops answering.
    pub keyboard: Receiver<TerminalEvent>,
    pub screen: RemoteScreen,
    /// What they need for coming back, if they have no key.
    pub return_code: Option<String>,
    /// Whether they come as a spectator.
    pub watches: bool,
    variables: Vec<(&'static str, String)>,
}

pub struct RemoteScreen {
    frames: pipe::Sender<Vec<u8>>,
    final_output: oneshot::Sender<(Vec<u8>, u32)>,
}

impl SshTerminal {
    /// A variable from the guest's environment. Only a few are accepted.
    pub fn variable(&self, name: &str) -> Option<String> {
        self.variables.iter().find(|(known, _)| *known == name).map(|(_, value)| value.clone())
    }
}

impl RemoteScreen {
    /// Whether the queue has room for a frame and a little more. A guest who does not read gets no frames.
    pub fn has_room(&self) -> bool {
        self.frames.capacity() > FRAME_BACKLOG / 2
    }

    /// Queues bytes without blocking. Returns false if the connection is dead.
    pub fn show(&self, bytes: &[u8]) -> bool {
        bytes.is_empty() || self.frames.try_send(bytes.to_vec()).is_ok()
    }

    /// Writes `bytes` after all queued frames, and makes `ssh` exit with `status`.
    pub fn close(self, bytes: Vec<u8>, status: u32) {
        self.final_output.send((bytes, status)).ok();
    }
}

/// The async side of an [`SshTerminal`]. It moves bytes between the terminal's queues and the SSH channel.
pub struct TerminalBridge {
    keys: SyncSender<TerminalEvent>,
    frames: pipe::Receiver<Vec<u8>>,
    final_output: oneshot::Receiver<(Vec<u8>, u32)>,
}

impl TerminalBridge {
    pub fn new(line: MemberEnd, info: TerminalInfo, return_code: Option<&str>) -> (Self, SshTerminal) {
        let (keys, keyboard) = mpsc::sync_channel(KEY_BACKLOG);
        let (show, frames) = pipe::channel(FRAME_BACKLOG);
        let (close, final_output) = oneshot::channel();
        let screen = RemoteScreen { frames: show, final_output: close };
        let terminal = SshTerminal {
            line,
            size: clamp_size(info.size),
            keyboard,
            screen,
            return_code: return_code.map(str::to_owned),
            watches: info.watches,
            variables: info.variables,
        };
        (Self { keys, frames, final_output }, terminal)
    }

    /// Runs until the screen is closed, or a write blocks for `write_timeout`. When `silence` completes, the keyboard
    /// disconnects, which makes the screen close. It does not wait for the guest to confirm, as they may never.
    pub async fn run(self, channel: Channel<Msg>, silence: impl Future<Output = ()>, write_timeout: Duration) {
        let Self { keys, mut frames, final_output } = self;
        let (mut reading, writing) = channel.split();
        let hearing = async {
            tokio::select! {
                () = read_input(&mut reading, keys) => {}
                () = silence => {}
            }
            // Keep draining the channel, or its SSH session would block.
            while reading.wait().await.is_some() {}
            std::future::pending::<()>().await;
        };
        let showing = async {
            while let Some(bytes) = frames.recv().await {
                timeout(write_timeout, writing.data_bytes(bytes)).await.ok()?.ok()?;
            }
            let (bytes, status) = final_output.await.unwrap_or((Vec::new(), 1));
            timeout(write_timeout, writing.data_bytes(bytes)).await.ok()?.ok()?;
            writing.exit_status(status).await.ok()?;
            writing.close().await.ok()
        };
        tokio::select! {
            () = hearing => {}
            _ = showing => {}
        }
    }
}

async fn read_input(reading: &mut ChannelReadHalf, keys: SyncSender<TerminalEvent>) {
    let mut rate_limit = RateLimit::new(KEY_BYTES_PER_SECOND, Duration::from_secs(4));
    loop {
        let (cost, event) = match reading.wait().await {
            Some(ChannelMsg::Data { data }) => (data.len(), TerminalEvent::Bytes(data.to_vec())),
            Some(ChannelMsg::WindowChange { col_width, row_height, .. }) => {
                (64, TerminalEvent::Resized(clamp_size((col_width, row_height))))
            }
            Some(ChannelMsg::Close) | None => return,
            Some(_) => continue,
        };
        if !rate_limit.allows(cost) || matches!(keys.try_send(event), Err(mpsc::TrySendError::Disconnected(_))) {
            return;
        }
    }
}

/// Clamps a window's size. A terminal that does not know its size reports zero.
fn clamp_size((columns, rows): (u32, u32)) -> (u16, u16) {
    let (columns, rows) = if columns == 0 || rows == 0 { (80, 24) } else { (columns, rows) };
    (columns.min(MAX_WINDOW.0) as u16, rows.min(MAX_WINDOW.1) as u16)
}
