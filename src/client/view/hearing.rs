//! The cues that the player hears. They never reveal more than the screen does.

use super::View;
use crate::client::{Cue, CueSource, Sighting};
use crate::common::Ground;
use crate::grid::{Point, Ratio, Studs, Ticks, Tile};
use crate::protocol::{Creature, Friend, Outcome};

const FIRE_HEARD_FROM: Studs = Studs::whole(30);
/// In percent: breathing is heard below this breath, and a heartbeat from this dread.
const SHORT_OF_BREATH: u8 = 75;
const HEARTBEAT_DREAD: u8 = 10;

impl<'a> View<'a> {
    /// All that can be heard now.
    pub(crate) fn cues(&self) -> impl Iterator<Item = Cue> + use<'a> {
        let besides = [self.squeak_cue(), self.notice_cue(), self.fire_cue(), self.region_cue()];
        self.creature_cues()
            .chain(besides.into_iter().chain(self.weather_cues()).flatten())
            .chain(self.own_cues())
            .chain(self.modifier_cues())
            .chain(self.party_cues())
    }

    pub(crate) fn creature_cues(&self) -> impl Iterator<Item = Cue> + use<'a> {
        let view = *self;
        self.replica().creatures.iter().filter_map(move |creature| view.cue_of(creature))
    }

    /// How many trunks and rocks stand between the player and a point, looking at most 24 tiles ahead.
    pub(crate) fn obstacles_towards(&self, at: Point) -> usize {
        let terrain = &self.client.map.terrain;
        let ear = self.at();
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
            creature.model.state_info(creature.state).voice.as_ref().filter(|_| !self.is_drowned_out(creature.at))?;
            Creature { at: creature.at.tile().centre(), moved_at: None, ..*creature }
        };
        let cue = Cue::new(CueSource::Creature(Sighting { creature, is_seen }));
        Some(Cue { at: Some(creature.at), since: Some(creature.since), ..cue })
    }

    pub(super) fn squeak_cue(&self) -> Option<Cue> {
        let (at, when) = self.client.state.memory.squeak?;
        Some(Cue { at: Some(at.tile().centre()), ..self.recent_cue(CueSource::Squeak, when, Ticks(20))? })
    }

    pub(super) fn notice_cue(&self) -> Option<Cue> {
        let (notice, when) = self.client.state.memory.notice?;
        self.recent_cue(CueSource::Notice(notice), when, Ticks::seconds(4))
    }

    fn recent_cue(&self, about: CueSource, when: Ticks, lasts: Ticks) -> Option<Cue> {
        (self.now() < when + lasts).then_some(Cue { since: Some(when), ..Cue::new(about) })
    }

    fn fire_cue(&self) -> Option<Cue> {
        let fires = self.campfires(FIRE_HEARD_FROM).map(Tile::centre);
        let nearest = fires.min_by_key(|fire| fire.distance_squared(self.at()))?;
        Some(Cue { at: Some(nearest), ..Cue::new(CueSource::Fire) })
    }

    fn region_cue(&self) -> Option<Cue> {
        let (_, look) = self.regions().find(|(bounds, _)| bounds.contains(self.at().tile()))?;
        Some(Cue::new(CueSource::Region(look)))
    }

    fn own_cues(&self) -> impl Iterator<Item = Cue> + use<> {
        let me = self.me();
        let memory = &self.client.state.memory;
        let drag = self.drag();
        let stance = me.stance;
        let vitals = me.vitals;
        let strong = |about, strength: Ratio| Cue { strength: strength.clamped(), ..Cue::new(about) };
        let stride = self.client.last_step;
        let ground = self.client.map.terrain.ground(me.at.tile());
        let spent = Ratio::of(i64::from(SHORT_OF_BREATH) - i64::from(vitals.breath), SHORT_OF_BREATH.into());
        let pace = self.step_strength(stride).filter(|_| !stance.airborne && !drag.active);
        let cues = [
            pace.map(|pace| strong(CueSource::Steps(ground), pace)),
            stance.airborne.then(|| Cue::new(CueSource::Jump)),
            stance.hiding.then(|| Cue::new(CueSource::Hiding)),
            stance.winded.then(|| Cue::new(CueSource::Winded)),
            (spent > Ratio::ZERO && !stance.winded).then(|| strong(CueSource::Breath, spent)),
            (vitals.dread >= HEARTBEAT_DREAD && self.has_watcher())
                .then(|| strong(CueSource::Dread, Ratio::of(vitals.dread.into(), 100))),
            (self.mind_level() > Ratio::ZERO).then(|| strong(CueSource::MindControl, self.mind_level())),
            (drag.active && drag.next_press > Ticks(0))
                .then(|| Cue { since: Some(drag.next_press), ..strong(CueSource::Struggle, drag.progress) }),
            memory.hurt.and_then(|(damage, when)| {
                let strength = Ratio::of(damage.into(), 30).clamped();
                Some(Cue { strength, ..self.recent_cue(CueSource::Wound, when, Ticks(10))? })
            }),
            memory.sign.as_ref().and_then(|&(_, when)| self.recent_cue(CueSource::Sign, when, Ticks(10))),
            me.ending.filter(|it| it.outcome == Outcome::Died).map(|_| Cue::new(CueSource::Death)),
        ];
        // A spectator has no body to hear.
        let has_body = self.spectated_player().is_none();
        cues.into_iter().chain(self.flame_cues()).flatten().filter(move |_| has_body)
    }

    fn flame_cues(&self) -> [Option<Cue>; 4] {
        let shutter = self.flame().shutter;
        let click = Ticks(10);
        let opening = if self.stats().flash.is_some() { CueSource::Flash } else { CueSource::Shutter(false) };
        let oil = self.oil().filter(|_| self.is_guttering() && !self.is_shuttered() && self.me().ending.is_none());
        let spent = |oil: u16| Ratio::ONE - Ratio::of(oil.into(), self.tuning().oil.gutters_below.into());
        [
            shutter
                .shut_from
                .filter(|&when| when <= self.now())
                .and_then(|when| self.recent_cue(CueSource::Shutter(true), when, click)),
            shutter.opened_at.and_then(|when| self.recent_cue(opening, when, click)),
            oil.map(|oil| Cue { strength: spent(oil), ..Cue::new(CueSource::Guttering) }),
            (self.eyes_adjusted() && self.me().ending.is_none()).then(|| Cue::new(CueSource::Dark)),
        ]
    }

    /// The length of a step as a fraction of a sprinting step. `None` when standing still or teleported.
    fn step_strength(&self, stride: Studs) -> Option<Ratio> {
        let sprint = self.tuning().player.sprint.stride().0.max(1);
        (Studs(1)..Studs::TILE).contains(&stride).then(|| Ratio::of(stride.0, sprint).clamped())
    }

    fn party_cues(&self) -> impl Iterator<Item = Cue> + use<'a> {
        let view = *self;
        let is_over = self.me().ending.is_some();
        let downed = move |who, at, until: Option<Ticks>| {
            let since = Ticks(until?.0.saturating_sub(view.tuning().together.downed.0));
            Some(Cue { at, since: Some(since), ..Cue::new(CueSource::Downed(who)) })
        };
        let friends =
            self.friends().flat_map(move |it| [view.steps_of(it), downed(it.id, Some(it.at), it.downed_until)]);
        let marks = self.marks().map(|it| Cue {
            at: Some(it.at),
            since: Some(it.since),
            ..Cue::new(CueSource::Pointing(it.by))
        });
        let own = [
            downed(self.you(), None, self.downed_until()),
            self.helping().or(self.helped_by()).map(|(_, done)| Cue { strength: done, ..Cue::new(CueSource::Rescue) }),
            self.chat().last().and_then(|remark| self.recent_cue(CueSource::Chat, remark.at, Ticks(10))),
        ];
        friends.chain(own).flatten().chain(marks).filter(move |_| !is_over)
    }

    fn steps_of(&self, friend: &Friend) -> Option<Cue> {
        let pace = self.step_strength(self.last_step_of(friend)).filter(|_| !friend.is_held)?;
        let about = CueSource::FriendSteps(friend.id, self.map().terrain.ground(friend.at.tile()));
        Some(Cue { at: Some(friend.at), strength: pace, ..Cue::new(about) })
    }
}
