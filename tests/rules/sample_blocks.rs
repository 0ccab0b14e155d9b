//! Checks that reading the sample sessions loses nothing that they store.
//!
//! Stored fields have defaults and unknown ones are ignored, so a renamed field would raise no error.

use ciborium::Value;
use woodlands_core::common::Difficulty;
use woodlands_core::level::{Origin, Plan};
use woodlands_fixtures::{SESSIONS, contains_all, sample};
use woodlands_game::protocol::{Knowledge, Scenario};
use woodlands_game::server;
use woodlands_session::session::{BlockLocation, GameEnd, HEADER_BYTES, Payload, Session, SessionInfo, TickRecord};

/// Checks that the stored type keeps all of a block, and that converting to the live type and back keeps it too.
#[track_caller]
fn assert_lossless<T: Payload>(session: &Session, file: &[u8], entry: BlockLocation) {
    let plain = entry.header.inflate(&file[entry.offset as usize + HEADER_BYTES..]).unwrap();
    let context = format!("{} at byte {}", session.name(), entry.offset);
    let (written, newest) = if file[8] == 1 {
        let stored: T::Format1 = ciborium::from_reader(&plain[..]).unwrap();
        (Value::serialized(&stored).unwrap(), T::upgrade(stored))
    } else {
        let stored: T::Newest = ciborium::from_reader(&plain[..]).unwrap();
        (Value::serialized(&stored).unwrap(), stored)
    };
    assert!(contains_all(&written, &ciborium::from_reader(&plain[..]).unwrap()), "{context}");
    let live = session.block::<T>(entry).unwrap().to_cbor().unwrap();
    assert!(
        contains_all(&ciborium::from_reader(&live[..]).unwrap(), &Value::serialized(&newest).unwrap()),
        "{context}"
    );
}

#[test]
fn every_block_of_every_sample_is_read_whole() {
    for session in &SESSIONS.map(|path| Session::open(sample(path)).unwrap()) {
        let index = session.index();
        let file = &std::fs::read(session.path()).unwrap();
        assert_lossless::<SessionInfo>(session, file, index.header[0]);
        assert_lossless::<Plan>(session, file, index.header[1]);
        assert_lossless::<Scenario>(session, file, index.header[2]);
        index.ticks.iter().for_each(|&entry| assert_lossless::<Vec<TickRecord>>(session, file, entry));
        for &[server, clients] in &index.keyframes {
            assert_lossless::<server::WorldSnapshot>(session, file, server);
            assert_lossless::<Vec<Knowledge>>(session, file, clients);
        }
        index.end.into_iter().for_each(|entry| assert_lossless::<GameEnd>(session, file, entry));
    }
}

#[test]
fn the_unfinished_sample_records_how_it_was_played() {
    let session = Session::open(sample("tests/samples/unfinished-1.session")).unwrap();
    let info = session.info();
    assert_eq!((info.players, info.difficulty, session.outcome()), (2, Difficulty::Cruel, None));
    assert_eq!((info.takes_turns, info.scored, info.practice), (true, false, true));
    assert_eq!((&info.origin, info.continues.as_deref()), (&Some(Origin::File("crowd.ron".into())), Some("earlier")));
}
