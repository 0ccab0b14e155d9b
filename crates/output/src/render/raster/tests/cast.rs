//! Tests of the poses that a scene's figures are given.

use woodlands_core::common::LanternKind;
use woodlands_core::level::Level;
use woodlands_game::server::Setup;
use woodlands_host::sim::Simulation;

use super::frames::{Screen, with_frame};
use crate::render::raster::actors::{self, Role};

#[test]
fn a_friend_carries_the_lantern_that_the_party_chose() {
    let level = Level::from_ron(r#"(chunks: [(rows: [".......", "@=====>", "......."])])"#).unwrap();
    let setup = Setup { players: 2, together: true, ..Setup::new(&level, 1) };
    let mut game = Simulation::start(setup.with_lantern(LanternKind::Candle));
    game.step(&[]);
    let cast = with_frame(&game.clients()[0], Screen::BLOCKS, |frame| actors::of(&frame.viewport));
    let friend = cast.iter().find(|actor| matches!(actor.role, Role::Friend(_))).unwrap();
    assert!(friend.pose.contains("candle"), "{}", friend.pose);
}
