//! Answers every request of an SSH client. A request without an answer would leave `ssh` hanging.

use std::time::Instant;

use russh::server::{Auth, ChannelOpenHandle, Handler, Msg, PublicKeyOffer, Response, Session};
use russh::{Channel, ChannelId, Error, MethodKind, Pty};
use tokio::sync::oneshot;

use super::framing::SUBSYSTEM;
use super::invite_code::InviteCode;
use super::pre_auth::LoginSlot;

const WRONG_CODE: &str = "The four words are mistyped or old: ask the host for them.";
/// The environment variables that a guest may set. They say what their terminal can show.
const VARIABLES: [&str; 5] = ["COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE"];
const MAX_VALUE_LENGTH: usize = 64;

/// What a logged-in guest wants their channel for.
pub enum ChannelUse {
    /// `woodlands join`, which speaks the game's protocol.
    Subsystem,
    /// Plain `ssh`. `None` if it asked for no terminal.
    Shell(Option<TerminalInfo>),
}

#[derive(Clone, Default)]
pub struct TerminalInfo {
    pub size: (u32, u32),
    pub variables: Vec<(&'static str, String)>,
}

/// Forwarding of ports, sockets and the agent is refused by the default methods of russh's `Handler`.
pub struct SshHandler {
    code: InviteCode,
    login_slot: Option<LoginSlot>,
    has_given_wrong_code: bool,
    has_had_a_channel: bool,
    /// The connection's only channel, kept here until the guest asks for a shell or the subsystem.
    channel: Option<Channel<Msg>>,
    has_terminal: bool,
    terminal: TerminalInfo,
    admitted: Option<oneshot::Sender<(Channel<Msg>, ChannelUse)>>,
}

impl SshHandler {
    pub fn new(code: InviteCode, login_slot: LoginSlot, admitted: oneshot::Sender<(Channel<Msg>, ChannelUse)>) -> Self {
        let channel = None;
        let terminal = TerminalInfo::default();
        let admitted = Some(admitted);
        Self {
            code,
            login_slot: Some(login_slot),
            has_given_wrong_code: false,
            has_had_a_channel: false,
            channel,
            has_terminal: false,
            terminal,
            admitted,
        }
    }

    fn admit(&mut self, purpose: ChannelUse, id: ChannelId, session: &mut Session) -> Result<(), Error> {
        let Some((channel, admitted)) = self.channel.take().zip(self.admitted.take()) else {
            return session.channel_failure(id);
        };
        self.login_slot = None;
        admitted.send((channel, purpose)).map_err(|_| Error::Disconnect)?;
        session.channel_success(id)
    }

    fn set_variable(&mut self, name: &'static str, value: &str) {
        self.terminal.variables.retain(|(known, _)| *known != name);
        self.terminal.variables.push((name, value.chars().take(MAX_VALUE_LENGTH).collect()));
    }
}

impl Handler for SshHandler {
    type Error = Error;

    async fn auth_none(&mut self, user: &str) -> Result<Auth, Error> {
        // A connection has one guess.
        if self.has_given_wrong_code {
            return Err(Error::Disconnect);
        }
        let is_right = self.code.matches(user);
        let delay = self.login_slot.as_ref().ok_or(Error::Inconsistent)?.record_attempt(is_right, Instant::now());
        tokio::time::sleep(delay).await;
        if is_right {
            return Ok(Auth::Accept);
        }
        self.has_given_wrong_code = true;
        let proceed_with_methods = Some([MethodKind::KeyboardInteractive][..].into());
        Ok(Auth::Reject { proceed_with_methods, partial_success: false })
    }

    /// `ssh` reports a wrong code only as "Permission denied", but it prints a challenge that has no questions.
    /// A banner will not do: it is sent before the code is read, and so to everyone.
    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        _: &str,
        _: &str,
        response: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        if self.has_given_wrong_code && response.is_none() {
            return Ok(Auth::Partial { name: "".into(), instructions: WRONG_CODE.into(), prompts: Vec::new().into() });
        }
        Ok(Auth::Reject { proceed_with_methods: Some([MethodKind::None][..].into()), partial_success: false })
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
        self.set_variable("TERM", term);
        self.has_terminal = true;
        self.terminal.size = (columns, rows);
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
        self.set_variable(name, value);
        session.channel_success(id)
    }

    async fn shell_request(&mut self, id: ChannelId, session: &mut Session) -> Result<(), Error> {
        self.admit(ChannelUse::Shell(self.has_terminal.then(|| self.terminal.clone())), id, session)
    }

    async fn subsystem_request(&mut self, id: ChannelId, name: &str, session: &mut Session) -> Result<(), Error> {
        if name == SUBSYSTEM { self.admit(ChannelUse::Subsystem, id, session) } else { session.channel_failure(id) }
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
