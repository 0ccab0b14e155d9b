//! The stored type of each block's payload, in each format.

use std::convert::identity;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::convert::Stored;
use super::limited_decode::{MAX_DECODED_BYTES, decode};
use super::{level, v1, v2};
use crate::level::Plan;
use crate::protocol::{Knowledge, Scenario, SyncEvent};
use crate::server;
use crate::session::block_types::{GameEnd, SessionInfo, TickRecord};

/// The newest file format that this game reads, and the one that it writes.
pub const FORMAT: u32 = 2;

/// A live value that fills a block.
pub trait Payload: Sized {
    type Newest: Stored<Self> + Serialize + DeserializeOwned;
    type Format1: Serialize + DeserializeOwned;

    fn upgrade(old: Self::Format1) -> Self::Newest;

    fn to_cbor(&self) -> Result<Vec<u8>, String> {
        let mut plain = Vec::new();
        ciborium::into_writer(&Self::Newest::store(self), &mut plain).map_err(|error| error.to_string())?;
        Ok(plain)
    }

    fn from_cbor(plain: &[u8], format: u32) -> Result<Self, String> {
        let stored = if format == 1 {
            decode::<_, MAX_DECODED_BYTES>(plain).map(Self::upgrade)
        } else {
            decode::<_, MAX_DECODED_BYTES>(plain)
        };
        Ok(stored?.load()?)
    }
}

macro_rules! payloads {
    ($($Live:ty: $Format1:ty => $upgrade:path => $Newest:ty;)*) => {$(
        impl Payload for $Live {
            type Newest = $Newest;
            type Format1 = $Format1;
            fn upgrade(old: $Format1) -> $Newest { $upgrade(old) }
        }
    )*};
}

payloads! {
    SessionInfo: v1::header::SessionInfo => v2::info_from_v1 => v2::SessionInfo;
    Plan: level::Plan => identity => level::Plan;
    Scenario: v1::header::Welcome => v2::welcome_from_v1 => v2::Welcome;
    Vec<TickRecord>: Vec<v1::tick::TickRecord> => v2::ticks_from_v1 => Vec<v2::TickRecord>;
    server::WorldSnapshot: v1::world::World => v2::world_from_v1 => v2::World;
    Vec<Knowledge>: Vec<v1::client::Client> => v2::clients_from_v1 => Vec<v2::Client>;
    GameEnd: v1::tick::GameEnd => identity => v1::tick::GameEnd;
}

/// An event as JSON. Exports use the stored names, so that they do not change either.
pub fn event_as_json(event: &SyncEvent) -> serde_json::Result<serde_json::Value> {
    serde_json::to_value(v2::Event::store(event))
}
