//! The `careful` bot, which uses the counter to every creature and helps its friends.

mod bargains;
mod boon_tactics;
mod detours;
mod formation;
mod item_use;
mod level_questions;
mod moon;
mod pace;
mod puzzle;
mod rescue;
mod shopping;
mod shutter_policy;
mod stall_timer;
mod teamwork;

use detours::{DetourStep, Detours};
use formation::Formation;
use level_questions::Answers;
use puzzle::Puzzle;
use shutter_policy::ShutterPolicy;
use stall_timer::StallTimer;
use teamwork::Teamwork;
use woodlands_core::common::EnemyKind;
use woodlands_core::grid::{Dice, Direction, Studs, Ticks};

use super::Bot;
use super::counter::{BotPace, DEADLY, MARGIN};
use super::counters::lamplighter::LastLamp;
use super::counters::path_monster::RefugeChoice;
use super::counters::watcher::CoverDash;
use super::counters::{self, path_monster};
use super::gaze::{AimPrecision, GazePolicy};
use super::intent::BotIntent;
use super::known_snares::KnownSnares;
use super::pathfinding::{self, PathFollower, TileCosts};
use super::perception::Perception;
use crate::client::{Sighting, View};
use crate::protocol::{Action, Status};

pub struct CarefulBot {
    seed: u64,
    dice: Dice,
    gaze: GazePolicy,
    route: PathFollower,
    detours: Detours,
    perception: Perception,
    costs: TileCosts,
    dash: CoverDash,
    shelter: RefugeChoice,
    formation: Formation,
    teamwork: Teamwork,
    shutter: ShutterPolicy,
    stall_timer: StallTimer,
    puzzle: Puzzle,
    answers: Answers,
    last_lamp: LastLamp,
    leg: usize,
    /// When the game last went back to a checkpoint.
    went_back_at: Option<Ticks>,
}

/// Picks a way at a fork at random, so that many games cover all of them.
pub fn choose_fork(seed: u64, leg: usize, ways: usize) -> usize {
    Dice::new(seed, "way", leg as u64).below(ways)
}

impl Bot for CarefulBot {
    fn act(&mut self, view: &View<'_>) -> Vec<Action> {
        let mut perception = std::mem::take(&mut self.perception);
        perception.update(view);
        let mut intent = self.decide(view, &perception);
        intent.action = intent.action.or_else(|| self.teamwork.gesture(view, &perception));
        self.perception = perception;
        intent.all_actions(view)
    }
}

impl CarefulBot {
    pub fn new(seed: u64, aim: AimPrecision) -> Self {
        let dice = Dice::new(seed, "careful", 0);
        let gaze = GazePolicy::new(aim);
        Self {
            seed,
            dice,
            gaze,
            route: PathFollower::default(),
            detours: Detours::default(),
            perception: Perception::default(),
            costs: TileCosts::default(),
            dash: CoverDash::default(),
            shelter: RefugeChoice::default(),
            formation: Formation::default(),
            teamwork: Teamwork::default(),
            shutter: ShutterPolicy::default(),
            stall_timer: StallTimer::default(),
            puzzle: Puzzle::default(),
            answers: Answers::default(),
            last_lamp: LastLamp::default(),
            leg: 0,
            went_back_at: None,
        }
    }

    pub fn ignoring(mut self, kind: Option<EnemyKind>) -> Self {
        self.perception.ignored = kind;
        self
    }

    /// Tells it that the one-off action of its last decision was not taken.
    pub fn press_again(&mut self) {
        self.puzzle.press_again();
    }

