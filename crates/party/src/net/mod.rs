//! Listening and joining, over SSH. Nothing here runs, and no socket opens, until someone hosts or joins.

mod address;
mod dial;
mod error;
mod framing;
mod host_connection;
mod host_key;
mod invite;
mod invite_code;
mod listener;
mod login;
mod message_pump;
mod player_key;
mod pre_auth;
mod rate_limit;
mod ssh_handler;
mod ssh_terminal;
#[cfg(test)]
mod tests;

pub use address::EVERY_INTERFACE;
pub use dial::{PendingJoin, dial};
pub use error::NetError;
pub use host_connection::NewGuest;
pub use invite::{DEFAULT_PORT, Invite};
pub use listener::SshListener;
pub use player_key::PlayerKey;
pub use rate_limit::RateLimit;
pub use ssh_terminal::{RemoteScreen, SshTerminal, TerminalEvent};
