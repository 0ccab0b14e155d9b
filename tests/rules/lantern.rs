//! The shutter, oil, flasks and the four lanterns.

use woodlands_core::common::LanternKind;
use woodlands_core::parse::built_in;
use woodlands_game::bots::BotName;
use woodlands_host::sim::Script;
use woodlands_host::sim::write_trace;

use super::sessions::Saved;
use super::*;

impl Stage {
    pub(super) fn fuelled(self, oil: u16) -> Self {
        self.with(&format!("oil: {oil}"))
    }

    fn lit_by(&self, lantern: LanternKind) -> Game {
        let sim = simulation_with_history(self.setup().with_lantern(lantern));
        let mut game = Game { sim, audit: Audit::default(), heard: Vec::new() };
        game.wait(1);
        game
    }
}

impl Game {
    pub(super) fn fuel(&self) -> f64 {
        self.me().oil.unwrap()
    }

    /// The oil that an action costs.
    pub(super) fn cost_of(&mut self, deed: impl FnOnce(&mut Self) -> &mut Self) -> f64 {
        self.fuel() - deed(self).fuel()
    }

    fn reach_of_light(&self) -> f64 {
        self.view().lantern().lens().reach.to_f64()
    }
}

#[test]
fn a_closed_lantern_frees_a_flower_at_once_and_an_open_one_holds_it_at_once() {
    let mut game = lane("F").start();
    game.put_by(FlowerTrap, -14.0).wait(30);
    assert_eq!(game.state(FlowerTrap), Idle);
    game.act(&[Shutter(true)]);
    assert!(!game.enemy(FlowerTrap).observed && !game.sees(FlowerTrap));
    game.until(|game| game.gap(FlowerTrap) < 12.0);
    let at = game.enemy(FlowerTrap).at;
    assert_eq!(game.act(&[Shutter(false)]).wait(30).enemy(FlowerTrap).at, at);
}

#[test]
fn a_stalker_has_no_hold_on_a_closed_lantern() {
    let mut game = lane("K").start();
    assert_eq!(game.act(&[Shutter(true)]).put_by(Stalker, -10.0).wait(150).me().mind, 0);
    assert!(game.act(&[Shutter(false)]).wait(10).me().mind > 0);
}

#[test]
fn a_snare_spills_3_oil_and_takes_no_health_in_its_place_in_a_level_without_any() {
    let mut game = lane("R").fuelled(100).start();
    game.act(&[Shutter(true)]).wait(1);
    assert!((game.cost_of(|game| game.put_by(RootSnare, 1.0).wait(200)) - 3.0).abs() < 0.01);
    let mut game = lane("R").start();
    assert_eq!((game.put_by(RootSnare, 1.0).wait(200).state(RootSnare), game.me().health), (Spent, 100));
}

#[test]
fn oil_burns_only_while_the_lantern_is_open_and_away_from_a_fire_and_opening_costs_one() {
    let mut game = lane("^").fuelled(100).start();
    assert_near(game.cost_of(|game| game.wait(300)), 4.0);
    assert_near(game.cost_of(|game| game.act(&[Shutter(true)]).wait(100)), 0.0);
    assert_near(game.cost_of(|game| game.act(&[Shutter(false)])), 1.0);
    assert_near(game.cost_of(|game| game.act(&[Shutter(false)])), 0.0);
    game.put(81.0, 3.0).wait(1);
    assert_near(game.cost_of(|game| game.act(&[Shutter(true)]).act(&[Shutter(false)]).wait(100)), 0.0);
}

#[test]
fn a_glance_that_begins_and_ends_in_one_tick_is_paid_for() {
    let mut game = lane("").fuelled(100).start();
    game.act(&[Shutter(true)]);
    assert_near(game.cost_of(|game| game.act(&[Shutter(false), Shutter(true)])), 1.0);
}

#[test]
fn below_25_the_reach_falls_to_8_studs_with_the_last_oil() {
    let reaches = [100, 25, 20, 10, 0].map(|oil| lane("").fuelled(oil).start().reach_of_light());
    for (reach, expected) in reaches.into_iter().zip([20.0, 20.0, 17.6, 12.8, 8.0]) {
        assert_near(reach, expected);
    }
    let is_held = |oil| lane("F").fuelled(oil).start().put_by(FlowerTrap, -14.0).wait(1).enemy(FlowerTrap).observed;
    assert_eq!([is_held(25), is_held(5)], [true, false]);
}

#[test]
fn with_no_oil_the_lantern_burns_health_and_in_the_end_kills() {
    let mut game = lane("").fuelled(0).start();
    assert_eq!(game.wait(300).me().health, 96);
    assert_eq!(game.act(&[Shutter(true)]).wait(200).me().health, 96);
    assert_eq!(game.act(&[Shutter(false)]).me().health, 95);
    for _ in 0..95 {
        game.act(&[Shutter(true)]).act(&[Shutter(false)]);
    }
    assert_eq!((game.sim.outcome(), game.killer()), (Some(Outcome::Died), None));
}

