//! Votes on the next leg, and waits for the players at the exit. `leg_transition` then moves them on.

use crate::protocol::{Action, Command, Road};
use crate::server::prelude::*;

/// Records each player's vote for the next leg.
pub struct Vote;

impl<'a> System<'a> for Vote {
    type SystemData = (Read<'a, Inbox>, ReadExpect<'a, GameContext>, Read<'a, Party>, Write<'a, Wayfaring>);

    fn run(&mut self, (inbox, game, party, mut wayfaring): Self::SystemData) {
        for (from, command) in &inbox.0 {
            if let Command::Act(Action::Way(way)) = *command
                && way < game.layout().ways.len()
                && party.find(*from).is_some()
            {
                let votes = &mut wayfaring.road.votes;
                votes.retain(|(voter, _)| voter != from);
                votes.insert(votes.partition_point(|(voter, _)| voter < from), (*from, way));
            }
        }
    }
}

/// Records who has reached the end of the leg, decides when they leave, and sends the route to clients.
pub struct Muster;

impl<'a> System<'a> for Muster {
    type SystemData = (
        (ReadExpect<'a, GameContext>, Read<'a, Party>, ReadStorage<'a, Position>, ReadStorage<'a, LastSent>),
        (Write<'a, Wayfaring>, Lazy<'a, Write<'a, Outbox>>),
    );

    fn run(&mut self, ((game, party, positions, sent), (mut wayfaring, mut outbox)): Self::SystemData) {
        let Wayfaring { road, told, next } = &mut *wayfaring;
        road.votes.retain(|&(voter, _)| party.find(voter).is_some_and(|it| party.fate(it).away_since.is_none()));
        for player in party.standing().filter(|&it| game.is_at_goal(positions[it].0) && !game.layout().ways.is_empty())
        {
            if !road.waiting.contains(&player.id) {
                road.waiting.push(player.id);
                road.leaves_at.get_or_insert(game.now + game.tuning.together.stragglers);
            }
        }
        if is_time_to_go(road, &party, game.now) {
            *next = game.layout().ways.get(road.chosen_way()).copied();
        }
        let is_newcomer = |it: Player| sent[it].at.is_none() && *road != Road::default();
        for player in party.all().filter(|&it| road != told || is_newcomer(it)) {
            outbox.to(player).push(SyncEvent::RoadChanged(road.clone()));
        }
        told.clone_from(road);
    }
}

fn is_time_to_go(road: &Road, party: &Party, now: Ticks) -> bool {
    let Some(leaves_at) = road.leaves_at.filter(|_| party.standing().next().is_some()) else { return false };
    now >= leaves_at || party.standing().all(|it| road.waiting.contains(&it.id))
}
