//! Tracks the walking keys, and guesses from presses alone whether a key is tapped or held.
//!
//! Most terminals never report a release, and repeat only the last key pressed, after a delay.

use std::time::Duration;

use woodlands_core::grid::{Direction, Point, Studs};

/// Presses closer than this are a key's repeats.
const REPEAT_GAP: Duration = Duration::from_millis(100);
/// A held key that sends no repeat for this long has been released.
const RELEASE_TIMEOUT: Duration = Duration::from_millis(120);
/// How long a keyboard may wait before it repeats, until this one's delay is known.
const LONGEST_DELAY: Duration = Duration::from_millis(700);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Walk {
    pub direction: Direction,
    pub sprint: bool,
    pub press_id: PressId,
    /// The distance left of the one tile that every press moves.
    step: Studs,
    hold: Hold,
}

/// Identifies one physical press. Repeats and changes of pace keep the same id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PressId(u32);

impl Walk {
    /// Whether the walk is still within the one tile that every press moves.
    pub fn is_first_step(self) -> bool {
        self.step > Studs(0) || self.hold == Hold::Tapped
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Hold {
    Tapped,
    Until(Duration),
    /// The terminal says that the key is down.
    Down,
    /// It goes on until the next walking key.
    Continuous,
}

#[derive(Clone, Debug)]
pub struct Walking {
    walk: Option<Walk>,
    /// The last press, when it came, and how long after the same key's press before it.
    last: Option<(Direction, Duration, Option<Duration>)>,
    repeat_delay: Duration,
    press_id: PressId,
    /// The id before a lone press that followed repeats. If repeats resume at once, the connection had only stalled.
    before_stall: Option<PressId>,
    /// The keys that are down, where the terminal reports releases.
    down: Vec<Direction>,
    /// How far the player stands from the centre of their tile.
    off_centre: Point,
}

impl Default for Walking {
    fn default() -> Self {
        Self {
            walk: None,
            last: None,
            repeat_delay: LONGEST_DELAY,
            press_id: PressId::default(),
            before_stall: None,
            down: Vec::new(),
            off_centre: Point::ZERO,
        }
    }
}

impl Walking {
    pub fn walk(&self) -> Option<Walk> {
        self.walk
    }

    pub fn is_continuous(&self) -> bool {
        self.walk.is_some_and(|walk| walk.hold == Hold::Continuous)
    }

    pub fn repeat_delay(&self) -> Duration {
        self.repeat_delay
    }

    /// A press from a terminal that reports no releases. With `continuous`, a tap starts a continuous walk.
    pub fn press(&mut self, direction: Direction, sprint: bool, continuous: bool, now: Duration) {
        let same_key = self.last.filter(|&(last, ..)| last == direction);
        let gap = same_key.map(|(_, at, _)| now.saturating_sub(at));
        self.last = Some((direction, now, gap));
        let is_held = self.walk.is_some_and(|walk| matches!(walk.hold, Hold::Until(until) if now < until));
        let tile = self.to_next_tile(direction);
        self.update_press_id(direction, sprint, gap, same_key.and_then(|(.., gap)| gap));
        let (hold, step) = match self.walk {
            walk if gap.is_some_and(|gap| gap < REPEAT_GAP) => {
                self.learn_repeat_delay(same_key.and_then(|(.., gap)| gap), gap);
                (Hold::Until(now + RELEASE_TIMEOUT), walk.map_or(Studs(0), |walk| walk.step))
            }
            _ if continuous || sprint => (Hold::Continuous, tile),
            Some(walk) if is_held && walk.direction != direction => (Hold::Until(now + self.repeat_delay), tile),
            _ => (Hold::Tapped, tile),
        };
        let hold = if continuous { Hold::Continuous } else { hold };
        self.walk = Some(Walk { direction, sprint, press_id: self.press_id, step, hold });
    }

    /// `gap` is the time since the same key's last press, and `gap_before` the one before that.
    fn update_press_id(
        &mut self,
        direction: Direction,
        sprint: bool,
        gap: Option<Duration>,
        gap_before: Option<Duration>,
    ) {
        let is_repeat = |gap: Option<Duration>| gap.is_some_and(|gap| gap < REPEAT_GAP);
        let before_stall = self.before_stall.take();
        let going_on = self.walk.filter(|walk| walk.direction == direction && walk.hold != Hold::Tapped);
        let may_be_first_repeat = gap.is_some_and(|gap| gap < LONGEST_DELAY);
        if is_repeat(gap) {
            self.press_id = before_stall.unwrap_or(self.press_id);
        } else if !going_on.is_some_and(|walk| walk.sprint != sprint || may_be_first_repeat) {
            self.before_stall = is_repeat(gap_before).then_some(self.press_id);
            self.next_press_id();
        }
    }

    fn next_press_id(&mut self) -> PressId {
        self.press_id = PressId(self.press_id.0.wrapping_add(1));
        self.press_id
    }

    /// The pause before a run of repeats is this keyboard's repeat delay. Presses that arrive all at once were
    /// buffered, and are ignored.
    fn learn_repeat_delay(&mut self, pause: Option<Duration>, gap: Option<Duration>) {
        let is_a_delay = |pause: &Duration| (2 * REPEAT_GAP..LONGEST_DELAY).contains(pause);
        if let Some(pause) = pause.filter(is_a_delay).filter(|_| gap > Some(Duration::from_millis(10))) {
            self.repeat_delay = pause + Duration::from_millis(50);
        }
    }

    /// A step ends at a tile's centre. No whole number of strides makes a diagonal or a backward
    /// tile, so steps of a fixed length would drift.
    fn to_next_tile(&self, direction: Direction) -> Studs {
        let (cols, rows) = direction.offset();
        let ahead = self.off_centre.x * i64::from(cols) + self.off_centre.y * i64::from(rows);
        Studs::TILE - Studs(ahead / i64::from(cols.abs() + rows.abs()))
    }

    /// One step, whatever the keyboard does.
    pub fn step(&mut self, direction: Direction, sprint: bool, now: Duration) {
        self.last = Some((direction, now, None));
        let press_id = self.next_press_id();
        self.walk = Some(Walk { direction, sprint, press_id, step: self.to_next_tile(direction), hold: Hold::Tapped });
    }

    /// Starts a continuous walk that belongs to no key.
    pub fn start_continuous(&mut self, direction: Direction, sprint: bool, now: Duration) -> Walk {
        self.last = Some((direction, now, None));
        self.before_stall = None;
        let press_id = self.next_press_id();
        *self.walk.insert(Walk { direction, sprint, press_id, step: Studs(0), hold: Hold::Continuous })
    }

    /// Ends the walk, but remembers its direction for a jump.
    pub fn halt(&mut self) {
        self.walk = None;
    }

    /// A press or release from a terminal that reports both. Two keys at once make a diagonal.
    pub fn set_down(&mut self, direction: Direction, is_down: bool, sprint: bool) {
        let is_new = is_down && !self.down.contains(&direction);
        self.down.retain(|&down| down != direction);
        self.down.extend(is_down.then_some(direction));
        let (cols, rows) =
            self.down.iter().map(|down| down.offset()).fold((0, 0), |sum, step| (sum.0 + step.0, sum.1 + step.1));
        let left = self.walk.map_or(Studs(0), |walk| walk.step);
        self.walk = match Direction::from_offset(cols, rows).or(self.down.last().copied()) {
            Some(direction) => {
                let step = if is_new { self.to_next_tile(direction) } else { left };
                let has_turned = self.walk.is_none_or(|walk| walk.direction != direction);
                let press_id = if is_new || has_turned { self.next_press_id() } else { self.press_id };
                Some(Walk { direction, sprint, press_id, step, hold: Hold::Down })
            }
            None => self.walk.map(|walk| Walk { hold: Hold::Tapped, ..walk }),
        };
    }

    pub fn set_pace(&mut self, sprint: bool) {
        if let Some(walk) = self.walk.as_mut().filter(|walk| walk.hold == Hold::Down) {
            walk.sprint = sprint;
        }
    }

    /// Another key was pressed, which ends a held key's repeats though it may still be down.
    pub fn interrupt(&mut self, now: Duration) {
        if let Some(walk) = self.walk.as_mut().filter(|walk| matches!(walk.hold, Hold::Until(until) if now < until)) {
            walk.hold = Hold::Continuous;
        }
    }

    /// A jump from standing goes in the direction of a key that was pressed so recently that it may still be down.
    pub fn leap(&mut self, now: Duration, is_any_time_lately: bool) {
        let lately = self.last.filter(|&(_, at, _)| is_any_time_lately || now < at + LONGEST_DELAY);
        self.walk = self.walk.or(lately.map(|(direction, ..)| Walk {
            direction,
            sprint: false,
            press_id: self.press_id,
            step: Studs(0),
            hold: Hold::Tapped,
        }));
    }

    pub fn stop(&mut self) {
        self.walk = None;
        self.last = None;
        self.down.clear();
    }

    /// Counts a tick in which the walk covered `stride` to reach `at`, and ends it if nothing keeps it going.
    pub fn tick(&mut self, at: Point, stride: Studs, is_airborne: bool, now: Duration) {
        self.off_centre = at - at.tile().centre();
        let Some(walk) = &mut self.walk else { return };
        walk.step = walk.step - stride;
        let goes_on = match walk.hold {
            Hold::Tapped => false,
            Hold::Until(until) => now < until,
            Hold::Down | Hold::Continuous => true,
        };
        if !goes_on && !is_airborne && (walk.step.0 <= stride.0 / 2 || stride.0 == 0) {
            self.walk = None;
        }
    }
}
