//! Format 2: the clients of a keyframe.

use woodlands_core::common::EnemyKind;
use woodlands_core::grid::{Point, Ticks};
use woodlands_game::protocol;

use super::lantern_state::{Lights, Ware};
use super::legs::LegProgress;
use super::modifier_state::ModifierState;
use super::party_state::{PartyEvent, PartyState};
use super::scorecard::Scorecard;
use super::weaver_threads::Threads;
use crate::session::format::convert::{Loaded, Stored, stored};
use crate::session::format::v1::client::{self, Creature, Drag, Mind, Replica};
use crate::session::format::v3::prop_state::Story;
use crate::session::format::v3::race::FireVisit;

stored! {
    struct Client = protocol::Knowledge { you: u32, state: State, explored: Vec<u32> }

    #[derive(Default)]
    #[serde(default)]
    struct State = protocol::KnownState {
        replica: Replica, memory: Memory, drag: Drag, mind: Mind, #[serde(rename = "reporter")] reported: Vec<u32>,
        #[serde(skip_serializing_if = "Threads::is_empty")] threads: Threads,
        #[serde(rename = "company")] party: PartyState,
        #[serde(skip_serializing_if = "Lights::is_unused")] lights: Lights,
        #[serde(skip_serializing_if = "ModifierState::is_unused")] tokens: ModifierState,
        #[serde(skip_serializing_if = "Story::is_empty")] story: Story,
        road: LegProgress, locale: (usize, Ticks),
        #[serde(skip_serializing_if = "Scorecard::is_blank")] scorecard: Scorecard,
        #[serde(skip_serializing_if = "Journal::is_blank")] journal: Journal,
        #[serde(skip_serializing_if = "Option::is_none")] last_fire: Option<FireVisit>,
    }

    #[derive(Default)]
    #[serde(default)]
    struct Memory = protocol::Memory {
        ghosts: Vec<Creature>, met: Vec<EnemyKind>, resting: Vec<Point>, howls: Vec<(u32, Point)>,
        notice: Option<(Notice, Ticks)>, sign: Option<(String, Ticks)>, squeak: Option<(Point, Ticks)>,
        hurt: Option<(u16, Ticks)>,
    }

    // Format 3 adds the journal.
    #[derive(Default)]
    #[serde(default)]
    struct Journal = protocol::Journal {
        log: Vec<(LogEntry, Ticks)>, queue: Vec<(String, Ticks)>, page: Option<(LogEntry, Ticks)>,
    }

    enum LogEntry = protocol::LogEntry {
        Sign(text: String), Narration(text: String), Notice(notice: Notice), Note(text: String),
        Answer { question: String, answer: String, by: Option<u32> }, Checkpoint, WentBack(killer: Option<EnemyKind>),
    }

    enum Notice = protocol::Notice { Party(tiding: PartyEvent), Bought(ware: Ware), } after client::Notice {
        Hurt(by: EnemyKind), BrokeFree, Rescued, Saved,
        Found(item: usize), Used(item: usize), Rested(healed: u16), Boon(boon: usize),
        #[serde(untagged)] Headline(name: String),
    }
}

impl Journal {
    fn is_blank(&self) -> bool {
        self.log.is_empty() && self.queue.is_empty() && self.page.is_none()
    }
}

pub fn clients_from_v1(clients: Vec<client::Client>) -> Vec<Client> {
    let upgrade = |(client::Client { state, explored }, you)| Client { you, state: state_from_v1(state), explored };
    clients.into_iter().zip(0..).map(upgrade).collect()
}

fn state_from_v1(client::State { replica, memory, drag, mind, reported }: client::State) -> State {
    let client::Memory { ghosts, met, resting, howls, notice, sign, squeak, hurt } = memory;
    let notice = notice.map(|(notice, when)| (notice.into(), when));
    let memory = Memory { ghosts, met, resting, howls, notice, sign, squeak, hurt };
    State { replica, memory, drag, mind, reported, ..State::default() }
}
