//! The SSH host key. It is kept in a file, because `ssh` warns when a host's key changes.

use std::io::{ErrorKind, Write};
use std::path::Path;

use data_encoding::BASE64URL_NOPAD;
use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{HashAlg, PrivateKey, PublicKey};

use super::NetError;

/// How many characters of a key's fingerprint an invite has: 96 bits.
pub const PIN_LENGTH: usize = 16;

/// Loads the key, and generates it first if the file does not exist.
pub fn load(path: &Path) -> Result<PrivateKey, NetError> {
    let read = || -> Result<_, Box<dyn std::error::Error>> {
        if !path.try_exists()? {
            generate(path)?;
        }
        Ok(PrivateKey::from_openssh(std::fs::read(path)?)?)
    };
    read().map_err(|why| NetError::BadKeyFile(path.to_owned(), why.to_string()))
}

fn generate(path: &Path) -> Result<(), Box<dyn std::error::Error>> {
    let mut seed = [0; 32];
    getrandom::fill(&mut seed).map_err(NetError::from)?;
    let key = PrivateKey::from(Ed25519Keypair::from_seed(&seed));
    let folder = path.parent().unwrap_or(path);
    std::fs::create_dir_all(folder)?;
    // A temporary file is readable only by its owner.
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(key.to_openssh(LineEnding::LF)?.as_bytes())?;
    draft.as_file().sync_all()?;
    match draft.persist_noclobber(path) {
        // Another host may have just created the file. Its key is then used.
        Err(failed) if failed.error.kind() != ErrorKind::AlreadyExists => Err(failed.error.into()),
        _ => Ok(()),
    }
}

pub fn pin(key: &PublicKey) -> String {
    BASE64URL_NOPAD.encode(key.fingerprint(HashAlg::Sha256).as_bytes()).chars().take(PIN_LENGTH).collect()
}
