//! Hosts a party: starts its thread and its listener, and runs a screen for each `ssh` guest.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::mpsc::Sender;

use super::membership::Membership;
use crate::net::{Caller, Door, NetError, USUAL_PORT, Visitor};
use crate::party::{Arrival, Attendance, Autostart, GameChoice, Instruction, MemberEnd, PartyThread};
use crate::profile::Folders;

/// Shows the game to an `ssh` guest, until they leave.
pub(super) type Guide = fn(Visitor);

/// How a party is to be hosted.
#[derive(Clone, Debug)]
pub struct HostingPlan {
    pub choice: GameChoice,
    pub at: SocketAddr,
    /// Whether any port will do if that one is in use.
    pub takes_any_port: bool,
    pub autostart: Autostart,
}

impl HostingPlan {
    /// For hosting from a menu, which does not ask for a port.
    pub fn usual(choice: GameChoice) -> Self {
        let at = (Ipv4Addr::UNSPECIFIED, USUAL_PORT).into();
        Self { choice, at, takes_any_port: true, autostart: Autostart::Never }
    }
}

/// `party` is dropped before the listener, so that guests are told before their connections close.
pub struct Leadership {
    pub party: PartyThread,
    pub door: Door,
    /// What was last chosen to be played.
    pub(super) choice: GameChoice,
}

impl Leadership {
    pub(super) fn open(
        HostingPlan { choice, at, takes_any_port, autostart }: HostingPlan,
        folders: &Folders,
        guide: Guide,
    ) -> Result<Self, String> {
        let party = PartyThread::start(choice.clone(), folders.sessions(), autostart)?;
        let open = |at| {
            let instructions = party.instructions.clone();
            Door::open(at, &folders.host_key(), move |caller| receive(caller, &instructions, guide))
        };
        let door = match open(at) {
            Err(NetError::PortInUse(_)) if takes_any_port => open(SocketAddr::new(at.ip(), 0)),
            opened => opened,
        };
        Ok(Self { door: door.map_err(|why| why.to_string())?, party, choice })
    }

    pub(super) fn instruct(&self, instruction: Instruction) {
        self.party.instructions.send(instruction).ok();
    }

    /// Adds the host's own screen to the party.
    pub(super) fn sit_down(&self, name: &str) -> Membership {
        let (ours, line) = MemberEnd::pair();
        let membership = Membership::greeting(ours, name);
        self.instruct(Instruction::Admit(Arrival { line, attendance: Attendance::Hosting, address: None }));
        membership
    }
}

fn receive(Caller { line, address, visitor }: Caller, party: &Sender<Instruction>, guide: Guide) {
    let attendance = if visitor.is_some() { Attendance::OverSsh } else { Attendance::Joined };
    if let Some(visitor) = visitor {
        // If the thread cannot start, the guest is dropped, which closes their connection.
        std::thread::Builder::new().name("guest".to_owned()).spawn(move || guide(visitor)).ok();
    }
    party.send(Instruction::Admit(Arrival { line, attendance, address: Some(address) })).ok();
}
