//! Moves messages between a `Connection` and a byte stream. The host and the guest both use it.

use std::time::Duration;

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::time::timeout;
use woodlands_game::protocol::Connection;

use super::framing::{self, FrameDecoder, PREAMBLE_BYTES, WireMessage};

const CHUNK: usize = 8192;

/// Why a pump stopped.
#[derive(Debug, PartialEq, Eq)]
pub enum PumpEnd {
    /// One side said `Bye`, and the other has been told.
    Closed,
    Dropped,
}

/// Sends our preamble, and returns the protocol version in the other side's.
pub async fn exchange_versions(stream: &mut (impl AsyncRead + AsyncWrite + Unpin)) -> Option<u32> {
    let mut theirs = [0; PREAMBLE_BYTES];
    stream.write_all(&framing::preamble()).await.ok()?;
    stream.read_exact(&mut theirs).await.ok()?;
    framing::version_in(&theirs)
}

/// Relays until either side ends. A write that blocks for `write_timeout` counts as a dropped connection.
/// `on_receive` sees each incoming message.
pub async fn pump_messages<Incoming: WireMessage, Outgoing: WireMessage>(
    stream: &mut (impl AsyncRead + AsyncWrite + Unpin),
    line: &mut Connection<Incoming, Outgoing>,
    write_timeout: Duration,
    mut on_receive: impl FnMut(&Incoming),
) -> PumpEnd {
    let mut decoder = FrameDecoder::<Incoming>::new();
    let mut chunk = vec![0; CHUNK];
    loop {
        tokio::select! {
            message = line.next() => {
                let is_written = write(stream, &framing::encode(&message), write_timeout).await.is_some();
                if message.is_bye() || !is_written {
                    return if message.is_bye() { PumpEnd::Closed } else { PumpEnd::Dropped };
                }
            }
            read = stream.read(&mut chunk) => {
                let Ok(count @ 1..) = read else { return PumpEnd::Dropped };
                let messages = match decoder.feed(&chunk[..count]) {
                    Ok(messages) => messages,
                    Err(why) => {
                        line.send(why.into());
                        write(stream, &framing::encode(&Outgoing::from(why)), write_timeout).await;
                        return PumpEnd::Closed;
                    }
                };
                for message in messages {
                    let is_last = message.is_bye();
                    on_receive(&message);
                    line.send(message);
                    if is_last {
                        return PumpEnd::Closed;
                    }
                }
            }
        }
    }
}

/// The timeout applies to each piece, so that a long `Welcome` can still get through a slow connection.
async fn write(stream: &mut (impl AsyncWrite + Unpin), bytes: &[u8], write_timeout: Duration) -> Option<()> {
    for piece in bytes.chunks(CHUNK) {
        timeout(write_timeout, stream.write_all(piece)).await.ok()?.ok()?;
    }
    Some(())
}
