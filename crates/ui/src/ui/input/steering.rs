//! Turns key presses into the actions for the next tick.

use std::time::Duration;

use woodlands_core::common::Intent;
use woodlands_core::grid::{Direction, Point, Studs, Ticks};
use woodlands_game::client::{Sighting, View};
use woodlands_game::protocol::{Action, NetworkId};
use woodlands_party::profile::{Bindings, Control, Key, Settings};

use super::aiming::Aiming;
use super::auto_travel::AutoTravel;
use super::toggle_key::ToggleKey;
use super::trail_following::TrailFollowing;
use super::trail_heading::TrailHeading;
use super::walking::Walking;
use super::{KeyPhase, KeyStroke, StopReason};

/// How long after an escape the struggle keys neither walk nor aim.
const AFTER_STRUGGLE: Duration = Duration::from_millis(300);
/// How long a press of the interact key waits for something to come in reach.
const INTERACT_BUFFER: Ticks = Ticks(15);

#[derive(Clone, Debug, Default)]
#[allow(clippy::struct_excessive_bools, reason = "each is a fact of its own about the keyboard")]
pub struct Steering {
    walking: Walking,
    trail_following: TrailFollowing,
    auto_travel: AutoTravel,
    aiming: Aiming,
    shutter_key: ToggleKey,
    /// The actions since the last tick, other than walking.
    pressed: Vec<Action>,
    /// Whether the terminal has reported a release, and so reports them all.
    pub reports_releases: bool,
    /// Turn mode: time passes only when a key is pressed.
    pub takes_turns: bool,
    /// Whether a walk along the trail keeps to it.
    pub follows_trail: bool,
    has_caps_lock: bool,
    holds_shift: bool,
    last_struggle: Option<Direction>,
    /// Whether a struggle key is down, with the hold-to-struggle setting on.
    holds_struggle: bool,
    dragged_at: Option<Duration>,
    /// The tells that have shown so far, in the order of their ids.
    noticed: Vec<NetworkId>,
    /// When the last warning to stand still that stopped the walk began.
    last_stop_warning: Option<Ticks>,
    was_at: Point,
    /// Whether the player had reached the end of the leg, and was waiting there for the others.
    was_waiting: bool,
    was_at_shut_gate: bool,
    /// Until when an early press of the interact key still counts.
    interact_until: Option<Ticks>,
}

impl Steering {
    /// Finds the control for a stroke. An unbound shifted character acts as its key with Shift.
    pub fn read(&self, stroke: KeyStroke, keys: &Bindings) -> (KeyStroke, Option<Control>) {
        let is_running = self.walking.walk().is_some_and(|walk| walk.sprint);
        match (keys.control_of_char(stroke.key), keys.control_of_shifted(stroke.key, stroke.base_key)) {
            // A player who runs with Shift down and presses a bound `/` does not want the help screen.
            (Some(Control::Help), Some(control)) if is_running || stroke.phase != KeyPhase::Press => {
                (KeyStroke { shift: true, ..stroke }, Some(control))
            }
            (None, Some(control)) => {
                (KeyStroke { shift: stroke.shift || stroke.base_key.is_none(), ..stroke }, Some(control))
            }
            (control, _) => (stroke, control),
        }
    }

    pub fn key(&mut self, stroke: KeyStroke, control: Control, view: &View, settings: &Settings, now: Duration) {
        if control != Control::Shutter {
            self.shutter_key.interrupt();
        }
        let was_struggling = self.dragged_at.is_some_and(|at| now < at + AFTER_STRUGGLE) && !self.takes_turns;
        match control {
            Control::Walk(side @ (Direction::W | Direction::E))
            | Control::Look(side @ (Direction::W | Direction::E))
                if view.is_dragged() || was_struggling =>
            {
                self.struggle(side, stroke.phase, settings);
            }
            Control::Walk(direction) => self.walk(direction, stroke, settings, now),
            Control::Travel if stroke.phase == KeyPhase::Press => self.walk_on(stroke.shift, view, now),
            _ if stroke.phase == KeyPhase::Press => {
                self.detect_caps_lock(stroke);
                self.walking.interrupt(now);
                self.press(control, view, now);
            }
            _ => {}
        }
    }

    /// Shift itself went down or up, which changes the pace of a key that is down.
    pub fn shift(&mut self, is_down: bool) {
        self.holds_shift = is_down;
        self.walking.set_pace(is_down);
    }

    fn struggle(&mut self, side: Direction, phase: KeyPhase, settings: &Settings) {
        self.holds_struggle = settings.hold_to_struggle && self.reports_releases && phase != KeyPhase::Release;
        let is_in_turn = phase == KeyPhase::Press && self.last_struggle.replace(side) != Some(side);
        if is_in_turn || settings.hold_to_struggle && phase != KeyPhase::Release {
            self.pressed.push(Action::Struggle);
        }
    }

