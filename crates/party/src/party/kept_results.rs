//! Keeps the results of finished games for players who come back later.

use woodlands_host::host::Host;

use super::identity::Identity;
use super::member::Arrival;
use super::message::{FromParty, LateResult};
use super::roster::PartyRoster;
use super::seat_owners::Owner;

/// The results of this many seats are kept, so that a headless host's memory stays bounded.
const MAX_KEPT: usize = 1024;

#[derive(Default)]
pub struct KeptResults(Vec<(Identity, LateResult)>);

impl KeptResults {
    /// Keeps the results of those who seem present too, because their connection may have died unnoticed.
    pub fn keep(&mut self, finished: &Host, roster: &PartyRoster) {
        let absent = roster.absent_people();
        for seat in roster.owners().into_iter().zip(finished.results()) {
            if let (Owner::Person(owner), Some(result)) = seat {
                let was_away = absent.contains(&owner);
                self.0.push((owner, LateResult { result, was_away }));
            }
        }
        self.0.drain(..self.0.len().saturating_sub(MAX_KEPT));
    }

    /// Sends someone who has just been admitted their results. A game that they have counted does not count again.
    pub fn deliver(&mut self, arrival: &Arrival) {
        for (_, late) in self.0.extract_if(.., |(owner, _)| *owner == arrival.identity) {
            arrival.line.send(FromParty::LateResult(Box::new(late)));
        }
    }
}
