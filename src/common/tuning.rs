//! The numbers that a game is played with. `data/tuning.ron` and `data/enemies/` hold the values and explain them.

use std::sync::{Arc, LazyLock};

use ciborium::Value;
use serde::de::DeserializeOwned;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::tuning_overrides::TuningOverrides;
use super::tuning_schema::{
    CampfireNumbers, ClientNumbers, DarkNumbers, DreadNumbers, NightScoreNumbers, OilNumbers, PlayerNumbers, SCHEMA,
    ScoreNumbers, Section, SightNumbers, TogetherNumbers, WareNumbers,
};
use super::tuning_value::{TuningKey, TuningValue, Unit};
use super::{BoonId, Difficulty, DropPool, EnemyKind, ItemId, Loadout, Modifier, ModifierId, data};
use crate::grid::{Patch, Ratio, Studs};
use crate::parse::{Finding, ListLimit, Report, Source, ValuePath, built_in, printable, same_name};

/// The highest level of a Mindcontroller. `MIND_CONTROL_FROM` is the level at which it takes control.
pub static MIND_MAX_LEVEL: TuningKey<u8> = TuningKey::named("mind.most");
pub static MIND_CONTROL_FROM: TuningKey<u8> = TuningKey::named("mind.control_from");

const LIMIT_HINT: &str = "leave some out";
const LIMITS: [ListLimit; 7] = [
    ListLimit::on("rules", 1_000, "too many rules: the limit is 1,000 in all, and this is one more", LIMIT_HINT),
    ListLimit::on(
        "then",
        10_000,
        "too many effects of rules: the limit is 10,000 in all, and this is one more",
        LIMIT_HINT,
    ),
    ListLimit::on(
        "finally",
        10_000,
        "too many last effects of rules: the limit is 10,000 in all, and this is one more",
        LIMIT_HINT,
    ),
    ListLimit::on("items", 10_000, "too many items: the limit is 10,000, and this is one more", LIMIT_HINT),
    ListLimit::on("boons", 10_000, "too many boons: the limit is 10,000, and this is one more", LIMIT_HINT),
    ListLimit::on("now", 100_000, "too many effects: the limit is 100,000 in all, and this is one more", LIMIT_HINT),
    ListLimit::on("perks", 100_000, "too many perks: the limit is 100,000 in all, and this is one more", LIMIT_HINT),
];

/// Every number, item and boon that a game is played with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tuning {
    /// In the schema's order. The section fields below are copies of these.
    numbers: Vec<TuningValue>,
    pub player: PlayerNumbers,
    pub sight: SightNumbers,
    pub campfire: CampfireNumbers,
    pub dread: DreadNumbers,
    pub dark: DarkNumbers,
    pub oil: OilNumbers,
    pub wares: WareNumbers,
    pub client: ClientNumbers,
    pub score: ScoreNumbers,
    pub night_score: NightScoreNumbers,
    pub together: TogetherNumbers,
    pub items: Vec<Modifier>,
    pub boons: Vec<Modifier>,
    pub loadout: Loadout,
    /// The loadout's modifiers, as they were when the game began. Every player has them from the start.
    pub gear: Vec<Modifier>,
}

static NORMAL: LazyLock<Arc<Tuning>> = LazyLock::new(|| {
    let items = data::ITEMS.text;
    let boons = data::BOONS.text;
    let own: TuningOverrides = data::TUNING.parse();
    let boons = [boons, data::BARGAINS.text].map(built_in::<Vec<Modifier>>).concat();
    Arc::new(Tuning::new(SCHEMA.numbers.clone(), &own.numbers, built_in(items), boons))
});

static GENTLE_AND_CRUEL: LazyLock<[Arc<Tuning>; 2]> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct Difficulties {
        gentle: TuningOverrides,
        cruel: TuningOverrides,
    }
    let Difficulties { mut gentle, mut cruel } = data::DIFFICULTIES.parse();
    let indexed = |(name, &number): (&str, &TuningValue)| (SCHEMA.index_of(name), number);
    for definition in EnemyKind::ALL.iter().map(|kind| kind.definition()) {
        gentle.numbers.extend(definition.gentle.iter().map(indexed));
        cruel.numbers.extend(definition.cruel.iter().map(indexed));
    }
    [gentle, cruel].map(|changes| Arc::new(NORMAL.with(&changes)))
});

