//! The key by which guests know a host. It is kept, since `ssh` warns of one that has changed.

use std::io::{ErrorKind, Write};
use std::path::Path;

use data_encoding::BASE64URL_NOPAD;
use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{HashAlg, PrivateKey, PublicKey};

use super::NetError;

/// How many characters of a key's fingerprint an invite has: 96 bits.
pub const PIN_LENGTH: usize = 16;

/// Makes it, if there is none yet.
pub fn load(path: &Path) -> Result<PrivateKey, NetError> {
    let read = || -> Result<_, Box<dyn std::error::Error>> {
        if !path.try_exists()? {
            make(path)?;
        }
        Ok(PrivateKey::from_openssh(std::fs::read(path)?)?)
    };
    read().map_err(|why| NetError::BadKeyFile(path.to_owned(), why.to_string()))
}

fn make(path: &Path) -> Result<(), Box<dyn std::error::Error>> {
    let mut seed = [0; 32];
    getrandom::fill(&mut seed).map_err(NetError::from)?;
    let (key, folder) = (PrivateKey::from(Ed25519Keypair::from_seed(&seed)), path.parent().unwrap_or(path));
    std::fs::create_dir_all(folder)?;
    // Only its owner can read such a file.
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(key.to_openssh(LineEnding::LF)?.as_bytes())?;
    draft.as_file().sync_all()?;
    match draft.persist_noclobber(path) {
        // Another host may have been quicker, and its key will do.
        Err(failed) if failed.error.kind() != ErrorKind::AlreadyExists => Err(failed.error.into()),
        _ => Ok(()),
    }
}

pub fn pin(key: &PublicKey) -> String {
    BASE64URL_NOPAD.encode(key.fingerprint(HashAlg::Sha256).as_bytes()).chars().take(PIN_LENGTH).collect()
}
