//! Why hosting or joining failed, and what to do about it.

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;

use woodlands_game::protocol::VERSION;

#[derive(Debug, thiserror::Error)]
pub enum NetError {
    #[error(
        "this is not an invite: {0}. One looks like fern-owl-moss-ember@192.168.1.20:7373/Xq3kP0vJ8mZr5TtA; copy it whole from the host's lobby"
    )]
    NotAnInvite(&'static str),
    #[error("port {0} is in use: stop whatever listens there, or choose another with --port (0 takes a free one)")]
    PortInUse(u16),
    #[error("cannot listen on {0}: {1}; --bind takes an address of this computer's, and --port a number above 1023")]
    CannotListen(SocketAddr, io::Error),
    #[error("cannot use the host's key in {path}: {why}; without that file a new key is made, of which `ssh` guests are warned", path = .0.display(), why = .1)]
    BadKeyFile(PathBuf, String),
    #[error("cannot use your key in {path}: {why}; without that file a new key is made, and a host must give you your seats again", path = .0.display(), why = .1)]
    BadPlayerKey(PathBuf, String),
    #[error(
        "the connection to {0} was refused, so nobody is hosting there: check that the host's game is open, and the invite's port"
    )]
    Refused(String),
    #[error(
        "cannot reach {0}: {1}; check the invite's address, and that you share a network with the host or its port is forwarded"
    )]
    Unreachable(String, String),
    #[error(
        "the host's key is not the one in the invite, so the code was not sent: its key has changed, or someone else answers at that address; ask the host for a new invite"
    )]
    OtherKey,
    #[error(
        "the host refused the invite's code, which is mistyped or old: it changes with each hosting and when a guest is removed, so ask for the invite again"
    )]
    WrongCode,
    #[error("the host speaks version {0} of the protocol, and this game version {VERSION}: {who} must update Woodlands, or you can play over plain `ssh`", who = if *.0 > VERSION { "you" } else { "the host" })]
    OtherVersion(u32),
    #[error("the host hung up, or is no game of Woodlands ({0}): check the invite, and try again in a moment")]
    HungUp(String),
    #[error("the system would not give what a network game needs: {0}")]
    System(String),
}

impl From<getrandom::Error> for NetError {
    fn from(error: getrandom::Error) -> Self {
        Self::System(error.to_string())
    }
}

impl From<io::Error> for NetError {
    fn from(error: io::Error) -> Self {
        Self::System(error.to_string())
    }
}

impl From<russh::Error> for NetError {
    fn from(error: russh::Error) -> Self {
        match error {
            russh::Error::UnknownKey => Self::OtherKey,
            error => Self::HungUp(error.to_string()),
        }
    }
}
