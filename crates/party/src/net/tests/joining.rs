//! Tests of `woodlands join`, and of each way in which it can fail.

use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;

use russh::server::{self, Auth, ChannelOpenHandle, Session};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use woodlands_core::common::Loadout;
use woodlands_core::level::Origin;
use woodlands_game::client::Client;
use woodlands_game::protocol::{ToClient, VERSION};
use woodlands_game::server::Setup;
use woodlands_host::host::Host;
use woodlands_session::session::SessionInfo;

use super::*;
use crate::net::message_pump::{PumpEnd, pump_messages};
use crate::net::{framing, host_key};
use crate::party::{FromParty, Greeting, Lobby, ToParty};

fn greeting(line: &PartyEnd) -> Greeting {
    let ToParty::Greeting(greeting) = next(line) else { panic!("no greeting") };
    greeting
}

/// Forwards a new port to `to`. Returns the port, and each connection's socket so that a test can cut it.
fn forward(to: SocketAddr) -> (u16, Receiver<TcpStream>) {
    let listener = TcpListener::bind(ANY_PORT).unwrap();
    let (tell, sockets) = mpsc::channel();
    let port = listener.local_addr().unwrap().port();
    std::thread::spawn(move || {
        for near in listener.incoming().map_while(Result::ok) {
            let far = TcpStream::connect(to).unwrap();
            for ends in [[&near, &far], [&far, &near]] {
                let [mut from, mut to] = ends.map(|socket| socket.try_clone().unwrap());
                std::thread::spawn(move || (std::io::copy(&mut from, &mut to), to.shutdown(Shutdown::Both)));
            }
            tell.send(near).ok();
        }
    });
    (port, sockets)
}

#[test]
fn a_dropped_connection_is_redialled_with_the_name_that_the_party_gave() {
    let test_server = TestServer::new();
    let (port, sockets) = forward(test_server.listener.bound);
    let (guest, _carrier) = dial(&Invite { port, ..test_server.invite() }).unwrap().greet("Wren", false);
    let old = test_server.line();
    let lobby = Lobby { you: "Wren 2".to_owned(), ..Lobby::default() };
    let first = greeting(&old);
    old.send(FromParty::Lobby(Box::new(lobby.clone())));
    assert!(matches!(next(&guest), FromParty::Lobby(heard) if *heard == lobby));
    sockets.recv().unwrap().shutdown(Shutdown::Both).unwrap();
    assert!(matches!((next(&guest), next(&old)), (FromParty::Redialling, ToParty::Bye(Bye::Gone))));
    let new = test_server.line();
    let second = greeting(&new);
    assert_eq!((first.name, second.name, second.token), ("Wren".to_owned(), "Wren 2".to_owned(), first.token));
    new.send(Bye::HostLeft.into());
    assert!(matches!(next(&guest), FromParty::Bye(Bye::HostLeft)));
}

#[test]
fn a_guest_is_welcomed_to_the_deepest_night_for_four() {
    let origin = Origin::Night(Loadout { depth: Loadout::MAX_DEPTH, ..Loadout::default() });
    let test_server = TestServer::new();
    let level = origin.level_for(4, 1, None).unwrap();
    let mut host = Host::new(Setup { together: true, players: 4, ..Setup::new(&level, 1) }, SessionInfo::default());
    let (guest, _carrier) = dial(&test_server.invite()).unwrap().greet("Wren", false);
    let line = test_server.line();
    let seat = host.connect();
    Client::greet(&seat, &greeting(&line).name);
    host.tick();
    let Some(ToClient::Welcome(told)) = seat.receive() else { panic!("no seat") };
    line.send(FromParty::Game(ToClient::Welcome(told.clone())));
    let FromParty::Game(ToClient::Welcome(heard)) = next(&guest) else { panic!("no welcome") };
    assert!(heard.is_valid());
    let [told, heard] = [*told, *heard].map(Client::new);
    assert!(heard.view().legs().len() > 6 && heard.view().legs() == told.view().legs());
    assert!(heard.view() == told.view());
}

#[test]
fn a_closed_port_a_port_in_use_and_a_changed_key_each_say_what_to_do() {
    let test_server = TestServer::new();
    let closed = tokio::net::TcpSocket::new_v4().unwrap();
    closed.bind(ANY_PORT).unwrap();
    let port = closed.local_addr().unwrap().port();
    assert!(error_message(dial(&Invite { port, ..test_server.invite() })).contains("nobody is hosting there: check"));
    let taken = SshListener::open(test_server.listener.bound, &test_server.home.path().join("key"), |_| {});
    assert!(error_message(taken).contains("is in use: stop whatever listens there, or choose another with --port"));
    let changed = Invite { pin: TestServer::new().invite().pin, ..test_server.invite() };
    assert!(error_message(dial(&changed)).contains("ask the host for a new invite"));
}

