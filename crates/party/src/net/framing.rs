//! The bytes on the wire: a preamble with the protocol version, then each message as its length and its CBOR.

use std::marker::PhantomData;
use std::time::Duration;

use serde::Serialize;
use woodlands_core::parse::decode_cbor;
use woodlands_game::protocol::{Bye, VERSION};

use super::rate_limit::RateLimit;
use crate::party::{FromParty, ToParty};

/// The name of the SSH subsystem.
pub const SUBSYSTEM: &str = "woodlands";
/// Every version sends this and its number first, so that any two versions can tell which must update.
const MAGIC: &[u8; 9] = b"WOODLANDS";
pub const PREAMBLE_BYTES: usize = MAGIC.len() + 4;
/// Added to each message's length for the rate limit, so that a flood of small messages is caught too.
const MESSAGE_OVERHEAD: usize = 256;

pub fn preamble() -> Vec<u8> {
    [&MAGIC[..], &VERSION.to_be_bytes()].concat()
}

pub fn version_in(preamble: &[u8; PREAMBLE_BYTES]) -> Option<u32> {
    Some(u32::from_be_bytes(preamble.strip_prefix(MAGIC)?.try_into().ok()?))
}

/// The messages of one direction, with their limits in bytes. The allowed burst is larger than the longest message.
pub trait WireMessage: Serialize + From<Bye> {
    const MAX_LENGTH: usize;
    const BYTES_PER_SECOND: u32;

    /// Decodes a message, with a limit on the memory that it may take.
    fn decode(bytes: &[u8]) -> Result<Self, String>;

    fn is_bye(&self) -> bool;
}

impl WireMessage for ToParty {
    const MAX_LENGTH: usize = 64 << 10;
    const BYTES_PER_SECOND: u32 = 32 << 10;

    fn decode(bytes: &[u8]) -> Result<Self, String> {
        decode_cbor(bytes, 256 << 10)
    }

    fn is_bye(&self) -> bool {
        matches!(self, Self::Bye(_))
    }
}

impl WireMessage for FromParty {
    /// A welcome holds the map of the largest level.
    const MAX_LENGTH: usize = 64 << 20;
    const BYTES_PER_SECOND: u32 = 16 << 20;

    fn decode(bytes: &[u8]) -> Result<Self, String> {
        decode_cbor(bytes, 256 << 20)
    }

    fn is_bye(&self) -> bool {
        matches!(self, Self::Bye(_))
    }
}

pub fn encode(message: &impl WireMessage) -> Vec<u8> {
    let mut bytes = vec![0; 4];
    // Writing to memory cannot fail.
    ciborium::into_writer(message, &mut bytes).ok();
    let length = u32::try_from(bytes.len() - 4).unwrap_or(u32::MAX);
    bytes[..4].copy_from_slice(&length.to_be_bytes());
    bytes
}

/// Splits a stream into messages. It buffers only bytes that have arrived, and at most one message.
pub struct FrameDecoder<T> {
    pending: Vec<u8>,
    rate_limit: RateLimit,
    message_type: PhantomData<fn() -> T>,
}

impl<T: WireMessage> FrameDecoder<T> {
    pub fn new() -> Self {
        let rate_limit = RateLimit::new(T::BYTES_PER_SECOND, Duration::from_secs(5));
        Self { pending: Vec::new(), rate_limit, message_type: PhantomData }
    }

    /// Returns the messages that these bytes complete, or the reason to close the connection.
    pub fn feed(&mut self, bytes: &[u8]) -> Result<Vec<T>, Bye> {
        self.pending.extend(bytes);
        let mut rest = &self.pending[..];
        let mut messages = Vec::new();
        while let Some((length, after)) = rest.split_first_chunk() {
            let length = u32::from_be_bytes(*length) as usize;
            if length > T::MAX_LENGTH {
                return Err(Bye::Flooded);
            }
            let Some((message, after)) = after.split_at_checked(length) else { break };
            if !self.rate_limit.allows(length + MESSAGE_OVERHEAD) {
                return Err(Bye::Flooded);
            }
            messages.push(T::decode(message).map_err(|_| Bye::Garbled)?);
            rest = after;
        }
        self.pending.drain(..self.pending.len() - rest.len());
        Ok(messages)
    }
}