    fn walk(&mut self, direction: Direction, stroke: KeyStroke, settings: &Settings, now: Duration) {
        let is_letter = matches!(stroke.key, Key::Char(letter) if letter.is_alphabetic());
        let sprint = self.holds_shift || stroke.shift != (self.has_caps_lock && !self.reports_releases && is_letter);
        match stroke.phase {
            KeyPhase::Release if self.takes_turns || settings.walk_on => {}
            _ if self.takes_turns => self.walking.step(direction, sprint, now),
            phase if self.reports_releases && !settings.walk_on => {
                self.walking.set_down(direction, phase != KeyPhase::Release, sprint);
            }
            _ => self.walking.press(direction, sprint, settings.walk_on, now),
        }
    }

    /// In real time, the travel key starts a continuous walk along the trail.
    fn walk_on(&mut self, sprint: bool, view: &View, now: Duration) {
        if let Some(trail_heading) = TrailHeading::towards_goal(view.map(), view.at()) {
            self.trail_following
                .set(self.walking.start_continuous(trail_heading.direction, sprint, now), trail_heading);
        }
    }

    /// In turn mode, starts to travel or to wait.
    pub fn start_auto_travel(&mut self, control: Control, sprint: bool, view: &View, now: Duration) {
        if control == Control::Wait {
            self.auto_travel.wait(view);
        } else if let Some(step) = self.auto_travel.travel(view) {
            self.walking.step(step, sprint, now);
        }
    }

    pub fn cancel_auto_travel(&mut self) {
        if self.is_auto_travelling() {
            self.walking.halt();
        }
        self.auto_travel.cancel();
    }

    pub fn is_auto_travelling(&self) -> bool {
        self.auto_travel.is_active()
    }

    /// Why travel or waiting has just ended.
    pub fn stop_reason(&self) -> Option<StopReason> {
        self.auto_travel.stop_reason()
    }

    /// Without release reports, Caps Lock looks like Shift. Nobody shifts the stop key on purpose, so a capital
    /// letter on any key but a walking key means Caps Lock.
    fn detect_caps_lock(&mut self, stroke: KeyStroke) {
        if matches!(stroke.key, Key::Char(letter) if letter.is_alphabetic()) {
            self.has_caps_lock = stroke.shift && !self.reports_releases;
        }
    }

    fn press(&mut self, control: Control, view: &View, now: Duration) {
        match control {
            Control::Stop | Control::Wait => self.walking.stop(),
            Control::Look(direction) => {
                let repeat_delay = (!self.reports_releases && !self.takes_turns).then(|| self.walking.repeat_delay());
                self.pressed.extend(self.aiming.press(direction, now, repeat_delay));
            }
            Control::Release => self.aim(Action::LookAhead),
            Control::LockOn => {
                self.aiming.lock_next(view);
                self.pressed.extend(self.aiming.track(view));
            }
            Control::Jump => {
                self.walking.leap(now, self.takes_turns);
                self.pressed.push(Action::Jump);
            }
            Control::Interact => {
                self.interact_until = Some(view.now() + INTERACT_BUFFER);
                self.interact(view);
            }
            Control::Shutter => self.press_shutter(view, now),
            Control::Item(slot) => self.pressed.push(Action::Use(slot.into())),
            Control::Walk(_)
            | Control::Travel
            | Control::Pause
            | Control::Help
            | Control::Point
            | Control::Give
            | Control::Chat
            | Control::Picture => {}
        }
    }

    fn press_shutter(&mut self, view: &View, now: Duration) {
        if self.reports_releases || self.shutter_key.press(now, self.walking.repeat_delay(), !self.takes_turns) {
            self.toggle_shutter(view);
        }
    }

    /// Two toggles in one tick cancel out.
    fn toggle_shutter(&mut self, view: &View) {
        if self.pressed.extract_if(.., |it| matches!(it, Action::Shutter(_))).count() == 0 {
            self.pressed.push(Action::Shutter(!view.steering().is_shutter_closed()));
        }
    }

    pub fn is_toggling_shutter(&self) -> bool {
        self.pressed.iter().any(|it| matches!(it, Action::Shutter(_)))
    }

    /// Interacts if something is in reach. Otherwise the walk goes on, so that an early press does not stop a run
    /// for cover.
    fn interact(&mut self, view: &View) {
        if view.interaction().is_some() {
            self.interact_until = None;
            if view.prop_to_work().is_some_and(|prop| prop.is_damp) {
                // Or the lock would turn the player straight back from the brazier.
                self.aiming.unlock();
            }
            self.walking.stop();
            self.pressed.push(Action::Interact);
        }
    }

    /// Aims the gaze by some means other than the look keys. Only the last aim in a tick counts.
    pub fn aim(&mut self, action: Action) {
        self.aiming.unlock();
        self.pressed.retain(|action| !matches!(action, Action::LookAt(..)));
        self.pressed.push(action);
    }

