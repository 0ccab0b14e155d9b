//! Moonlit figures, and the night's omens that are made of them.

use woodlands_core::common::Difficulty;
use woodlands_core::generate::{self, test_levels};
use woodlands_game::bots::BotName;
use woodlands_host::sim::BotTeam;

use super::*;

fn shown(game: &Game) -> Vec<&str> {
    game.view().moonlit_figures(30).map(|figure| figure.art).collect()
}

#[test]
fn a_moonlit_figure_is_seen_to_come_and_go_behind_the_player_and_a_plain_one_is_not() {
    let props = r#"Figure(name: "old", at: (20, 9), art: "well", moonlit: true),
        Figure(name: "new", at: (20, 9), art: "boat", moonlit: true, on: false),
        Figure(name: "plain", at: (22, 9), art: "doll", on: false), Area(name: "line", from: (35, 1), to: (35, 1))"#;
    let rules = r#"(when: [On("line")], then: [TurnOff("old"), TurnOn("new"), TurnOn("plain")])"#;
    let mut game = lane("").props(props).rules(rules).start();
    assert_eq!(shown(game.put(65.0, 3.0).wait(3)), ["well"]);
    assert_eq!(shown(game.put(71.0, 3.0).wait(3)), ["boat"]);
    assert!(game.is_on("plain") && game.view().story().props.len() == 2 && game.view().props_near(30).is_empty());
}

#[test]
fn the_figure_at_a_fire_is_gone_for_whoever_walks_up_to_it() {
    let level = Level::from_plan(test_levels::watcher_alone(1)).unwrap();
    let sim = simulation_with_history(Setup::new(&level, 1));
    let mut game = Game { sim, audit: Audit::default(), heard: Vec::new() };
    let (x, y) = game.wait(1).view().moonlit_figures(99).next().unwrap().bounds.corner.centre().to_studs();
    assert_eq!(shown(game.put(x - 14.0, y + 10.0).wait(3)), ["far watcher"]);
    assert!(shown(game.put(x - 6.0, y + 2.0).wait(3)).is_empty() && game.sounded().contains(&"sigh"));
}

#[test]
fn bots_walk_a_night_just_as_they_would_with_no_omens() {
    for (players, bot) in [(1, BotName::Novice), (2, BotName::Careful)] {
        let night = generate::plan(players, 3, Difficulty::Gentle, 0);
        let [(with, changes), (without, _)] = [night.clone(), test_levels::without_omens(night)].map(|plan| {
            let level = Level::from_plan(plan).unwrap();
            let mut game = Simulation::start(Setup { players, together: players > 1, ..Setup::new(&level, 3) });
            let mut team = BotTeam::new(bot, game.server().players(), 3, None);
            let mut course = Vec::new();
            while game.ticks() < 30 * 70 && game.outcome().is_none() {
                team.act(&mut game);
                game.advance();
                course.extend(
                    game.clients().iter().map(Client::view).map(|it| (it.at(), it.oil(), it.me().vitals.health)),
                );
            }
            (course, game.view().story().props.len())
        });
        assert!(with == without && changes > 3, "{bot:?}: {changes}");
    }
}
