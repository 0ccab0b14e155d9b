//! Sessions that are damaged, or come from another version. Blocks are taken apart here by hand,
//! as `docs/sessions.md` describes them.

use std::fs;
use std::io::{Read, Write};

use ciborium::Value;
use flate2::{Compression, read::DeflateDecoder, write::DeflateEncoder};
use woodlands_host::host::VerifyResult;
use woodlands_host::sim::Script;
use woodlands_session::session::{FORMAT, RULES, Session};

use super::sessions::{Saved, play_on};
use super::*;

pub const ABOUT: u8 = 1;
pub const WELCOME: u8 = 3;
pub const TICKS: u8 = 4;
const SERVER: u8 = 5;
const CLIENTS: u8 = 6;

fn word(bytes: &[u8], at: usize) -> u32 {
    u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap())
}

/// Each block with the offset of its end.
fn blocks(file: &[u8]) -> Vec<(&[u8], usize)> {
    let mut blocks = Vec::new();
    let mut at = 12;
    while at < file.len() {
        let end = at + 22 + word(file, at + 10) as usize;
        blocks.push((&file[at..end], end));
        at = end;
    }
    blocks
}

/// A block with a good checksum, which takes its kind and ticks from another.
fn block_like(model: &[u8], plain: &[u8], declared: u32) -> Vec<u8> {
    let mut deflater = DeflateEncoder::new(Vec::new(), Compression::fast());
    deflater.write_all(plain).unwrap();
    let stored = deflater.finish().unwrap();
    let head = [&model[..10], &(stored.len() as u32).to_le_bytes(), &declared.to_le_bytes()].concat();
    let sum = crc32fast::hash(&[&head[..], &stored].concat());
    [&head[..], &sum.to_le_bytes(), &stored].concat()
}

fn rewrite(saved: &Saved, change: impl FnMut(u8, &mut Value)) {
    fs::write(&saved.path, rewritten(&fs::read(&saved.path).unwrap(), change)).unwrap();
}

/// A session's bytes with each block's payload changed, and with good checksums.
pub fn rewritten(old: &[u8], mut change: impl FnMut(u8, &mut Value)) -> Vec<u8> {
    let mut new = old[..12].to_vec();
    for (block, _) in blocks(old) {
        let mut plain = Vec::new();
        DeflateDecoder::new(&block[22..]).read_to_end(&mut plain).unwrap();
        let mut value: Value = ciborium::from_reader(&plain[..]).unwrap();
        change(block[0], &mut value);
        plain.clear();
        ciborium::into_writer(&value, &mut plain).unwrap();
        new.extend(block_like(block, &plain, plain.len() as u32));
    }
    new
}

pub fn field<'a>(value: &'a mut Value, name: &str) -> &'a mut Value {
    &mut value.as_map_mut().unwrap().iter_mut().find(|(key, _)| key.as_text() == Some(name)).unwrap().1
}

/// Makes a field that today's game expects into one that it does not know.
fn make_field_unknown(value: &mut Value, name: &str) {
    value.as_map_mut().unwrap().iter_mut().find(|(key, _)| key.as_text() == Some(name)).unwrap().0 = "unknown".into();
}

fn small() -> Saved {
    Saved::new(stage(&["@==========>"]).setup(), &[Script::new(vec![(20, Move(E))])], 200)
}

/// The menagerie as played by rules in which the path monster ran at another speed. The tuning
/// no longer says so, so that today's rules give other events.
fn of_other_rules(rules: u32) -> Saved {
    let (level, script) = random_games::menagerie();
    let mut setup = Setup::new(&level, 0);
    Arc::make_mut(&mut setup.tuning).set("monster.speed", woodlands_core::grid::Speed::from_f64(57.0));
    let saved = Saved::new(setup, &[script], 300);
    rewrite(&saved, |kind, value| match kind {
        ABOUT => *field(value, "rules") = rules.into(),
        WELCOME => make_field_unknown(field(field(value, "tuning"), "monster"), "speed"),
        SERVER => make_field_unknown(field(value, "world"), "debuffs"),
        CLIENTS => make_field_unknown(field(&mut value.as_array_mut().unwrap()[0], "state"), "mind"),
        _ => {}
    });
    saved
}

#[test]
fn a_session_of_other_rules_replays_as_recorded_and_resumes() {
    let saved = of_other_rules(RULES + 1);
    assert_eq!(Host::verify(&saved.open()).unwrap(), VerifyResult::OtherRules(RULES + 1));
    saved.is_shown_by(&saved.open(), (0..300).rev());
    let continued = Host::resume(&saved.path, &saved.folder()).unwrap();
    assert_eq!(continued.host.now().0, 300);
    assert_eq!(continued.host.view_of(ME).unwrap().position(), saved.game.view().position());
    let session = play_on(continued);
    assert!(session.ticks() > 300);
    saved.is_shown_by(&session, 0..300);
}

