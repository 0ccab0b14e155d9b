//! The numbers of the rules. `data/tuning.ron` holds the values and says what they mean.

use std::sync::{Arc, LazyLock};

use ciborium::Value;
use ron::value::RawValue;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use super::{BoonId, Charm, Difficulty, ItemId};
use crate::grid::{Patch, Ratio, Speed, Studs, Ticks};
use crate::text::{Finding, Place, Report, Source, built_in, printable, same_name};

/// Declares `Tuning` with a plain struct for each of its sections.
macro_rules! sections {
    ($($section:ident: $Section:ident { $($field:ident: $Type:ty),* $(,)? })*) => {
        /// Every number, item and boon that a game is played with.
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub struct Tuning {
            $(pub $section: $Section,)*
            #[serde(default)]
            pub items: Vec<Charm>,
            #[serde(default)]
            pub boons: Vec<Charm>,
        }
        $(
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
            pub struct $Section { $(pub $field: $Type),* }
        )*
    };
}

sections! {
    player: Player {
        health: u16, walk: Speed, backwards: Ratio, sprint: Speed, breath: Ticks, breath_return: Ticks,
        second_wind: Ratio, jump: Ticks, jump_rest: Ticks, reach: Studs,
    }
    sight: Sight { cone: u16, reach: Studs, glow: Studs, report_every: Ticks, report_trust: Ticks, hearing: Studs }
    campfire: Campfire { radius: Studs, heal: u16, boons: u8 }
    dread: Dread { fill: Ticks, drain: Ticks }
    flower: Flower {
        wake: Studs, arming: Ticks, speed: Speed, lunge_reach: Studs, lunge_wait: Ticks, damage: u16,
        drag_speed: Speed, drag_damage: u16, struggle: Ratio, struggle_gap: Ticks, drain: Ratio,
        cooldown: Ticks, grace: Ticks,
    }
    monster: Monster { chunks: u8, howl: Ticks, speed: Speed, reach: Studs, time_to_spare: Ticks }
    watcher: Watcher {
        spawn_distance: Studs, speed: Speed, keeps: Studs, patience: Ticks, close: Studs, reach: Studs,
        patrol_speed: Speed,
    }
    snatcher: Snatcher {
        wake: Studs, charge: Ticks, drop: Ticks, reach: Studs, damage: u16, knock_speed: Speed, knock: Ticks,
        climb: Ticks, rest: Ticks,
    }
    snare: Snare { trigger: Studs, burst: Ticks, hold: Ticks, tether: Studs, pull_speed: Speed, tell: Studs }
    bush: Bush {
        lethal: Ratio, wake: Studs, giggle: Ticks, window: Ticks, reach: Studs, cooldown: Ticks,
        clear_of_snares: Studs,
    }
    quirkymal: Quirkymal {
        cry: Studs, downed: Ticks, rescue: Ticks, speed: Speed, heel: Studs, alert: Studs, squeak_gap: Ticks,
    }
    mimic: Mimic { unmasking: Ticks, strike: Ticks, reach: Studs, damage: u16, flight: Ticks, speed: Speed }
    stalker: Stalker { reach: Studs, cooldown: Ticks, touch: Studs, damage: u16, patrol_speed: Speed }
    mind: Mind { most: u8, control_from: u8, countdown: u16, control: u16, speed: Speed }
    client: Client { parts_per_frame: u16, easing: Ratio }
    score: Score { per_stud: u16, per_rescue: u16, per_health: u16, escape: u16 }
}

impl Score {
    /// The points for distance, rescues, health and escaping.
    pub fn parts(self, distance: Studs, saved: u32, health: u16, has_escaped: bool) -> [u64; 4] {
        let counts = [
            (self.per_stud, (distance.0 / Studs::whole(1).0) as u64),
            (self.per_rescue, saved.into()),
            (self.per_health, health.into()),
            (self.escape, has_escaped.into()),
        ];
        counts.map(|(points, count)| u64::from(points).saturating_mul(count))
    }
}

static NORMAL: LazyLock<Arc<Tuning>> = LazyLock::new(|| {
    Arc::new(Tuning {
        items: built_in(include_str!("../../data/items.ron")),
        boons: built_in(include_str!("../../data/boons.ron")),
        ..built_in(include_str!("../../data/tuning.ron"))
    })
});

static HARDER_AND_EASIER: LazyLock<[Arc<Tuning>; 2]> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct Changes {
        gentle: Box<RawValue>,
        cruel: Box<RawValue>,
    }
    let Changes { gentle, cruel } = built_in(include_str!("../../data/difficulties.ron"));
    [cruel, gentle].map(|changes| {
        let changed = NORMAL.changed_by(&Source::new("difficulties.ron", changes.get_ron()));
        Arc::new(changed.unwrap_or_else(|report| panic!("a built-in data file is wrong: {report}")))
    })
});

impl Tuning {
    pub fn of(difficulty: Difficulty) -> Arc<Self> {
        Arc::clone(match difficulty {
            Difficulty::Normal => &NORMAL,
            Difficulty::Cruel => &HARDER_AND_EASIER[0],
            Difficulty::Gentle => &HARDER_AND_EASIER[1],
        })
    }

    /// This tuning with the values that `source` names replaced.
    pub fn changed_by(&self, source: &Source) -> Result<Self, Report> {
        let base = ron::to_string(self).map_err(|error| Report::about("the tuning", &error.to_string()))?;
        let (mut tuning, _) = source.reading().over(&base).checked(Self::check)?;
        tuning.make_printable();
        Ok(tuning)
    }

