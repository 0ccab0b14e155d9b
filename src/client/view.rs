//! The replica, filtered to what the player may know.

use super::replica::{Creature, Me};
use super::{Client, FlowerDrag, Notice, Replica, Sighting, Sound, SoundKind};
use crate::grid::{Heading, Point, Ratio, Rect, Studs, Ticks, Tile};
use crate::level::{Look, Side};
use crate::rules::EnemyKind::{self, *};
use crate::rules::EnemyState::*;
use crate::rules::{Ground, ItemId, Lantern, Model, Tuning, dive_target};

/// What one player knows: lit tiles, remembered ground, seen creatures, ghosts and sounds.
/// The screen is drawn from this, so a bot that reads it has what a person has.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    client: &'a Client,
    lantern: &'a Lantern,
    reveal: bool,
}

/// How well the player knows a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Light {
    Unknown,
    Remembered,
    /// Its ground shows, but no creature on it.
    Glow,
    Lit,
}

/// What `Interact` can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interaction {
    Help,
    Hide,
    Swap,
}

/// The warning of a path monster that has yet to pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Howl {
    pub from: Side,
    pub at: Point,
    /// Along the trail.
    pub distance: Studs,
    pub is_charging: bool,
}

impl<'a> View<'a> {
    /// The last tick that has run, counted from 0.
    #[must_use]
    pub fn tick(&self) -> u32 {
        self.now().0
    }

    /// Where the player is, in studs. Tile (col, row) has its centre at (2·col + 1, 2·row + 1).
    #[must_use]
    pub fn position(&self) -> (f64, f64) {
        self.at().to_studs()
    }

    /// The player's health.
    #[must_use]
    pub fn health(&self) -> u32 {
        self.me().vitals.health.into()
    }

    /// How full the player's dread is, from 0 to 1.
    #[must_use]
    pub fn dread(&self) -> f64 {
        f64::from(self.me().vitals.dread) / 100.0
    }

    /// How far a Stalker has come into the player's mind, from 0 to 1. Control holds from 110/135.
    #[must_use]
    pub fn mind(&self) -> f64 {
        self.mind_level().to_f64()
    }

    /// Whether the player is hidden.
    #[must_use]
    pub fn is_hiding(&self) -> bool {
        self.me().stance.hiding
    }

    /// Whether a flower has the player, who should struggle.
    #[must_use]
    pub fn is_dragged(&self) -> bool {
        self.drag().active
    }

    /// Whether the player is snared, dragged or controlled.
    #[must_use]
    pub fn is_held(&self) -> bool {
        self.is_dragged() || self.is_controlled() || self.me().snare.is_some()
    }

    /// The ground of a tile, if the player has seen it.
    #[must_use]
    pub fn ground(&self, col: i32, row: i32) -> Option<Ground> {
        self.ground_at(Tile::new(col, row))
    }

    /// The creatures in sight, and the ghosts of those that were.
    pub fn creatures(&self) -> impl Iterator<Item = Sighting> + use<'a> {
        let (view, ghosts) = (*self, &self.client.state.memory.ghosts);
        self.replica().creatures.iter().filter_map(move |creature| {
            if view.shows(creature) {
                return Some(Sighting { creature: *creature, is_seen: true });
            }
            let ghost = ghosts[ghosts.binary_search_by_key(&creature.id, |ghost| ghost.id).ok()?];
            (ghost.kind != GigglingBush).then_some(Sighting { creature: ghost, is_seen: false })
        })
    }

    /// What can be heard of the creatures out of sight.
    pub fn sounds(&self) -> impl Iterator<Item = Sound> + use<'a> {
        let view = *self;
        let made = self.replica().creatures.iter().filter_map(move |creature| {
            let kind = match (creature.kind, creature.state) {
                (FlowerTrap, Arming | Chasing) => SoundKind::Rustle,
                (LostQuirkymal, Downed) => SoundKind::Cry,
                (Stalker, Channelling) => SoundKind::Whisper,
                _ => return None,
            };
            (!view.shows(creature)).then_some((kind, creature.at))
        });
        let squeak =
            self.recent(self.client.state.memory.squeak.as_ref(), Ticks(20)).map(|&at| (SoundKind::Squeak, at));
        made.chain(squeak).map(|(kind, at)| Sound { kind, at: at.tile().centre() })
    }

    /// A point a few steps on along the trail, in studs: the screen's arrow points to it.
    #[must_use]
    pub fn way_on(&self) -> (f64, f64) {
        self.waymark().to_studs()
    }

    /// The nearest hiding place, in studs, while a path monster is on its way.
    #[must_use]
    pub fn refuge(&self) -> Option<(f64, f64)> {
        self.howl().and(self.way_to_refuge().last()).map(|tile| tile.centre().to_studs())
    }
}

