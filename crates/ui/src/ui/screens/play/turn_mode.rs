//! Turn mode: how many ticks each key runs, and automatic travel and waiting.

use std::time::Duration;

use woodlands_game::protocol::ToHost;
use woodlands_party::profile::Control;

use super::PlayScreen;
use crate::ui::Context;
use crate::ui::input::{KeyPhase, KeyStroke};
use crate::ui::screens::Next;

/// Presses of one key that come closer together than this are treated as auto-repeat.
const KEY_REPEAT_GAP: Duration = Duration::from_millis(120);

impl PlayScreen {
    /// Runs the ticks that one key is worth: a step, a whole jump, a glance or a wait.
    pub(super) fn take_turn(&mut self, control: Control, context: &mut Context) -> Next {
        self.steering.cancel_auto_travel();
        let least = match control {
            _ if self.client.view().is_dragged() => 4,
            Control::Look(_)
            | Control::LockOn
            | Control::Release
            | Control::Shutter
            | Control::Item(_)
            | Control::Walk(_) => 3,
            _ => 6,
        };
        let mut next = Next::Stay;
        let mut ticks = 0;
        while matches!(next, Next::Stay)
            && self.camp.is_none()
            && !self.is_reading()
            && (ticks < least || self.steering.is_walking())
        {
            next = self.tick(context);
            ticks += 1;
        }
        self.connection.send(ToHost::Wait);
        self.animation.is_easing = true;
        next
    }

    /// Time waits for a key again, if it was passing.
    pub(super) fn stop_the_clock(&mut self) {
        if self.next_tick.take().is_some() {
            self.has_changed = true;
            self.connection.send(ToHost::Wait);
        }
    }

    /// Starts or stops automatic travel or waiting. Returns true if that used up the key.
    pub(super) fn auto_travel_key(&mut self, stroke: KeyStroke, control: Option<Control>, now: Duration) -> bool {
        if stroke.phase == KeyPhase::Release {
            return false;
        }
        if let Some(control @ (Control::Travel | Control::Wait)) = control {
            // A key that is still held must not restart travel that has just been interrupted.
            let last = self.last_travel_key.replace((control, now)).filter(|&(last, _)| last == control);
            let is_repeat = stroke.phase != KeyPhase::Press || last.is_some_and(|(_, at)| now < at + KEY_REPEAT_GAP);
            if is_repeat || last.is_some() && self.steering.is_auto_travelling() {
                return true;
            }
            if !self.steering.is_auto_travelling() {
                self.steering.start_auto_travel(control, stroke.shift, &self.client.view(), now);
                self.next_tick = self.steering.is_auto_travelling().then_some(now);
                return true;
            }
        }
        let was_travelling = self.steering.is_auto_travelling();
        self.steering.cancel_auto_travel();
        self.stop_the_clock();
        was_travelling && !matches!(control, Some(Control::Pause | Control::Help))
    }
}
