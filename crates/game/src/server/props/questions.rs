//! Puts a level's questions to the players, one at a time, and takes the first answer.

use woodlands_core::parse::printable;

use crate::protocol::{PlayerId, Question};
use crate::server::prelude::*;

fn is_alone(world: &World) -> bool {
    !world.fetch::<GameContext>().options.is_party && world.fetch::<Party>().0.len() == 1
}

/// When the question was asked for which time stands still, and how many answers it has.
pub fn frozen_question(world: &World) -> Option<(Ticks, usize)> {
    let state = &world.fetch::<Switches>().state;
    let asked_at = state.asked_at.filter(|_| is_alone(world))?;
    Some((asked_at, state.questions.first()?.1.len()))
}

/// Returns the flag of a player's answer, if the answer counts.
pub fn answer(world: &World, state: &mut SwitchState, player: Player, answer: usize) -> Option<String> {
    // An answer that was sent before this question could have arrived was meant for the last one.
    let lag = world.read_storage::<Latency>().get(player.entity).map_or(Ticks(0), |it| it.allowance);
    let is_in_time = world.fetch::<GameContext>().now >= state.asked_at? + lag;
    (is_in_time && state.asked.contains(&player.id)).then(|| close(world, state, Some(player.id), answer))?
}

/// Returns the flag of the last answer, if the time is up.
pub fn time_out(world: &World, state: &mut SwitchState, time_to_answer: Ticks) -> Option<String> {
    let is_up = world.fetch::<GameContext>().now >= state.asked_at? + time_to_answer && !is_alone(world);
    let last = state.questions.first()?.1.len() - 1;
    is_up.then(|| close(world, state, None, last))?
}

fn close(world: &World, state: &mut SwitchState, by: Option<PlayerId>, answer: usize) -> Option<String> {
    let (_, flag) = state.questions.first()?.1.get(answer)?.clone();
    state.questions.remove(0);
    state.asked_at = None;
    let asked = std::mem::take(&mut state.asked);
    for player in world.fetch::<Party>().all().filter(|player| asked.contains(&player.id)) {
        world.fetch_mut::<Outbox>().to(player).push(SyncEvent::Answered { by, answer });
    }
    Some(flag)
}

/// Sends the first question to everyone who does not have it yet.
pub fn ask(world: &World, state: &mut SwitchState, time_to_answer: Ticks) {
    let Some((text, answers)) = state.questions.first() else { return };
    let asked_at = *state.asked_at.get_or_insert(world.fetch::<GameContext>().now);
    for player in world.fetch::<Party>().all() {
        if !state.asked.contains(&player.id) {
            state.asked.push(player.id);
            world.fetch_mut::<Outbox>().to(player).push(SyncEvent::Asked(Question {
                text: printable(text),
                answers: answers.iter().map(|(answer, _)| printable(answer)).collect(),
                until: (!is_alone(world)).then_some(asked_at + time_to_answer),
            }));
        }
    }
}
