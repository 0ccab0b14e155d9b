//! Carries a line's messages over a stream, at either end.

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};

use super::wire::{self, PREAMBLE_BYTES, Parcel, Unpacker};
use crate::protocol::{Bye, Connection};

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

/// `overhear` sees each message that is heard.
pub async fn relay<Heard: Parcel, Sent: Parcel>(
    stream: &mut (impl AsyncRead + AsyncWrite + Unpin),
    line: &mut Connection<Heard, Sent>,
    mut overhear: impl FnMut(&Heard),
) -> Hangup {
    let (mut unpacker, mut chunk) = (Unpacker::<Heard>::new(), vec![0; 8192]);
    loop {
        tokio::select! {
            message = line.next() => {
                let written = stream.write_all(&wire::encode(&message)).await;
                match written {
                    _ if message.is_bye() => return Hangup::Said,
                    Err(_) => return Hangup::Dropped,
                    Ok(()) => {}
                }
            }
            read = stream.read(&mut chunk) => {
                let Ok(count @ 1..) = read else { return Hangup::Dropped };
                let messages = match unpacker.feed(&chunk[..count]) {
                    Ok(messages) => messages,
                    Err(why) => return break_off(stream, line, why).await,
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

async fn break_off<Heard: Parcel, Sent: Parcel>(
    stream: &mut (impl AsyncWrite + Unpin),
    line: &mut Connection<Heard, Sent>,
    why: Bye,
) -> Hangup {
    line.send(why.into());
    stream.write_all(&wire::encode(&Sent::from(why))).await.ok();
    Hangup::Said
}