#[test]
fn verify_names_the_first_tick_that_differs() {
    let then = of_other_rules(RULES);
    let now = Saved::menagerie(300);
    let first = then.played.iter().zip(&now.played).position(|(then, now)| then.view() != now.view()).unwrap();
    assert_eq!(Host::verify(&then.open()).unwrap(), VerifyResult::DiffersAt(first as u32));
}

/// A game whose player is given a boon at tick 0, and gains a perk from it by shutting the lantern at tick 10. It is
/// marked with `rules`, and `change` gets each tick's number and each of its changes of stats, and says whether to keep it.
fn verify_with_stats_changed(rules: u32, change: fn(u32, &mut Value) -> bool) -> VerifyResult {
    let level = Level::from_ron(r#"(oil: 50, chunks: [(rows: ["@====>"])])"#).unwrap();
    let boon =
        r#"(name: "shade", about: "", found: Given, perks: [Mirror], rules: [(when: [Dark], perks: [Harm(2)])])"#;
    let tuning = woodlands_core::parse::Source::new("mine.ron", &format!("(boons: [{boon}])"));
    let setup = Setup::new(&level, 0).tuned(Some(&tuning)).unwrap();
    let saved = Saved::new(setup, &[Script::new(vec![(10, Shutter(true))])], 30);
    rewrite(&saved, |kind, value| match kind {
        ABOUT => *field(value, "rules") = rules.into(),
        TICKS => {
            for tick in value.as_array_mut().unwrap() {
                let [number, _, seats, _] = &mut tick.as_array_mut().unwrap()[..] else { panic!("not a tick") };
                let number = u32::try_from(number.as_integer().unwrap()).unwrap();
                for seat in seats.as_array_mut().unwrap() {
                    seat.as_array_mut().unwrap()[1].as_array_mut().unwrap().retain_mut(|event| {
                        let is_of_stats = event.as_map().is_some_and(|map| map[0].0.as_text() == Some("TraitsChanged"));
                        !is_of_stats || change(number, field(event, "TraitsChanged"))
                    });
                }
            }
        }
        _ => {}
    });
    Host::verify(&saved.open()).unwrap()
}

/// Stores stats as rules 1 did: only half of them, and so nothing when the lantern shuts.
fn as_under_rules_1(tick: u32, stats: &mut Value) -> bool {
    make_field_unknown(stats, "extra");
    tick == 0
}

#[test]
fn verify_misses_no_change_of_stats_in_a_new_session() {
    let verify = |change: fn(u32, &mut Value) -> bool| verify_with_stats_changed(RULES, change);
    assert_eq!(verify(|_, _| true), VerifyResult::Same);
    assert_eq!(verify(|tick, _| tick > 0), VerifyResult::DiffersAt(0));
    assert!(matches!(verify(|tick, _| tick == 0), VerifyResult::DiffersAt(10..)));
    assert_eq!(verify(as_under_rules_1), VerifyResult::DiffersAt(0));
}

#[test]
fn verify_excuses_in_an_older_session_only_the_stats_that_it_could_not_store() {
    let verify = |change: fn(u32, &mut Value) -> bool| verify_with_stats_changed(1, change);
    assert_eq!(verify(as_under_rules_1), VerifyResult::Same);
    let with_other_health = verify(|tick, stats| {
        *field(stats, "health") = 7.into();
        as_under_rules_1(tick, stats)
    });
    assert_eq!(with_other_health, VerifyResult::OtherRules(1));
    // Its first change of stats is complete, so a newer game played on in it.
    assert_eq!(verify(|tick, _| tick == 0), VerifyResult::OtherRules(1));
}

#[test]
fn extra_state_that_does_not_decode_is_an_error_and_never_a_default() {
    let world = Value::Null;
    let player = Value::from(0);
    let unknown_field = Value::Map(vec![("wick".into(), 1.into())]);
    for (owner, name, state, cause) in [
        (&world, "lamps", Value::from("soon"), "expected a map, found Text"),
        (&player, "flame", Value::from(7), "expected a map, found Positive(7)"),
        (&player, "flame", unknown_field.clone(), "unknown field `wick`"),
        (&player, "flame", Value::Map(vec![("shutter".into(), unknown_field)]), "unknown field `wick`"),
        (&player, "flame", Value::Map(Vec::new()), "missing field `shutter`"),
        (&player, "troll", Value::from(7), "unknown field `troll`"),
        (&player, "name", Value::from("Ash"), "it has the state of a party"),
        (&world, "first_of_leg", Value::from(7), "it has progress through legs"),
        (&world, "feats", Value::Array(Vec::new()), "it has scorecards"),
        (&world, "pinned", Value::from(7), "a player or enemy that is not there"),
        (&Value::from(999), "pinned", Value::from(7), "a player or enemy that is not there"),
    ] {
        let saved = small();
        rewrite(&saved, |kind, value| {
            if kind == SERVER {
                let own = Value::Map(vec![(name.into(), state.clone())]);
                *field(value, "own") = Value::Map(vec![(owner.clone(), own)]);
            }
        });
        let before = fs::read(&saved.path).unwrap();
        for error in [Host::resume(&saved.path, &saved.folder()).err(), Host::verify(&saved.open()).err()] {
            let error = error.unwrap().to_string();
            assert!(error.contains(cause), "{error}");
        }
        assert_eq!(fs::read(&saved.path).unwrap(), before);
    }
}

#[test]
fn a_newer_format_says_so() {
    let saved = small();
    fs::write(&saved.path, [&b"WOODSESS"[..], &(FORMAT + 1).to_le_bytes()].concat()).unwrap();
    assert!(Session::open(&saved.path).unwrap_err().to_string().contains("newer than this game reads"));
}

#[test]
fn a_file_cut_or_changed_at_any_byte_opens_up_to_its_last_good_block() {
    let saved = small();
    let whole = fs::read(&saved.path).unwrap();
    let blocks = blocks(&whole);
    for at in 0..whole.len() {
        let good = blocks.iter().filter(|&&(block, end)| block[0] == TICKS && end <= at);
        let ticks: u32 = good.map(|(block, _)| word(block, 6)).sum();
        let mut changed = whole.clone();
        changed[at] ^= 1 << (at % 8);
        for bytes in [&whole[..at], &changed] {
            let path = saved.home.path().join("damaged");
            fs::write(&path, bytes).unwrap();
            let opened = Session::open(&path);
            assert_eq!(opened.as_ref().map_or(0, Session::ticks), ticks, "byte {at}");
            if let Ok(session) = opened {
                assert_eq!(session.is_damaged(), bytes.len() > at || blocks.iter().all(|&(_, end)| end != at));
                saved.is_shown_by(&session, [ticks - 1]);
            }
            assert_eq!(fs::read(&path).unwrap(), bytes);
            fs::remove_file(path).unwrap();
        }
    }
}

#[test]
fn a_block_beyond_the_limits_or_its_declared_size_is_refused() {
    let saved = small();
    let whole = fs::read(&saved.path).unwrap();
    let (second, end) = blocks(&whole).into_iter().filter(|(block, _)| block[0] == TICKS).nth(1).unwrap();
    let with_second = |block: &[u8]| {
        fs::write(&saved.path, [&whole[..end - second.len()], block].concat()).unwrap();
        saved.open()
    };
    let no_ticks = [0x80];
    assert_eq!(with_second(&block_like(second, &no_ticks, 256 << 20)).ticks(), 48);
    assert_eq!(with_second(&block_like(second, &no_ticks, (256 << 20) + 1)).ticks(), 24);
    assert_eq!(with_second(&[&second[..10], &[0xff; 4], &second[14..]].concat()).ticks(), 24);
    let three_ticks = [0x83, 0x84, 24, 24, 0x80, 0x80, 0, 0x84, 24, 25, 0x80, 0x80, 0, 0x84, 24, 26, 0x80, 0x80, 0];
    assert!(with_second(&block_like(second, &three_ticks, 19)).replay().unwrap().seek(30).is_ok());
    assert!(with_second(&block_like(second, &three_ticks, 18)).replay().unwrap().seek(30).is_err());
}

#[test]
fn a_session_that_claims_too_many_players_is_not_run() {
    let refusal = |change: fn(u8, &mut Value)| {
        let saved = small();
        rewrite(&saved, change);
        Host::verify(&saved.open()).unwrap_err().to_string()
    };
    let at_the_start = refusal(|kind, value| {
        if kind == ABOUT {
            *field(value, "players") = 1025.into();
        }
    });
    let by_joining = refusal(|kind, value| match kind {
        ABOUT => *field(value, "players") = 1000.into(),
        TICKS => {
            if let Some(tick) = value.as_array_mut().unwrap().first_mut() {
                tick.as_array_mut().unwrap()[3] = 25.into();
            }
        }
        _ => {}
    });
    for refusal in [at_the_start, by_joining] {
        assert!(refusal.contains("too many players: the limit is 1,024"), "{refusal}");
    }
}