    pub fn decide(&mut self, view: &View, perception: &Perception) -> BotIntent {
        let went_back_at = view.story().went_back.map(|(_, when)| when);
        let has_gone_back = std::mem::replace(&mut self.went_back_at, went_back_at) != went_back_at;
        if std::mem::replace(&mut self.leg, view.road().leg()) != self.leg || has_gone_back {
            self.puzzle = Puzzle::default();
            self.last_lamp = LastLamp::default();
            self.route = PathFollower::default();
            self.detours = Detours::default();
            self.dash = CoverDash::default();
            self.shelter = RefugeChoice::default();
            self.formation = Formation::default();
            self.stall_timer = StallTimer::default();
        }
        match view.status() {
            Status::Standing => {}
            // A downed bot can only aim its lantern, to protect whoever comes to help.
            Status::Downed => {
                return BotIntent { look: self.gaze.choose(view, perception, None, None), ..BotIntent::default() };
            }
            _ => return BotIntent::default(),
        }
        if let Some(answer) = self.answers.choose(view, perception, self.seed) {
            self.puzzle.check_barrier();
            return BotIntent::press(answer);
        }
        self.update_costs(view, perception);
        let rescue = |route: &mut PathFollower| rescue::help_friend(view, perception, route, &self.costs);
        if let Some(intent) = self.last_lamp.decide(view, perception, &mut self.route, rescue) {
            let look = intent.look.or_else(|| self.gaze.choose(view, perception, intent.walk, None));
            return BotIntent {
                look,
                action: intent.action.or_else(|| item_use::choose_item(view, perception)),
                ..intent
            };
        }
        let (mut intent, pace) = self.choose_movement(view, perception);
        let offer = view.me().offer.len();
        let boon = (offer > 0).then(|| Action::Choose(self.dice.below(offer)));
        let item = item_use::choose_item(view, perception).filter(|&action| !puzzle::wastes_weight(view, action));
        if item.is_some() && intent.action.is_some() {
            self.press_again();
        }
        let by_the_fire = || shopping::purchase(view).or_else(|| self.vote(view));
        intent.action = item.or(intent.action).or(boon).or_else(by_the_fire);
        // A throw, or a turn away from a gate, needs the very heading that was asked for.
        let aims_exactly = self.puzzle.is_active() && intent.walk.is_none() && perception.can_look_anywhere();
        if pace == Some(BotPace::Creep) && intent.walk.is_some() {
            pace::creep(view, self.gaze.choose_backwards(view, perception, intent.walk), &mut intent);
        } else if !aims_exactly {
            intent.look = self.gaze.choose(view, perception, intent.walk, intent.look);
        }
        boon_tactics::apply(view, perception, &mut intent);
        intent
    }

    /// Decides where to go, then lets the counter of each nearby creature adjust that.
    fn choose_movement(&mut self, view: &View, perception: &Perception) -> (BotIntent, Option<BotPace>) {
        let is_rushing = self.stall_timer.should_rush(view, perception);
        let (mut intent, is_handling_blocker) = match self.flee(view, perception) {
            Some(intent) => (intent, false),
            None if is_rushing => (self.follow_trail(view, perception), false),
            None if self.puzzle.is_luring() => (self.travel(view, perception), false),
            None => self
                .handle_blocker(view, perception)
                .map_or_else(|| (self.travel(view, perception), false), |intent| (intent, true)),
        };
        intent.walk = intent.walk.filter(|&walk| perception.howl.is_some() || !self.steps_into_danger(view, walk));
        let meant = intent;
        let pace =
            pace::choose(view, perception, &intent, &self.costs).filter(|&it| !is_rushing || it == BotPace::Freeze);
        let pace = pace.filter(|_| !self.puzzle.is_making_noise(view));
        pace::set_pace(pace, &mut intent);
        self.shutter.apply(view, perception, &mut intent);
        moon::adjust_for_moon(view, perception, &mut intent);
        for it in &perception.creatures {
            (counters::of(it).adjust)(it, view, &mut intent);
        }
        if is_rushing && pace.is_none() {
            intent = BotIntent { action: intent.action, dark: intent.dark, ..BotIntent::run(meant.walk) };
        }
        let is_skirting = intent.walk.is_some() && !self.costs.hazards.is_empty();
        self.stall_timer.update(
            view,
            perception,
            pace.is_some() || intent.walk != meant.walk || is_handling_blocker || is_skirting,
        );
        if self.puzzle.is_active() {
            // Running at a gate does not open it.
            self.stall_timer = StallTimer::default();
        }
        (intent, pace)
    }

    fn vote(&self, view: &View) -> Option<Action> {
        let ways = view.current_leg().ways.len();
        (ways > 1 && view.vote().is_none()).then(|| Action::Way(choose_fork(self.seed, self.leg, ways)))
    }

