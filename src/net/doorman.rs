//! Answers every request of an SSH client. A request without an answer would leave `ssh` hanging.

use std::time::Instant;

use russh::server::{Auth, ChannelOpenHandle, Handler, Msg, PublicKeyOffer, Session};
use russh::{Channel, ChannelId, Error, Pty};
use tokio::sync::oneshot;

use super::code::Code;
use super::porch::Ticket;
use super::wire::SUBSYSTEM;

/// `ssh` reports a wrong code only as "Permission denied", and a banner can only be sent before the code is read.
const BANNER: &str =
    "Woodlands. If permission is denied, the four words are mistyped or old: ask the host for them.\r\n";
/// The environment variables that a guest may set. They say what their terminal can show.
const VARIABLES: [&str; 5] = ["COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE"];
const LONGEST_VALUE: usize = 64;

/// What a logged-in guest wants their channel for.
pub enum Purpose {
    /// `woodlands join`, which speaks the game's protocol.
    Subsystem,
    /// Plain `ssh`. `None` if it asked for no terminal.
    Shell(Option<TerminalFacts>),
}

#[derive(Clone, Default)]
pub struct TerminalFacts {
    pub size: (u32, u32),
    pub variables: Vec<(&'static str, String)>,
}

/// Forwarding of ports, sockets and the agent is refused by the default methods of russh's `Handler`.
pub struct Doorman {
    code: Code,
    ticket: Option<Ticket>,
    has_had_a_channel: bool,
    /// The connection's only channel, kept here until the guest asks for a shell or the subsystem.
    channel: Option<Channel<Msg>>,
    has_terminal: bool,
    facts: TerminalFacts,
    admitted: Option<oneshot::Sender<(Channel<Msg>, Purpose)>>,
}

impl Doorman {
    pub fn new(code: Code, ticket: Ticket, admitted: oneshot::Sender<(Channel<Msg>, Purpose)>) -> Self {
        let (channel, facts, admitted) = (None, TerminalFacts::default(), Some(admitted));
        Self { code, ticket: Some(ticket), has_had_a_channel: false, channel, has_terminal: false, facts, admitted }
    }

    fn admit(&mut self, purpose: Purpose, id: ChannelId, session: &mut Session) -> Result<(), Error> {
        let Some((channel, admitted)) = self.channel.take().zip(self.admitted.take()) else {
            return session.channel_failure(id);
        };
        self.ticket = None;
        admitted.send((channel, purpose)).map_err(|_| Error::Disconnect)?;
        session.channel_success(id)
    }

    fn note(&mut self, name: &'static str, value: &str) {
        self.facts.variables.retain(|(known, _)| *known != name);
        self.facts.variables.push((name, value.chars().take(LONGEST_VALUE).collect()));
    }
}

impl Handler for Doorman {
    type Error = Error;

    async fn authentication_banner(&mut self) -> Result<Option<String>, Error> {
        Ok(Some(BANNER.to_owned()))
    }

    async fn auth_none(&mut self, user: &str) -> Result<Auth, Error> {
        let is_right = self.code.admits(user);
        let delay = self.ticket.as_ref().ok_or(Error::Inconsistent)?.offer(is_right, Instant::now());
        tokio::time::sleep(delay).await;
        Ok(if is_right { Auth::Accept } else { Auth::reject() })
    }

    async fn auth_publickey_offered(&mut self, _: &str, _: PublicKeyOffer<'_>) -> Result<Auth, Error> {
        Ok(Auth::reject())
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        // Dropping `reply` refuses the channel.
        if !std::mem::replace(&mut self.has_had_a_channel, true) {
            self.channel = Some(channel);
            reply.accept().await;
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        id: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.note("TERM", term);
        (self.has_terminal, self.facts.size) = (true, (columns, rows));
        session.channel_success(id)
    }

    async fn env_request(
        &mut self,
        id: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        let Some(name) = VARIABLES.into_iter().find(|&known| known == name) else { return session.channel_failure(id) };
        self.note(name, value);
        session.channel_success(id)
    }

    async fn shell_request(&mut self, id: ChannelId, session: &mut Session) -> Result<(), Error> {
        self.admit(Purpose::Shell(self.has_terminal.then(|| self.facts.clone())), id, session)
    }

    async fn subsystem_request(&mut self, id: ChannelId, name: &str, session: &mut Session) -> Result<(), Error> {
        if name == SUBSYSTEM { self.admit(Purpose::Subsystem, id, session) } else { session.channel_failure(id) }
    }

    async fn exec_request(&mut self, id: ChannelId, _: &[u8], session: &mut Session) -> Result<(), Error> {
        session.channel_failure(id)
    }

    async fn x11_request(
        &mut self,
        id: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(id)
    }
}
