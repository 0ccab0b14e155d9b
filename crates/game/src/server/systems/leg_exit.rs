//! Votes on the next leg, and waits for the players at the exit. `leg_transition` then moves them on.

use crate::protocol::{Action, Command, LegProgress};
use crate::server::prelude::*;

/// Records each player's vote for the next leg.
pub struct CountVotes;

impl<'a> System<'a> for CountVotes {
    type SystemData = (Read<'a, Inbox>, ReadExpect<'a, GameContext>, Read<'a, Party>, Write<'a, LegTracker>);

    fn run(&mut self, (inbox, game, party, mut leg_progress): Self::SystemData) {
        for (from, command) in &inbox.0 {
            if let Command::Act(Action::Way(way)) = *command
                && way < game.layout().ways.len()
                && party.find(*from).is_some()
            {
                let votes = &mut leg_progress.progress.votes;
                votes.retain(|(voter, _)| voter != from);
                votes.insert(votes.partition_point(|(voter, _)| voter < from), (*from, way));
            }
        }
    }
}

/// Records who has reached the end of the leg, decides when they leave, and sends the route to clients.
pub struct ExitLeg;

impl<'a> System<'a> for ExitLeg {
    type SystemData = (
        (ReadExpect<'a, GameContext>, Read<'a, Party>, ReadStorage<'a, Position>, ReadStorage<'a, LastSent>),
        (Write<'a, LegTracker>, Lazy<'a, Write<'a, Outbox>>),
    );

    fn run(&mut self, ((game, party, positions, sent), (mut leg_progress, mut outbox)): Self::SystemData) {
        let LegTracker { progress, last_sent, next } = &mut *leg_progress;
        progress
            .votes
            .retain(|&(voter, _)| party.find(voter).is_some_and(|it| party.member_state(it).away_since.is_none()));
        for player in party.standing().filter(|&it| game.is_at_goal(positions[it].0) && !game.layout().ways.is_empty())
        {
            if !progress.waiting.contains(&player.id) {
                progress.waiting.push(player.id);
                progress.leaves_at.get_or_insert(game.now + game.tuning.together.stragglers);
            }
        }
        if is_time_to_go(progress, &party, game.now) {
            *next = game.layout().ways.get(progress.chosen_way()).copied();
        }
        let is_newcomer = |it: Player| sent[it].at.is_none() && *progress != LegProgress::default();
        for player in party.all().filter(|&it| progress != last_sent || is_newcomer(it)) {
            outbox.to(player).push(SyncEvent::RoadChanged(progress.clone()));
        }
        last_sent.clone_from(progress);
    }
}

fn is_time_to_go(progress: &LegProgress, party: &Party, now: Ticks) -> bool {
    let Some(leaves_at) = progress.leaves_at.filter(|_| party.standing().next().is_some()) else { return false };
    now >= leaves_at || party.standing().all(|it| progress.waiting.contains(&it.id))
}
