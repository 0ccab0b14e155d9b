//! Items and boons survive a keyframe, are predicted, and are used by bots.

use woodlands_game::bots::BotName;
use woodlands_game::server::Server;
use woodlands_host::sim::BotTeam;

use super::*;

#[test]
fn a_world_restored_at_any_tick_goes_on_alike_with_every_boon_at_once() {
    let stage = night("m==R==o==F==S==L==K==^").with(HOWL).with("depth: 8").item("pine torch");
    let mut setup = stage.listing("shrines: [Shrine(at: (1, 2), bargain: \"wax doll\")]").setup();
    let boons = Arc::make_mut(&mut setup.tuning).content.boons.iter_mut();
    boons.filter(|boon| boon.found == DropPool::Night).for_each(|boon| boon.found = DropPool::Given);
    let script = [Interact, Move(E), Jump, Stop, Shutter(true), Move(E), Use(0), Sprint(true), Shutter(false), Look(W)];
    let commands = |tick: usize| tick.is_multiple_of(14).then(|| (ME, Command::Act(script[tick / 14 % script.len()])));
    let mut straight = Server::new(&setup);
    let mut restored = Server::new(&setup);
    for tick in 0..600 {
        if tick % 23 == 5 {
            restored = Server::restore(&setup, restored.snapshot()).unwrap();
        }
        let [one, other] = [&mut straight, &mut restored].map(|it| it.step(commands(tick).as_slice()).remove(0).events);
        assert_eq!(one, other, "tick {tick}");
    }
}

#[test]
fn a_spring_log_is_predicted_exactly() {
    let mut game = super::super::together::lag::lagging(night("o").giving("spring log"), 200);
    game.put(75.0, 3.0).wait(20).act(&[Move(E)]);
    let mut foreseen = Vec::new();
    let mut walked = Vec::new();
    for _ in 0..50 {
        foreseen.push(game.client().catch_up().unwrap().body.at);
        walked.push(game.wait(1).me().at);
    }
    assert!(game.has_activated("spring log") && walked.windows(35).any(|later| *later == foreseen[..35]));
}

/// The game at its end, played by the careful bot.
fn played(stage: &Stage) -> Game {
    played_on(stage.start())
}

/// The same, after a blow from its snatcher.
fn played_hurt(stage: &Stage) -> Game {
    let mut game = stage.start();
    game.get_hurt();
    played_on(game)
}

fn played_on(mut game: Game) -> Game {
    let mut bot_team = BotTeam::new(BotName::Careful, [ME], 0, None);
    while game.sim.outcome().is_none() && game.sim.ticks() < 2000 {
        bot_team.act(&mut game.sim);
        game.wait(1);
    }
    assert_eq!(game.sim.outcome(), Some(Outcome::Escaped));
    game
}

#[test]
fn the_careful_bot_plays_to_the_boons_that_need_an_action() {
    let poor = |middle| lane(middle).with("oil: 38");
    let by_a_log = stage(&["", &format!("@{}>", "=".repeat(100)), "......o"]).with("oil: 38").with(HOWL);
    let cases = [
        ("lantern hook", poor("")),
        ("hare's form", poor("").with(HOWL)),
        ("heavy boots", poor("R")),
        ("devil's due", lane("K").with("oil: 140")),
        ("felt soles", poor("L")),
        ("daredevil", by_a_log.clone()),
    ];
    for (boon, stage) in cases {
        assert!(played(&stage.giving(boon)).has_activated(boon), "{boon}");
    }
    played(&by_a_log.with("depth: 10"));
}

#[test]
fn the_careful_bot_steps_into_deep_roots_only_when_it_is_hurt() {
    let stage = night(&format!("S{}R", "=".repeat(40))).giving("deep roots");
    assert_eq!(played_hurt(&stage).me().health, 90);
    assert!(!played(&stage).has_activated("deep roots"));
}

#[test]
fn the_careful_bot_does_not_turn_back_for_deep_roots() {
    // The snatcher is still active as the snare is passed.
    assert_eq!(played_hurt(&night("S==========R").giving("deep roots")).me().health, 75);
}

#[test]
fn the_careful_bot_does_not_walk_into_a_stalker_in_the_dark() {
    assert_eq!(played(&night("K")).me().health, 100);
}

#[test]
fn the_careful_bot_shifts_its_feet_while_it_waits_in_the_cold() {
    let stage = night("").with("depth: 4").with(HOWL);
    assert_eq!(played(&stage).me().health, 100);
}

#[test]
fn the_careful_bot_throws_a_stone_at_a_snare_and_strikes_only_a_bargain_that_it_needs() {
    assert_eq!(played(&lane("R").item("stone")).carried(), 0);
    let strikes = |oil| {
        let stage = lane("").with(oil).listing("shrines: [Shrine(at: (10, 4), bargain: \"red well\")]");
        !played(&stage).boon_names().is_empty()
    };
    assert_eq!([strikes("oil: 30"), strikes("oil: 100")], [true, false]);
}
