//! Tests of the host's and the guest's decoders with corrupted bytes.

use woodlands_core::grid::{Dice, Direction};
use woodlands_core::level::Level;
use woodlands_game::client::Client;
use woodlands_game::protocol::{Action, Command, Input, ToHost};
use woodlands_game::server::Setup;
use woodlands_host::host::Host;
use woodlands_session::session::SessionInfo;

use super::*;
use crate::net::framing::{FrameDecoder, WireMessage, encode};
use crate::party::{FromParty, Greeting, ToParty};

fn host() -> Host {
    let level = Level::from_ron(r#"Level(chunks: [Chunk(rows: ["..F..S..", "@======>", "...o.!.."])])"#).unwrap();
    Host::new(Setup { together: true, players: 2, ..Setup::new(&level, 1) }, SessionInfo::default())
}

/// One second of the messages that a host sends to a walking guest.
fn host_messages() -> Vec<Vec<u8>> {
    let mut host = host();
    let line = host.connect();
    Client::greet(&line, "Wren");
    for message in guest_messages() {
        if let ToParty::Game(message) = message {
            line.send(message);
        }
    }
    (0..30).for_each(|_| host.tick());
    let game = std::iter::from_fn(|| line.receive()).map(FromParty::Game);
    [FromParty::Lobby(Box::default())].into_iter().chain(game).map(|message| encode(&message)).collect()
}

fn guest_messages() -> Vec<ToParty> {
    let actions =
        [Action::Move(Direction::E), Action::LookAt(9.5, 3.25), Action::Use(1), Action::Give(2), Action::Point];
    let commands = actions.map(Command::Act).into_iter().chain([Command::Say("hm".into()), Command::Sees(Vec::new())]);
    let inputs = commands.zip(1..).map(|(command, sequence)| Input { sequence, commands: vec![command] });
    let greeting = ToParty::Greeting(Greeting { name: "Wren".to_owned(), token: Some(7), watches: false });
    [greeting].into_iter().chain(inputs.map(|input| ToParty::Game(ToHost::Input(input)))).collect()
}

/// Corrupts some bytes of `talk`, and decodes it in pieces of a random size. Also returns whether all of it decoded.
fn mangled<T: WireMessage>(talk: &[Vec<u8>], seed: u64) -> (Vec<T>, bool) {
    let mut dice = Dice::new(seed, "wire", 0);
    let mut talk = talk.to_vec();
    let mut below = |limit: usize| dice.between(0..=limit as i32 - 1) as usize;
    for _ in 0..=below(3) {
        // Half of the time it is the welcome, which has most to go wrong.
        let message = if below(2) == 0 { 1 } else { below(talk.len()) };
        let at = below(talk[message].len());
        let is_noise = below(8) == 0;
        let length = if is_noise { talk[message].len() } else { 1 };
        for byte in talk[message].iter_mut().skip(at).take(length) {
            *byte = if below(2) == 0 { below(256) as u8 } else { *byte ^ 1 << below(5) };
        }
    }
    let mut decoder = FrameDecoder::new();
    let mut heard = Vec::new();
    let is_whole =
        talk.concat().chunks(1 + below(500)).all(|piece| decoder.feed(piece).map(|it| heard.extend(it)).is_ok());
    (heard, is_whole)
}

#[test]
fn corrupt_bytes_from_a_guest_never_panic_the_host() {
    let talk = guest_messages().iter().map(encode).collect::<Vec<_>>();
    let mut whole = 0;
    for seed in 0..600 {
        let (heard, is_whole) = mangled::<ToParty>(&talk, seed);
        let mut host = host();
        let line = host.connect();
        Client::greet(&line, "Wren");
        for message in heard {
            if let ToParty::Game(message) = message {
                line.send(message);
            }
        }
        (0..9).for_each(|_| host.tick());
        assert_eq!(host.now().0, 9);
        whole += usize::from(is_whole);
    }
    assert!((20..580).contains(&whole), "{whole} decoded, so one side of it went untried");
}

#[test]
fn corrupt_bytes_from_a_host_never_panic_a_guest() {
    let talk = host_messages();
    let mut whole = 0;
    for seed in 0..600 {
        let (heard, is_whole) = mangled::<FromParty>(&talk, seed);
        let (far, near) = Connection::pair();
        for message in heard {
            if let FromParty::Game(message) = message {
                far.send(message);
            }
        }
        if let Ok(Some(mut client)) = Client::poll_welcome(&near) {
            while let Ok(Some(_)) = client.poll_packet(&near) {
                client.send_input(&near);
                client.predict(&[Action::Jump]);
            }
        }
        whole += usize::from(is_whole);
    }
    assert!((20..580).contains(&whole), "{whole} decoded, so one side of it went untried");
}

#[test]
fn inputs_delayed_by_a_stall_are_accepted_but_a_flood_is_not() {
    let input = encode(&ToParty::Game(ToHost::Input(Input::default())));
    assert_eq!(FrameDecoder::<ToParty>::new().feed(&input.repeat(150)).map(|heard| heard.len()), Ok(150));
    assert_eq!(FrameDecoder::<ToParty>::new().feed(&input.repeat(100_000)).err(), Some(Bye::Flooded));
}
