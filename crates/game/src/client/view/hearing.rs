//! The part of a view that audio and captions use: the cues that the player hears.
//! They never reveal more than the screen does.

use woodlands_core::common::{DropPool, Effect, Ground, Modifier, ModifierId};
use woodlands_core::grid::{Point, Ratio, Studs, Ticks, Tile};
use woodlands_core::level::{WEATHER_NUMBERS, Weather, WeatherCycle};

use super::View;
use super::modifiers::SHRINE_VISIBLE_WITHIN;
use crate::client::{Cue, CueSource, ModifierSound, Sighting};
use crate::protocol::{Creature, Friend, Notice, Outcome};

const FIRE_HEARD_FROM: Studs = Studs::whole(30);
/// In percent: breathing is heard below this breath, and a heartbeat from this dread.
const SHORT_OF_BREATH: u8 = 75;
const HEARTBEAT_DREAD: u8 = 10;

#[derive(Clone, Copy)]
pub struct Hearing<'a> {
    view: View<'a>,
}

#[doc(hidden)]
impl<'a> View<'a> {
    pub fn hearing(&self) -> Hearing<'a> {
        Hearing { view: *self }
    }
}

impl<'a> Hearing<'a> {
    /// All that can be heard now.
    pub fn cues(&self) -> impl Iterator<Item = Cue> + use<'a> {
        let fire = self.nearest_fire();
        let besides = [
            self.squeak_cue(),
            self.notice_cue(),
            fire.map(|fire| Cue { at: Some(fire.centre()), ..Cue::new(CueSource::Fire) }),
            fire.map(|fire| self.view.fire_tune_cue(fire)),
            self.view.tension_cue(),
            self.region_cue(),
        ];
        self.creature_cues()
            .chain(besides.into_iter().chain(self.weather_cues()).flatten())
            .chain(self.own_cues())
            .chain(self.modifier_cues())
            .chain(self.party_cues())
            .chain(self.view.story_cues())
    }

    pub fn creature_cues(&self) -> impl Iterator<Item = Cue> + use<'a> {
        let view = self.view;
        self.view.replica().creatures.iter().filter_map(move |creature| view.hearing().cue_of(creature))
    }

    /// How many trunks and rocks stand between the player and a point, looking at most 24 tiles ahead.
    pub fn obstacles_towards(&self, at: Point) -> usize {
        let terrain = &self.view.client.map.terrain;
        let ear = self.view.at();
        let on_the_way =
            (1..ear.distance(at).tiles().min(24)).map(|it| ear.towards(at, Studs::whole(2 * i64::from(it))));
        on_the_way.filter(|it| matches!(terrain.ground(it.tile()), Ground::Tree | Ground::Rock)).count()
    }

    /// For an unseen creature, the cue reveals only what its map marker does: its voice and its tile.
    pub(in crate::client) fn cue_of(&self, creature: &Creature) -> Option<Cue> {
        let is_seen = self.view.shows(creature);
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
        let (at, when) = self.view.client.state.memory.squeak?;
        Some(Cue { at: Some(at.tile().centre()), ..self.recent_cue(CueSource::Squeak, when, Ticks(20))? })
    }

    pub(super) fn notice_cue(&self) -> Option<Cue> {
        let (notice, when) = self.view.client.state.memory.notice?;
        self.recent_cue(CueSource::Notice(notice), when, Ticks::seconds(4))
    }

    fn recent_cue(&self, source: CueSource, when: Ticks, lasts: Ticks) -> Option<Cue> {
        (self.view.now() < when + lasts).then_some(Cue { since: Some(when), ..Cue::new(source) })
    }

    fn nearest_fire(&self) -> Option<Tile> {
        let fires = self.view.picture().campfires(FIRE_HEARD_FROM);
        fires.min_by_key(|fire| fire.centre().distance_squared(self.view.at()))
    }

    fn region_cue(&self) -> Option<Cue> {
        let (_, look) = self.view.regions().find(|(bounds, _)| bounds.contains(self.view.at().tile()))?;
        Some(Cue::new(CueSource::Region(look)))
    }

    fn own_cues(&self) -> impl Iterator<Item = Cue> + use<> {
        let me = self.view.me();
        let memory = &self.view.client.state.memory;
        let drag = self.view.drag();
        let stance = me.stance;
        let vitals = me.vitals;
        let strong = |source, strength: Ratio| Cue { strength: strength.clamped(), ..Cue::new(source) };
        let stride = self.view.client.last_step;
        let ground = self.view.client.map.terrain.ground(me.at.tile());
        let spent = Ratio::of(i64::from(SHORT_OF_BREATH) - i64::from(vitals.breath), SHORT_OF_BREATH.into());
        let pace = self.step_strength(stride).filter(|_| !stance.airborne && !drag.active);
        let cues = [
            pace.map(|pace| strong(CueSource::Steps(ground), pace)),
            stance.airborne.then(|| Cue::new(CueSource::Jump)),
            stance.hiding.then(|| Cue::new(CueSource::Hiding)),
            stance.winded.then(|| Cue::new(CueSource::Winded)),
            (spent > Ratio::ZERO && !stance.winded).then(|| strong(CueSource::Breath, spent)),
            (vitals.dread >= HEARTBEAT_DREAD && self.view.has_watcher())
                .then(|| strong(CueSource::Dread, Ratio::of(vitals.dread.into(), 100))),
            (self.view.mind_level() > Ratio::ZERO).then(|| strong(CueSource::MindControl, self.view.mind_level())),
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
        let has_body = self.view.party().spectated_player().is_none();
        cues.into_iter().chain(self.flame_cues()).flatten().filter(move |_| has_body)
    }

    fn flame_cues(&self) -> [Option<Cue>; 4] {
        let shutter = self.view.flame().shutter;
        let click = Ticks(10);
        let opening = if self.view.stats().flash.is_some() { CueSource::Flash } else { CueSource::Shutter(false) };
        let oil = self
            .view
            .oil()
            .filter(|_| self.view.is_guttering() && !self.view.is_shuttered() && self.view.me().ending.is_none());
        let spent = |oil: u16| Ratio::ONE - Ratio::of(oil.into(), self.view.tuning().oil.gutters_below.into());
        [
            shutter
                .shut_from
                .filter(|&when| when <= self.view.now())
                .and_then(|when| self.recent_cue(CueSource::Shutter(true), when, click)),
            shutter.opened_at.and_then(|when| self.recent_cue(opening, when, click)),
            oil.map(|oil| Cue { strength: spent(oil), ..Cue::new(CueSource::Guttering) }),
            (self.view.eyes_adjusted() && self.view.me().ending.is_none()).then(|| Cue::new(CueSource::Dark)),
        ]
    }

    /// The length of a step as a fraction of a sprinting step. `None` when standing still or teleported.
    fn step_strength(&self, stride: Studs) -> Option<Ratio> {
        let sprint = self.view.tuning().player.sprint.stride().0.max(1);
        (Studs(1)..Studs::TILE).contains(&stride).then(|| Ratio::of(stride.0, sprint).clamped())
    }

    fn party_cues(&self) -> impl Iterator<Item = Cue> + use<'a> {
        let view = self.view;
        let is_over = self.view.me().ending.is_some();
        let downed = move |who, at, until: Option<Ticks>| {
            let since = Ticks(until?.0.saturating_sub(view.tuning().together.downed.0));
            Some(Cue { at, since: Some(since), ..Cue::new(CueSource::Downed(who)) })
        };
        let friends = self
            .view
            .party()
            .friends()
            .flat_map(move |it| [view.hearing().steps_of(it), downed(it.id, Some(it.at), it.downed_until)]);
        let marks = self.view.party().marks().map(|it| Cue {
            at: Some(it.at),
            since: Some(it.since),
            ..Cue::new(CueSource::Pointing(it.by))
        });
        let own = [
            downed(self.view.you(), None, self.view.party().downed_until()),
            self.view
                .party()
                .helping()
                .or(self.view.party().helped_by())
                .map(|(_, done)| Cue { strength: done, ..Cue::new(CueSource::Rescue) }),
            self.view.party().chat().last().and_then(|remark| self.recent_cue(CueSource::Chat, remark.at, Ticks(10))),
        ];
        friends.chain(own).flatten().chain(marks).filter(move |_| !is_over)
    }

    fn steps_of(&self, friend: &Friend) -> Option<Cue> {
        let pace = self.step_strength(self.view.party().last_step_of(friend)).filter(|_| !friend.is_held)?;
        let source = CueSource::FriendSteps(friend.id, self.view.map().terrain.ground(friend.at.tile()));
        Some(Cue { at: Some(friend.at), strength: pace, ..Cue::new(source) })
    }

    /// Whether the rain is too loud to hear a creature there.
    pub(super) fn is_drowned_out(&self, at: Point) -> bool {
        !at.is_within(WEATHER_NUMBERS.rain_hearing, self.view.at()) && self.view.weather() == Some(Weather::Rain)
    }

    /// The weather's ambient sound, and the current phase of a gust or the moon.
    pub(super) fn weather_cues(&self) -> [Option<Cue>; 2] {
        let Some(weather) = self.view.weather() else { return [None; 2] };
        let turn =
            |it: WeatherCycle| Cue { since: Some(it.since), ..Cue::new(CueSource::WeatherPhase(weather, it.phase)) };
        [Some(Cue::new(CueSource::Weather(weather))), self.view.weather_phase().map(turn)]
    }

    pub(super) fn modifier_cues(&self) -> impl Iterator<Item = Cue> + use<> {
        let sound = |sound, at, since| Cue { at, since, ..Cue::new(CueSource::Modifier(sound)) };
        let sign = self.view.hud().recent_activations().next().map(|(modifier, when)| {
            sound(
                if matches!(modifier, ModifierId::Gear(_)) { ModifierSound::Omen } else { ModifierSound::Sign },
                None,
                Some(when),
            )
        });
        let thud = self.view.client.state.tokens.throw.filter(|_| self.view.picture().recent_throw().is_some());
        let shrine = self.view.shrine_within(SHRINE_VISIBLE_WITHIN, self.view.at());
        let news = self
            .notice_cue()
            .and_then(|news| Some(sound(self.modifier_sound_of(self.view.hud().notice()?)?, None, news.since)));
        let thud = thud.map(|throw| sound(ModifierSound::Thud, Some(throw.to), Some(throw.when)));
        [sign, thud, shrine.map(|it| sound(ModifierSound::Shrine, Some(it.tile.centre()), None)), news]
            .into_iter()
            .flatten()
    }

    fn modifier_sound_of(&self, notice: Notice) -> Option<ModifierSound> {
        match notice {
            Notice::Boon(boon) => {
                (self.view.tuning().boon(boon).found == DropPool::Shrine).then_some(ModifierSound::Bargain)
            }
            Notice::Used(item) => ModifierSound::of(self.view.tuning().item(item)),
            _ => None,
        }
    }
}

impl ModifierSound {
    /// The sound of using one of the night's items, chosen by the item's effects.
    fn of(item: &Modifier) -> Option<Self> {
        let of_effect = |effect: &Effect| match effect {
            Effect::Shine(..) => Some(Self::Kindle),
            Effect::Scare(..) => Some(Self::Bell),
            Effect::Weigh => Some(Self::Toss),
            Effect::Heal(_) | Effect::Pour(_) => Some(Self::Gulp),
            _ => None,
        };
        let effects = item.now.iter().chain(item.rules.iter().flat_map(|rule| &rule.then));
        (item.found == DropPool::Night).then(|| effects.rev().find_map(of_effect).unwrap_or(Self::Spell))
    }
}
