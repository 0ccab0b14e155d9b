//! The `reckless` bot, which heads for the goal and ignores every danger, and its variants with one habit.

use woodlands_core::grid::Direction;

use super::Bot;
use super::intent::BotIntent;
use super::pathfinding::{self, PathFollower, TileCosts};
use crate::client::View;
use crate::protocol::Action;

/// Something that the bot does all the time. These bots show that no single trick wins the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    Sprinting,
    Jumping,
    Spinning,
    Skirting,
    Shuttering,
}

pub struct RecklessBot {
    habit: Option<Habit>,
    sprints: bool,
    route: PathFollower,
    costs: TileCosts,
}

impl RecklessBot {
    /// Without a habit it walks on even seeds and sprints on odd ones.
    pub fn new(habit: Option<Habit>, seed: u64) -> Self {
        let costs = TileCosts {
            off_path: 30,
            on_trail: if habit == Some(Habit::Skirting) { 8 } else { 0 },
            ..TileCosts::default()
        };
        Self {
            habit,
            sprints: habit.map_or(seed % 2 == 1, |habit| habit == Habit::Sprinting),
            route: PathFollower::default(),
            costs,
        }
    }
}

impl Bot for RecklessBot {
    fn act(&mut self, view: &View<'_>) -> Vec<Action> {
        let walk = self.route.towards(view, pathfinding::trail_goal(view, &self.costs), &self.costs);
        let action = match self.habit {
            // Time may stop for a question, and the last answer is the one that silence would give.
            _ if let Some(asked) = &view.story().question => {
                Some(Action::Answer(asked.answers.len().saturating_sub(1)))
            }
            Some(_) if view.is_dragged() => Some(Action::Struggle),
            Some(Habit::Jumping) if !view.me().stance.airborne => Some(Action::Jump),
            _ => None,
        };
        let look =
            (self.habit == Some(Habit::Spinning)).then(|| Direction::N.turned(2 * (view.tick() / 2 % 4) as i32).into());
        BotIntent { walk, sprint: self.sprints, look, action, dark: self.habit == Some(Habit::Shuttering) }
            .all_actions(view)
    }
}
