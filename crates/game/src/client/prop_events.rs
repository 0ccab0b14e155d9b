//! Applies the host's events about props, questions and checkpoints.

use woodlands_core::common::Terrain;
use woodlands_core::grid::Rect;

use crate::protocol::{
    Belongings, KnownState, LegInfo, Me, Memory, Outcome, Packet, PlacedSound, PlayerStatus, RECENT_SOUNDS, Scenario,
    SeenProp, Story, SyncEvent,
};

impl Story {
    pub(super) fn receive(&mut self, packet: &Packet, scenario: &Scenario) {
        let now = packet.tick;
        for event in &packet.events {
            match *event {
                SyncEvent::PropSeen { prop, is_on, at } => {
                    let seen = SeenProp { is_on, at, since: now };
                    match self.props.binary_search_by_key(&prop, |&(id, _)| id) {
                        Ok(index) => self.props[index].1 = seen,
                        Err(index) => self.props.insert(index, (prop, seen)),
                    }
                }
                SyncEvent::Asked(ref question) => self.question = Some(question.clone()),
                SyncEvent::Answered { .. } => self.question = None,
                SyncEvent::Sounded { ref recipe, at } => {
                    self.sounds.drain(..(self.sounds.len() + 1).saturating_sub(RECENT_SOUNDS));
                    self.sounds.push(PlacedSound { recipe: recipe.clone(), at, when: now });
                }
                SyncEvent::Outro { ref text } => self.outro = Some(text.clone()),
                SyncEvent::CheckpointSet => self.checkpoint_at = Some(now),
                SyncEvent::WentBack { killer, .. } => self.went_back = Some((killer, now)),
                SyncEvent::Ended(ending) => {
                    let outro = self.outro.take().unwrap_or_else(|| scenario.outro.clone());
                    self.outro = (ending.outcome == Outcome::Escaped && !outro.is_empty()).then_some(outro);
                    self.question = None;
                }
                _ => {}
            }
        }
    }

    /// Makes a region of the terrain show its gates as they were last seen.
    pub(super) fn paint_gates(&self, terrain: &mut Terrain, leg: &LegInfo, region: Rect) {
        let closed = leg.props.iter().enumerate().filter_map(|(id, prop)| {
            let ground = prop.closed_ground()?;
            (!self.seen(id).map_or(prop.is_on, |seen| seen.is_on)).then_some((prop.bounds, ground))
        });
        terrain.paint_gates(&leg.map.terrain, region, closed);
    }
}

impl KnownState {
    /// Forgets the state of the game. The rest of the packet that says `WentBack` describes it afresh.
    #[allow(clippy::default_trait_access, reason = "each part is simply emptied")]
    pub(super) fn go_back(&mut self, kept: &Belongings) {
        let Belongings { boons, offer, active_items, used_shrines, saved } = kept.clone();
        let replica = &mut self.replica;
        replica.me =
            Me { at: replica.me.at, stats: replica.me.stats, boons, offer, active_items, saved, ..Me::default() };
        replica.others.clear();
        replica.creatures.clear();
        replica.items.changes.clear();
        self.memory = Memory { met: std::mem::take(&mut self.memory.met), ..Memory::default() };
        self.drag = Default::default();
        self.mind = Default::default();
        self.threads = Default::default();
        self.lights = Default::default();
        self.party.own = PlayerStatus::default();
        self.tokens.spent = used_shrines;
        self.story = Story { checkpoint_at: self.story.checkpoint_at, ..Story::default() };
    }
}
