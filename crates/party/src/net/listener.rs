//! A host's listening socket, and the thread on which all its connections run.

use std::io::ErrorKind;
use std::net::{IpAddr, SocketAddr};
use std::path::Path;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use russh::keys::PrivateKey;
use russh::server::Config;
use russh::{MethodKind, SshId, compression};
use tokio::net::TcpListener;
use tokio::runtime::Builder;
use tokio::sync::{Semaphore, oneshot};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::address::{addresses_of, listen};
use super::host_connection::{Deadlines, MAX_LOGGED_IN, NewGuest, ServerContext};
use super::invite::Invite;
use super::invite_code::InviteCode;
use super::login::InviteCodes;
use super::pre_auth::PreAuth;
use super::{NetError, host_key};
use crate::party::Identity;

/// Dropping it closes the socket, and waits a little for the guests to leave.
pub struct SshListener {
    pub invite: Invite,
    pub bound: SocketAddr,
    /// This computer's other addresses, by which it can be reached too.
    pub other_addresses: Vec<IpAddr>,
    codes: InviteCodes,
    shutdown: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl SshListener {
    /// Starts listening. `on_guest` is called for each guest who logs in, and must not block.
    pub fn open(
        at: SocketAddr,
        key_file: &Path,
        on_guest: impl Fn(NewGuest) + Send + Sync + 'static,
    ) -> Result<Self, NetError> {
        Self::with_deadlines(at, key_file, Deadlines::DEFAULT, Box::new(on_guest))
    }

    pub(super) fn with_deadlines(
        at: SocketAddr,
        key_file: &Path,
        deadlines: Deadlines,
        on_guest: Box<dyn Fn(NewGuest) + Send + Sync>,
    ) -> Result<Self, NetError> {
        let listener = listen(at).map_err(|error| match error.kind() {
            ErrorKind::AddrInUse => NetError::PortInUse(at.port()),
            _ => NetError::CannotListen(at, error),
        })?;
        let key = host_key::load(key_file)?;
        let code = InviteCode::generate()?;
        let bound = listener.local_addr()?;
        let mut addresses = addresses_of(bound.ip()).into_iter();
        let host = addresses.next().map_or_else(|| "localhost".to_owned(), |address| address.to_string());
        let invite = Invite { code: code.clone(), host, port: bound.port(), pin: host_key::pin(key.public_key()) };
        let codes = InviteCodes::new(code);
        let guest_slots = Semaphore::new(MAX_LOGGED_IN);
        let context = Arc::new(ServerContext {
            config: Arc::new(config(key)),
            codes: codes.clone(),
            deadlines,
            guest_slots,
            on_guest,
        });
        let runtime = Builder::new_current_thread().enable_all().build()?;
        let (close, closed) = oneshot::channel();
        listener.set_nonblocking(true)?;
        let listener = {
            let _within = runtime.enter();
            TcpListener::from_std(listener)?
        };
        let thread = std::thread::Builder::new().name("listener".to_owned());
        let thread = thread.spawn(move || runtime.block_on(accept(listener, context, closed)))?;
        let other_addresses = addresses.filter(|address| !address.is_loopback()).collect();
        Ok(Self { invite, bound, other_addresses, codes, shutdown: Some((close, thread)) })
    }

    /// Makes a new invite. Earlier ones go on working only for `members`.
    pub fn change_invite(&mut self, members: Vec<Identity>) -> Result<(), NetError> {
        self.invite.code = InviteCode::generate()?;
        self.codes.change(self.invite.code.clone(), members);
        Ok(())
    }
}

impl Drop for SshListener {
    fn drop(&mut self) {
        if let Some((close, thread)) = self.shutdown.take() {
            drop(close);
            thread.join().ok();
        }
    }
}

fn config(key: PrivateKey) -> Config {
    let mut config = Config::default();
    config.server_id = SshId::Standard("SSH-2.0-Woodlands".into());
    config.keys = vec![key];
    config.methods = [MethodKind::PublicKey, MethodKind::KeyboardInteractive][..].into();
    // Each key that a client offers is an attempt. All the attempts of a connection must have the same code.
    config.max_auth_attempts = 64;
    // `PreAuth` delays wrong codes by address, so russh need not delay them by connection.
    config.auth_rejection_time = Duration::ZERO;
    config.max_channels = 4;
    config.window_size = 256 << 10;
    // `zlib@openssh.com` starts after login. Plain `zlib` would decompress bytes from anyone.
    config.preferred.compression = vec![compression::ZLIB_LEGACY, compression::NONE].into();
    config
}

async fn accept(listener: TcpListener, context: Arc<ServerContext>, mut closed: oneshot::Receiver<()>) {
    let pre_auth = PreAuth::default();
    let mut connections = JoinSet::new();
    loop {
        tokio::select! {
            _ = &mut closed => break,
            Some(_) = connections.join_next() => {}
            accepted = listener.accept() => match accepted {
                Ok((socket, from)) => if let Some(login_slot) = pre_auth.enter(from.ip()) {
                    connections.spawn(context.clone().handle_connection(socket, login_slot));
                },
                // Most likely the process is out of file descriptors for the moment.
                Err(_) => sleep(Duration::from_millis(100)).await,
            },
        }
    }
    drop(listener);
    timeout(context.deadlines.shutdown, context.guest_slots.acquire_many(MAX_LOGGED_IN as u32)).await.ok();
}
