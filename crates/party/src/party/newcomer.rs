//! A connection that is not in the party yet. It waits for its greeting, and for news of the same person's other
//! connections: one that still answers is another window, and one that does not is replaced.

use std::time::Duration;

use woodlands_game::protocol::Bye;

use super::member::{Arrival, PartyMember};
use super::message::{Greeting, ToParty};
use super::roster::PartyRoster;

/// The limit on each of the two waits. The transport usually drops a silent connection sooner.
const TIMEOUT: Duration = Duration::from_secs(10);

pub struct Newcomer {
    pub arrival: Arrival,
    greeting: Option<Greeting>,
    /// The names on this person's other connections, and how many pings each had answered at the greeting.
    others: Vec<(String, u32)>,
    deadline: Duration,
}

impl Newcomer {
    pub fn new(arrival: Arrival, now: Duration) -> Self {
        Self { arrival, greeting: None, others: Vec::new(), deadline: now + TIMEOUT }
    }

    /// Returns the greeting once they can be admitted. Removes the dead connections that this one replaces.
    pub fn poll(&mut self, roster: &mut PartyRoster, now: Duration) -> Result<Option<Greeting>, Bye> {
        let is_theirs = |member: &PartyMember| member.arrival.identity == self.arrival.identity && !member.is_hosting();
        let answers = |member: &PartyMember| (member.name.clone(), member.arrival.line.pings_answered());
        if self.greeting.is_none() {
            let greeting = match self.arrival.line.receive() {
                None if now < self.deadline => return Ok(None),
                Some(ToParty::Greeting(greeting)) => greeting,
                _ => return Err(Bye::OutOfTurn),
            };
            roster.drop_those(|member| is_theirs(member) && member.token.is_some() && member.token == greeting.token);
            self.others = roster.everyone().filter(|member| is_theirs(member)).map(answers).collect();
            self.greeting = Some(greeting);
            self.deadline = now + TIMEOUT;
        }
        let is_silent = |member: &PartyMember| is_theirs(member) && self.others.contains(&answers(member));
        if now < self.deadline && roster.everyone().any(is_silent) {
            return Ok(None);
        }
        roster.drop_those(is_silent);
        Ok(self.greeting.take())
    }
}