    /// Reads a stored tuning, taking today's value for any number that it is too old to have.
    pub fn stored<'de, D: Deserializer<'de>>(from: D) -> Result<Arc<Self>, D::Error> {
        let mut merged = Value::serialized(&**NORMAL).map_err(D::Error::custom)?;
        overlay(&mut merged, Value::deserialize(from)?);
        let mut tuning: Self = merged.deserialized().map_err(D::Error::custom)?;
        tuning.make_printable();
        Ok(Arc::new(tuning))
    }

    /// One section's numbers, as the type that their reader declares. It is for setting up, not for every tick.
    pub fn section<T: serde::de::DeserializeOwned>(&self, name: &str) -> T {
        let sections = Value::serialized(self).ok().and_then(|all| all.into_map().ok()).unwrap_or_default();
        let section = sections.iter().find(|(key, _)| key.as_text() == Some(name));
        section.and_then(|(_, numbers)| numbers.deserialized().ok()).expect("the built-in numbers fit their type")
    }

    pub fn item(&self, id: ItemId) -> &Charm {
        self.items.get(id.0).unwrap_or(&NOTHING)
    }

    pub fn boon(&self, id: BoonId) -> &Charm {
        self.boons.get(id.0).unwrap_or(&NOTHING)
    }

    pub fn item_named(&self, name: &str) -> Option<ItemId> {
        self.items.iter().position(|item| same_name(&item.name, name)).map(ItemId)
    }

    /// The furthest from a player that an idle enemy has anything to do.
    pub fn waking_range(&self) -> Studs {
        let triggers = [self.flower.wake, self.snatcher.wake, self.snare.trigger, self.bush.wake, self.quirkymal.cry];
        triggers.into_iter().fold(self.sight.hearing.max(Studs::whole(48)), Studs::max)
    }

    fn check(&self) -> Vec<Finding> {
        let farthest = Studs(Studs::TILE.0 * i64::from(Patch::RADIUS));
        let limits = [
            (self.sight.reach <= farthest, "sight", "reach", "light reaches 30 studs at most"),
            (self.sight.glow <= farthest, "sight", "glow", "light reaches 30 studs at most"),
            (self.sight.cone <= 360, "sight", "cone", "a cone is 360 degrees at most"),
            (self.campfire.radius <= farthest, "campfire", "radius", "a safe zone's radius is 30 studs at most"),
            (self.player.reach <= farthest, "player", "reach", "a player reaches 30 studs at most"),
            (self.player.health > 0, "player", "health", "a player needs some health"),
            (self.client.easing <= Ratio::ONE, "client", "easing", "easing is a share of the way, 1 at most"),
            (self.mind.control_from <= self.mind.most, "mind", "control_from", "`control_from` is above `most`"),
        ];
        let broken = limits.into_iter().filter(|(holds, ..)| !holds);
        broken.map(|(_, section, field, cause)| Finding::error(Place::top(section).field(field), cause)).collect()
    }

    fn make_printable(&mut self) {
        for charm in self.items.iter_mut().chain(&mut self.boons) {
            (charm.name, charm.about) = (printable(&charm.name), printable(&charm.about));
        }
    }
}

/// What an id beyond the end of its list stands for.
static NOTHING: Charm =
    Charm { name: String::new(), about: String::new(), now: Vec::new(), perks: Vec::new(), lasts: Ticks(0) };

fn overlay(base: &mut Value, over: Value) {
    match (base, over) {
        (Value::Map(base), Value::Map(over)) => {
            for (key, value) in over {
                if let Some((_, old)) = base.iter_mut().find(|(known, _)| *known == key) {
                    overlay(old, value);
                }
            }
        }
        (base, over) => *base = over,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn changed(text: &str) -> Result<Tuning, Report> {
        NORMAL.changed_by(&Source::new("mine.ron", text))
    }

    #[test]
    fn a_tuning_file_changes_what_it_names_and_no_more() {
        let expected = Tuning { flower: Flower { speed: Speed::from_f64(5.0), ..NORMAL.flower }, ..(**NORMAL).clone() };
        assert_eq!(changed("(flower: (speed: 5))"), Ok(expected));
    }

    #[test]
    fn a_value_that_the_game_cannot_use_is_refused_where_it_stands() {
        assert_eq!(changed("(\nsight: (reach: 31))").unwrap_err().places(), [(2, 16)]);
        assert_eq!(changed("(\nplayer: (walk: -1))").unwrap_err().places(), [(2, 16)]);
    }

    #[test]
    fn no_difficulty_changes_a_fixed_number() {
        let fixed = |t: &Tuning| {
            let times = [t.sight.report_every, t.flower.struggle_gap, t.snatcher.charge, t.snatcher.drop];
            let more_times = [t.snare.burst, t.snare.hold, t.bush.giggle, t.bush.window, t.quirkymal.downed];
            let reaches = [t.monster.reach, t.watcher.close, t.snatcher.reach, t.snare.trigger, t.snare.tether];
            let rest = (t.flower.damage, t.monster.speed, t.monster.chunks, t.bush.lethal, t.mind, t.client);
            (times, more_times, reaches, rest)
        };
        for difficulty in [Difficulty::Gentle, Difficulty::Cruel] {
            assert_ne!(Tuning::of(difficulty), *NORMAL);
            assert_eq!(fixed(&Tuning::of(difficulty)), fixed(&NORMAL));
        }
    }
}
