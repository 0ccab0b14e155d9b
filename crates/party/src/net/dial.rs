//! The guest's side of a connection: dials the host, and redials when the connection drops.

use std::io::ErrorKind;
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;
use std::time::Duration;

use russh::client::{self, Config, Handle, Handler, Msg};
use russh::keys::{PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{ChannelStream, compression};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::runtime::Builder;
use tokio::sync::oneshot;
use tokio::time::{sleep, timeout};
use woodlands_game::protocol::{Bye, VERSION};

use super::framing::{self, SUBSYSTEM};
use super::message_pump::{PumpEnd, exchange_versions, pump_messages};
use super::{Invite, NetError, PlayerKey, host_key};
use crate::party::{FromParty, Greeting, MemberEnd, PartyEnd, ToParty};

const TIMEOUT: Duration = Duration::from_secs(10);
const REDIAL_FOR: Duration = Duration::from_mins(1);
const REDIAL_EVERY: Duration = Duration::from_secs(1);

/// A connection whose host has accepted the code and is waiting for a greeting.
pub struct PendingJoin {
    greeting: oneshot::Sender<Greeting>,
    line: MemberEnd,
    relay_thread: JoinHandle<Option<()>>,
}

struct SshLink {
    stream: ChannelStream<Msg>,
    /// Dropping it hangs up.
    _session: Handle<PinnedKey>,
}

/// Accepts only the host key that the invite names. The key is checked before the code is sent.
pub(super) struct PinnedKey(pub String);

impl Handler for PinnedKey {
    type Error = NetError;

    async fn check_server_key(&mut self, key: &PublicKeyOrCertificate) -> Result<bool, NetError> {
        Ok(matches!(key, PublicKeyOrCertificate::PublicKey { key, .. } if host_key::pin(key) == self.0))
    }
}

/// Connects and logs in. It blocks for ten seconds at most.
pub fn dial(invite: &Invite, key: &PlayerKey) -> Result<PendingJoin, NetError> {
    let runtime = Builder::new_current_thread().enable_all().build()?;
    let invite = invite.clone();
    let key = key.clone();
    let token = getrandom::u64()?;
    let (answer, answered) = mpsc::channel();
    let (greeting, greeted) = oneshot::channel();
    let (ours, line) = PartyEnd::pair();
    let call = async move {
        let ssh = connect(&invite, &key).await.map_err(|why| answer.send(Err(why)).ok()).ok()?;
        answer.send(Ok(())).ok()?;
        relay_with_redial(ssh, ours, &invite, &key, Greeting { token: Some(token), ..greeted.await.ok()? }).await;
        Some(())
    };
    let relay_thread = std::thread::Builder::new().name("line".to_owned()).spawn(move || runtime.block_on(call))?;
    answered.recv().map_err(|why| NetError::System(why.to_string()))??;
    Ok(PendingJoin { greeting, line, relay_thread })
}

impl PendingJoin {
    /// Greets the party. Returns the connection and the thread that relays it, which ends soon after it is dropped.
    pub fn greet(self, name: &str, watches: bool) -> (MemberEnd, JoinHandle<Option<()>>) {
        self.greeting.send(Greeting { name: name.to_owned(), token: None, watches }).ok();
        (self.line, self.relay_thread)
    }
}

async fn relay_with_redial(
    mut ssh: SshLink,
    mut line: PartyEnd,
    invite: &Invite,
    key: &PlayerKey,
    mut greeting: Greeting,
) {
    loop {
        ssh.stream.write_all(&framing::encode(&ToParty::Greeting(greeting.clone()))).await.ok();
        let remember = |heard: &FromParty| {
            if let FromParty::Lobby(lobby) = heard {
                greeting.name.clone_from(&lobby.you);
                greeting.watches = lobby.is_spectator();
            }
        };
        if pump_messages(&mut ssh.stream, &mut line, TIMEOUT, remember).await == PumpEnd::Closed {
            return;
        }
        line.send(FromParty::Redialling);
        let redialled = tokio::select! {
            redialled = timeout(REDIAL_FOR, redial(invite, key)) => redialled.unwrap_or(Err(Bye::LineLost)),
            // Discard messages while redialling: they were meant for the old connection.
            () = async { while !matches!(line.next().await, ToParty::Bye(_)) {} } => return,
        };
        match redialled {
            Ok(again) => ssh = again,
            Err(why) => return line.send(why.into()),
        }
    }
}

async fn redial(invite: &Invite, key: &PlayerKey) -> Result<SshLink, Bye> {
    loop {
        sleep(REDIAL_EVERY).await;
        match connect(invite, key).await {
            Ok(link) => return Ok(link),
            Err(NetError::WrongCode | NetError::OtherKey | NetError::OtherVersion(_)) => return Err(Bye::NewInvite),
            Err(_) => {}
        }
    }
}

async fn connect(invite: &Invite, key: &PlayerKey) -> Result<SshLink, NetError> {
    let opening = async {
        let session = log_in(invite, key).await?;
        let channel = session.channel_open_session().await?;
        channel.request_subsystem(true, SUBSYSTEM).await?;
        let mut stream = channel.into_stream();
        match exchange_versions(&mut stream).await {
            Some(VERSION) => Ok(SshLink { stream, _session: session }),
            Some(other) => Err(NetError::OtherVersion(other)),
            None => Err(NetError::HungUp("it does not speak the game's protocol".to_owned())),
        }
    };
    let silent = |_| Err(NetError::Unreachable(invite.host_and_port(), "it gave no answer in ten seconds".to_owned()));
    timeout(TIMEOUT, opening).await.unwrap_or_else(silent)
}

pub(super) async fn log_in(invite: &Invite, key: &PlayerKey) -> Result<Handle<PinnedKey>, NetError> {
    let socket = TcpStream::connect((invite.host.as_str(), invite.port)).await.map_err(|error| match error.kind() {
        ErrorKind::ConnectionRefused => NetError::Refused(invite.host_and_port()),
        _ => NetError::Unreachable(invite.host_and_port(), error.to_string()),
    })?;
    socket.set_nodelay(true)?;
    let mut config = Config::default();
    // The host pings twice a second, so five seconds of silence mean that the connection is dead.
    config.keepalive_interval = Some(Duration::from_secs(1));
    config.keepalive_max = 4;
    config.preferred.compression = vec![compression::ZLIB_LEGACY, compression::NONE].into();
    let mut session = client::connect_stream(Arc::new(config), socket, PinnedKey(invite.pin.clone())).await?;
    let key = PrivateKeyWithHashAlg::new(key.0.clone(), None);
    let is_in = session.authenticate_publickey(&invite.code.0, key).await?.success();
    if is_in { Ok(session) } else { Err(NetError::WrongCode) }
}
