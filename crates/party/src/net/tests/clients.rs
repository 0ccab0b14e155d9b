//! Tests of what SSH clients other than the game's own need of a host.

use std::sync::Arc;

use russh::client::{self, Config, KeyboardInteractiveAuthResponse};
use russh::{cipher, kex};

use super::*;

async fn connect(test_server: &TestServer, config: Config) -> Result<Handle<PinnedKey>, NetError> {
    client::connect(Arc::new(config), test_server.listener.bound, PinnedKey(test_server.invite().pin)).await
}

#[tokio::test]
async fn a_client_may_insist_on_aes_or_on_a_post_quantum_key_exchange() {
    let test_server = TestServer::new();
    for (cipher, kex) in [
        (cipher::AES_128_CTR, kex::CURVE25519),
        (cipher::AES_256_GCM, kex::CURVE25519_PRE_RFC_8731),
        (cipher::CHACHA20_POLY1305, kex::MLKEM768X25519_SHA256),
    ] {
        let mut config = Config::default();
        config.preferred.cipher = vec![cipher].into();
        config.preferred.kex = vec![kex].into();
        assert_eq!(error_message(connect(&test_server, config).await), "", "{cipher:?}");
    }
}

#[tokio::test]
async fn a_wrong_code_is_explained_and_stays_refused() {
    let test_server = TestServer::new();
    let mut session = connect(&test_server, Config::default()).await.unwrap();
    assert!(!session.authenticate_none("fern").await.unwrap().success());
    let reply = session.authenticate_keyboard_interactive_start("fern", None).await.unwrap();
    let KeyboardInteractiveAuthResponse::InfoRequest { instructions, .. } = reply else { panic!("{reply:?}") };
    assert!(instructions.contains("mistyped or old"));
    let reply = session.authenticate_keyboard_interactive_respond(Vec::new()).await;
    assert!(!matches!(reply, Ok(KeyboardInteractiveAuthResponse::Success)));
}
