//! Hosts a party: starts its thread and its listener, and runs a screen for each `ssh` guest.

use std::net::SocketAddr;
use std::sync::mpsc::Sender;

use woodlands_core::common::EnemyKind;
use woodlands_core::level::Origin;
use woodlands_core::parse::{Report, Source};
use woodlands_game::server::Setup;
use woodlands_party::net::{DEFAULT_PORT, EVERY_INTERFACE, NetError, NewGuest, PlayerKey, SshListener, SshTerminal};
use woodlands_party::party::{
    Arrival, Attendance, Autostart, GameChoice, HostCommand, Identity, MemberEnd, NextGame, PartyThread, SeatOwners,
};
use woodlands_party::profile::{Folders, KnownCreatures};

use super::party_client::PartyClient;

/// Shows the game to an `ssh` guest, until they leave.
pub(super) type SshGuestHandler = fn(SshTerminal);

/// How a party is to be hosted.
#[derive(Clone, Debug)]
pub struct HostingPlan {
    pub choice: GameChoice,
    pub address: SocketAddr,
    /// Whether any port will do if that one is in use.
    pub takes_any_port: bool,
    pub autostart: Autostart,
}

impl HostingPlan {
    /// For hosting from a menu, which does not ask for a port.
    pub fn with_default_port(choice: GameChoice) -> Self {
        let at = (EVERY_INTERFACE, DEFAULT_PORT).into();
        Self { choice, address: at, takes_any_port: true, autostart: Autostart::Never }
    }
}

/// `party` is dropped before the listener, so that guests are told before their connections close.
pub struct PartyHost {
    pub party: PartyThread,
    pub listener: SshListener,
    /// What was last chosen to be played.
    pub(super) choice: GameChoice,
    /// That of the hosting player.
    identity: Identity,
    /// How many creatures the party has been told that they have met.
    told_met: Option<usize>,
}

impl PartyHost {
    pub(super) fn open(
        HostingPlan { choice, address: at, takes_any_port, autostart }: HostingPlan,
        folders: &Folders,
        serve_guest: SshGuestHandler,
    ) -> Result<Self, String> {
        let identity = PlayerKey::load(&folders.player_key()).map_err(|why| why.to_string())?.identity();
        let party = PartyThread::start(choice.clone(), folders.sessions(), SeatOwners(folders.seats()), autostart)?;
        let open = |at| {
            let instructions = party.commands.clone();
            SshListener::open(at, &folders.host_key(), move |guest| admit_connection(guest, &instructions, serve_guest))
        };
        let listener = match open(at) {
            Err(NetError::PortInUse(_)) if takes_any_port => open(SocketAddr::new(at.ip(), 0)),
            opened => opened,
        };
        Ok(Self { listener: listener.map_err(|why| why.to_string())?, party, choice, identity, told_met: None })
    }

    pub(super) fn instruct(&self, instruction: HostCommand) {
        self.party.commands.send(instruction).ok();
    }

    /// Tells the party which creatures the hosting player has met, if that has changed.
    pub(super) fn tell_met(&mut self, known: &KnownCreatures) {
        let met = EnemyKind::in_bestiary().filter(|&kind| known.has_met(kind));
        let count = Some(met.clone().count());
        if std::mem::replace(&mut self.told_met, count) != count {
            self.instruct(HostCommand::HasMet(met.collect()));
        }
    }

    pub(super) fn choose(&mut self, next: NextGame) {
        self.change_choice(GameChoice::New(next));
    }

    pub(super) fn change_choice(&mut self, choice: GameChoice) {
        self.choice = choice;
        self.instruct(HostCommand::Choose(self.choice.clone()));
    }

    /// Chooses the level after one that was won, or its pack's first after the last. What the host asked for beyond
    /// the level still holds.
    pub fn lead_on(&mut self, won: Origin, folders: &Folders, tuning: Option<&Source>) -> Result<(), Report> {
        let last = if let GameChoice::New(last) = &self.choice { Some(last) } else { None };
        let chosen = last.map(|last| last.origin.clone()).filter(|origin| origin.clone().without_folder() == won);
        let won = chosen.unwrap_or_else(|| won.found_in(&folders.levels()));
        let Some(origin) = won.next().or_else(|| won.first_of_pack()) else { return Ok(()) };
        let setup = last.map(|last| &last.setup);
        let difficulty = setup.filter(|it| it.difficulty != it.level.difficulty()).map(|it| it.difficulty);
        let lantern = setup.map(|it| it.tuning.loadout.lantern).unwrap_or_default();
        let setup = Setup::of(&origin, setup.map_or(0, |it| it.seed), difficulty, tuning)?.with_lantern(lantern);
        let keeps_seed = last.is_some_and(|last| last.keeps_seed);
        let is_practice = last.is_some_and(|last| last.is_practice);
        self.choose(NextGame { setup, origin, keeps_seed, is_practice });
        Ok(())
    }

    /// Adds the host's own screen to the party.
    pub(super) fn join_as_host(&self, name: &str) -> PartyClient {
        let (ours, line) = MemberEnd::pair();
        let party_client = PartyClient::local(ours, name);
        self.instruct(HostCommand::Admit(Arrival {
            line,
            attendance: Attendance::Hosting,
            identity: self.identity.clone(),
        }));
        party_client
    }
}

fn admit_connection(
    NewGuest { line, identity, terminal }: NewGuest,
    party: &Sender<HostCommand>,
    serve_guest: SshGuestHandler,
) {
    let attendance = if terminal.is_some() { Attendance::OverSsh } else { Attendance::Joined };
    if let Some(terminal) = terminal {
        // If the thread cannot start, the guest is dropped, which closes their connection.
        std::thread::Builder::new().name("guest".to_owned()).spawn(move || serve_guest(terminal)).ok();
    }
    party.send(HostCommand::Admit(Arrival { line, attendance, identity })).ok();
}
