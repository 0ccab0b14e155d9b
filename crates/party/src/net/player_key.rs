//! The key by which hosts know a player again. Each profile has one.

use std::path::Path;
use std::sync::Arc;

use russh::keys::{HashAlg, PrivateKey, PublicKey};

use super::{NetError, host_key};
use crate::party::Identity;

#[derive(Clone)]
pub struct PlayerKey(pub(super) Arc<PrivateKey>);

impl PlayerKey {
    /// Loads the key, and generates it first if the file does not exist.
    pub fn load(path: &Path) -> Result<Self, NetError> {
        match host_key::load(path) {
            Err(NetError::BadKeyFile(path, why)) => Err(NetError::BadPlayerKey(path, why)),
            key => Ok(Self(Arc::new(key?))),
        }
    }

    pub fn identity(&self) -> Identity {
        identity_of(self.0.public_key())
    }
}

pub(super) fn identity_of(key: &PublicKey) -> Identity {
    Identity::Key(key.fingerprint(HashAlg::Sha256).to_string())
}
