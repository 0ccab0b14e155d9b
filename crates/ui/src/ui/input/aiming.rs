//! Aiming the gaze with keys, and locking it on a creature.

use std::time::Duration;

use woodlands_core::common::{EnemyState, LockPriority};
use woodlands_core::grid::{Direction, Heading, Point, Ticks};
use woodlands_core::sort;
use woodlands_game::client::{Sighting, View};
use woodlands_game::protocol::{Action, NetworkId};

/// Two look keys within this time make one diagonal.
const DIAGONAL_WINDOW: Duration = Duration::from_millis(80);
const RELEASE_TIMEOUT: Duration = Duration::from_millis(120);
/// How long a lock lasts after its creature goes out of sight, for example behind a tree.
const LOCK_GRACE: Ticks = Ticks(20);
/// How long the screen says that there was nothing to lock on.
const MISS_MESSAGE_TIME: Ticks = Ticks::seconds(2);

#[derive(Clone, Debug, Default)]
pub struct Aiming {
    last: Option<(Direction, Duration)>,
    /// The second key of a diagonal, and the time until which its presses count as repeats.
    repeating: Option<(Direction, Duration)>,
    /// The creature, and when it was last seen.
    lock: Option<(NetworkId, Ticks)>,
    /// When the lock key last found nothing.
    missed_at: Option<Ticks>,
}

impl Aiming {
    /// `repeat_delay` is `None` where the terminal marks repeats itself.
    pub fn press(&mut self, key: Direction, now: Duration, repeat_delay: Option<Duration>) -> Option<Action> {
        if self.repeating.take().is_some_and(|(repeating, until)| repeating == key && now < until) {
            self.repeating = Some((key, now + RELEASE_TIMEOUT));
            return None;
        }
        self.lock = None;
        let partner = self.last.replace((key, now)).filter(|&(_, at)| now <= at + DIAGONAL_WINDOW);
        let diagonal = partner.and_then(|(other, _)| {
            [2, -2].into_iter().find(|&turn| other.turned(turn) == key).map(|turn| other.turned(turn / 2))
        });
        self.repeating = diagonal.and(repeat_delay).map(|delay| (key, now + delay));
        Some(Action::Look(diagonal.unwrap_or(key)))
    }

    pub fn locked_on(&self) -> Option<NetworkId> {
        self.lock.map(|(id, _)| id)
    }

    pub fn unlock(&mut self) {
        self.lock = None;
    }

    /// Locks on the most urgent creature. If there is a lock already, moves it to the next creature.
    pub fn lock_next(&mut self, view: &View) {
        let is_worth_it =
            |it: &Sighting| it.state_info().lock != LockPriority::Never && it.state() != EnemyState::Spent;
        let mut targets: Vec<Sighting> =
            view.creatures().filter(|it| view.is_in_light(it.at()) && is_worth_it(it)).collect();
        sort::by_key(&mut targets, |it| (it.state_info().lock, it.at().distance_squared(view.at())));
        let present = targets.iter().position(|it| Some(it.creature.id) == self.locked_on());
        let next = targets.get(present.map_or(0, |index| (index + 1) % targets.len()));
        self.missed_at = next.is_none().then(|| view.now());
        self.lock = next.map(|it| (it.creature.id, view.now())).or(self.lock);
    }

    /// Whether the lock key has just found nothing to lock on.
    pub fn has_missed(&self, view: &View) -> bool {
        self.missed_at.is_some_and(|at| view.now() < at + MISS_MESSAGE_TIME)
    }

    /// The action that turns the gaze back to the locked creature, if one is needed. When a lock expires the gaze
    /// is released, because the player never chose that direction.
    pub fn track(&mut self, view: &View) -> Option<Action> {
        let (id, seen_at) = self.lock.take()?;
        // The lock is kept while the shutter is closed, so that the light returns to the same creature.
        let is_held = |at: Point| view.is_in_light(at) || view.is_shuttered();
        let is_kept = |at: &Point| is_held(*at) || view.now() <= seen_at + LOCK_GRACE;
        let Some(at) = view.creatures().find(|it| it.creature.id == id).map(|it| it.at()).filter(is_kept) else {
            return Some(Action::LookAhead);
        };
        self.lock = Some((id, if is_held(at) { view.now() } else { seen_at }));
        let has_strayed = Heading::between(view.at(), at).is_some_and(|aim| view.me().intent.aim != Some(aim));
        has_strayed.then(|| Action::look_at(view.at(), at))
    }
}