impl Tuning {
    pub fn of(difficulty: Difficulty) -> Arc<Self> {
        Arc::clone(match difficulty {
            Difficulty::Normal => &NORMAL,
            Difficulty::Gentle => &GENTLE_AND_CRUEL[0],
            Difficulty::Cruel => &GENTLE_AND_CRUEL[1],
        })
    }

    pub fn with_loadout(self: Arc<Self>, outfit: Loadout) -> Arc<Self> {
        if outfit == self.loadout {
            self
        } else {
            Arc::new(Self { loadout: outfit, gear: outfit.gear(), ..Self::clone(&self) })
        }
    }

    /// This tuning with the values that `source` names replaced.
    pub fn changed_by(&self, source: &Source) -> Result<Self, Report> {
        let (changes, _) = source.reading().limited(&LIMITS).checked(|changes| self.with(changes).check())?;
        Ok(self.with(&changes))
    }

    /// Reads a stored tuning. A number that it lacks gets the current default.
    pub fn stored<'de, D: Deserializer<'de>>(from: D) -> Result<Arc<Self>, D::Error> {
        Ok(Arc::new(NORMAL.with(&TuningOverrides::deserialize(from)?)))
    }

    /// Whether a tuning file could have produced these numbers.
    pub fn is_valid(&self) -> bool {
        self.numbers.iter().all(|number| number.is_in_range()) && self.check().is_empty()
    }

    /// Reads one section's numbers into the caller's type. It is slow, so use it during set-up only.
    pub fn section<T: DeserializeOwned>(&self, name: &str) -> T {
        read_section(&self.numbers, name)
    }

    /// Reads one number. It is fast enough for every tick.
    pub fn get<T: Unit>(&self, key: &TuningKey<T>) -> T {
        let index = *key.index.get_or_init(|| SCHEMA.index_of(&key.name));
        T::of(self.numbers[index]).unwrap_or_else(|| panic!("the built-in number `{}` has another unit", key.name))
    }

    /// Changes one number, even to a value that a file may not have.
    #[cfg(any(test, feature = "bench"))]
    pub fn set(&mut self, name: &str, value: impl Unit) {
        *self = self.with(&TuningOverrides {
            numbers: vec![(SCHEMA.index_of(name), value.number())],
            ..TuningOverrides::default()
        });
    }

    pub fn item(&self, id: ItemId) -> &Modifier {
        if id == ItemId::OIL { &FLASK } else { self.items.get(id.0).unwrap_or(&NOTHING) }
    }

    pub fn boon(&self, id: BoonId) -> &Modifier {
        self.boons.get(id.0).unwrap_or(&NOTHING)
    }

    pub fn modifier(&self, id: ModifierId) -> &Modifier {
        match id {
            ModifierId::Gear(index) => self.gear.get(index).unwrap_or(&NOTHING),
            ModifierId::Boon(boon) => self.boon(boon),
            ModifierId::Item(item) => self.item(item),
        }
    }

    pub fn boons_in_pool(&self, found: DropPool) -> impl Iterator<Item = BoonId> {
        (0..self.boons.len()).map(BoonId).filter(move |&boon| self.boon(boon).found == found)
    }

    pub fn boon_named(&self, name: &str) -> Option<BoonId> {
        self.boons.iter().position(|boon| same_name(&boon.name, name)).map(BoonId)
    }

    pub fn bargain_named(&self, name: &str) -> Option<BoonId> {
        self.boons_in_pool(DropPool::Shrine).find(|&boon| same_name(&self.boon(boon).name, name))
    }

    pub fn item_named(&self, name: &str) -> Option<ItemId> {
        let listed = self.items.iter().position(|item| same_name(&item.name, name)).map(ItemId);
        listed.or_else(|| same_name(&FLASK.name, name).then_some(ItemId::OIL))
    }

    /// The largest distance at which any idle enemy reacts to a player.
    pub fn waking_range(&self) -> Studs {
        let triggers = EnemyKind::ALL.iter().filter_map(|kind| kind.definition().wakes_within.as_ref());
        triggers.map(|key| self.get(key)).fold(self.sight.hearing.max(Studs::whole(48)), Studs::max)
    }