    pub fn queue(&mut self, action: Action) {
        self.pressed.push(action);
    }

    /// Treats every key as released. Needed when the game pauses, because the releases go to another screen.
    pub fn release_all(&mut self) {
        self.walking.stop();
        self.auto_travel.cancel();
        self.holds_struggle = false;
        self.holds_shift = false;
    }

    /// The actions for the next tick: any change of direction or pace, then the other presses.
    pub fn pending(&self, view: &View) -> Vec<Action> {
        let intent = view.me().intent;
        let direction = self.direction();
        let sprint = self.walking.walk().is_some_and(|walk| walk.sprint);
        let turn = (direction != intent.walk).then(|| direction.map_or(Action::Stop, Action::Move));
        let pace = (sprint != intent.sprint).then_some(Action::Sprint(sprint));
        turn.into_iter().chain(pace).chain(self.pressed.iter().copied()).collect()
    }

    /// The way that the player wants to walk now.
    fn direction(&self) -> Option<Direction> {
        self.walking.walk().map(|walk| self.trail_following.direction(walk))
    }

    /// Call after each tick, with the new view.
    pub fn tick(&mut self, view: &View, now: Duration) {
        self.pressed.clear();
        if self.shutter_key.is_due(now) {
            self.toggle_shutter(view);
        }
        let me = view.me();
        let step = Intent::velocity(me.intent, me.gaze, !me.stance.winded, &me.stats);
        self.walking.tick(me.at, Studs(step.x.abs().max(step.y.abs())), me.stance.airborne, now);
        self.guide_walk(view, now);
        let is_stuck = std::mem::replace(&mut self.was_at, me.at) == me.at && me.intent.walk.is_some();
        let sees_danger = self.has_new_tell_ahead(view) | self.has_new_stop_warning(view);
        let is_waiting = view.options().is_party && view.road().waiting.contains(&view.you());
        let has_arrived = !std::mem::replace(&mut self.was_waiting, is_waiting) && is_waiting;
        let is_at_gate = view.is_at_shut_gate();
        let has_met_gate = !std::mem::replace(&mut self.was_at_shut_gate, is_at_gate) && is_at_gate;
        let should_halt = has_arrived || has_met_gate || !me.stance.airborne && (sees_danger || is_stuck);
        if view.is_dragged() || self.walking.is_continuous() && should_halt {
            self.walking.stop();
        }
        if view.is_dragged() {
            self.dragged_at = Some(now);
            self.pressed.extend(self.holds_struggle.then_some(Action::Struggle));
        } else {
            self.last_struggle = None;
            self.holds_struggle = false;
            self.pressed.extend(self.aiming.track(view));
        }
        if self.interact_until.is_some_and(|until| view.now() <= until) {
            self.interact(view);
        }
    }

    /// Gives travel its next step, or keeps a walk to the trail.
    fn guide_walk(&mut self, view: &View, now: Duration) {
        if self.takes_turns {
            let was_travelling = self.is_auto_travelling();
            match self.auto_travel.tick(view) {
                Some(step) => self.walking.step(step, view.me().intent.sprint, now),
                None if was_travelling => self.walking.halt(),
                None => {}
            }
        } else if let Some(walk) = self.walking.walk() {
            self.trail_following.tick(walk, view, self.follows_trail);
        }
    }

    /// Each warning stops the walk only once, so that the player can still run for cover.
    fn has_new_stop_warning(&mut self, view: &View) -> bool {
        let call = view.steering().halt_warning_since();
        std::mem::replace(&mut self.last_stop_warning, call) != call && call.is_some()
    }

    fn has_new_tell_ahead(&mut self, view: &View) -> bool {
        let is_noticed = |it: &Sighting| self.noticed.binary_search(&it.creature.id).is_ok();
        let tells = || view.creatures().filter(|it| is_noticed(it) || it.is_seen() && it.state_info().stops_walk);
        let new: Vec<Sighting> = tells().filter(|it| !is_noticed(it)).collect();
        self.noticed = tells().map(|it| it.creature.id).collect();
        let ahead = self.direction().map_or(Point::ZERO, |direction| direction.stride(Studs::TILE));
        new.iter().any(|it| (it.at() - view.at()).dot(ahead) > 0)
    }

    /// Whether the walk continues with no key held. The screen must show this.
    pub fn is_walking_on(&self) -> bool {
        self.walking.is_continuous()
    }

    pub fn is_walking(&self) -> bool {
        self.walking.walk().is_some()
    }

    pub fn locked_on(&self) -> Option<NetworkId> {
        self.aiming.locked_on()
    }

    pub fn has_missed_lock(&self, view: &View) -> bool {
        self.aiming.has_missed(view)
    }
}