#[test]
fn the_host_key_is_private_and_reused_and_the_code_is_new_and_never_saved() {
    let test_server = TestServer::new();
    let path = test_server.home.path().join("key");
    let again = SshListener::open(ANY_PORT, &path, |_| {}).unwrap();
    assert!(again.invite.pin == test_server.invite().pin && again.invite.code.0 != test_server.invite().code.0);
    assert_eq!(std::fs::read_dir(test_server.home.path()).unwrap().count(), 1);
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::PermissionsExt::mode(&path.metadata().unwrap().permissions()) & 0o777, 0o600);
    std::fs::write(&path, "spoilt").unwrap();
    assert!(error_message(SshListener::open(ANY_PORT, &path, |_| {})).contains("cannot use the host's key in"));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "spoilt");
}

/// A host with another protocol version. It reports each code that it receives.
struct OtherVersionHost(u32, mpsc::Sender<String>);

impl server::Handler for OtherVersionHost {
    type Error = russh::Error;

    async fn auth_publickey(&mut self, user: &str, _: server::VerifiedPublicKey<'_>) -> Result<Auth, russh::Error> {
        self.1.send(user.to_owned()).unwrap();
        Ok(Auth::Accept)
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<server::Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), russh::Error> {
        let preamble = [&b"WOODLANDS"[..], &self.0.to_be_bytes()].concat();
        let mut stream = channel.into_stream();
        reply.accept().await;
        tokio::spawn(async move { (stream.write_all(&preamble).await, stream.read_to_end(&mut Vec::new()).await) });
        Ok(())
    }
}

/// Dials such a host. Returns the error message, and the codes that the host received.
async fn dial_other_version(version: u32, is_pinned: bool) -> (String, Vec<String>) {
    let home = TempDir::new().unwrap();
    let (tell, codes) = mpsc::channel();
    let key = host_key::load(&home.path().join("key")).unwrap();
    let mut config = server::Config::default();
    let pin = if is_pinned { host_key::pin(key.public_key()) } else { "A".repeat(16) };
    config.keys = vec![key];
    let listener = tokio::net::TcpListener::bind(ANY_PORT).await.unwrap();
    let invite: Invite = format!("a-b-c-d@{}/{pin}", listener.local_addr().unwrap()).parse().unwrap();
    let calling = tokio::task::spawn_blocking(move || error_message(dial(&invite)));
    server::run_stream(Arc::new(config), listener.accept().await.unwrap().0, OtherVersionHost(version, tell))
        .await
        .unwrap();
    (calling.await.unwrap(), codes.try_iter().collect())
}

#[tokio::test]
async fn another_version_is_told_which_of_the_two_must_update() {
    assert!(dial_other_version(VERSION + 1, true).await.0.contains("you must update"));
    assert!(dial_other_version(VERSION - 1, true).await.0.contains("the host must update"));
}

#[tokio::test]
async fn the_code_is_sent_only_to_the_key_that_the_invite_pins() {
    assert_eq!(dial_other_version(0, true).await.1, ["a-b-c-d"]);
    assert_eq!(dial_other_version(0, false).await.1, [""; 0]);
}

/// All that the host answers to these bytes, after its preamble.
async fn answer_to(test_server: &TestServer, bytes: &[u8]) -> Vec<FromParty> {
    let (_session, channel) = test_server.log_in().await;
    let mut answer = Vec::new();
    channel.request_subsystem(false, framing::SUBSYSTEM).await.unwrap();
    let mut stream = channel.into_stream();
    stream.write_all(bytes).await.unwrap();
    stream.read_to_end(&mut answer).await.unwrap();
    framing::FrameDecoder::new().feed(answer.strip_prefix(&framing::preamble()[..]).unwrap()).unwrap()
}

#[tokio::test]
async fn a_guest_of_another_version_learns_the_hosts_and_gets_no_further() {
    let test_server = TestServer::new();
    assert!(answer_to(&test_server, b"WOODLANDS\0\0\0\x09").await.is_empty() && test_server.guests.try_recv().is_err());
}

#[tokio::test]
async fn a_message_that_is_too_long_or_makes_no_sense_ends_the_conversation_with_its_cause() {
    let test_server = TestServer::new();
    for (bytes, cause) in [(&b"\0\x01\0\x01"[..], Bye::Flooded), (b"\0\0\0\x02hm", Bye::Garbled)] {
        let answer = answer_to(&test_server, &[&framing::preamble(), bytes].concat()).await;
        assert!(matches!(answer[..], [FromParty::Bye(why)] if why == cause), "{answer:?}");
        assert!(matches!(test_server.line().receive(), Some(ToParty::Bye(why)) if why == cause));
    }
}

#[tokio::test]
async fn a_stream_that_takes_no_more_bytes_counts_as_dropped() {
    let (mut stream, _unread) = tokio::io::duplex(8);
    let (mut line, party) = crate::party::MemberEnd::pair();
    party.send(FromParty::Lobby(Box::default()));
    assert_eq!(pump_messages(&mut stream, &mut line, Duration::from_millis(10), |_| {}).await, PumpEnd::Dropped);
}
