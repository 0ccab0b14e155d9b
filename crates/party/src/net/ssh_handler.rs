//! Answers every request of an SSH client. A request without an answer would leave `ssh` hanging.

use std::time::Instant;

use russh::keys::Algorithm;
use russh::server::{Auth, ChannelOpenHandle, Handler, Msg, PublicKeyOffer, Response, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId, Error, MethodKind, Pty};
use tokio::sync::oneshot;

use super::framing::SUBSYSTEM;
use super::invite_code::new_return_code;
use super::login::{InviteCodes, Login};
use super::player_key::identity_of;
use super::pre_auth::LoginSlot;
use crate::party::Identity;

const WRONG_CODE: &str = "The four words are mistyped or old: ask the host for them.";
const WRONG_RETURN_CODE: &str = "The three words after the + are mistyped, or are no return code.";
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
    pub watches: bool,
}

/// Forwarding of ports, sockets and the agent is refused by the default methods of russh's `Handler`.
pub struct SshHandler {
    codes: InviteCodes,
    login_slot: Option<LoginSlot>,
    /// What the first user name allows.
    login: Option<Login>,
    /// Who has logged in.
    identity: Option<Identity>,
    has_had_a_channel: bool,
    /// The connection's only channel, kept here until the guest asks for a shell or the subsystem.
    channel: Option<Channel<Msg>>,
    has_terminal: bool,
    terminal: TerminalInfo,
    admitted: Option<oneshot::Sender<(Channel<Msg>, ChannelUse, Identity)>>,
}

impl SshHandler {
    pub fn new(
        codes: InviteCodes,
        login_slot: LoginSlot,
        admitted: oneshot::Sender<(Channel<Msg>, ChannelUse, Identity)>,
    ) -> Self {
        let channel = None;
        let terminal = TerminalInfo::default();
        let admitted = Some(admitted);
        Self {
            codes,
            login_slot: Some(login_slot),
            login: None,
            identity: None,
            has_had_a_channel: false,
            channel,
            has_terminal: false,
            terminal,
            admitted,
        }
    }

    /// Checks the user name. A connection has one guess, so it must give the same name with every method.
    async fn check_user(&mut self, user: &str) -> Result<&Login, Error> {
        if self.login.is_none() {
            let login = self.codes.check(user);
            let slot = self.login_slot.as_ref().ok_or(Error::Inconsistent)?;
            let delay = slot.record_attempt(!login.is_wrong(), Instant::now());
            tokio::time::sleep(delay).await;
            self.login = Some(login);
        }
        self.login.as_ref().filter(|login| login.user == user).ok_or(Error::Disconnect)
    }

    /// Accepts the login if the user name allows this person.
    async fn log_in(&mut self, user: &str, shown: Option<Identity>) -> Result<Auth, Error> {
        self.identity = self.check_user(user).await?.admit(shown);
        Ok(if self.identity.is_some() { Auth::Accept } else { Auth::reject() })
    }

    fn admit(&mut self, purpose: ChannelUse, id: ChannelId, session: &mut Session) -> Result<(), Error> {
        let Some((channel, admitted)) = self.channel.take().zip(self.admitted.take()) else {
            return session.channel_failure(id);
        };
        self.login_slot = None;
        let identity = self.identity.take().ok_or(Error::Inconsistent)?;
        admitted.send((channel, purpose, identity)).map_err(|_| Error::Disconnect)?;
        session.channel_success(id)
    }

    fn set_variable(&mut self, name: &'static str, value: &str) {
        self.terminal.variables.retain(|(known, _)| *known != name);
        self.terminal.variables.push((name, value.chars().take(MAX_VALUE_LENGTH).collect()));
    }
}

impl Handler for SshHandler {
    type Error = Error;

    /// Only a return code is enough by itself. Anyone else is asked for a key next.
    async fn auth_none(&mut self, user: &str) -> Result<Auth, Error> {
        self.log_in(user, None).await
    }

    /// Only Ed25519 signatures can be checked. A guest with other keys is treated as one who has none.
    async fn auth_publickey_offered(&mut self, user: &str, offer: PublicKeyOffer<'_>) -> Result<Auth, Error> {
        let is_allowed = self.check_user(user).await?.admit(Some(identity_of(offer.public_key))).is_some();
        Ok(if is_allowed && *offer.algorithm == Algorithm::Ed25519 { Auth::Accept } else { Auth::reject() })
    }

    async fn auth_publickey(&mut self, user: &str, key: VerifiedPublicKey<'_>) -> Result<Auth, Error> {
        self.log_in(user, Some(identity_of(key.public_key))).await
    }

    /// `ssh` tries this after its keys. A guest who gets this far is asked nothing, and is given a return code.
    ///
    /// `ssh` reports a wrong code only as "Permission denied", but it prints a challenge that has no questions.
    /// A banner will not do: it is sent before the code is read, and so to everyone.
    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        user: &str,
        _: &str,
        response: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        if response.is_some() {
            return Ok(Auth::Reject {
                proceed_with_methods: Some([MethodKind::None][..].into()),
                partial_success: false,
            });
        }
        let return_code = new_return_code().map_err(|_| Error::Disconnect)?;
        if self.log_in(user, Some(Identity::ReturnCode(return_code))).await? == Auth::Accept {
            return Ok(Auth::Accept);
        }
        let has_bad_return_code = self.check_user(user).await?.has_bad_return_code;
        let why = if has_bad_return_code { WRONG_RETURN_CODE } else { WRONG_CODE };
        Ok(Auth::Partial { name: "".into(), instructions: why.into(), prompts: Vec::new().into() })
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
        self.terminal.watches = self.login.as_ref().is_some_and(|login| login.watches);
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
