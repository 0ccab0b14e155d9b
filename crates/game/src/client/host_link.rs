//! Sends the client's messages to the host, and receives the host's.

use super::Client;
use crate::protocol::{
    Action, Bye, ClientEnd, Command, GameResult, Hello, Input, MAX_CHAT_CHARS, Packet, ToClient, ToHost, VERSION,
    sanitize_text,
};

/// How many inputs are predicted. If the host falls further behind, the player is shown to wait for it.
const MAX_UNAPPLIED: usize = 60;

impl Client {
    /// Asks for a seat. Poll [`Self::poll_welcome`] for the answer.
    pub fn greet(host: &ClientEnd, name: &str) {
        host.send(ToHost::Hello(Hello { version: VERSION, name: name.to_owned() }));
    }

    /// The client, once the host has answered the greeting.
    pub fn poll_welcome(host: &ClientEnd) -> Result<Option<Self>, Bye> {
        match host.receive() {
            Some(ToClient::Welcome(welcome)) if !welcome.is_valid() => Err(Bye::Garbled),
            Some(ToClient::Welcome(welcome)) => Ok(Some(Self::new(*welcome))),
            Some(ToClient::Packet(_) | ToClient::Result(_)) => Err(Bye::OutOfTurn),
            Some(ToClient::Bye(bye)) => Err(bye),
            None => Ok(None),
        }
    }

    /// Applies and returns the next packet, if one has arrived.
    pub fn poll_packet(&mut self, host: &ClientEnd) -> Result<Option<Packet>, Bye> {
        match host.receive() {
            Some(ToClient::Packet(it)) if !it.is_valid(&self.scenario, &self.state.road, self.replica().tick) => {
                Err(Bye::Garbled)
            }
            Some(ToClient::Packet(packet)) => {
                self.receive(&packet);
                if self.state.is_bounded() { Ok(Some(packet)) } else { Err(Bye::Garbled) }
            }
            Some(ToClient::Result(result)) if self.result.is_none() && self.view().me().ending.is_some() => {
                if Some(result.ending) != self.view().me().ending || result.together != self.view().options().is_party {
                    return Err(Bye::Garbled);
                }
                self.result = Some(result);
                self.poll_packet(host)
            }
            Some(ToClient::Welcome(_) | ToClient::Result(_)) => Err(Bye::OutOfTurn),
            Some(ToClient::Bye(bye)) => Err(bye),
            None => Ok(None),
        }
    }

    /// How the game ended, once [`Self::poll_packet`] has received that.
    pub fn result(&self) -> Option<&GameResult> {
        self.result.as_deref()
    }

    /// Puts an action in the next input, unless the server would only ignore it.
    pub fn act(&mut self, action: Action) {
        let command = Command::Act(action);
        if self.apply_locally(&command) {
            self.commands.push(command);
        }
    }

    /// Puts a line of chat in the next input.
    pub fn say(&mut self, line: &str) {
        let line = sanitize_text(line, MAX_CHAT_CHARS);
        self.commands.extend((!line.is_empty()).then_some(Command::Say(line)));
    }

    /// Sends this tick's input, with a report of what it sees if that is due and has changed.
    pub fn send_input(&mut self, host: &ClientEnd) {
        self.report_seen_creatures();
        self.sent = self.sent.saturating_add(1);
        let input = Input { sequence: self.sent, commands: std::mem::take(&mut self.commands) };
        if self.unapplied.len() < MAX_UNAPPLIED {
            self.unapplied.push_back(input.clone());
        }
        host.send(ToHost::Input(input));
    }

    /// How many inputs the host has yet to answer, as far as they are predicted.
    pub fn unapplied(&self) -> usize {
        self.unapplied.len()
    }

    /// Applies the immediate local effect of a command. False if the server would ignore the command.
    pub fn apply_locally(&mut self, command: &Command) -> bool {
        let state = &mut self.state;
        let tuning = &self.scenario.tuning;
        match command {
            Command::Act(Action::Struggle) => {
                return state.drag.press(state.replica.tick, &state.replica.me.stats, tuning);
            }
            Command::Sees(creatures) => state.reported.clone_from(creatures),
            Command::Act(_) | Command::Say(_) | Command::Seat(_) => {}
        }
        true
    }

    fn report_seen_creatures(&mut self) {
        let replica = self.replica();
        let seen = || replica.creatures.iter().filter(|it| self.lantern.shows(it.at)).map(|creature| creature.id);
        let is_due = replica.tick.is_every(self.scenario.tuning.sight.report_every);
        if is_due && self.view().status().is_in_woods() && !seen().eq(self.state.reported.iter().copied()) {
            self.state.reported = seen().collect();
            self.commands.push(Command::Sees(self.state.reported.clone()));
        }
    }

    /// The last input that the host applied, with the player's body after it.
    pub fn applied(&self) -> Option<crate::protocol::Applied> {
        self.applied
    }

    /// Puts any command in the next input, after the honest report, as a client that cheats would.
    pub fn forge_command(&mut self, command: Command) {
        self.report_seen_creatures();
        self.commands.push(command);
    }
}
