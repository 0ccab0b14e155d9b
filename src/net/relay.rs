//! Carries a line's messages over a stream, at either end.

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

/// Trades preambles, and gives the other side's version.
pub async fn introduce(stream: &mut (impl AsyncRead + AsyncWrite + Unpin)) -> Option<u32> {
    let mut theirs = [0; PREAMBLE_BYTES];
    stream.write_all(&wire::preamble()).await.ok()?;
    stream.read_exact(&mut theirs).await.ok()?;
    wire::version_in(&theirs)
}

/// A line on which nothing can be written for all of `patience` has dropped. `overhear` sees each message that is heard.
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

/// In pieces, so that a long welcome may take as long as a slow line needs.
async fn write(stream: &mut (impl AsyncWrite + Unpin), bytes: &[u8], patience: Duration) -> Option<()> {
    for piece in bytes.chunks(CHUNK) {
        timeout(patience, stream.write_all(piece)).await.ok()?.ok()?;
    }
    Some(())
}
