//! The host's side of one SSH connection: login, deadlines, throttling and keepalive.

use std::sync::Arc;
use std::time::{Duration, Instant};

use russh::Channel;
use russh::server::{self, Config, Handle, Msg};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::{Semaphore, oneshot};
use tokio::time::{sleep, timeout};
use woodlands_game::protocol::{MAX_PARTY_SIZE, VERSION};

use super::login::InviteCodes;
use super::message_pump::{exchange_versions, pump_messages};
use super::pre_auth::LoginSlot;
use super::rate_limit::RateLimit;
use super::ssh_handler::{ChannelUse, SshHandler, TerminalInfo};
use super::ssh_terminal::{SshTerminal, TerminalBridge};
use crate::party::{Identity, MAX_SPECTATORS, MemberEnd, PartyEnd};

/// The players and the spectators, plus spare slots for guests who are being refused and for connections that have not timed out yet.
pub const MAX_LOGGED_IN: usize = MAX_PARTY_SIZE + MAX_SPECTATORS + 12;
/// The limit on all bytes from one connection. Any more wait in its socket.
const BYTES_PER_SECOND: u32 = 64 << 10;
const PING_INTERVAL: Duration = Duration::from_millis(500);
const NO_TERMINAL: &str = "Woodlands needs a terminal: run the same line with `ssh -t`.\r\n";

/// A guest who has logged in.
pub struct NewGuest {
    pub line: PartyEnd,
    pub identity: Identity,
    /// Present for a plain `ssh` guest, whose screen the host must draw.
    pub terminal: Option<SshTerminal>,
}

#[derive(Clone, Copy)]
pub struct Deadlines {
    /// For a client to say which version of SSH it speaks, or of the game's protocol.
    pub version: Duration,
    /// For the rest of a login. Meanwhile `ssh` may ask a person whether to trust the host's key.
    pub login: Duration,
    /// For the answer to a keepalive.
    pub silence: Duration,
    /// How long a write may block, and how long a silent guest has to read the bytes that restore their terminal.
    pub linger: Duration,
    /// How long a closing listener waits for guests to be told, and for their terminals to be restored.
    pub shutdown: Duration,
}

impl Deadlines {
    pub const DEFAULT: Self = Self {
        version: Duration::from_secs(10),
        login: Duration::from_mins(2),
        silence: Duration::from_secs(5),
        linger: Duration::from_secs(30),
        shutdown: Duration::from_secs(4),
    };
}

/// What all of a listener's connections share.
pub struct ServerContext {
    pub config: Arc<Config>,
    pub codes: InviteCodes,
    pub deadlines: Deadlines,
    pub guest_slots: Semaphore,
    pub on_guest: Box<dyn Fn(NewGuest) + Send + Sync>,
}

impl ServerContext {
    pub async fn handle_connection(self: Arc<Self>, socket: TcpStream, login_slot: LoginSlot) {
        socket.set_nodelay(true).ok();
        let (reading, writing) = socket.into_split();
        let (slowed, slowing) = tokio::io::duplex(8192);
        tokio::select! {
            _ = throttle(reading, slowing) => {}
            _ = self.run_ssh_session(tokio::io::join(slowed, writing), login_slot) => {}
        }
    }

    async fn run_ssh_session(
        &self,
        stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
        login_slot: LoginSlot,
    ) -> Option<()> {
        let (admit, admitted) = oneshot::channel();
        let starting =
            server::start_stream(self.config.clone(), stream, SshHandler::new(self.codes.clone(), login_slot, admit));
        let (handle, session) = timeout(self.deadlines.version, starting).await.ok()?.ok()?;
        let serving = async {
            let (channel, purpose, identity) = timeout(self.deadlines.login, admitted).await.ok()?.ok()?;
            let _place = self.guest_slots.try_acquire().ok()?;
            self.serve(&handle, channel, purpose, identity).await;
            Some(())
        };
        tokio::select! {
            _ = session => None,
            served = serving => served,
        }
    }

    /// Serves the channel, then waits for the guest to hang up. The future is dropped as soon as they do.
    async fn serve(&self, handle: &Handle, channel: Channel<Msg>, purpose: ChannelUse, identity: Identity) {
        match purpose {
            ChannelUse::Subsystem => self.serve_game(handle, channel, identity).await,
            ChannelUse::Shell(Some(info)) => self.serve_terminal(handle, channel, identity, info).await,
            ChannelUse::Shell(None) => drop(timeout(self.deadlines.silence, refuse_without_terminal(channel)).await),
        }
        sleep(self.deadlines.silence).await;
    }

    async fn serve_terminal(&self, handle: &Handle, channel: Channel<Msg>, identity: Identity, info: TerminalInfo) {
        let (theirs, line) = MemberEnd::pair();
        let (fall_silent, silence) = oneshot::channel();
        let gauge = line.round_trip_setter();
        let (bridge, terminal) = TerminalBridge::new(theirs, info, identity.return_code());
        (self.on_guest)(NewGuest { line, identity, terminal: Some(terminal) });
        let watching = async {
            self.keep_alive(handle, gauge).await;
            fall_silent.send(()).ok();
            sleep(self.deadlines.linger).await;
        };
        tokio::select! {
            () = bridge.run(channel, async { silence.await.unwrap_or_default() }, self.deadlines.linger) => {}
            () = watching => {}
        }
    }

    async fn serve_game(&self, handle: &Handle, channel: Channel<Msg>, identity: Identity) {
        let mut stream = channel.into_stream();
        if timeout(self.deadlines.version, exchange_versions(&mut stream)).await == Ok(Some(VERSION)) {
            let (mut line, theirs) = MemberEnd::pair();
            let gauge = line.round_trip_setter();
            (self.on_guest)(NewGuest { line: theirs, identity, terminal: None });
            tokio::select! {
                _ = pump_messages(&mut stream, &mut line, self.deadlines.linger, |_| {}) => {}
                () = self.keep_alive(handle, gauge) => {}
            }
        }
    }

    /// Measures the round trip until a ping gets no answer. The guest's own claims about it are never used.
    async fn keep_alive(&self, handle: &Handle, tell: impl Fn(Duration)) {
        let mut last = [Duration::MAX; 3];
        for turn in (0..last.len()).cycle() {
            let asked = Instant::now();
            // A server's handle has no ping. Any request will do, since a refusal is an answer too.
            if timeout(self.deadlines.silence, handle.cancel_forward_tcpip(String::new(), 0)).await.is_err() {
                return;
            }
            last[turn] = asked.elapsed();
            // Take the median of three, so that one slow or fast answer changes nothing.
            let mut sorted = last.map(|time| if time == Duration::MAX { last[0] } else { time });
            sorted.sort_unstable();
            tell(sorted[1]);
            sleep(PING_INTERVAL).await;
        }
    }
}

async fn refuse_without_terminal(channel: Channel<Msg>) -> Result<(), russh::Error> {
    channel.extended_data_bytes(1, NO_TERMINAL).await?;
    channel.exit_status(1).await?;
    channel.close().await
}

/// Passes a socket's bytes on, no faster than any honest guest sends them.
async fn throttle(mut from: impl AsyncRead + Unpin, mut to: impl AsyncWrite + Unpin) -> std::io::Result<()> {
    let mut rate_limit = RateLimit::new(BYTES_PER_SECOND, Duration::from_secs(1));
    let mut chunk = [0; 2048];
    while let count @ 1.. = from.read(&mut chunk).await? {
        to.write_all(&chunk[..count]).await?;
        let owed = rate_limit.spend(count, Instant::now());
        if !owed.is_zero() {
            sleep(owed).await;
        }
    }
    Ok(())
}
