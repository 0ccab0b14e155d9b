//! Messages as bytes: a preamble with the version, and then each as its length and its CBOR.

use std::marker::PhantomData;
use std::time::Duration;

use serde::Serialize;

use super::allowance::Allowance;
use crate::party::{FromParty, ToParty};
use crate::protocol::{Bye, VERSION};
use crate::session;

/// The name of the SSH subsystem.
pub const SUBSYSTEM: &str = "woodlands";
/// Every version begins with this and its number, so that any two can tell which must update.
const MAGIC: &[u8; 9] = b"WOODLANDS";
pub const PREAMBLE_BYTES: usize = MAGIC.len() + 4;
/// What a message counts for besides its length, so that a flood of small ones is a flood too.
const POSTAGE: usize = 256;

pub fn preamble() -> Vec<u8> {
    [&MAGIC[..], &VERSION.to_be_bytes()].concat()
}

pub fn version_in(preamble: &[u8; PREAMBLE_BYTES]) -> Option<u32> {
    Some(u32::from_be_bytes(preamble.strip_prefix(MAGIC)?.try_into().ok()?))
}

/// The limits of one direction, in bytes. A burst may be as large as the longest message, and more.
pub trait Parcel: Serialize + From<Bye> {
    const LONGEST: usize;
    const EACH_SECOND: u32;

    /// With a limit on what it may unfold to.
    fn decode(bytes: &[u8]) -> Result<Self, String>;

    fn is_bye(&self) -> bool;
}

impl Parcel for ToParty {
    const LONGEST: usize = 64 << 10;
    const EACH_SECOND: u32 = 32 << 10;

    fn decode(bytes: &[u8]) -> Result<Self, String> {
        session::decode::<Self, { 256 << 10 }>(bytes)
    }

    fn is_bye(&self) -> bool {
        matches!(self, Self::Bye(_))
    }
}

impl Parcel for FromParty {
    /// A welcome holds the map of the largest level.
    const LONGEST: usize = 64 << 20;
    const EACH_SECOND: u32 = 16 << 20;

    fn decode(bytes: &[u8]) -> Result<Self, String> {
        session::decode::<Self, { 256 << 20 }>(bytes)
    }

    fn is_bye(&self) -> bool {
        matches!(self, Self::Bye(_))
    }
}

pub fn encode(message: &impl Parcel) -> Vec<u8> {
    let mut bytes = vec![0; 4];
    // Writing to memory cannot fail.
    ciborium::into_writer(message, &mut bytes).ok();
    let length = u32::try_from(bytes.len() - 4).unwrap_or(u32::MAX);
    bytes[..4].copy_from_slice(&length.to_be_bytes());
    bytes
}

/// Splits a stream into messages. It holds no more than has arrived, and at most one message's worth.
pub struct Unpacker<T> {
    pending: Vec<u8>,
    allowance: Allowance,
    parcel: PhantomData<fn() -> T>,
}

impl<T: Parcel> Unpacker<T> {
    pub fn new() -> Self {
        let allowance = Allowance::new(T::EACH_SECOND, Duration::from_secs(5));
        Self { pending: Vec::new(), allowance, parcel: PhantomData }
    }

    /// The messages that these bytes complete, or why the conversation is over.
    pub fn feed(&mut self, bytes: &[u8]) -> Result<Vec<T>, Bye> {
        self.pending.extend(bytes);
        let (mut rest, mut messages) = (&self.pending[..], Vec::new());
        while let Some((length, after)) = rest.split_first_chunk() {
            let length = u32::from_be_bytes(*length) as usize;
            if length > T::LONGEST {
                return Err(Bye::Flooded);
            }
            let Some((message, after)) = after.split_at_checked(length) else { break };
            if !self.allowance.covers(length + POSTAGE) {
                return Err(Bye::Flooded);
            }
            messages.push(T::decode(message).map_err(|_| Bye::Garbled)?);
            rest = after;
        }
        self.pending.drain(..self.pending.len() - rest.len());
        Ok(messages)
    }
}
