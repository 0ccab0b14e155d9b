//! Checks that reading the sample sessions loses nothing that they store.
//!
//! Stored fields have defaults and unknown ones are ignored, so a renamed field would raise no error.

#![allow(clippy::unwrap_used, reason = "a test's fixtures may panic as the test does")]

use ciborium::Value;

use super::block::HEAD_BYTES;
use super::content::End;
use super::index::BlockPlace;
use super::record::Payload;
use super::{About, Session, Tick};
use crate::level::{Origin, Plan};
use crate::protocol::{Knowledge, Scenario};
use crate::rules::Difficulty;
use crate::server;
use crate::sim::tests::samples::{SESSIONS, sample};

/// Whether `read` has everything in `stored`. It may have extra fields.
fn holds(read: &Value, stored: &Value) -> bool {
    match (read, stored) {
        (Value::Map(read), Value::Map(stored)) => {
            stored.iter().all(|(key, stored)| read.iter().any(|(own, read)| own == key && holds(read, stored)))
        }
        (Value::Array(read), Value::Array(stored)) => {
            read.len() == stored.len() && read.iter().zip(stored).all(|(read, stored)| holds(read, stored))
        }
        _ => read == stored,
    }
}

/// Checks that the stored type keeps all of a block, and that converting to the live type and back keeps it too.
#[track_caller]
fn is_read_whole<T: Payload>(session: &Session, file: &[u8], entry: BlockPlace) {
    let plain = entry.head.inflate(&file[entry.offset as usize + HEAD_BYTES..]).unwrap();
    let context = format!("{} at byte {}", session.name(), entry.offset);
    let (written, newest) = if file[8] == 1 {
        let stored: T::Format1 = ciborium::from_reader(&plain[..]).unwrap();
        (Value::serialized(&stored).unwrap(), T::upgrade(stored))
    } else {
        let stored: T::Newest = ciborium::from_reader(&plain[..]).unwrap();
        (Value::serialized(&stored).unwrap(), stored)
    };
    assert!(holds(&written, &ciborium::from_reader(&plain[..]).unwrap()), "{context}");
    let live = session.block::<T>(entry).unwrap().to_cbor().unwrap();
    assert!(holds(&ciborium::from_reader(&live[..]).unwrap(), &Value::serialized(&newest).unwrap()), "{context}");
}

#[test]
fn every_block_of_every_sample_is_read_whole() {
    for session in &SESSIONS.map(|path| Session::open(sample(path)).unwrap()) {
        let (index, file) = (session.index(), &std::fs::read(session.path()).unwrap());
        is_read_whole::<About>(session, file, index.header[0]);
        is_read_whole::<Plan>(session, file, index.header[1]);
        is_read_whole::<Scenario>(session, file, index.header[2]);
        index.ticks.iter().for_each(|&entry| is_read_whole::<Vec<Tick>>(session, file, entry));
        for &[server, clients] in &index.keyframes {
            is_read_whole::<server::WorldSnapshot>(session, file, server);
            is_read_whole::<Vec<Knowledge>>(session, file, clients);
        }
        index.end.into_iter().for_each(|entry| is_read_whole::<End>(session, file, entry));
    }
}

#[test]
fn the_unfinished_sample_records_how_it_was_played() {
    let session = Session::open(sample("tests/samples/unfinished-1.session")).unwrap();
    let about = session.about();
    assert_eq!((about.players, about.difficulty, session.outcome()), (2, Difficulty::Cruel, None));
    assert_eq!((about.takes_turns, about.scored, about.practice), (true, false, true));
    assert_eq!((&about.origin, about.continues.as_deref()), (&Some(Origin::File("crowd.ron".into())), Some("earlier")));
}
