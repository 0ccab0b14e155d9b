//! Finds the events that interrupt travel and waiting in turn mode.
//!
//! It uses only cues and the creatures' data files, so a new creature needs no change here.

use std::collections::{BTreeMap, BTreeSet};

use crate::client::{Chime, Sighting, Subject, View};
use crate::grid::{Direction, Point, Ratio, Studs, Ticks, Tile};
use crate::rules::{EnemyState, Footfall, ItemId, SoundKind, Stare, Tell};

/// How far off an item is noticed, in tiles.
const ITEMS_WITHIN: i32 = 16;
/// The dread, in percent, at which the screen first warns of it.
const UNEASY: u8 = 50;
/// How far before a tell travel stops, and how far it keeps from a creature that has no tell.
const BEFORE_TELL: Studs = Studs::whole(2);
const BESIDE_CREATURE: Studs = Studs::whole(3);

/// Why travel or waiting stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Halt {
    /// The screen already shows the reason.
    Plain,
    Seen(Sighting),
    Heard,
    Item(Tile, ItemId),
    Shrine(Tile),
    /// The next steps would lead into it.
    InTheWay(Sighting),
    Peril,
    NoWayOn,
    NothingStirs,
}

/// Remembers what the player has already noticed, so that each thing interrupts only once.
#[derive(Clone, Debug, Default)]
pub struct Sentry {
    /// Each creature as it was last seen or heard, and whether it has been seen at all.
    creatures: BTreeMap<u32, (EnemyState, bool)>,
    /// Where the items and the shrines are.
    things: BTreeSet<Tile>,
    plight: Plight,
    at: Point,
    /// The tick of the last check.
    looked_at: Ticks,
}

/// The parts of the player's state whose changes interrupt.
#[derive(Clone, Copy, Debug, Default)]
struct Plight {
    /// Held, in a rescue, under a howl, under mind control. Both the start and the end of each interrupt.
    binds: [bool; 4],
    /// By a fire, high dread, out of breath, short of oil. Only the start of each interrupts.
    states: [bool; 4],
}

impl Plight {
    fn of(view: &View) -> Self {
        let me = view.me();
        Self {
            binds: [view.is_held(), me.rescue.is_some(), view.howl().is_some(), view.mind_level() > Ratio::ZERO],
            states: [
                me.stance.safe,
                view.has_watcher() && me.vitals.dread >= UNEASY,
                me.stance.winded,
                view.is_guttering(),
            ],
        }
    }

    fn is_news_after(self, before: Self) -> bool {
        let has_begun = self.states.into_iter().zip(before.states).any(|(is, was)| is && !was);
        self.binds != before.binds || has_begun
    }
}

impl Sentry {
    /// Call after each tick. Waiting is also interrupted when a creature calms down.
    pub fn look(&mut self, view: &View, is_waiting: bool) -> Option<Halt> {
        let is_elsewhere = !std::mem::replace(&mut self.at, view.at()).is_within(Studs::whole(20), view.at());
        if is_elsewhere {
            self.things.clear();
        }
        let (creature, item) = (self.new_of_creatures(view, is_waiting), self.new_item(view).or(self.new_shrine(view)));
        let (before, since) = (self.plight, std::mem::replace(&mut self.looked_at, view.now()));
        self.plight = Plight::of(view);
        let mut others = view
            .cues()
            .filter(|cue| !matches!(cue.about, Subject::Creature(_) | Subject::Struggle | Subject::Chime(Chime::Sign)));
        let has_news = others.any(|cue| cue.since.is_some_and(|began| began > since));
        let has_adjusted = is_waiting && view.dark_for() == view.knacks().adjusts_after(view.tuning()) + Ticks::ONE;
        let has_changed = is_elsewhere || has_adjusted || self.plight.is_news_after(before);
        creature.or(item).or((has_changed || has_news || is_entranced(view)).then_some(Halt::Plain))
    }

    fn new_of_creatures(&mut self, view: &View, is_waiting: bool) -> Option<Halt> {
        let mut halt = None;
        for cue in view.creature_cues() {
            let Subject::Creature(it) = cue.about else { continue };
            let before = self.creatures.get(&it.id()).copied();
            let was_seen = before.is_some_and(|(_, was_seen)| was_seen);
            self.creatures.insert(it.id(), (it.state(), was_seen || it.is_seen()));
            let has_changed = before.is_some_and(|(state, _)| state != it.state());
            // A player who waits after a warning to stand still expects what follows it, so that does not interrupt.
            let was_foretold = before.is_some_and(|(state, _)| it.creature.model.bearing(state).halts_within.is_some());
            let news = match () {
                () if is_waiting && was_foretold && was_seen => None,
                () if it.is_seen() && !was_seen => Some(Halt::Seen(it)),
                () if before.is_none() => Some(Halt::Heard),
                () if has_changed && (is_waiting || it.is_astir()) && !is_sat_out(view, &it) => Some(Halt::Plain),
                () => None,
            };
            halt = halt.or(news);
        }
        halt
    }

