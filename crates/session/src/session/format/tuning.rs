//! The stored tuning of every format. Format 2 added the loadout, the fields of a modifier after `lasts`, and the
//! effects and perks of the night. Format 3 added `once`, and the conditions and effects of a level's switches.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use woodlands_core::common::{self, Content, EnemyKind, EnemyState, LanternKind};
use woodlands_core::grid::{Ratio, Studs, Ticks};

use super::convert::{Loaded, Stored, stored};

#[derive(Serialize, Deserialize)]
pub struct Tuning {
    /// Fixed-point values by section and field, under the names that a tuning file uses.
    #[serde(flatten)]
    numbers: BTreeMap<String, BTreeMap<String, i64>>,
    items: Vec<Modifier>,
    boons: Vec<Modifier>,
    #[serde(default, rename = "outfit", skip_serializing_if = "Option::is_none")]
    loadout: Option<(Loadout, Vec<Modifier>)>,
}

impl Stored<Arc<common::Tuning>> for Tuning {
    fn store(live: &Arc<common::Tuning>) -> Self {
        let mut numbers: BTreeMap<String, BTreeMap<String, i64>> = BTreeMap::new();
        for (section, field, value) in live.raw_numbers() {
            numbers.entry(section.to_owned()).or_default().insert(field.to_owned(), value);
        }
        Self {
            numbers,
            items: Stored::store(&live.content.items),
            boons: Stored::store(&live.content.boons),
            loadout: (!live.gear.is_empty()).then(|| (Stored::store(&live.loadout), Stored::store(&live.gear))),
        }
    }

    fn load(self) -> Loaded<Arc<common::Tuning>> {
        let content = Content::complete(self.items.load()?, self.boons.load()?);
        let (loadout, gear) = self.loadout.load()?.unwrap_or_default();
        let number = |section: &str, field: &str| self.numbers.get(section)?.get(field).copied();
        let tuning = common::Tuning::from_raw(number, content, loadout, gear);
        tuning.map(Arc::new).ok_or("a number of its tuning is out of range")
    }
}

stored! {
    struct Loadout = common::Loadout { lantern: LanternKind, depth: u8 }

    struct Modifier = common::Modifier {
        name: String, about: String, #[serde(default)] now: Vec<Effect>, #[serde(default)] perks: Vec<Perk>,
        #[serde(default)] lasts: Ticks, #[serde(default)] found: DropPool, #[serde(default)] needs: Vec<EnemyKind>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")] rules: Vec<Rule>,
    }

    #[derive(Default)]
    enum DropPool = common::DropPool { #[default] Anywhere, Forest, Night, Shrine, Given }

    struct Rule = common::Rule {
        when: Vec<Condition>, after: Ticks, repeats: bool, rest: Ticks, then: Vec<Effect>, perks: Vec<Perk>,
        finally: Vec<Effect>, quiet: bool,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")] once: bool,
    }

    enum Condition = common::Condition {
        Lit, Dark, Shutting, Guttering, Low(oil: u16), Still, Walking, Sprinting, Backwards, Airborne, Flung, Hiding,
        Covered, Uncovered, InTheOpen, OffPath, Snared, Dragged, Hurt, Below(health: u16), Afraid(dread: Ratio),
        EmptyHanded, Carrying, Wounded, Pouring, Using, Howl, Near(kind: EnemyKind, within: Studs),
        Coming(kind: EnemyKind, within: Studs), With(kind: EnemyKind, state: EnemyState), Facing(kind: EnemyKind),
        Lingering, On(name: String), Off(name: String), Seen(name: String), Unseen(name: String), In(area: String),
        Used(name: String), AllIn(area: String),
    }

    enum Effect = common::Effect {
        Heal(health: u16), Cut(radius: Studs), Calm, Refresh, Wilt(radius: Studs, time: Ticks), Forage,
        Spend(oil: u16), Bleed(health: u16), Forfeit(items: u8), Pour(oil: u16), Fright(dread: Ratio), Bless, Crumble,
        SetDown(time: Ticks), TakeUp, Throw(range: Studs), AtGaze, Noise(range: Studs), Weigh,
        Shine(radius: Studs, time: Ticks), Scare(radius: Studs, time: Ticks), Drop,
        TurnOn(name: String), TurnOff(name: String), Say(text: String),
        Ask(text: String, answers: Vec<(String, String)>), Send(name: String, area: String), Checkpoint,
        Sound(recipe: String, name: String), Howl(from: Side), Give(item: String), Escape(text: String),
        Teleport(area: String),
    }

    enum Side = common::Side { Behind, Ahead }

    enum Perk = common::Perk {
        Cone(degrees: i32), Reach(times: Ratio), Halo(radius: Studs), Mirror, SnareTell(radius: Studs),
        Pace(times: Ratio), Backwards(share: Ratio), Breath(times: Ratio), Recovery(times: Ratio), Jump(times: Ratio),
        JumpRest(times: Ratio), Health(more: i32), Dread(times: Ratio), Struggle(times: Ratio), Rescue(times: Ratio),
        RescueHeal(health: u16), Cloak, Ward, Thirst(times: Ratio), Flask(times: Ratio), Prices(times: Ratio),
        Opening(times: Ratio), Flash(time: Ticks), Stiff(time: Ticks), Afterglow(time: Ticks), NightEyes(radius: Studs),
        QuickEyes, DarkDread(times: Ratio), Harm(times: Ratio), Mending(times: Ratio), Fling(distance: Studs),
        Insight(radius: Studs), Hush, Weightless, Betrayed, Undying, Sentry, Respite,
    }
}

#[cfg(test)]
mod tests {
    use ciborium::cbor;
    use woodlands_core::common::Difficulty;
    use woodlands_core::grid::Speed;
    use woodlands_core::parse::decode_cbor;

    use super::*;

    fn load(stored: &impl Serialize) -> Option<Arc<common::Tuning>> {
        let mut bytes = Vec::new();
        ciborium::into_writer(stored, &mut bytes).ok()?;
        decode_cbor::<Tuning>(&bytes, 1 << 20).ok()?.load().ok()
    }

    #[test]
    fn missing_numbers_get_their_defaults_and_the_lists_stay_as_they_were_stored() {
        let rope = cbor!({ "name" => "rope", "about" => "" }).unwrap();
        let stored = cbor!({
            "flower" => { "speed" => 500, "scent" => 1 }, "troll" => { "reach" => 2 }, "items" => [rope], "boons" => [],
        });
        let mut expected = (*common::Tuning::of(Difficulty::Normal)).clone();
        expected.set("flower.speed", Speed::from_f64(5.0));
        let rope = common::Modifier { name: "rope".into(), ..common::Modifier::default() };
        expected.content = Content::complete(vec![rope], Vec::new());
        assert_eq!(load(&stored.unwrap()), Some(Arc::new(expected)));
    }

    #[test]
    fn a_tuning_with_every_built_in_modifier_comes_back_whole() {
        let loadout = common::Loadout { lantern: LanternKind::Flash, depth: common::Loadout::MAX_DEPTH };
        let live = common::Tuning::of(Difficulty::Cruel).with_loadout(loadout);
        assert_eq!(load(&Tuning::store(&live)), Some(live));
    }

    #[test]
    fn a_number_that_does_not_fit_is_an_error() {
        assert_eq!(load(&cbor!({ "player" => { "health" => 70_000 }, "items" => [], "boons" => [] }).unwrap()), None);
    }
}
