//! Relays messages between a `Connection` and a byte stream. The host and the guest both use it.

use std::time::Duration;

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::time::timeout;

use super::wire::{self, PREAMBLE_BYTES, Parcel, Unpacker};
use crate::protocol::Connection;

const CHUNK: usize = 8192;

/// How a relay ended.
#[derive(Debug, PartialEq, Eq)]
pub enum Hangup {
    /// One side said `Bye`, and the other has been told.
    Said,
    Dropped,
}

/// Sends our preamble, and returns the protocol version in the other side's.
pub async fn introduce(stream: &mut (impl AsyncRead + AsyncWrite + Unpin)) -> Option<u32> {
    let mut theirs = [0; PREAMBLE_BYTES];
    stream.write_all(&wire::preamble()).await.ok()?;
    stream.read_exact(&mut theirs).await.ok()?;
    wire::version_in(&theirs)
}

/// Relays until either side ends. A write that blocks for `write_timeout` counts as a dropped connection.
/// `on_receive` sees each incoming message.
pub async fn relay<Heard: Parcel, Sent: Parcel>(
    stream: &mut (impl AsyncRead + AsyncWrite + Unpin),
    line: &mut Connection<Heard, Sent>,
    patience: Duration,
    mut overhear: impl FnMut(&Heard),
) -> Hangup {
    let (mut unpacker, mut chunk) = (Unpacker::<Heard>::new(), vec![0; CHUNK]);
    loop {
        tokio::select! {
            message = line.next() => {
                let is_written = write(stream, &wire::encode(&message), patience).await.is_some();
                if message.is_bye() || !is_written {
                    return if message.is_bye() { Hangup::Said } else { Hangup::Dropped };
                }
            }
            read = stream.read(&mut chunk) => {
                let Ok(count @ 1..) = read else { return Hangup::Dropped };
                let messages = match unpacker.feed(&chunk[..count]) {
                    Ok(messages) => messages,
                    Err(why) => {
                        line.send(why.into());
                        write(stream, &wire::encode(&Sent::from(why)), patience).await;
                        return Hangup::Said;
                    }
                };
                for message in messages {
                    let is_last = message.is_bye();
                    overhear(&message);
                    line.send(message);
                    if is_last {
                        return Hangup::Said;
                    }
                }
            }
        }
    }
}

/// The timeout applies to each piece, so that a long `Welcome` can still get through a slow connection.
async fn write(stream: &mut (impl AsyncWrite + Unpin), bytes: &[u8], patience: Duration) -> Option<()> {
    for piece in bytes.chunks(CHUNK) {
        timeout(patience, stream.write_all(piece)).await.ok()?.ok()?;
    }
    Some(())
}
