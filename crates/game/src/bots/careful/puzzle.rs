//! Takes over the careful bot's walk where the trail is barred, until the whole party is past.
//!
//! The bot knows none of a level's rules. It tries what it has seen, as a person would, and goes on as soon as it sees
//! that the way is open.

mod agenda;
mod door_holding;
mod errand;
mod exploration;
mod order_search;
mod plate_weights;
mod survey;

use agenda::Agenda;
use errand::{Deed, Errand, Step};
use survey::{Barrier, Survey};
use woodlands_core::grid::{Heading, Ticks};

use crate::bots::intent::BotIntent;
use crate::bots::pathfinding::{self, PathFollower, TileCosts};
use crate::bots::perception::Perception;
use crate::client::View;
use crate::protocol::Action;

/// How long a survey is trusted.
const SURVEY_EVERY: Ticks = Ticks(6);
/// How long the bot waits at a door that it has held, for those beyond to open it from their side.
const WAIT_FOR_FRIENDS: Ticks = Ticks::seconds(20);
/// It turns back when it would reach the path with this much dread, in percent, and rests until it has the second.
const TURN_BACK_DREAD: u32 = 85;
const RESTED_DREAD: u8 = 5;
const DREAD_PER_TILE: u32 = 3;

#[derive(Default)]
pub struct Puzzle {
    /// `None` while nothing is in the way.
    survey: Option<Survey>,
    /// The last thing that barred the way. It may be open now.
    barrier: Option<Barrier>,
    agenda: Agenda,
    errand: Option<Errand>,
    is_resting: bool,
}

impl Puzzle {
    /// `None` if the bot can simply follow the trail.
    pub fn advance(
        &mut self,
        view: &View,
        perception: &Perception,
        route: &mut PathFollower,
        costs: &TileCosts,
    ) -> Option<BotIntent> {
        let is_due = || view.has_props() && survey::is_trail_blocked(view, perception) && !survey::may_go_round(view);
        if view.me().rescue.is_some() || self.survey.is_none() && !is_due() {
            return None;
        }
        let kept = self.survey.take().filter(|survey| view.now() < survey.made_at + SURVEY_EVERY);
        let survey = kept.unwrap_or_else(|| self.look_round(view, perception));
        let step = self.next_step(view, perception, &survey)?;
        let intent = match step {
            Step::Do(intent) => intent,
            Step::WalkTo { goal, hurries } => {
                let is_exposed = view.has_watcher() && !view.me().stance.on_path;
                let sprint = (hurries || is_exposed) && perception.to_watch.is_empty();
                BotIntent { sprint, ..BotIntent::walk(route.towards(view, survey.waypoint(goal), costs)) }
            }
        };
        self.survey = Some(survey);
        Some(intent)
    }

    pub fn is_active(&self) -> bool {
        self.survey.is_some()
    }

    /// Whether the bot means to be heard just now.
    pub fn is_making_noise(&self, view: &View) -> bool {
        self.errand.as_ref().is_some_and(|errand| errand.is_noisy(view))
    }

    /// Whether a creature that rushes at noise is doing what the bot wants, so that it must not back away.
    pub fn is_luring(&self) -> bool {
        self.errand.as_ref().is_some_and(|errand| matches!(errand.deed, Deed::Lure { .. } | Deed::AwaitLure))
    }

    /// Tells it that the key which it asked for in this tick was not pressed.
    pub fn press_again(&mut self) {
        if let Some(errand) = &mut self.errand {
            errand.arrived_at = None;
        }
    }

    /// Has it look at the barrier next, because something may have opened it.
    pub fn check_barrier(&mut self) {
        self.agenda.check_next(Ticks(0));
    }

    fn look_round(&mut self, view: &View, perception: &Perception) -> Survey {
        let survey = Survey::of(view, perception);
        // While it holds a door, that door is what matters, and not the next one.
        if !self.is_on_plate(view) {
            self.barrier = survey.barrier.or(self.barrier);
        }
        self.agenda.observe(view, &survey);
        if self
            .errand
            .as_ref()
            .is_some_and(|errand| !survey.reaches(errand.spot) || self.agenda.is_pointless(view, errand))
        {
            self.errand = None;
        }
        survey
    }