#[test]
fn a_flask_shines_from_30_studs_and_is_poured_at_once_even_with_full_pockets() {
    let stage = lane("").fuelled(50).listing(
        r#"items: [Item(kind: "oil", at: (40, 5)),
        Item(kind: "salt", at: (0, 0)), Item(kind: "salt", at: (0, 1)), Item(kind: "salt", at: (0, 2))]"#,
    );
    assert_reach(30.0, |gap| {
        stage.start().act(&[Shutter(true)]).put(81.0 + gap, 11.0).wait(1).view().flasks().count() == 1
    });
    let mut game = stage.start();
    assert_near(game.cost_of(|game| game.put(81.0, 11.0).wait(1)), -25.0);
    assert_eq!((game.carried(), game.view().flasks().count()), (3, 0));
}

#[test]
fn chance_never_brings_a_flask() {
    let mut game = lane(&"!".repeat(200)).fuelled(100).start();
    let items: Vec<_> = game.wait(1).view().current_leg().items.iter().map(|&(_, item)| item).collect();
    assert!(items.len() == 200 && !items.contains(&woodlands_core::common::ItemId::OIL));
}

#[test]
fn a_trace_has_oil_only_in_a_level_with_it_and_the_shutter_only_while_it_is_closed() {
    let traced = |game: &Game| {
        let mut line = Vec::new();
        write_trace(&mut line, &game.sim.setup().level, &game.sim.server().world_facts()).unwrap();
        let player = &serde_json::from_slice::<serde_json::Value>(&line).unwrap()["players"][0];
        (
            player.get("oil").and_then(serde_json::Value::as_f64),
            player.get("shuttered").and_then(serde_json::Value::as_bool),
        )
    };
    assert_eq!(traced(&lane("").start()), (None, None));
    assert_eq!(traced(lane("").start().act(&[Shutter(true)])), (None, Some(true)));
    assert_eq!(traced(lane("").fuelled(100).start().wait(74)), (Some(99.0), None));
}

#[test]
fn a_bullseye_holds_a_flower_from_far_off_and_a_candle_holds_one_behind() {
    let holds = |lantern, east| lane("F").lit_by(lantern).put_by(FlowerTrap, east).wait(1).enemy(FlowerTrap).observed;
    let table = [LanternKind::Storm, LanternKind::Bullseye, LanternKind::Candle]
        .map(|it| [-28.0, -18.0, 8.0].map(|east| holds(it, east)));
    assert_eq!(table, [[false, true, false], [true, true, false], [false, false, true]]);
}

#[test]
fn a_flash_shuts_by_itself_burns_nothing_between_and_leaves_a_flower_dazzled() {
    let mut game = lane("F").fuelled(100).lit_by(LanternKind::Flash);
    game.until(|game| game.me().shuttered);
    game.put_by(FlowerTrap, -15.0).until(|game| game.gap(FlowerTrap) < 12.0);
    assert_near(game.fuel(), 100.0);
    let at = game.enemy(FlowerTrap).at;
    assert_eq!(game.act(&[Shutter(false)]).until(|game| game.me().shuttered), 48);
    assert!(game.wait(30).sees(FlowerTrap), "its image stays while it is dazzled");
    let faded = game.until(|game| !game.sees(FlowerTrap));
    assert!(game.view().sounds().next().is_some(), "it is heard before it moves");
    assert_eq!(30 + faded + game.until(|game| game.enemy(FlowerTrap).at != at), 75);
    assert_near(game.fuel(), 97.5);
}

#[test]
fn a_game_with_oil_and_a_shutter_round_trips_with_each_lantern() {
    let stage = lane("^====F").fuelled(40).with("boons: true").listing(r#"items: [Item(kind: "oil", at: (9, 1))]"#);
    let script = Script::new(built_in(
        "[(0, Move(E)), (20, Shutter(true)), (120, Shutter(false)), (230, Choose(0)), (232, Buy(2)), (234, Buy(1)),
          (238, Shutter(true)), (290, Shutter(false))]",
    ));
    for lantern in [LanternKind::Storm, LanternKind::Flash] {
        Saved::new(stage.setup().with_lantern(lantern), std::slice::from_ref(&script), 330).round_trips();
    }
}

/// How a careful player comes out of a level.
fn careful_run(mut game: Game) -> PlayerFacts {
    let mut bot = BotName::Careful.bot(0);
    for _ in 0..3000 {
        let actions = bot.act(&game.view());
        if game.act(&actions).sim.outcome().is_some() {
            break;
        }
    }
    assert_eq!(game.sim.outcome(), Some(Outcome::Escaped));
    game.me()
}

#[test]
fn careful_gets_past_flowers_snares_and_a_stalker_with_each_lantern() {
    let stage = lane("F==========R==========K==========F").fuelled(60).watched();
    for lantern in [LanternKind::Storm, LanternKind::Bullseye, LanternKind::Candle, LanternKind::Flash] {
        assert_eq!(careful_run(stage.lit_by(lantern)).health, 100, "{lantern:?}");
    }
}

#[test]
fn careful_saves_scarce_oil_in_the_dark_and_fetches_a_flask() {
    let stage = |oil| lane("").fuelled(oil).watched();
    let spent = |oil: u16| f64::from(oil) - careful_run(stage(oil).start()).oil.unwrap();
    assert!(spent(50) < spent(200) / 2.0, "{} and {}", spent(50), spent(200));
    let with_flask = stage(50).listing(r#"items: [Item(kind: "oil", at: (40, 8))]"#);
    assert!(careful_run(with_flask.start()).oil.unwrap() > 60.0);
}
