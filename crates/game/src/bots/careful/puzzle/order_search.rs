//! Finds the order in which braziers or levers must be worked, by trying. A prop that springs back means a mistake.

use std::collections::{BTreeMap, BTreeSet};

use woodlands_core::level::PropKind;

use super::survey::SeenProp;

#[derive(Default)]
pub struct OrderSearch {
    /// The state into which each prop is to be put.
    wanted: BTreeMap<usize, bool>,
    /// The props that were worked since the last mistake.
    attempt: Vec<usize>,
    /// The attempt before, which was right up to its last step or so.
    previous: Vec<usize>,
    mistakes: BTreeSet<Vec<usize>>,
}

impl OrderSearch {
    /// Notes a mistake if any prop of this attempt has gone back.
    pub fn observe(&mut self, props: &[SeenProp]) {
        let has_gone_back = |prop: &SeenProp| {
            self.wanted.get(&prop.id).is_some_and(|&wanted| wanted != prop.is_on) && self.attempt.contains(&prop.id)
        };
        if props.iter().any(has_gone_back) {
            self.previous = std::mem::take(&mut self.attempt);
            self.mistakes.insert(self.previous.clone());
        }
    }

    /// The prop to work next, and the state that it should take. `props` are nearest first.
    pub fn next(&mut self, props: impl Iterator<Item = SeenProp>) -> Option<(SeenProp, bool)> {
        let mut known = Vec::new();
        for prop in props {
            // A brazier cannot be put out.
            if !prop.is_on || prop.kind == PropKind::Lever {
                self.wanted.entry(prop.id).or_insert(!prop.is_on);
            }
            known.extend(self.wanted.contains_key(&prop.id).then_some(prop));
        }
        let as_before = self.previous.strip_prefix(self.attempt.as_slice()).and_then(<[usize]>::first);
        let first_choice = known.iter().filter(|prop| Some(&prop.id) == as_before);
        let next =
            first_choice.chain(&known).find(|prop| could_follow(&self.mistakes, &self.attempt, prop.id, &known))?;
        Some((*next, self.wanted[&next.id]))
    }

    /// Notes that a prop of this search was worked.
    pub fn record(&mut self, prop: usize) {
        if self.wanted.contains_key(&prop) && !self.attempt.contains(&prop) {
            self.attempt.push(prop);
        }
    }

    /// Leaves out a prop that the bot failed to get to.
    pub fn forget(&mut self, prop: usize) {
        self.wanted.remove(&prop);
    }

    pub fn worked(&self) -> &[usize] {
        &self.attempt
    }
}

/// Whether any order that begins with `start` and then `next` is still untried.
fn could_follow(mistakes: &BTreeSet<Vec<usize>>, start: &[usize], next: usize, known: &[SeenProp]) -> bool {
    if start.contains(&next) {
        return false;
    }
    let longer = [start, &[next]].concat();
    match mistakes.range(longer.clone()..).next().filter(|mistake| mistake.starts_with(&longer)) {
        None => true,
        Some(mistake) if *mistake == longer => false,
        Some(_) => known.iter().any(|prop| could_follow(mistakes, &longer, prop.id, known)),
    }
}
