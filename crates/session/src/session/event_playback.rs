//! Plays one player's recorded events from start to end. It reads no keyframe, so it shows only what `verify` checks.

use woodlands_core::grid::Ticks;
use woodlands_game::client::{Client, View};
use woodlands_game::protocol::{Packet, PlayerId, Rival, SyncEvent};

use super::block_types::TimelineMark;
use super::error::SessionError;
use super::file::Session;

#[doc(hidden)]
impl Session {
    /// Calls `visit` after each tick from `first` on, and returns the client as it is at the end.
    #[doc(hidden)]
    pub fn play_through(
        &self,
        player: PlayerId,
        first: u32,
        mut visit: impl FnMut(&View, &[SyncEvent]),
    ) -> Result<Client, SessionError> {
        let mut client = Client::new(self.scenario()?.welcome(player));
        for tick in self.every_tick(first..self.ticks()) {
            let tick = tick?;
            let packet = Packet { tick: Ticks(tick.number), applied: None, events: tick.events_of(player).to_vec() };
            client.receive(&packet);
            visit(&client.view(), &packet.events);
        }
        Ok(client)
    }

    /// The player who joined at tick `first`, as a rival to race. The name is empty if they have none.
    pub fn rival(&self, player: PlayerId, first: u32) -> Result<Rival, SessionError> {
        let mut rival = Rival { since: Ticks(first), until: Ticks(self.ticks() - 1), ..Rival::default() };
        let mut stop = None;
        let client = self.play_through(player, first, |view, events| {
            let place = (view.road().leg(), view.me().at);
            if (view.tick() - first).is_multiple_of(Rival::STEP.0) {
                rival.track.push(place);
            }
            for mark in self.marks_in(events, player) {
                match mark {
                    TimelineMark::Campfire => rival.fires.push(view.fire_visit(rival.fires.last())),
                    TimelineMark::Death | TimelineMark::Escape => stop = Some((view.now(), place)),
                    _ => {}
                }
            }
        })?;
        let view = client.view();
        rival.outcome = view.me().ending.map(|ending| ending.outcome);
        if let (Some(_), Some((tick, place))) = (rival.outcome, stop) {
            rival.until = tick;
            rival.track.truncate(((tick.0 - first) / Rival::STEP.0) as usize + 1);
            rival.track.push(place);
        }
        let name = if self.info().together { view.party().name_of(player) } else { &self.info().player_name };
        name.clone_into(&mut rival.name);
        Ok(rival)
    }
}
