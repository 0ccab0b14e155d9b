//! The careful bot in a person's body: late to notice, slow to press, and now and then elsewhere.

use std::collections::VecDeque;

use super::Bot;
use super::careful::Careful;
use super::gaze::Aim;
use super::senses::Senses;
use crate::client::View;
use crate::grid::{Dice, Ticks};
use crate::protocol::Action;

/// 300 ms.
const REACTION: usize = 9;
/// Six presses a second.
const PRESS_GAP: Ticks = Ticks(5);
/// A lapse comes about every 25 s, and lasts from half a second to two.
const LAPSE_EVERY: usize = 750;
const LAPSE_TICKS: std::ops::RangeInclusive<i32> = 15..=60;

pub struct Novice {
    careful: Careful,
    dice: Dice,
    /// What has been shown and has not sunk in yet, the oldest first.
    sinking_in: VecDeque<Senses>,
    noticed: Senses,
    lapse_until: Ticks,
    next_press: Ticks,
    /// Whether the gaze had the last press, so that the walk gets the next.
    looked_last: bool,
}

impl Novice {
    pub fn new(seed: u64) -> Self {
        Self {
            careful: Careful::new(seed, Aim::EightWays),
            dice: Dice::new(seed, "novice", 0),
            sinking_in: vec![Senses::default(); REACTION].into(),
            noticed: Senses::default(),
            lapse_until: Ticks(0),
            next_press: Ticks(0),
            looked_last: false,
        }
    }

    /// During a lapse nothing new sinks in, but its feet still follow the trail.
    fn notice(&mut self, view: &View) {
        if self.dice.below(LAPSE_EVERY) == 0 {
            self.lapse_until = view.now() + Ticks(self.dice.between(LAPSE_TICKS) as u32);
        }
        let mut senses = self.sinking_in.pop_front().unwrap_or_default();
        if view.now() >= self.lapse_until {
            std::mem::swap(&mut self.noticed, &mut senses);
        }
        senses.notice(view);
        self.sinking_in.push_back(senses);
    }
}

impl Bot for Novice {
    fn act(&mut self, view: &View<'_>) -> Vec<Action> {
        self.notice(view);
        let urge = self.careful.decide(view, &self.noticed);
        if view.now() < self.next_press {
            return Vec::new();
        }
        // Shift goes down with the walking key, so pace and direction are one press.
        let press = match urge.actions(view) {
            // A jump keeps the walk that it has.
            [Some(deed), ..] => [Some(deed), None],
            [_, Some(look), walk, pace] if !self.looked_last || walk.or(pace).is_none() => [Some(look), None],
            [_, _, walk, pace] => [walk, pace],
        };
        if press != [None, None] {
            self.next_press = view.now() + PRESS_GAP;
            self.looked_last = matches!(press[0], Some(Action::Look(_) | Action::LookAhead));
        }
        press.into_iter().flatten().collect()
    }
}
