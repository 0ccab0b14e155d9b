//! Nothing that the sample sessions store is lost in reading them.
//!
//! Stored fields have defaults and unknown ones are ignored, so a renamed field would raise no error.

#![allow(clippy::unwrap_used, reason = "a test's fixtures may panic as the test does")]

use ciborium::Value;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::content::End;
use super::index::Entry;
use super::{About, Session, Tick};
use crate::level::{Origin, Plan};
use crate::protocol::Welcome;
use crate::rules::Difficulty;
use crate::sim::tests::samples::{SESSIONS, sample};
use crate::{client, server};

/// Whether `read` has all that is `stored`. It may have fields besides.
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

#[track_caller]
fn is_read_whole<T: Serialize + DeserializeOwned>(session: &Session, entry: Entry) {
    let read = Value::serialized(&session.block::<T>(entry).unwrap()).unwrap();
    assert!(holds(&read, &session.block(entry).unwrap()), "{} at byte {}", session.name(), entry.offset);
}

#[test]
fn every_block_of_every_sample_is_read_whole() {
    for session in &SESSIONS.map(|path| Session::open(sample(path)).unwrap()) {
        let index = session.index();
        is_read_whole::<About>(session, index.header[0]);
        is_read_whole::<Plan>(session, index.header[1]);
        is_read_whole::<Welcome>(session, index.header[2]);
        index.ticks.iter().for_each(|&entry| is_read_whole::<Vec<Tick>>(session, entry));
        for &[server, clients] in &index.keyframes {
            is_read_whole::<server::Snapshot>(session, server);
            is_read_whole::<Vec<client::Snapshot>>(session, clients);
        }
        index.end.into_iter().for_each(|entry| is_read_whole::<End>(session, entry));
    }
}

#[test]
fn the_unfinished_sample_says_how_it_was_played() {
    let session = Session::open(sample("tests/samples/unfinished-1.session")).unwrap();
    let about = session.about();
    assert_eq!((about.players, about.difficulty, session.outcome()), (2, Difficulty::Cruel, None));
    assert_eq!((about.takes_turns, about.scored, about.practice), (true, false, true));
    assert_eq!((&about.origin, about.continues.as_deref()), (&Some(Origin::File("crowd.ron".into())), Some("earlier")));
}