    fn next_step(&mut self, view: &View, perception: &Perception, survey: &Survey) -> Option<Step> {
        if let Some(step) = self.rest(view, perception, survey).or_else(|| self.hold_door(view, perception, survey)) {
            return Some(step);
        }
        let Some(barrier) = survey.barrier else { return self.go_on(view, perception, survey) };
        if self.errand.is_none() {
            self.errand = Some(self.agenda.next(view, perception, survey, barrier));
        }
        let step = self.errand.as_mut()?.step(view, perception, barrier);
        Some(step.unwrap_or_else(|| {
            self.finish_errand();
            // Keeping the same walk for one tick spares a stop between two errands.
            Step::Do(BotIntent::walk(view.me().intent.walk))
        }))
    }

    fn finish_errand(&mut self) {
        if let Some(errand) = self.errand.take() {
            self.agenda.finish(&errand);
        }
    }

    /// Walks through what has opened, or round what will not, and then hands back to the trail.
    fn go_on(&mut self, view: &View, perception: &Perception, survey: &Survey) -> Option<Step> {
        if let Some(errand) = self.errand.take() {
            self.agenda.interrupt(&errand);
        }
        self.barrier = self.barrier.filter(|barrier| !barrier.is_passed(view, view.at()));
        let is_plain_walk = !survey::is_blocked_ahead(view) && survey.is_on_trail(view);
        let is_done = self.barrier.is_none() && (is_plain_walk || perception.hunter().is_some());
        (!is_done).then_some(Step::WalkTo { goal: survey.furthest, hurries: self.barrier.is_some() })
    }

    fn is_on_plate(&self, view: &View) -> bool {
        self.errand.as_ref().is_some_and(|it| matches!(it.deed, Deed::Stand(_)) && it.spot == view.at().tile())
    }

    /// Stays on a plate for as long as it holds the way open for a friend.
    fn hold_door(&mut self, view: &View, perception: &Perception, survey: &Survey) -> Option<Step> {
        let door = self.barrier.filter(|door| self.is_on_plate(view) && survey.reaches(door.tile))?;
        if door_holding::is_anyone_waiting(view, perception, survey, door) {
            let look = Heading::between(view.at(), door.tile.centre());
            return Some(Step::Do(BotIntent { look, ..BotIntent::default() }));
        }
        if !door.traps_friend && door_holding::is_left_behind(view, perception, door) {
            self.agenda.check_next(WAIT_FOR_FRIENDS);
        }
        None
    }

    /// Goes back to the path before dread wakes the Watcher, and waits there for it to drain.
    fn rest(&mut self, view: &View, perception: &Perception, survey: &Survey) -> Option<Step> {
        let dread = view.me().vitals.dread;
        let can_help = view.has_watcher() && perception.hunter().is_none() && dread > RESTED_DREAD;
        let path = can_help.then(|| survey.tiles().find(|&tile| pathfinding::is_by_trail(view, tile))).flatten();
        let is_on_path = view.me().stance.on_path;
        let is_too_far = |path| u32::from(dread) + DREAD_PER_TILE * view.at().tile().steps_to(path) >= TURN_BACK_DREAD;
        self.is_resting = path.is_some_and(|path| self.is_resting || !is_on_path && is_too_far(path));
        let goal = path.filter(|_| self.is_resting)?;
        if let Some(errand) = &mut self.errand {
            errand.postpone();
        }
        Some(if is_on_path { Step::Do(BotIntent::default()) } else { Step::WalkTo { goal, hurries: true } })
    }
}

/// Whether the action uses up a thing that a plate may need.
pub fn wastes_weight(view: &View, action: Action) -> bool {
    matches!(action, Action::Use(slot) if view.has_props() && plate_weights::throw_range(view, slot).is_some())
}
