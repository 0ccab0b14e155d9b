//! A guest who has only an SSH client: russh's, on a thread of its own. The benchmarks use it too.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

use russh::keys::PublicKeyOrCertificate;
use russh::{ChannelMsg, Error, client};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

/// Dropping it cuts the line.
pub struct SshGuest {
    keys: UnboundedSender<Vec<u8>>,
    pub output: Receiver<Vec<u8>>,
    /// Gives the exit status.
    #[allow(dead_code, reason = "the benchmarks never ask")]
    pub session: JoinHandle<Result<Option<u32>, Error>>,
}

struct Trusting;

impl client::Handler for Trusting {
    type Error = Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Error> {
        Ok(true)
    }
}

impl SshGuest {
    /// `line` is the host's `ssh -p PORT CODE@127.0.0.1`.
    pub fn run(line: &str, size: (u32, u32)) -> Option<Self> {
        let (port, code) = line.strip_prefix("ssh -p ")?.strip_suffix("@127.0.0.1")?.split_once(' ')?;
        let port = port.parse().ok()?;
        let code = code.to_owned();
        let (keys, typed) = unbounded_channel();
        let (show, output) = mpsc::channel();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().ok()?;
        let session = std::thread::spawn(move || runtime.block_on(visit(port, code, size, typed, show)));
        Some(Self { keys, output, session })
    }

    pub fn press(&self, keys: &str) {
        self.keys.send(keys.into()).ok();
    }
}

async fn visit(
    port: u16,
    code: String,
    (columns, rows): (u32, u32),
    mut typed: UnboundedReceiver<Vec<u8>>,
    show: Sender<Vec<u8>>,
) -> Result<Option<u32>, Error> {
    let socket = tokio::net::TcpStream::connect(("127.0.0.1", port)).await?;
    socket.set_nodelay(true)?;
    let mut session = client::connect_stream(Arc::default(), socket, Trusting).await?;
    // It has no key, so it is let in by its return code or is given one.
    if !session.authenticate_none(&code).await?.success() {
        session.authenticate_keyboard_interactive_start(code, None).await?;
    }
    let mut channel = session.channel_open_session().await?;
    let mut status = None;
    channel.request_pty(false, "xterm-256color", columns, rows, 0, 0, &[]).await?;
    channel.request_shell(false).await?;
    loop {
        tokio::select! {
            keys = typed.recv() => channel.data_bytes(keys.ok_or(Error::Disconnect)?).await?,
            message = channel.wait() => match message {
                Some(ChannelMsg::Data { data }) => {
                    show.send(data.to_vec()).ok();
                    // It answers as a terminal does.
                    if data.ends_with(b"\x1b[c") {
                        channel.data_bytes("\x1b[?62;22c").await?;
                    }
                }
                Some(ChannelMsg::ExitStatus { exit_status }) => status = Some(exit_status),
                Some(_) => {}
                None => return Ok(status),
            },
        }
    }
}
