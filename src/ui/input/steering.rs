//! Turns key presses into the actions for the next tick.

use std::time::Duration;

use super::aiming::Aiming;
use super::following::Following;
use super::latch::Latch;
use super::stint::Stints;
use super::tack::Tack;
use super::walking::Walking;
use super::{Halt, KeyPhase, Stroke};
use crate::client::{Sighting, View};
use crate::grid::{Direction, Point, Studs, Ticks};
use crate::profile::{Bindings, Control, Key, Settings};
use crate::protocol::{Action, NetworkId};
use crate::rules::Intent;

/// How long after an escape the struggle keys neither walk nor aim.
const AFTER_STRUGGLE: Duration = Duration::from_millis(300);
/// How long a press of the interact key waits for something to come in reach.
const REACHING: Ticks = Ticks(15);

#[derive(Clone, Debug, Default)]
#[allow(clippy::struct_excessive_bools, reason = "each is a fact of its own about the keyboard")]
pub struct Steering {
    walking: Walking,
    following: Following,
    stints: Stints,
    aiming: Aiming,
    shutter_key: Latch,
    /// The actions since the last tick, other than walking.
    pressed: Vec<Action>,
    /// Whether the terminal has reported a release, and so reports them all.
    pub has_key_state: bool,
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
    call_to_halt: Option<Ticks>,
    was_at: Point,
    /// Until when an early press of the interact key still counts.
    reaching_until: Option<Ticks>,
}

impl Steering {
    /// Finds the control for a stroke. An unbound shifted character acts as its key with Shift.
    pub fn read(&self, stroke: Stroke, keys: &Bindings) -> (Stroke, Option<Control>) {
        let is_running = self.walking.walk().is_some_and(|walk| walk.sprint);
        match (keys.exactly(stroke.key), keys.under_shift(stroke.key, stroke.place)) {
            // A player who runs with Shift down and presses a bound `/` does not want the help screen.
            (Some(Control::Help), Some(control)) if is_running || stroke.phase != KeyPhase::Press => {
                (Stroke { shift: true, ..stroke }, Some(control))
            }
            (None, Some(control)) => {
                (Stroke { shift: stroke.shift || stroke.place.is_none(), ..stroke }, Some(control))
            }
            (control, _) => (stroke, control),
        }
    }

    pub fn key(&mut self, stroke: Stroke, control: Control, view: &View, settings: &Settings, now: Duration) {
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
                self.notice_caps_lock(stroke);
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
        self.holds_struggle = settings.hold_to_struggle && self.has_key_state && phase != KeyPhase::Release;
        let is_in_turn = phase == KeyPhase::Press && self.last_struggle.replace(side) != Some(side);
        if is_in_turn || settings.hold_to_struggle && phase != KeyPhase::Release {
            self.pressed.push(Action::Struggle);
        }
    }

    fn walk(&mut self, direction: Direction, stroke: Stroke, settings: &Settings, now: Duration) {
        let is_letter = matches!(stroke.key, Key::Char(letter) if letter.is_alphabetic());
        let sprint = self.holds_shift || stroke.shift != (self.has_caps_lock && !self.has_key_state && is_letter);
        match stroke.phase {
            KeyPhase::Release if self.takes_turns || settings.walk_on => {}
            _ if self.takes_turns => self.walking.step(direction, sprint, now),
            phase if self.has_key_state && !settings.walk_on => {
                self.walking.set_down(direction, phase != KeyPhase::Release, sprint);
            }
            _ => self.walking.press(direction, sprint, settings.walk_on, now),
        }
    }

    /// In real time, the travel key starts a continuous walk along the trail.
    fn walk_on(&mut self, sprint: bool, view: &View, now: Duration) {
        if let Some(tack) = Tack::onward(view.map(), view.at()) {
            self.following.set(self.walking.carry(tack.direction, sprint, now), tack);
        }
    }

    /// In turn mode, starts to travel or to wait.
    pub fn begin_stint(&mut self, control: Control, sprint: bool, view: &View, now: Duration) {
        if control == Control::Wait {
            self.stints.wait(view);
        } else if let Some(step) = self.stints.travel(view) {
            self.walking.step(step, sprint, now);
        }
    }

    pub fn cancel_stint(&mut self) {
        if self.is_on_a_stint() {
            self.walking.halt();
        }
        self.stints.cancel();
    }

    pub fn is_on_a_stint(&self) -> bool {
        self.stints.is_under_way()
    }

    /// Why travel or waiting has just ended.
    pub fn halt(&self) -> Option<Halt> {
        self.stints.halt()
    }

    /// Without release reports, Caps Lock looks like Shift. Nobody shifts the stop key on purpose, so a capital
    /// letter on any key but a walking key means Caps Lock.
    fn notice_caps_lock(&mut self, stroke: Stroke) {
        if matches!(stroke.key, Key::Char(letter) if letter.is_alphabetic()) {
            self.has_caps_lock = stroke.shift && !self.has_key_state;
        }
    }