    fn with(&self, changes: &TuningOverrides) -> Self {
        let (outfit, gear) = changes.outfit.as_ref().map(|(outfit, gear)| (*outfit, gear)).unzip();
        let lists = [(changes.items.as_ref(), &self.items), (changes.boons.as_ref(), &self.boons), (gear, &self.gear)];
        let [items, boons, gear] = lists.map(|(new, old)| {
            let made_printable = |charm: &Modifier| Modifier {
                name: printable(&charm.name),
                about: printable(&charm.about),
                ..charm.clone()
            };
            new.map_or_else(|| old.clone(), |new| new.iter().map(made_printable).collect())
        });
        let outfit = outfit.unwrap_or(self.loadout);
        Self { loadout: outfit, gear, ..Self::new(self.numbers.clone(), &changes.numbers, items, boons) }
    }

    fn new(
        mut numbers: Vec<TuningValue>,
        changes: &[(usize, TuningValue)],
        items: Vec<Modifier>,
        boons: Vec<Modifier>,
    ) -> Self {
        for &(index, number) in changes {
            numbers[index] = number;
        }
        Self {
            player: read_section(&numbers, "player"),
            sight: read_section(&numbers, "sight"),
            campfire: read_section(&numbers, "campfire"),
            dread: read_section(&numbers, "dread"),
            dark: read_section(&numbers, "dark"),
            oil: read_section(&numbers, "oil"),
            wares: read_section(&numbers, "wares"),
            client: read_section(&numbers, "client"),
            score: read_section(&numbers, "score"),
            night_score: read_section(&numbers, "night_score"),
            together: read_section(&numbers, "together"),
            numbers,
            items,
            boons,
            loadout: Loadout::default(),
            gear: Vec::new(),
        }
    }

    fn check(&self) -> Vec<Finding> {
        let farthest = Studs(Studs::TILE.0 * i64::from(Patch::RADIUS));
        let can_control = self.get(&MIND_CONTROL_FROM) <= self.get(&MIND_MAX_LEVEL);
        let limits = [
            (self.sight.reach <= farthest, "sight", "reach", "light reaches 30 studs at most"),
            (self.sight.glow <= farthest, "sight", "glow", "light reaches 30 studs at most"),
            (self.sight.cone <= 360, "sight", "cone", "a cone is 360 degrees at most"),
            (self.campfire.radius <= farthest, "campfire", "radius", "a safe zone's radius is 30 studs at most"),
            (self.player.reach <= farthest, "player", "reach", "a player reaches 30 studs at most"),
            (self.player.health > 0, "player", "health", "a player needs some health"),
            (self.client.easing <= Ratio::ONE, "client", "easing", "easing is a share of the way, 1 at most"),
            (can_control, "mind", "control_from", "`control_from` is above `most`"),
        ];
        let broken = limits.into_iter().filter(|(holds, ..)| !holds);
        broken.map(|(_, section, field, cause)| Finding::error(ValuePath::top(section).field(field), cause)).collect()
    }
}

static FLASK: LazyLock<Modifier> = LazyLock::new(|| Modifier {
    name: "oil".into(),
    about: "You pour it into your lantern.".into(),
    ..Modifier::default()
});

/// What an out-of-range id resolves to.
static NOTHING: Modifier = Modifier::EMPTY;

fn read_section<T: DeserializeOwned>(numbers: &[TuningValue], name: &str) -> T {
    let read = |section| Value::serialized(&SectionValues(section, numbers)).ok()?.deserialized().ok();
    let section = SCHEMA.section(name).and_then(read);
    section.unwrap_or_else(|| panic!("the built-in numbers of `{name}` do not fit their type"))
}

/// A section with a tuning's values in it.
struct SectionValues<'a>(&'static Section, &'a [TuningValue]);

impl Serialize for SectionValues<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self(section, numbers) = *self;
        let mut fields = to.serialize_struct(&section.title, section.fields.len())?;
        for (field, number) in section.fields.iter().zip(&numbers[section.first..]) {
            fields.serialize_field(field, number)?;
        }
        fields.end()
    }
}

impl Serialize for Tuning {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let has_gear = !self.gear.is_empty();
        let mut fields = to.serialize_struct("Tuning", SCHEMA.names.len() + usize::from(has_gear))?;
        for section in &SCHEMA.sections {
            fields.serialize_field(section.name, &SectionValues(section, &self.numbers))?;
        }
        fields.serialize_field("items", &self.items)?;
        fields.serialize_field("boons", &self.boons)?;
        if has_gear {
            fields.serialize_field("outfit", &(self.loadout, &self.gear))?;
        }
        fields.end()
    }
}

#[cfg(test)]
mod tests;