/// What the game's own screens and bots read besides.
impl<'a> View<'a> {
    /// How far off a campfire shows through the trees.
    pub(crate) const FIRE_SEEN_FROM: Studs = Studs::whole(40);
    /// How many path nodes ahead the waymark is.
    const WAYMARK: usize = 4;

    pub(super) fn new(client: &'a Client, lantern: &'a Lantern, reveal: bool) -> Self {
        Self { client, lantern, reveal }
    }

    pub(super) fn replica(&self) -> &'a Replica {
        &self.client.state.replica
    }

    /// Whether a creature is drawn as itself.
    pub(super) fn shows(&self, creature: &Creature) -> bool {
        let state = &self.client.state;
        match (creature.kind, creature.state) {
            // Until it giggles it is only ground, like any bush.
            (GigglingBush, Idle) => false,
            _ if self.reveal => true,
            (RootSnare, Idle) if creature.model == Model::CrackedEarth => {
                creature.at.is_within(self.me().traits.snare_tell, self.at()) && self.lights(creature.at)
            }
            (PathMonster | Watcher, _)
            | (RootSnare, Bursting | Holding)
            | (GigglingBush, Giggling | Attacking)
            | (TreeBranchSnatcher, Charging | Dropping)
            | (LostQuirkymal, Following | Revealing | Attacking) => true,
            // Its falling leaves give it away, though its perch be out of sight.
            (TreeBranchSnatcher, _) => creature.at.tile().block().any(|tile| self.lantern.lights(tile)),
            (FlowerTrap, Attacking) if state.drag.active && state.drag.flower == creature.id => true,
            _ => self.lights(creature.at) || state.mind.master() == Some(creature.id),
        }
    }

    pub(crate) fn is_revealed(&self) -> bool {
        self.reveal
    }

    pub(crate) fn now(&self) -> Ticks {
        self.replica().tick
    }

    pub(crate) fn me(&self) -> &'a Me {
        &self.replica().me
    }

    pub(crate) fn at(&self) -> Point {
        self.lantern.at()
    }

    pub(crate) fn gaze(&self) -> Heading {
        self.lantern.gaze().unwrap_or(self.me().gaze)
    }

    pub(crate) fn tuning(&self) -> &'a Tuning {
        &self.client.welcome.tuning
    }

    pub(crate) fn palette(&self) -> &'a [u16] {
        &self.client.welcome.palette
    }

    pub(crate) fn level_name(&self) -> &'a str {
        &self.client.welcome.map.name
    }

    pub(crate) fn bounds(&self) -> Rect {
        self.client.welcome.map.terrain.bounds()
    }

    /// The chunks' bounds and looks.
    pub(crate) fn regions(&self) -> impl Iterator<Item = (Rect, Look)> + use<'a> {
        self.client.welcome.map.regions.iter().map(|region| (region.bounds, region.look))
    }

    /// Whether a creature at this point would be in the light.
    pub(crate) fn lights(&self, at: Point) -> bool {
        self.lantern.shows(at)
    }

    /// Whether turning to a tile would light it.
    pub(crate) fn could_light(&self, tile: Tile) -> bool {
        self.lantern.in_view().contains(self.lantern.tile(), tile)
    }

    pub(crate) fn light(&self, tile: Tile) -> Light {
        if self.lantern.lights(tile) {
            Light::Lit
        } else if self.client.glow.contains(self.lantern.tile(), tile) {
            Light::Glow
        } else if self.reveal || self.client.explored.contains(tile) {
            Light::Remembered
        } else {
            Light::Unknown
        }
    }

    pub(crate) fn ground_at(&self, tile: Tile) -> Option<Ground> {
        let is_known = self.client.explored.contains(tile) || self.light(tile) != Light::Unknown;
        is_known.then(|| self.client.welcome.map.terrain.ground(tile))
    }

    /// The campfires within `radius` whose light has been seen.
    pub(crate) fn campfires(&self, radius: Studs) -> impl Iterator<Item = Tile> + use<'a> {
        let view = *self;
        self.client
            .welcome
            .map
            .terrain
            .campfires_near(self.at(), radius)
            .filter(move |&fire| view.ground_at(fire).is_some())
    }

    /// The items on known ground within `radius` tiles.
    pub(crate) fn items(&self, radius: i32) -> impl Iterator<Item = (Tile, ItemId)> + use<'a> {
        let view = *self;
        self.replica().litter.near(self.at().tile(), radius).filter(move |&(tile, _)| view.ground_at(tile).is_some())
    }

    /// The other players.
    pub(crate) fn others(&self) -> impl Iterator<Item = Point> + use<'a> {
        self.replica().others.iter().map(|&(_, at)| at)
    }

    /// The path nodes from the nearest one on, for as long as they lie on known ground. The screen
    /// shows them as footprints.
    pub(crate) fn footprints(&self) -> impl Iterator<Item = Tile> + use<'a> {
        let view = *self;
        self.client.welcome.map.trail.nodes()[self.client.node..]
            .iter()
            .copied()
            .take_while(move |&node| view.ground_at(node).is_some())
    }

    pub(crate) fn waymark(&self) -> Point {
        self.client.welcome.map.trail.point(self.client.node + Self::WAYMARK)
    }

    /// How far along the trail the player is.
    pub(crate) fn progress(&self) -> Ratio {
        self.progress_at(self.client.node)
    }

    /// How far along the trail each campfire is.
    pub(crate) fn campfire_progress(&self) -> impl Iterator<Item = Ratio> + use<'a> {
        let (view, map) = (*self, &self.client.welcome.map);
        map.terrain.campfires().iter().take(32).map(move |&fire| view.progress_at(map.trail.nearest(fire)))
    }

    /// How much of the trail a distance along it is.
    pub(crate) fn part_of_trail(&self, distance: Studs) -> Ratio {
        let trail = &self.client.welcome.map.trail;
        Ratio::of(distance.0, trail.along(trail.last()).0)
    }

    fn progress_at(&self, node: usize) -> Ratio {
        self.part_of_trail(self.client.welcome.map.trail.along(node))
    }

    /// The nearest path monster that has not yet gone safely by.
    pub(crate) fn howl(&self) -> Option<Howl> {
        let (trail, memory) = (&self.client.welcome.map.trail, &self.client.state.memory);
        let monsters = self.replica().creatures.iter().filter(|creature| creature.kind == PathMonster);
        let howls = monsters.filter_map(|monster| {
            let gap = trail.along(trail.nearest(monster.at.tile())) - trail.along(self.client.node);
            let began = memory.howls.iter().find(|&&(id, _)| id == monster.id).map_or(monster.at, |&(_, at)| at);
            let heads_on = trail.nearest(monster.at.tile()).cmp(&trail.nearest(began.tile()));
            let is_behind =
                heads_on.is_gt() || heads_on.is_eq() && (gap < Studs(0) || self.client.node == 0 && gap == Studs(0));
            let is_near = monster.at.is_within(self.tuning().monster.reach + Studs::whole(4), self.at());
            let (from, distance) = if is_behind { (Side::Behind, Studs(-gap.0)) } else { (Side::Ahead, gap) };
            (is_near || distance >= Studs(0)).then_some(Howl {
                from,
                at: monster.at,
                distance,
                is_charging: monster.state == Charging,
            })
        });
        howls.min_by_key(|howl| howl.distance)
    }

    /// The walk to the nearest hiding place while a path monster is about, from the player's tile.
    pub(crate) fn way_to_refuge(&self) -> &'a [Tile] {
        self.client.refuge.as_deref().unwrap_or_default()
    }

    /// What `Interact` would do here.
    pub(crate) fn interaction(&self) -> Option<Interaction> {
        let (me, reach) = (self.me(), self.tuning().player.reach);
        match () {
            () if self.is_held() => None,
            () if me.rescue.is_none() && self.cries().any(|(at, _)| at.is_within(reach, self.at())) => {
                Some(Interaction::Help)
            }
            // Diving again stops a player who is only passing over a hiding place.
            () if (!me.stance.hiding || me.intent.walk.is_some()) && self.dive_target().is_some() => {
                Some(Interaction::Hide)
            }
            () => self.items(1).next().map(|_| Interaction::Swap),
        }
    }

    /// The hiding place that `Interact` would dive into.
    pub(crate) fn dive_target(&self) -> Option<Tile> {
        dive_target(&self.client.welcome.map.terrain, self.at(), self.tuning().player.reach)
    }

    /// Where each Quirkymal lies crying, and how long it has left.
    pub(crate) fn cries(&self) -> impl Iterator<Item = (Point, Ticks)> + use<'a> {
        let (now, downed) = (self.now(), self.tuning().quirkymal.downed);
        let crying = self
            .replica()
            .creatures
            .iter()
            .filter(|creature| (creature.kind, creature.state) == (LostQuirkymal, Downed));
        crying.map(move |creature| (creature.at, creature.since + downed - now))
    }

    pub(crate) fn drag(&self) -> &'a FlowerDrag {
        &self.client.state.drag
    }

    pub(crate) fn mind_level(&self) -> Ratio {
        self.client.state.mind.level
    }

    pub(crate) fn is_controlled(&self) -> bool {
        self.client.state.mind.is_controlled
    }

    pub(crate) fn notice(&self) -> Option<Notice> {
        self.recent(self.client.state.memory.notice.as_ref(), Ticks::seconds(4)).copied()
    }

    /// The last sign read, for as long as a slow reader needs.
    pub(crate) fn sign(&self) -> Option<&'a str> {
        self.recent(self.client.state.memory.sign.as_ref(), Ticks::seconds(15)).map(String::as_str)
    }

    /// The size of a wound taken within the last `time`.
    pub(crate) fn hurt_within(&self, time: Ticks) -> Option<u16> {
        self.recent(self.client.state.memory.hurt.as_ref(), time).copied()
    }

    pub(crate) fn met(&self) -> &'a [EnemyKind] {
        &self.client.state.memory.met
    }

    /// Where the Quirkymals that were saved now rest.
    pub(crate) fn resting(&self) -> &'a [Point] {
        &self.client.state.memory.resting
    }

    fn recent<T>(&self, noted: Option<&'a (T, Ticks)>, time: Ticks) -> Option<&'a T> {
        noted.filter(|(_, when)| self.now() < *when + time).map(|(what, _)| what)
    }
}

/// Two views are equal when the player knows the same in both.
impl PartialEq for View<'_> {
    fn eq(&self, other: &Self) -> bool {
        let knowledge = |view: &Self| {
            let (client, state) = (view.client, &view.client.state);
            let drag = (state.drag.active, state.drag.progress, state.drag.flower);
            (
                &state.replica,
                &state.memory,
                state.mind,
                drag,
                &client.explored,
                view.lantern.lit(),
                client.node,
                &client.refuge,
                view.reveal,
            )
        };
        knowledge(self) == knowledge(other)
    }
}
