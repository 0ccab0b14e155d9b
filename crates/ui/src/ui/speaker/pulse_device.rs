//! Audio output on Linux, through a `PulseAudio` server or `PipeWire`'s emulation of one.

use std::env::var_os;
use std::ffi::OsString;
use std::io::{self, BufReader, ErrorKind, Read};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::time::Duration;

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{self, Command as Request, CommandReply, ProtocolError};
use woodlands_output::audio::{SAMPLE_RATE, to_pcm};

use super::mixer_feed::MixerFeed;

const BYTES_PER_MILLISECOND: u32 = SAMPLE_RATE / 1000 * 4;
/// How much sound may be queued, including the server's buffer. The server's default is two seconds.
const LATENCY: u32 = 44 * BYTES_PER_MILLISECOND;
const MIN_REQUEST: u32 = 6 * BYTES_PER_MILLISECOND;
/// Wireless headphones can take seconds to wake.
const TIMEOUT: Duration = Duration::from_secs(5);
/// The folder of a server that runs for all users.
const SYSTEM_WIDE: &str = "/run/pulse";
const NO_SERVER: &str = "no PulseAudio or PipeWire server is running";

pub fn find() -> Result<(), String> {
    if sockets(var_os)?.iter().any(|path| path.exists()) { Ok(()) } else { Err(NO_SERVER.to_owned()) }
}

pub fn play(feed: &mut MixerFeed) -> Result<(), String> {
    let socket = sockets(var_os)?.iter().find_map(|path| UnixStream::connect(path).ok()).ok_or(NO_SERVER)?;
    let (mut server, stream) = SoundServer::open(socket).map_err(|error| explain(&error))?;
    feed.succeed();
    server.stream(&stream, feed).map_err(|error| explain(&error))
}

