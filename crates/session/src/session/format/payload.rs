//! The stored type of each block's payload, in each format.

use std::convert::identity;

use serde::Serialize;
use serde::de::DeserializeOwned;
use woodlands_core::level::Plan;
use woodlands_core::parse::decode_cbor;
use woodlands_game::protocol::{Knowledge, Scenario, SyncEvent};
use woodlands_game::server;

use super::convert::Stored;
use super::{level, v1, v2};
use crate::session::block_types::{GameEnd, SessionInfo, TickRecord};

/// The newest file format that this game reads, and the one that it writes.
pub const FORMAT: u32 = 3;

/// The most bytes that the lists and maps of one block may take.
pub const MAX_DECODED_BYTES: usize = 256 << 20;

/// A live value that fills a block.
pub trait Payload: Sized {
    type Newest: Stored<Self> + Serialize + DeserializeOwned;
    type Format1: Serialize + DeserializeOwned;

    fn upgrade(old: Self::Format1) -> Self::Newest;

    fn to_cbor(&self) -> Result<Vec<u8>, String>;

    fn from_cbor(plain: &[u8], format: u32) -> Result<Self, String>;
}

// The trait has no default methods, because each crate that called one would compile all the stored types again.
macro_rules! payloads {
    ($($Live:ty: $Format1:ty => $upgrade:path => $Newest:ty;)*) => {$(
        impl Payload for $Live {
            type Newest = $Newest;
            type Format1 = $Format1;
            fn upgrade(old: $Format1) -> $Newest { $upgrade(old) }

            #[inline(never)]
            fn to_cbor(&self) -> Result<Vec<u8>, String> {
                let mut plain = Vec::new();
                ciborium::into_writer(&Self::Newest::store(self), &mut plain).map_err(|error| error.to_string())?;
                Ok(plain)
            }

            #[inline(never)]
            fn from_cbor(plain: &[u8], format: u32) -> Result<Self, String> {
                let stored: Result<$Newest, String> = if format == 1 {
                    decode_cbor(plain, MAX_DECODED_BYTES).map(Self::upgrade)
                } else {
                    decode_cbor(plain, MAX_DECODED_BYTES)
                };
                Ok(stored?.load()?)
            }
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

/// Whether a header could have been written in this format. No checksum covers the format's number, so a damaged
/// number shows only as a header that says more than its format could.
pub fn could_hold(format: u32, info: &SessionInfo) -> bool {
    format >= 3 || info.release.is_empty()
}

/// An event as JSON. Exports use the stored names, so that they do not change either.
pub fn event_as_json(event: &SyncEvent) -> serde_json::Result<serde_json::Value> {
    serde_json::to_value(v2::Event::store(event))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::format::v1::client::Client;

    #[test]
    fn a_small_block_of_defaults_is_refused_once_it_decodes_to_the_limit() {
        let empty_maps = |count: usize| [&[0x9a][..], &(count as u32).to_be_bytes(), &vec![0xa0; count]].concat();
        let most = MAX_DECODED_BYTES / size_of::<Client>();
        let count =
            |count| decode_cbor::<Vec<Client>>(&empty_maps(count), MAX_DECODED_BYTES).map(|clients| clients.len());
        assert_eq!(count(most), Ok(most));
        assert_eq!(count(most + 1), Err("it decodes to too much: the limit is 256 MiB".to_owned()));
    }
}
