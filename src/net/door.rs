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

use super::attending::{Caller, Deadlines, MOST_LOGGED_IN, Reception};
use super::code::Code;
use super::invite::{Invite, addresses_of};
use super::porch::Porch;
use super::{NetError, host_key};

/// Dropping it closes the socket, and waits a little for the guests to leave.
pub struct Door {
    pub invite: Invite,
    pub bound: SocketAddr,
    /// This computer's other addresses, by which it can be reached too.
    pub other_addresses: Vec<IpAddr>,
    closing: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Door {
    /// Starts listening. `on_guest` is called for each guest who logs in, and must not block.
    pub fn open(
        at: SocketAddr,
        key_file: &Path,
        welcome: impl Fn(Caller) + Send + Sync + 'static,
    ) -> Result<Self, NetError> {
        Self::with_deadlines(at, key_file, Deadlines::USUAL, Box::new(welcome))
    }

    pub(super) fn with_deadlines(
        at: SocketAddr,
        key_file: &Path,
        deadlines: Deadlines,
        welcome: Box<dyn Fn(Caller) + Send + Sync>,
    ) -> Result<Self, NetError> {
        let listener = std::net::TcpListener::bind(at).map_err(|error| match error.kind() {
            ErrorKind::AddrInUse => NetError::PortInUse(at.port()),
            _ => NetError::CannotListen(at, error),
        })?;
        let (key, code, bound) = (host_key::load(key_file)?, Code::draw()?, listener.local_addr()?);
        let mut addresses = addresses_of(bound.ip()).into_iter();
        let host = addresses.next().map_or_else(|| "localhost".to_owned(), |address| address.to_string());
        let invite = Invite { code: code.clone(), host, port: bound.port(), pin: host_key::pin(key.public_key()) };
        let room = Semaphore::new(MOST_LOGGED_IN);
        let reception = Arc::new(Reception { config: Arc::new(config(key)), code, deadlines, room, welcome });
        let (runtime, (close, closed)) = (Builder::new_current_thread().enable_all().build()?, oneshot::channel());
        listener.set_nonblocking(true)?;
        let listener = {
            let _within = runtime.enter();
            TcpListener::from_std(listener)?
        };
        let thread = std::thread::Builder::new().name("door".to_owned());
        let thread = thread.spawn(move || runtime.block_on(accept(listener, reception, closed)))?;
        let other_addresses = addresses.filter(|address| !address.is_loopback()).collect();
        Ok(Self { invite, bound, other_addresses, closing: Some((close, thread)) })
    }
}

impl Drop for Door {
    fn drop(&mut self) {
        if let Some((close, thread)) = self.closing.take() {
            drop(close);
            thread.join().ok();
        }
    }
}

fn config(key: PrivateKey) -> Config {
    let mut config = Config::default();
    config.server_id = SshId::Standard("SSH-2.0-Woodlands".into());
    config.keys = vec![key];
    config.methods = [MethodKind::None][..].into();
    // `PreAuth` delays wrong codes by address, so russh need not delay them by connection.
    (config.max_auth_attempts, config.auth_rejection_time) = (1, Duration::ZERO);
    (config.max_channels, config.window_size) = (4, 256 << 10);
    // `zlib@openssh.com` starts after login. Plain `zlib` would decompress bytes from anyone.
    config.preferred.compression = vec![compression::ZLIB_LEGACY, compression::NONE].into();
    config
}

async fn accept(listener: TcpListener, reception: Arc<Reception>, mut closed: oneshot::Receiver<()>) {
    let (porch, mut connections) = (Porch::default(), JoinSet::new());
    loop {
        tokio::select! {
            _ = &mut closed => break,
            Some(_) = connections.join_next() => {}
            accepted = listener.accept() => match accepted {
                Ok((socket, from)) => if let Some(ticket) = porch.enter(from.ip()) {
                    connections.spawn(reception.clone().attend(socket, from.ip(), ticket));
                },
                // Most likely the process is out of file descriptors for the moment.
                Err(_) => sleep(Duration::from_millis(100)).await,
            },
        }
    }
    drop(listener);
    timeout(reception.deadlines.farewell, reception.room.acquire_many(MOST_LOGGED_IN as u32)).await.ok();
}