/// Where the server may be, the likeliest first. Servers that the user has named are the only ones tried.
fn sockets(var: impl Fn(&'static str) -> Option<OsString>) -> Result<Vec<PathBuf>, &'static str> {
    let set = |name| var(name).filter(|value| !value.is_empty());
    if let Some(named) = set("PULSE_SERVER") {
        let local = |it: &str| Some(PathBuf::from(it.rsplit("unix:").next()?)).filter(|path| path.is_absolute());
        let sockets: Vec<_> = named.to_string_lossy().split_whitespace().filter_map(local).collect();
        return if sockets.is_empty() { Err("PULSE_SERVER names no socket on this computer") } else { Ok(sockets) };
    }
    let own = set("PULSE_RUNTIME_PATH").map(PathBuf::from);
    let own = own.or_else(|| Some(Path::new(&set("XDG_RUNTIME_DIR")?).join("pulse")));
    Ok(own.into_iter().chain([PathBuf::from(SYSTEM_WIDE)]).map(|folder| folder.join("native")).collect())
}

fn explain(error: &ProtocolError) -> String {
    match error {
        ProtocolError::Io(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {
            "the sound server does not answer".to_owned()
        }
        ProtocolError::Io(_) => "the sound server has gone away".to_owned(),
        ProtocolError::ServerError(code) => format!("the sound server refuses to play ({code:?})"),
        _ => "the sound server cannot be understood".to_owned(),
    }
}

struct SoundServer {
    socket: BufReader<UnixStream>,
    version: u16,
}

impl SoundServer {
    fn open(socket: UnixStream) -> Result<(Self, protocol::CreatePlaybackStreamReply), ProtocolError> {
        socket.set_read_timeout(Some(TIMEOUT))?;
        socket.set_write_timeout(Some(TIMEOUT))?;
        let mut server = Self { socket: BufReader::new(socket), version: protocol::MAX_VERSION };
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        // A server lets its own user in without a cookie, but still wants one of the right length.
        let cookie = cookie.unwrap_or_else(|| vec![0; 256]);
        let auth = protocol::AuthParams { version: server.version, supports_shm: false, supports_memfd: false, cookie };
        server.version = server.version.min(server.ask::<protocol::AuthReply>(&Request::Auth(auth))?.version);
        let mut props = protocol::Props::new();
        props.set(protocol::Prop::ApplicationName, c"Woodlands");
        props.set(protocol::Prop::MediaName, c"The woods");
        props.set(protocol::Prop::MediaRole, c"game");
        server.ask::<protocol::SetClientNameReply>(&Request::SetClientName(props.clone()))?;
        let stream = server.ask(&Request::CreatePlaybackStream(stream_with(props)))?;
        Ok((server, stream))
    }

    fn ask<T: CommandReply>(&mut self, request: &Request) -> Result<T, ProtocolError> {
        protocol::write_command_message(self.socket.get_mut(), 0, request, self.version)?;
        Ok(protocol::read_reply_message(&mut self.socket, self.version)?.1)
    }

    /// Mixes only what the server asks for, and only then, so that a cue never queues behind older sound.
    fn stream(
        &mut self,
        stream: &protocol::CreatePlaybackStreamReply,
        feed: &mut MixerFeed,
    ) -> Result<(), ProtocolError> {
        let mut wanted = stream.requested_bytes as usize;
        let mut bytes = Vec::new();
        // Silence follows the last sound, to push it through the server before the socket closes.
        let mut silence = 0;
        while silence < 2 * LATENCY as usize {
            wanted = wanted.min(1000 * BYTES_PER_MILLISECOND as usize);
            while bytes.len() < wanted {
                let block = feed.next_block();
                let before = bytes.len();
                to_pcm(&block.unwrap_or([[0.0; 2]; _]), &mut bytes);
                silence = if block.is_some() { 0 } else { silence + bytes.len() - before };
            }
            if wanted > 0 {
                protocol::write_memblock(self.socket.get_mut(), stream.channel, &bytes[..wanted], 0)?;
                bytes.drain(..wanted);
            }
            wanted = self.next_request()?;
        }
        Ok(())
    }

    /// How many bytes the server wants next.
    fn next_request(&mut self) -> Result<usize, ProtocolError> {
        loop {
            // Each message is read whole, so that one which is not understood can be passed over.
            let mut message = vec![0; protocol::read_descriptor(&mut self.socket)?.length.min(1 << 16) as usize];
            self.socket.read_exact(&mut message)?;
            match Request::read_tag_prefixed(&mut message.as_slice(), self.version) {
                Ok((_, Request::Request(request))) => return Ok(request.length as usize),
                Ok((_, Request::PlaybackStreamKilled(_))) => return Err(io::Error::from(ErrorKind::BrokenPipe).into()),
                _ => {}
            }
        }
    }
}

fn stream_with(props: protocol::Props) -> protocol::PlaybackStreamParams {
    protocol::PlaybackStreamParams {
        sample_spec: protocol::SampleSpec {
            format: protocol::SampleFormat::S16Le,
            channels: 2,
            sample_rate: SAMPLE_RATE,
        },
        channel_map: protocol::ChannelMap::stereo(),
        buffer_attr: BufferAttr {
            max_length: u32::MAX,
            target_length: LATENCY,
            pre_buffering: u32::MAX,
            minimum_request_length: MIN_REQUEST,
            fragment_size: u32::MAX,
        },
        flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
        props,
        ..protocol::PlaybackStreamParams::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_system_wide_server_is_tried_after_the_users_own_unless_one_is_named() {
        let with = |set: &str, value: &str| sockets(|name| (name == set).then(|| value.into())).unwrap_or_default();
        let both = ["/run/user/7/pulse/native", "/run/pulse/native"].map(PathBuf::from);
        assert_eq!(with("XDG_RUNTIME_DIR", "/run/user/7"), both);
        assert_eq!(with("PULSE_SERVER", "tcp:far unix:/one /two"), ["/one", "/two"].map(PathBuf::from));
    }
}