    fn press(&mut self, control: Control, view: &View, now: Duration) {
        match control {
            Control::Stop | Control::Wait => self.walking.stop(),
            Control::Look(direction) => {
                let repeat_delay = (!self.has_key_state && !self.takes_turns).then(|| self.walking.repeat_delay());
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
                self.reaching_until = Some(view.now() + REACHING);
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
        if self.has_key_state || self.shutter_key.press(now, self.walking.repeat_delay(), !self.takes_turns) {
            self.toggle_shutter(view);
        }
    }

    /// Two toggles in one tick cancel out.
    fn toggle_shutter(&mut self, view: &View) {
        if self.pressed.extract_if(.., |it| matches!(it, Action::Shutter(_))).count() == 0 {
            self.pressed.push(Action::Shutter(!view.is_shutter_closed()));
        }
    }

    pub fn is_working_shutter(&self) -> bool {
        self.pressed.iter().any(|it| matches!(it, Action::Shutter(_)))
    }

    /// Interacts if something is in reach. Otherwise the walk goes on, so that an early press does not stop a run
    /// for cover.
    fn interact(&mut self, view: &View) {
        if view.interaction().is_some() {
            self.reaching_until = None;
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
    pub fn let_go(&mut self) {
        self.walking.stop();
        self.stints.cancel();
        (self.holds_struggle, self.holds_shift) = (false, false);
    }

    /// The actions for the next tick: any change of direction or pace, then the other presses.
    pub fn pending(&self, view: &View) -> Vec<Action> {
        let (intent, direction) = (view.me().intent, self.direction());
        let sprint = self.walking.walk().is_some_and(|walk| walk.sprint);
        let turn = (direction != intent.walk).then(|| direction.map_or(Action::Stop, Action::Move));
        let pace = (sprint != intent.sprint).then_some(Action::Sprint(sprint));
        turn.into_iter().chain(pace).chain(self.pressed.iter().copied()).collect()
    }

    /// The way that the player wants to walk now.
    fn direction(&self) -> Option<Direction> {
        self.walking.walk().map(|walk| self.following.direction(walk))
    }

    /// Call after each tick, with the new view.
    pub fn tick(&mut self, view: &View, now: Duration) {
        self.pressed.clear();
        if self.shutter_key.is_due(now) {
            self.toggle_shutter(view);
        }
        let me = view.me();
        let step = Intent::velocity(me.intent, me.gaze, !me.stance.winded, &me.traits);
        self.walking.tick(me.at, Studs(step.x.abs().max(step.y.abs())), me.stance.airborne, now);
        self.lead(view, now);
        let is_stuck = std::mem::replace(&mut self.was_at, me.at) == me.at && me.intent.walk.is_some();
        let sees_danger = self.notices_a_tell_ahead(view) | self.hears_a_call_to_halt(view);
        if view.is_dragged() || self.walking.is_carried() && !me.stance.airborne && (sees_danger || is_stuck) {
            self.walking.stop();
        }
        if view.is_dragged() {
            self.dragged_at = Some(now);
            self.pressed.extend(self.holds_struggle.then_some(Action::Struggle));
        } else {
            (self.last_struggle, self.holds_struggle) = (None, false);
            self.pressed.extend(self.aiming.track(view));
        }
        if self.reaching_until.is_some_and(|until| view.now() <= until) {
            self.interact(view);
        }
    }

    /// Gives travel its next step, or keeps a walk to the trail.
    fn lead(&mut self, view: &View, now: Duration) {
        if self.takes_turns {
            let was_on_a_stint = self.is_on_a_stint();
            match self.stints.tick(view) {
                Some(step) => self.walking.step(step, view.me().intent.sprint, now),
                None if was_on_a_stint => self.walking.halt(),
                None => {}
            }
        } else if let Some(walk) = self.walking.walk() {
            self.following.tick(walk, view, self.follows_trail);
        }
    }

    /// Each warning stops the walk only once, so that the player can still run for cover.
    fn hears_a_call_to_halt(&mut self, view: &View) -> bool {
        let call = view.call_to_halt();
        std::mem::replace(&mut self.call_to_halt, call) != call && call.is_some()
    }

    fn notices_a_tell_ahead(&mut self, view: &View) -> bool {
        let is_noticed = |it: &Sighting| self.noticed.binary_search(&it.creature.id).is_ok();
        let tells = || view.creatures().filter(|it| is_noticed(it) || it.is_seen() && it.bearing().stops_walk);
        let new: Vec<Sighting> = tells().filter(|it| !is_noticed(it)).collect();
        self.noticed = tells().map(|it| it.creature.id).collect();
        let ahead = self.direction().map_or(Point::ZERO, |direction| direction.stride(Studs::TILE));
        new.iter().any(|it| (it.at() - view.at()).dot(ahead) > 0)
    }

    /// Whether the walk continues with no key held. The screen must show this.
    pub fn is_walking_on(&self) -> bool {
        self.walking.is_carried()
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
