//! The night's boons, items, bargains and depths each do what their texts say.

mod bargains;
mod boons;
mod depths;
mod items;
mod saving_and_prediction;
mod stats;

use woodlands_core::common::{Difficulty, DropPool, Tuning};

use super::*;

/// A lane with 50 oil.
fn night(middle: &str) -> Stage {
    lane(middle).with("oil: 50")
}

const HOWL: &str = "sweeps: [Sweep(after: 1, from: Ahead)]";

impl Stage {
    fn giving(mut self, boon: &'static str) -> Self {
        self.given.push(boon);
        self
    }
}

impl Game {
    fn oil_left(&self) -> f64 {
        self.me().oil.unwrap()
    }

    /// The oil that is burnt in the next second.
    fn oil_burn_rate(&mut self) -> f64 {
        self.oil_left() - self.wait(30).oil_left()
    }

    fn has_activated(&self, name: &str) -> bool {
        self.view().hud().activated_modifiers().any(|modifier| self.view().tuning().modifier(modifier).name == name)
    }

    fn boon_names(&self) -> Vec<&str> {
        self.view().me().boons.iter().map(|&boon| &*self.view().tuning().boon(boon).name).collect()
    }

    fn lamp_count(&self) -> usize {
        self.view().picture().lamps().count()
    }

    /// Wakes a flower, and turns to hold it 10 studs off.
    fn face_a_chase(&mut self) -> &mut Self {
        self.put_by(FlowerTrap, 10.0).until_state(FlowerTrap, Arming);
        self.act(&[Look(W)])
    }
}

/// The names of all that campfires offer and chance lays down in a lane, over some seeds.
fn by_chance(stage: &Stage) -> std::collections::BTreeSet<String> {
    let mut setup = stage.setup();
    Arc::make_mut(&mut setup.tuning).set("campfire.boons", 200_u8);
    let mut game = Game { sim: simulation_with_history(setup), audit: Audit::default(), heard: Vec::new() };
    let view = game.put(81.0, 3.0).wait(2).view();
    let boons = view.me().offer.iter().map(|&boon| view.tuning().boon(boon));
    boons
        .chain(view.current_leg().items.iter().map(|&(_, item)| view.tuning().item(item)))
        .map(|it| it.name.clone())
        .collect()
}

#[test]
fn random_loot_is_basic_without_oil_and_never_needs_a_creature_that_the_level_lacks() {
    let littered = |stage: Stage| stage.with("boons: true").chunk(&[&"!".repeat(300)]).listing("at: (0, 50)");
    let tuning = Tuning::of(Difficulty::Normal);
    let forest = by_chance(&littered(lane("^")));
    assert_eq!(
        forest,
        tuning.content.boons[..14].iter().chain(&tuning.content.items[..9]).map(|it| it.name.clone()).collect()
    );
    let [bare, mothy] = ["^", "^====================m"].map(|middle| by_chance(&littered(night(middle))));
    assert_eq!(mothy.difference(&bare).collect::<Vec<_>>(), ["hand bell", "moth lamp"]);
    assert!(["candle end", "kite"].iter().all(|&name| bare.contains(name)));
    assert!(["wide lens", "red well", "stone", "smoked glass", "salt"].iter().all(|&name| !bare.contains(name)));
}

#[test]
fn every_night_has_thirty_boons_and_sixteen_items_and_two_boons_in_three_change_a_rule() {
    let tuning = Tuning::of(Difficulty::Normal);
    for seed in 0..4 {
        let level =
            woodlands_core::level::Origin::Night(woodlands_core::common::Loadout::default()).level(seed, None).unwrap();
        let kinds: Vec<_> = level.layouts().iter().flat_map(|leg| &leg.enemies).map(|it| it.enemy.kind).collect();
        let comes = |modifier: &&woodlands_core::common::Modifier| {
            matches!(modifier.found, DropPool::Anywhere | DropPool::Night)
                && (modifier.needs.is_empty()
                    || modifier.needs.iter().any(|it| *it == PathMonster || kinds.contains(it)))
        };
        let boons: Vec<_> = tuning.content.boons.iter().filter(comes).collect();
        assert!(boons.len() >= 30 && tuning.content.items.iter().filter(comes).count() >= 16, "seed {seed}");
        assert!(3 * boons.iter().filter(|it| it.found == DropPool::Night).count() >= 2 * boons.len());
    }
}

#[test]
fn each_text_fits_its_line_and_is_in_a_players_words() {
    let tuning = Tuning::of(Difficulty::Normal);
    let depths = woodlands_core::common::Loadout { depth: 10, ..Default::default() };
    for modifier in tuning.content.items.iter().chain(&tuning.content.boons).chain(&depths.gear()) {
        assert!(modifier.name.len() <= 14 && modifier.about.len() <= 72, "{}", modifier.name);
        assert!(!modifier.about.contains("stud") && !modifier.about.contains("degree"), "{}", modifier.name);
    }
    for item in &tuning.content.items {
        assert!(format!("Found: {}. {}", item.name, item.about).len() <= 78, "{}", item.name);
    }
}

#[test]
fn a_rule_gives_its_sign_once_in_eight_seconds_and_not_by_a_fire() {
    let mut game = night("^").giving("kite").start();
    for _ in 0..7 {
        game.act(&[Jump]).wait(44);
    }
    assert_eq!(game.ticks_of(|event| matches!(event, SyncEvent::RuleFired { .. })), [1, 271]);
    assert!(!night("^").giving("kite").start().put(81.0, 3.0).wait(1).act(&[Jump]).wait(5).has_activated("kite"));
}

#[test]
fn the_old_boons_give_signs_only_in_the_night() {
    let signs = |stage: Stage| {
        let mut game = stage.boon("deep lungs").start();
        game.take_boon().act(&[Move(E), Sprint(true)]).wait(20).has_activated("deep lungs")
    };
    assert_eq!([signs(lane("")), signs(night(""))], [false, true]);
}
