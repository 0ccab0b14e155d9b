//! What the player is prompted to respond to: a howl, a cry for help, and anything within reach.

use woodlands_core::common::EnemyState::{Charging, Downed};
use woodlands_core::common::{Property, TuningKey, dive_target};
use woodlands_core::grid::{Point, Studs, Ticks, Tile};
use woodlands_core::level::Side;

use super::View;
use super::props::KnownProp;
use crate::protocol::{PlayerId, Status};

static MONSTER_REACH: TuningKey<Studs> = TuningKey::named("monster.reach");
static DOWNED: TuningKey<Ticks> = TuningKey::named("quirkymal.downed");

/// What `Interact` can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interaction {
    Help,
    Hide,
    Swap,
    Raise(PlayerId),
    Free(PlayerId),
    Bargain,
    /// The prop that `prop_in_reach` gives.
    Work,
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

#[doc(hidden)]
impl<'a> View<'a> {
    /// The nearest path monster that has not yet gone safely by.
    pub fn howl(&self) -> Option<Howl> {
        let trail = &self.client.map.trail;
        let memory = &self.client.state.memory;
        let monsters = self.replica().creatures.iter().filter(|creature| creature.kind.has(Property::SweepsTrail));
        let howls = monsters.filter_map(|monster| {
            let gap = trail.along(trail.nearest(monster.at.tile())) - trail.along(self.client.nearest_node);
            let howl = memory.howls.binary_search_by_key(&monster.id, |&(id, _)| id);
            let began = howl.map_or(monster.at, |index| memory.howls[index].1);
            let heads_on = trail.nearest(monster.at.tile()).cmp(&trail.nearest(began.tile()));
            let is_behind = heads_on.is_gt()
                || heads_on.is_eq() && (gap < Studs(0) || self.client.nearest_node == 0 && gap == Studs(0));
            let is_near = monster.at.is_within(self.tuning().get(&MONSTER_REACH) + Studs::whole(4), self.at());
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
    pub fn way_to_refuge(&self) -> &'a [Tile] {
        self.client.refuge.as_deref().unwrap_or_default()
    }

    /// What `Interact` would do here.
    pub fn interaction(&self) -> Option<Interaction> {
        let me = self.me();
        let reach = self.tuning().player.reach;
        if self.is_held() || self.status() != Status::Standing {
            None
        } else if let Some(friend) = self.party().friend_in_need(self.at()) {
            Some(if friend.status == Status::Downed {
                Interaction::Raise(friend.id)
            } else {
                Interaction::Free(friend.id)
            })
        } else if me.rescue.is_none() && self.cries().any(|(at, _)| at.is_within(reach, self.at())) {
            Some(Interaction::Help)
        } else if self.can_bargain(self.at()) {
            Some(Interaction::Bargain)
        } else if self.prop_in_reach().is_some() {
            Some(Interaction::Work)
        } else if (!me.stance.hiding || me.intent.walk.is_some()) && self.dive_target().is_some() {
            // Diving again stops a player who is only passing over a hiding place.
            Some(Interaction::Hide)
        } else {
            self.items(1).next().map(|_| Interaction::Swap)
        }
    }

    /// The prop in reach, unless `Interact` would do something else.
    pub fn prop_to_work(&self) -> Option<KnownProp<'a>> {
        self.prop_in_reach().filter(|_| self.interaction() == Some(Interaction::Work))
    }

    /// The hiding place that `Interact` would dive into.
    pub fn dive_target(&self) -> Option<Tile> {
        dive_target(&self.client.map.terrain, self.at(), self.tuning().player.reach, |log| self.is_log_full(log))
    }

    /// Where each Quirkymal lies crying, and how long it has left.
    pub fn cries(&self) -> impl Iterator<Item = (Point, Ticks)> + use<'a> {
        let now = self.now();
        let view = *self;
        let crying = self
            .replica()
            .creatures
            .iter()
            .filter(|creature| creature.state == Downed && creature.kind.has(Property::CanBeRescued));
        crying.map(move |creature| (creature.at, creature.since + view.number(creature, &DOWNED) - now))
    }
}
