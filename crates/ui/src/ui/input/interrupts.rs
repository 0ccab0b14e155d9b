//! Finds the events that interrupt travel and waiting in turn mode.
//!
//! It uses only cues and the creatures' data files, so a new creature needs no change here.

use std::collections::{BTreeMap, BTreeSet};

use woodlands_core::common::{CreatureSight, EnemyState, Footstep, ItemId, Property, SoundKind, Tell};
use woodlands_core::grid::{Direction, Point, Ratio, Studs, Ticks, Tile};
use woodlands_core::level::PropKind;
use woodlands_game::client::{CueSource, KnownProp, ModifierSound, Sighting, View};

/// How far off an item is noticed, in tiles.
const ITEMS_WITHIN: i32 = 16;
/// The dread, in percent, at which the screen first warns of it.
const DREAD_WARNING: u8 = 50;
/// How far before a tell travel stops, and how far it keeps from a creature that has no tell.
const BEFORE_TELL: Studs = Studs::whole(2);
const BESIDE_CREATURE: Studs = Studs::whole(3);

/// Why travel or waiting stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StopReason {
    /// The screen already shows the reason.
    AlreadyShown,
    Seen(Sighting),
    Heard,
    Item(Tile, ItemId),
    Shrine(Tile),
    Prop(Tile, PropKind),
    /// The next steps would lead into it.
    InTheWay(Sighting),
    Danger,
    NoWayOn,
    NothingHappened,
}

/// Remembers what the player has already noticed, so that each thing interrupts only once.
#[derive(Clone, Debug, Default)]
pub struct Interrupts {
    /// Each creature as it was last seen or heard, and whether it has been seen at all.
    creatures: BTreeMap<u32, (EnemyState, bool)>,
    /// Where the items, shrines and props are.
    known_tiles: BTreeSet<Tile>,
    situation: Situation,
    at: Point,
    /// The tick of the last check.
    checked_at: Ticks,
}

/// The parts of the player's state whose changes interrupt.
#[derive(Clone, Copy, Debug, Default)]
struct Situation {
    /// Held, in a rescue, under a howl, under mind control. Both the start and the end of each interrupt.
    start_or_end: [bool; 4],
    /// By a fire, high dread, out of breath, short of oil, at a prop. Only the start of each interrupts.
    start_only: [bool; 5],
}

impl Situation {
    fn of(view: &View) -> Self {
        let me = view.me();
        Self {
            start_or_end: [view.is_held(), me.rescue.is_some(), view.howl().is_some(), view.mind_level() > Ratio::ZERO],
            start_only: [
                me.stance.safe,
                view.has_watcher() && me.vitals.dread >= DREAD_WARNING,
                me.stance.winded,
                view.is_guttering(),
                view.prop_to_work().is_some(),
            ],
        }
    }

    fn interrupts_after(self, before: Self) -> bool {
        let has_begun = self.start_only.into_iter().zip(before.start_only).any(|(is, was)| is && !was);
        self.start_or_end != before.start_or_end || has_begun
    }
}

impl Interrupts {
    /// Call after each tick. Waiting is also interrupted when a creature calms down.
    pub fn check(&mut self, view: &View, is_waiting: bool) -> Option<StopReason> {
        let is_elsewhere = !std::mem::replace(&mut self.at, view.at()).is_within(Studs::whole(20), view.at());
        if is_elsewhere {
            self.known_tiles.clear();
        }
        let creature = self.creature_change(view, is_waiting);
        let item = self.new_item(view).or(self.new_shrine(view)).or(self.new_prop(view));
        let before = self.situation;
        let since = std::mem::replace(&mut self.checked_at, view.now());
        self.situation = Situation::of(view);
        let mut others = view.hearing().cues().filter(|cue| {
            !matches!(
                cue.source,
                CueSource::Creature(_) | CueSource::Struggle | CueSource::Modifier(ModifierSound::Sign)
            )
        });
        let has_news = others.any(|cue| cue.since.is_some_and(|began| began > since));
        let has_adjusted = is_waiting && view.dark_for() == view.stats().adjusts_after(view.tuning()) + Ticks::ONE;
        let has_changed = is_elsewhere || has_adjusted || self.situation.interrupts_after(before);
        creature
            .or(item)
            .or((has_changed || has_news || is_looking_at_mind_threat(view)).then_some(StopReason::AlreadyShown))
    }

    fn creature_change(&mut self, view: &View, is_waiting: bool) -> Option<StopReason> {
        let mut reason = None;
        for cue in view.hearing().creature_cues() {
            let CueSource::Creature(it) = cue.source else { continue };
            let before = self.creatures.get(&it.id()).copied();
            let was_seen = before.is_some_and(|(_, was_seen)| was_seen);
            self.creatures.insert(it.id(), (it.state(), was_seen || it.is_seen()));
            let has_changed = before.is_some_and(|(state, _)| state != it.state());
            // A player who waits after a warning to stand still expects what follows it, so that does not interrupt.
            let was_expected =
                before.is_some_and(|(state, _)| it.creature.model.state_info(state).halts_within.is_some());
            let interrupt = match () {
                () if is_waiting && was_expected && was_seen => None,
                () if it.is_seen() && !was_seen => Some(StopReason::Seen(it)),
                () if before.is_none() => Some(StopReason::Heard),
                () if has_changed && (is_waiting || it.is_active()) && !can_only_wait(view, &it) => {
                    Some(StopReason::AlreadyShown)
                }
                () => None,
            };
            reason = reason.or(interrupt);
        }
        reason
    }

