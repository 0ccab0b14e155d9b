//! The `novice` bot: the careful bot with a person's reaction time, key rate and lapses of attention.

use std::collections::VecDeque;

use woodlands_core::grid::{Dice, Ticks};

use super::Bot;
use super::careful::CarefulBot;
use super::gaze::AimPrecision;
use super::perception::Perception;
use crate::client::View;
use crate::protocol::Action;

/// 300 ms.
const REACTION_TICKS: usize = 9;
/// Six presses a second.
const PRESS_GAP: Ticks = Ticks(5);
/// A lapse comes about every 33 s, and lasts from one second to six. Nothing is pressed in it, so a
/// walk goes straight on.
const LAPSE_EVERY: usize = 990;
const LAPSE_TICKS: std::ops::RangeInclusive<i32> = 30..=180;

pub struct NoviceBot {
    careful: CarefulBot,
    dice: Dice,
    /// What the bot has been shown but has not reacted to yet, oldest first.
    delayed: VecDeque<Perception>,
    noticed: Perception,
    next_press: Ticks,
    /// Whether the gaze had the last press, so that the walk gets the next.
    looked_last: bool,
    ignores_friends: bool,
}

impl NoviceBot {
    pub fn new(seed: u64) -> Self {
        Self {
            careful: CarefulBot::new(seed, AimPrecision::EightWays),
            dice: Dice::new(seed, "novice", 0),
            delayed: vec![Perception::default(); REACTION_TICKS].into(),
            noticed: Perception::default(),
            next_press: Ticks(0),
            looked_last: false,
            ignores_friends: false,
        }
    }

    /// A novice that neither waits for friends nor helps them.
    pub fn ignoring_friends(seed: u64) -> Self {
        Self { ignores_friends: true, ..Self::new(seed) }
    }

    fn notice(&mut self, view: &View) {
        if self.dice.below(LAPSE_EVERY) == 0 {
            self.next_press = view.now() + Ticks(self.dice.between(LAPSE_TICKS) as u32);
        }
        let mut perception = std::mem::replace(&mut self.noticed, self.delayed.pop_front().unwrap_or_default());
        perception.update(view);
        if self.ignores_friends {
            perception.friends.clear();
        }
        self.delayed.push_back(perception);
    }
}

impl Bot for NoviceBot {
    fn act(&mut self, view: &View<'_>) -> Vec<Action> {
        self.notice(view);
        let intent = self.careful.decide(view, &self.noticed);
        if view.now() < self.next_press {
            if intent.action.is_some() {
                self.careful.press_again();
            }
            return Vec::new();
        }
        // Shift goes down with the walking key, so pace and direction are one press.
        let shutter = intent.shutter_action(view);
        let press = match intent.changes(view) {
            // Opening the lantern comes first. Closing it waits until there is no other key to press.
            others if shutter.is_some() && (!intent.dark || others == [None; 4]) => [shutter, None],
            // A jump keeps the walk that it has.
            [Some(action), ..] => [Some(action), None],
            [_, Some(look), walk, pace] if !self.looked_last || walk.or(pace).is_none() => [Some(look), None],
            [_, _, walk, pace] => [walk, pace],
        };
        if intent.action.is_some() && press[0] != intent.action {
            self.careful.press_again();
        }
        if press != [None, None] {
            self.next_press = view.now() + PRESS_GAP;
            self.looked_last = matches!(press[0], Some(Action::Look(_) | Action::LookAhead));
        }
        press.into_iter().flatten().collect()
    }
}
