//! Answers a level's questions. Each time that one is asked again, the bot tries its next answer.

use std::collections::BTreeMap;

use crate::bots::perception::Perception;
use crate::client::View;
use crate::protocol::Action;

#[derive(Default)]
pub struct Answers {
    times_asked: BTreeMap<String, u64>,
    open_question: Option<String>,
}

impl Answers {
    /// The seed picks the first answer, so that many games cover all of them. The first answer of a party counts, so
    /// a bot leaves it to whoever joined before it.
    pub fn choose(&mut self, view: &View, perception: &Perception, seed: u64) -> Option<Action> {
        let question = view.story().question.as_ref();
        if let Some(closed) = self.open_question.take_if(|text| question.is_none_or(|it| it.text != *text)) {
            *self.times_asked.entry(closed).or_default() += 1;
        }
        let question = question?;
        self.open_question = Some(question.text.clone());
        let tries = self.times_asked.get(&question.text).copied().unwrap_or(0);
        let answer = seed.wrapping_add(tries).checked_rem(question.answers.len() as u64)?;
        perception.standing_friends().all(|friend| friend.id > view.you()).then_some(Action::Answer(answer as usize))
    }
}