    fn new_shrine(&mut self, view: &View) -> Option<StopReason> {
        view.shrines().find(|it| !it.is_spent && self.known_tiles.insert(it.tile)).map(|it| StopReason::Shrine(it.tile))
    }

    fn new_prop(&mut self, view: &View) -> Option<StopReason> {
        let is_shown = |it: &KnownProp| it.is_seen && !it.unseen && (it.kind != PropKind::Figure || it.is_on);
        let shown = view.props_near(ITEMS_WITHIN).into_iter().filter(is_shown);
        let new = shown.filter(|it| self.known_tiles.insert(it.bounds.corner));
        let nearest = new.min_by_key(|it| it.bounds.corner.steps_to(view.at().tile()))?;
        Some(StopReason::Prop(nearest.bounds.corner, nearest.kind))
    }

    fn new_item(&mut self, view: &View) -> Option<StopReason> {
        view.items(ITEMS_WITHIN)
            .filter(|&(tile, _)| self.known_tiles.insert(tile))
            .last()
            .map(|(tile, item)| StopReason::Item(tile, item))
    }
}

/// Whether all that the player can do about it is to wait for its end.
fn can_only_wait(view: &View, it: &Sighting) -> bool {
    let me = view.me();
    let is_howling = view.howl().is_some() && it.kind().has(Property::Looms);
    me.snare.is_some_and(|snare| snare.by == it.creature.id) || is_howling && (me.stance.hiding || me.stance.safe)
}

/// Why travel should not step this way, using only what the player has been shown.
pub fn reason_to_refuse(view: &View, direction: Direction) -> Option<StopReason> {
    let mut rustles = view.sounds().filter(|sound| sound.kind == SoundKind::Rustle);
    let is_stalked = rustles.any(|sound| !is_covered_by_beam(view, sound.at)) && !view.me().stance.safe;
    if view.howl().is_some() || view.is_held() || is_stalked || is_looking_at_mind_threat(view) {
        return Some(StopReason::Danger);
    }
    if view.is_at_shut_gate() {
        return Some(StopReason::AlreadyShown);
    }
    let next = view.at() + direction.stride(Studs::whole(1));
    view.creatures().find(|it| is_in_the_way(view, it, next)).map(StopReason::InTheWay)
}

/// Whether the player is still looking at a creature that is taking over their mind.
fn is_looking_at_mind_threat(view: &View) -> bool {
    let whispers = |it: &Sighting| it.state_info().voice.as_ref().is_some_and(|voice| voice.kind == SoundKind::Whisper);
    let is_looking = || view.creatures().any(|it| whispers(&it) && view.is_in_own_light(it.at()));
    view.mind_level() > Ratio::ZERO && !view.is_held() && is_looking()
}

/// Whether a rustling creature must enter the beam before it gets near, as when the player backs away from it.
fn is_covered_by_beam(view: &View, rustle: Point) -> bool {
    let lens = view.lantern().lens();
    let offset = rustle - view.at();
    let is_far = offset.length() + Studs::TILE + Studs::TILE > lens.reach;
    !view.is_shuttered() && is_far && view.gaze().is_within(lens.cone / 2, offset)
}

/// How loud the next step would be.
fn footfall(view: &View, next: Point) -> Footstep {
    match view.steering().footfall() {
        Footstep::Sprint => Footstep::Sprint,
        _ if view.me().intent.aim.is_some_and(|aim| aim.vector().dot(next - view.at()) < 0) => Footstep::Creep,
        _ => view.steering().walking_footfall(),
    }
}

fn is_in_the_way(view: &View, it: &Sighting, next: Point) -> bool {
    let is_nearer = next.distance_squared(it.at()) < view.at().distance_squared(it.at());
    let further = view.at() + (next - view.at()).with_length(BEFORE_TELL);
    let is_at_hand = is_nearer && it.at().is_within(BESIDE_CREATURE, next);
    match &it.state_info().tell {
        // The last seen position of an attack is harmless.
        Some(Tell::Circle(..)) if !it.is_seen() => false,
        // The way out of a circle is never refused.
        Some(Tell::Circle(radius, _) | Tell::Leaves(radius) | Tell::Cracks(radius)) => {
            is_nearer
                && [next, further].into_iter().any(|step| it.at().is_within(view.number(&it.creature, radius), step))
        }
        Some(Tell::Motes(..)) if it.kind().has(Property::DrawnByLight) && view.is_shuttered() => false,
        Some(Tell::Motes(radius, _)) => is_nearer && it.at().is_within(view.number(&it.creature, radius), further),
        Some(Tell::Earshot) => is_at_hand || it.at().is_within(view.steering().earshot(footfall(view, next)), further),
        // Between stares the way is free.
        Some(Tell::Stare(reach, _)) => {
            let stare = CreatureSight::new(&view.map().terrain, it.at(), view.number(&it.creature, reach));
            it.is_active() && [next, further].into_iter().any(|step| stare.covers(step))
        }
        Some(Tell::Thread(_)) => view.thread_of(it).is_some_and(|thread| {
            let gap = |at: Point| thread.nearest(at).distance(at);
            gap(next) < gap(view.at()) && gap(next) < BESIDE_CREATURE
        }),
        // Keep walking away from a creature that has only just begun to follow.
        None if it.state() == EnemyState::Following && it.creature.moved_at.is_none() => false,
        None => (it.is_active() || it.state_info().stops_walk) && is_at_hand,
    }
}