    fn update_costs(&mut self, view: &View, perception: &Perception) {
        let snares = KnownSnares::new(*view);
        let circle = |it: &Sighting| {
            let (radius, cost) = (counters::of(it).hazard)(it, view, &snares)?;
            Some((it.at(), radius + MARGIN, cost))
        };
        self.costs.hazards.clear();
        let is_bold =
            self.stall_timer.should_rush(view, perception) || stall_timer::is_blocked_and_hunted(view, perception);
        let counts = |it: &&Sighting| !is_bold || it.is_cracked_earth() || circle(it).is_some_and(|it| it.2 >= DEADLY);
        self.costs.hazards.extend(perception.creatures.iter().filter(counts).filter_map(circle));
        self.costs.off_path = if perception.hunter().is_some() { 20 } else { 4 };
    }

    /// Handles emergencies: being dragged, an attack that is about to land, or a howl.
    fn flee(&mut self, view: &View, perception: &Perception) -> Option<BotIntent> {
        let is_threatened = self.costs.hazard_cost(view.at()) >= DEADLY;
        let monster_is_close = perception.howl.is_some_and(|howl| howl.is_charging && howl.distance < Studs::whole(45));
        Some(match perception.howl {
            _ if perception.is_dragged => BotIntent::press(Action::Struggle),
            _ if is_threatened && !monster_is_close => self.leave_danger(view),
            None => return None,
            Some(_) => {
                path_monster::take_cover(view, perception, self.shelter.choose(view), &mut self.route, &self.costs)
            }
        })
    }

    /// Where to walk when there is no emergency.
    fn travel(&mut self, view: &View, perception: &Perception) -> BotIntent {
        rescue::help_friend(view, perception, &mut self.route, &self.costs)
            .or_else(|| self.puzzle.advance(view, perception, &mut self.route, &self.costs))
            .or_else(|| self.take_detour(view, perception))
            .or_else(|| self.formation.hold_back(view, perception, &mut self.route, &self.costs))
            .unwrap_or_else(|| self.follow_trail(view, perception))
    }

    fn handle_blocker(&mut self, view: &View, perception: &Perception) -> Option<BotIntent> {
        let snares = KnownSnares::new(*view);
        perception
            .creatures
            .iter()
            .find_map(|it| (counters::of(it).take_priority)(it, view, &snares, &mut self.route, &self.costs))
    }

    fn take_detour(&mut self, view: &View, perception: &Perception) -> Option<BotIntent> {
        Some(match self.detours.next(view, perception, &self.route)? {
            DetourStep::WalkTo(goal) => {
                let mut intent = BotIntent::walk(self.route.towards(view, goal, &self.costs));
                counters::all_except(perception.ignored)
                    .for_each(|counter| (counter.check_detour)(goal, view, &mut intent));
                intent
            }
            DetourStep::Help => BotIntent::press(Action::Interact),
            DetourStep::StandBy => BotIntent::default(),
        })
    }

    /// Runs out of an area that is about to be attacked.
    fn leave_danger(&mut self, view: &View) -> BotIntent {
        let costs = &self.costs;
        let way_out = PathFollower::nearest(view, costs, 6, |tile| {
            tile != view.at().tile() && costs.hazard_cost(tile.centre()) == 0
        });
        way_out.map_or_else(BotIntent::default, |tile| BotIntent::run(self.route.towards(view, tile, costs)))
    }

    fn follow_trail(&mut self, view: &View, perception: &Perception) -> BotIntent {
        let goal = pathfinding::trail_goal(view, &self.costs);
        match perception.hunter() {
            Some(hunter) => self.dash.towards(hunter, goal, view, &mut self.route, &self.costs),
            None => BotIntent {
                sprint: self.costs.hazards.is_empty() && formation::is_left_behind(view, perception),
                ..BotIntent::walk(self.route.towards(view, goal, &self.costs))
            },
        }
    }

    /// Whether this step would take the bot, on foot, into an area that is about to be attacked.
    fn steps_into_danger(&self, view: &View, walk: Direction) -> bool {
        let is_deadly = |at| self.costs.hazard_cost(at) >= DEADLY;
        let step = view.at() + walk.stride(Studs(MARGIN.0 * 3 / 4));
        !view.me().stance.airborne && is_deadly(step) && !is_deadly(view.at())
    }
}
