//! The cues that the player hears. They never reveal more than the screen does.

use super::View;
use crate::client::{Cue, Sighting, Subject};
use crate::grid::{Point, Ratio, Studs, Ticks, Tile};
use crate::protocol::{Creature, Friend, Outcome};
use crate::rules::Ground;

const FIRE_HEARD_FROM: Studs = Studs::whole(30);
/// In percent: breathing is heard below this breath, and a heartbeat from this dread.
const SHORT_OF_BREATH: u8 = 75;
const UNEASY: u8 = 10;

impl<'a> View<'a> {
    /// All that can be heard now.
    pub(crate) fn cues(&self) -> impl Iterator<Item = Cue> + use<'a> {
        let besides = [self.squeak(), self.news(), self.fire(), self.region()];
        self.creature_cues()
            .chain(besides.into_iter().chain(self.weather_cues()).flatten())
            .chain(self.own_cues())
            .chain(self.charm_cues())
            .chain(self.party_cues())
    }

    pub(crate) fn creature_cues(&self) -> impl Iterator<Item = Cue> + use<'a> {
        let view = *self;
        self.replica().creatures.iter().filter_map(move |creature| view.cue_of(creature))
    }

    /// How many trunks and rocks stand between the player and a point, looking at most 24 tiles ahead.
    pub(crate) fn trees_before(&self, at: Point) -> usize {
        let (terrain, ear) = (&self.client.map.terrain, self.at());
        let on_the_way =
            (1..ear.distance(at).tiles().min(24)).map(|it| ear.towards(at, Studs::whole(2 * i64::from(it))));
        on_the_way.filter(|it| matches!(terrain.ground(it.tile()), Ground::Tree | Ground::Rock)).count()
    }

    /// For an unseen creature, the cue reveals only what its map marker does: its voice and its tile.
    pub(in crate::client) fn cue_of(&self, creature: &Creature) -> Option<Cue> {
        let is_seen = self.shows(creature);
        let creature = if is_seen {
            *creature
        } else {
            creature.model.bearing(creature.state).voice.as_ref().filter(|_| !self.is_drowned_out(creature.at))?;
            Creature { at: creature.at.tile().centre(), moved_at: None, ..*creature }
        };
        let cue = Cue::new(Subject::Creature(Sighting { creature, is_seen }));
        Some(Cue { at: Some(creature.at), since: Some(creature.since), ..cue })
    }

    pub(super) fn squeak(&self) -> Option<Cue> {
        let (at, when) = self.client.state.memory.squeak?;
        Some(Cue { at: Some(at.tile().centre()), ..self.lately(Subject::Squeak, when, Ticks(20))? })
    }

    pub(super) fn news(&self) -> Option<Cue> {
        let (notice, when) = self.client.state.memory.notice?;
        self.lately(Subject::Notice(notice), when, Ticks::seconds(4))
    }

    fn lately(&self, about: Subject, when: Ticks, lasts: Ticks) -> Option<Cue> {
        (self.now() < when + lasts).then_some(Cue { since: Some(when), ..Cue::new(about) })
    }

    fn fire(&self) -> Option<Cue> {
        let fires = self.campfires(FIRE_HEARD_FROM).map(Tile::centre);
        let nearest = fires.min_by_key(|fire| fire.distance_squared(self.at()))?;
        Some(Cue { at: Some(nearest), ..Cue::new(Subject::Fire) })
    }

    fn region(&self) -> Option<Cue> {
        let (_, look) = self.regions().find(|(bounds, _)| bounds.contains(self.at().tile()))?;
        Some(Cue::new(Subject::Region(look)))
    }

    fn own_cues(&self) -> impl Iterator<Item = Cue> + use<> {
        let (me, memory, drag) = (self.me(), &self.client.state.memory, self.drag());
        let (stance, vitals) = (me.stance, me.vitals);
        let strong = |about, strength: Ratio| Cue { strength: strength.clamped(), ..Cue::new(about) };
        let (stride, ground) = (self.client.stride, self.client.map.terrain.ground(me.at.tile()));
        let spent = Ratio::of(i64::from(SHORT_OF_BREATH) - i64::from(vitals.breath), SHORT_OF_BREATH.into());
        let pace = self.pace(stride).filter(|_| !stance.airborne && !drag.active);
        let cues = [
            pace.map(|pace| strong(Subject::Steps(ground), pace)),
            stance.airborne.then(|| Cue::new(Subject::Leap)),
            stance.hiding.then(|| Cue::new(Subject::Hiding)),
            stance.winded.then(|| Cue::new(Subject::Winded)),
            (spent > Ratio::ZERO && !stance.winded).then(|| strong(Subject::Breath, spent)),
            (vitals.dread >= UNEASY && self.has_watcher())
                .then(|| strong(Subject::Dread, Ratio::of(vitals.dread.into(), 100))),
            (self.mind_level() > Ratio::ZERO).then(|| strong(Subject::Mind, self.mind_level())),
            (drag.active && drag.next_press > Ticks(0))
                .then(|| Cue { since: Some(drag.next_press), ..strong(Subject::Struggle, drag.progress) }),
            memory.hurt.and_then(|(damage, when)| {
                let strength = Ratio::of(damage.into(), 30).clamped();
                Some(Cue { strength, ..self.lately(Subject::Wound, when, Ticks(10))? })
            }),
            memory.sign.as_ref().and_then(|&(_, when)| self.lately(Subject::Sign, when, Ticks(10))),
            me.ending.filter(|it| it.outcome == Outcome::Died).map(|_| Cue::new(Subject::Death)),
        ];
        // A spectator has no body to hear.
        let has_body = self.eyes().is_none();
        cues.into_iter().chain(self.flame_cues()).flatten().filter(move |_| has_body)
    }

    fn flame_cues(&self) -> [Option<Cue>; 4] {
        let (shutter, click) = (self.flame().shutter, Ticks(10));
        let opening = if self.knacks().flash.is_some() { Subject::Flash } else { Subject::Shutter(false) };
        let oil = self.oil().filter(|_| self.is_guttering() && !self.is_shuttered() && self.me().ending.is_none());
        let spent = |oil: u16| Ratio::ONE - Ratio::of(oil.into(), self.tuning().oil.gutters_below.into());
        [
            shutter
                .shut_from
                .filter(|&when| when <= self.now())
                .and_then(|when| self.lately(Subject::Shutter(true), when, click)),
            shutter.opened_at.and_then(|when| self.lately(opening, when, click)),
            oil.map(|oil| Cue { strength: spent(oil), ..Cue::new(Subject::Guttering) }),
            (self.has_adjusted() && self.me().ending.is_none()).then(|| Cue::new(Subject::Dark)),
        ]
    }

    /// The length of a step as a fraction of a sprinting step. `None` when standing still or teleported.
    fn pace(&self, stride: Studs) -> Option<Ratio> {
        let sprint = self.tuning().player.sprint.stride().0.max(1);
        (Studs(1)..Studs::TILE).contains(&stride).then(|| Ratio::of(stride.0, sprint).clamped())
    }

    fn party_cues(&self) -> impl Iterator<Item = Cue> + use<'a> {
        let (view, is_over) = (*self, self.me().ending.is_some());
        let downed = move |who, at, until: Option<Ticks>| {
            let since = Ticks(until?.0.saturating_sub(view.tuning().together.downed.0));
            Some(Cue { at, since: Some(since), ..Cue::new(Subject::Downed(who)) })
        };
        let friends =
            self.friends().flat_map(move |it| [view.steps_of(it), downed(it.id, Some(it.at), it.downed_until)]);
        let marks =
            self.marks().map(|it| Cue { at: Some(it.at), since: Some(it.since), ..Cue::new(Subject::Pointing(it.by)) });
        let own = [
            downed(self.you(), None, self.downed_until()),
            self.helping().or(self.helped()).map(|(_, done)| Cue { strength: done, ..Cue::new(Subject::Aid) }),
            self.chat().last().and_then(|remark| self.lately(Subject::Remark, remark.at, Ticks(10))),
        ];
        friends.chain(own).flatten().chain(marks).filter(move |_| !is_over)
    }

    fn steps_of(&self, friend: &Friend) -> Option<Cue> {
        let pace = self.pace(self.stride_of(friend)).filter(|_| !friend.is_held)?;
        let about = Subject::FriendSteps(friend.id, self.map().terrain.ground(friend.at.tile()));
        Some(Cue { at: Some(friend.at), strength: pace, ..Cue::new(about) })
    }
}
