//! Tests that the listener refuses, with an answer, every request that it does not support.

use std::io::Read;
use std::net::TcpStream;
use std::sync::Arc;

use russh::client;

use super::*;
use crate::net::host_connection::MAX_LOGGED_IN;
use crate::net::invite_code::InviteCode;

#[tokio::test]
async fn a_wrong_code_is_refused_and_so_is_the_right_one_as_a_password() {
    let test_server = TestServer::new();
    let wrong = Invite { code: InviteCode("fern-owl-moss-embers".to_owned()), ..test_server.invite() };
    assert!(error_message(log_in(&wrong).await).contains("refused the invite's code"));
    let code = test_server.invite().code.0;
    let connect = || client::connect(Arc::default(), test_server.listener.bound, PinnedKey(test_server.invite().pin));
    assert!(!connect().await.unwrap().authenticate_password(&code, &code).await.unwrap().success());
    assert!(log_in(&test_server.invite()).await.is_ok());
}

#[tokio::test]
async fn a_connection_has_one_guess() {
    let test_server = TestServer::new();
    let mut session =
        client::connect(Arc::default(), test_server.listener.bound, PinnedKey(test_server.invite().pin)).await.unwrap();
    assert!(!session.authenticate_none("fern").await.unwrap().success());
    let key = russh::keys::PrivateKeyWithHashAlg::new(player_key(0).0, None);
    assert!(!session.authenticate_publickey(test_server.invite().code.0, key).await.is_ok_and(|it| it.success()));
}

#[tokio::test]
async fn commands_other_subsystems_and_other_variables_are_refused() {
    let test_server = TestServer::new();
    let (_session, mut channel) = test_server.log_in().await;
    channel.exec(true, "true").await.unwrap();
    assert!(!is_granted(&mut channel).await);
    channel.request_subsystem(true, "sftp").await.unwrap();
    assert!(!is_granted(&mut channel).await);
    channel.set_env(true, "WOODLANDS_HOME", "elsewhere").await.unwrap();
    assert!(!is_granted(&mut channel).await);
    assert!(test_server.guests.try_recv().is_err());
    channel.request_subsystem(true, "woodlands").await.unwrap();
    assert!(is_granted(&mut channel).await);
    channel.request_shell(true).await.unwrap();
    assert!(!is_granted(&mut channel).await);
}

#[tokio::test]
async fn every_kind_of_forwarding_and_a_second_channel_are_refused() {
    let test_server = TestServer::new();
    let (session, mut channel) = test_server.log_in().await;
    let port = test_server.listener.bound.port().into();
    let socket = test_server.home.path().join("socket").to_string_lossy().into_owned();
    let is_refused = |opened| matches!(opened, Err(russh::Error::ChannelOpenFailure(_)));
    assert!(is_refused(session.channel_open_session().await));
    assert!(is_refused(session.channel_open_direct_tcpip("127.0.0.1", port, "127.0.0.1", 1).await));
    assert!(is_refused(session.channel_open_direct_streamlocal(&socket).await));
    assert!(is_refused(session.channel_open_x11("127.0.0.1", port).await));
    assert!(matches!(session.tcpip_forward("127.0.0.1", 0).await, Err(russh::Error::RequestDenied)));
    assert!(matches!(session.streamlocal_forward(&socket).await, Err(russh::Error::RequestDenied)));
    channel.request_x11(true, true, "none", "", 0).await.unwrap();
    assert!(!is_granted(&mut channel).await);
    channel.agent_forward(true).await.unwrap();
    assert!(!is_granted(&mut channel).await);
}

/// Opens a plain socket. Also returns whether the listener sent anything on it.
fn connect_without_ssh(test_server: &TestServer) -> (TcpStream, bool) {
    let mut socket = TcpStream::connect(test_server.listener.bound).unwrap();
    socket.set_read_timeout(Some(TEST_TIMEOUT)).unwrap();
    let is_answered = socket.read(&mut [0]).unwrap() > 0;
    (socket, is_answered)
}

#[test]
fn a_thirteenth_connection_that_has_not_logged_in_is_closed() {
    let test_server = TestServer::new();
    let knocks: Vec<_> = (0..13).map(|_| connect_without_ssh(&test_server)).collect();
    assert_eq!(knocks.iter().filter(|(_, is_answered)| *is_answered).count(), 12);
}

#[tokio::test]
async fn a_connection_that_does_not_log_in_or_asks_for_nothing_is_closed() {
    assert_eq!(Deadlines::DEFAULT.version, Duration::from_secs(10));
    assert_eq!(Deadlines::DEFAULT.login, Duration::from_mins(2), "a person needs time to compare a fingerprint");
    let soon = Duration::from_secs(2);
    let test_server = TestServer::with(Deadlines { version: soon, login: soon, ..LONG_DEADLINES });
    let (mut silent, _) = connect_without_ssh(&test_server);
    if let Ok(idle) = log_in(&test_server.invite()).await {
        until(|| idle.is_closed().then_some(())).await;
    }
    silent.read_to_end(&mut Vec::new()).unwrap();
}

#[tokio::test]
async fn only_so_many_can_be_logged_in() {
    let test_server = TestServer::new();
    let mut sessions = Vec::new();
    for _ in 0..=MAX_LOGGED_IN {
        let (session, mut channel) = test_server.log_in().await;
        channel.request_subsystem(false, "woodlands").await.unwrap();
        let is_served = matches!(channel.wait().await, Some(ChannelMsg::Data { .. }));
        sessions.push((session, channel, is_served));
    }
    assert_eq!(sessions.iter().position(|(.., is_served)| !is_served), Some(MAX_LOGGED_IN));
}