    fn new_shrine(&mut self, view: &View) -> Option<Halt> {
        view.shrines().find(|it| !it.is_spent && self.things.insert(it.tile)).map(|it| Halt::Shrine(it.tile))
    }

    fn new_item(&mut self, view: &View) -> Option<Halt> {
        view.items(ITEMS_WITHIN)
            .filter(|&(tile, _)| self.things.insert(tile))
            .last()
            .map(|(tile, item)| Halt::Item(tile, item))
    }
}

/// Whether all that the player can do about it is to wait for its end.
fn is_sat_out(view: &View, it: &Sighting) -> bool {
    let (me, is_howling) = (view.me(), view.howl().is_some() && it.kind().looms());
    me.snare.is_some_and(|snare| snare.by == it.creature.id) || is_howling && (me.stance.hiding || me.stance.safe)
}

/// Why travel should not step this way, using only what the player has been shown.
pub fn objection(view: &View, direction: Direction) -> Option<Halt> {
    let mut rustles = view.sounds().filter(|sound| sound.kind == SoundKind::Rustle);
    let is_stalked = rustles.any(|sound| !is_kept_at_bay(view, sound.at)) && !view.me().stance.safe;
    if view.howl().is_some() || view.is_held() || is_stalked || is_entranced(view) {
        return Some(Halt::Peril);
    }
    let next = view.at() + direction.stride(Studs::whole(1));
    view.creatures().find(|it| is_in_the_way(view, it, next)).map(Halt::InTheWay)
}

/// Whether the player is still looking at a creature that is taking over their mind.
fn is_entranced(view: &View) -> bool {
    let whispers = |it: &Sighting| it.bearing().voice.as_ref().is_some_and(|voice| voice.kind == SoundKind::Whisper);
    let is_looking = || view.creatures().any(|it| whispers(&it) && view.looks_at(it.at()));
    view.mind_level() > Ratio::ZERO && !view.is_held() && is_looking()
}

/// Whether a rustling creature must enter the beam before it gets near, as when the player backs away from it.
fn is_kept_at_bay(view: &View, rustle: Point) -> bool {
    let (lens, offset) = (view.lantern().lens(), rustle - view.at());
    let is_far = offset.length() + Studs::TILE + Studs::TILE > lens.reach;
    !view.is_shuttered() && is_far && view.gaze().is_within(lens.cone / 2, offset)
}

/// How loud the next step would be.
fn footfall(view: &View, next: Point) -> Footfall {
    match view.footfall() {
        Footfall::Sprint => Footfall::Sprint,
        _ if view.me().intent.aim.is_some_and(|aim| aim.vector().dot(next - view.at()) < 0) => Footfall::Creep,
        _ => view.walking_footfall(),
    }
}

fn is_in_the_way(view: &View, it: &Sighting, next: Point) -> bool {
    let is_nearer = next.distance_squared(it.at()) < view.at().distance_squared(it.at());
    let further = view.at() + (next - view.at()).with_length(BEFORE_TELL);
    let is_at_hand = is_nearer && it.at().is_within(BESIDE_CREATURE, next);
    match &it.bearing().tell {
        // The last seen position of an attack is harmless.
        Some(Tell::Circle(..)) if !it.is_seen() => false,
        Some(Tell::Circle(radius, _) | Tell::Leaves(radius) | Tell::Cracks(radius)) => {
            [next, further].into_iter().any(|step| it.at().is_within(view.tuning().get(radius), step))
        }
        Some(Tell::Motes(..)) if it.kind().definition().drawn_by_light && view.is_shuttered() => false,
        Some(Tell::Motes(radius, _)) => is_nearer && it.at().is_within(view.tuning().get(radius), further),
        Some(Tell::Earshot) => is_at_hand || it.at().is_within(view.earshot(footfall(view, next)), further),
        // Between stares the way is free.
        Some(Tell::Stare(reach, _)) => {
            let stare = Stare::new(&view.map().terrain, it.at(), view.tuning().get(reach));
            it.is_astir() && [next, further].into_iter().any(|step| stare.covers(step))
        }
        Some(Tell::Thread(_)) => view.thread_of(it).is_some_and(|thread| {
            let gap = |at: Point| thread.nearest(at).distance(at);
            gap(next) < gap(view.at()) && gap(next) < BESIDE_CREATURE
        }),
        // Keep walking away from a creature that has only just begun to follow.
        None if it.state() == EnemyState::Following && it.creature.moved_at.is_none() => false,
        None => (it.is_astir() || it.bearing().stops_walk) && is_at_hand,
    }
}
