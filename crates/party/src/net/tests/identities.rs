//! Tests of how a listener knows who has logged in, and of changing the invite.

use std::sync::Arc;

use russh::client::{self, KeyboardInteractiveAuthResponse};

use super::*;
use crate::party::Identity;

/// Opens a terminal, and returns who the listener takes its guest for.
async fn identity_in(test_server: &TestServer, session: &Handle<PinnedKey>) -> Identity {
    let channel = session.channel_open_session().await.unwrap();
    channel.request_pty(false, "xterm", 80, 24, 0, 0, &[]).await.unwrap();
    channel.request_shell(false).await.unwrap();
    until(|| test_server.guests.try_recv().ok()).await.identity
}

async fn with_key(test_server: &TestServer, invite: &Invite, seed: u8) -> Option<Identity> {
    let session = crate::net::dial::log_in(invite, &player_key(seed)).await.ok()?;
    Some(identity_in(test_server, &session).await)
}

/// Logs in as `ssh` does when it has no key. The error is what it would print.
async fn without_key(test_server: &TestServer, user: &str) -> Result<Identity, String> {
    let pin = PinnedKey(test_server.invite().pin);
    let mut session = client::connect(Arc::default(), test_server.listener.bound, pin).await.unwrap();
    if !session.authenticate_none(user).await.unwrap().success()
        && let KeyboardInteractiveAuthResponse::InfoRequest { instructions, .. } =
            session.authenticate_keyboard_interactive_start(user, None).await.unwrap()
    {
        return Err(instructions);
    }
    Ok(identity_in(test_server, &session).await)
}

#[tokio::test]
async fn a_guest_is_known_by_their_key_or_else_by_a_return_code() {
    let test_server = TestServer::new();
    let invite = test_server.invite();
    assert_eq!(with_key(&test_server, &invite, 1).await, Some(player_key(1).identity()));
    assert_ne!(player_key(1).identity(), player_key(2).identity());
    let first = without_key(&test_server, &invite.code.0).await.unwrap();
    assert_ne!(without_key(&test_server, &invite.code.0).await.unwrap(), first);
    let user = format!("{}+{}", invite.code.0, first.return_code().unwrap().to_uppercase());
    assert_eq!(without_key(&test_server, &user).await, Ok(first));
    assert!(without_key(&test_server, &format!("{user}-")).await.unwrap_err().contains("after the +"));
}

#[tokio::test]
async fn a_changed_invite_goes_on_working_only_for_the_party() {
    let mut test_server = TestServer::new();
    let old = test_server.invite();
    let keyless = without_key(&test_server, &old.code.0).await.unwrap();
    let user = format!("{}+{}", old.code.0, keyless.return_code().unwrap());
    test_server.listener.change_invite(vec![player_key(1).identity(), keyless.clone()]).unwrap();
    assert!(with_key(&test_server, &old, 1).await.is_some());
    assert_eq!(without_key(&test_server, &user).await, Ok(keyless));
    assert_eq!(with_key(&test_server, &old, 2).await, None);
    assert!(without_key(&test_server, &old.code.0).await.unwrap_err().contains("mistyped or old"));
    assert!(with_key(&test_server, &test_server.invite(), 2).await.is_some());
}

#[test]
fn a_profile_keeps_its_key_and_a_damaged_one_is_reported() {
    let home = TempDir::new().unwrap();
    let path = home.path().join("player_key");
    assert_eq!(PlayerKey::load(&path).unwrap().identity(), PlayerKey::load(&path).unwrap().identity());
    std::fs::write(&path, "spoilt").unwrap();
    assert!(error_message(PlayerKey::load(&path)).contains("cannot use your key in"));
}
