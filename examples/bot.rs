//! A bot in a few lines: it follows the trail, turns to rustles, and struggles when it is caught.
//!
//! Run it with `cargo run --example bot`.

use woodlands::{Action, Bot, Direction, Level, Simulation, SoundKind, View};

struct Wary {
    /// The tick until which it keeps its eyes on the last rustle.
    watching_until: u32,
}

impl Bot for Wary {
    fn act(&mut self, view: &View<'_>) -> Vec<Action> {
        if view.is_dragged() {
            return vec![Action::Struggle];
        }
        let (x, y) = view.position();
        let (goal_x, goal_y) = view.way_on();
        let mut actions = vec![Direction::towards(goal_x - x, goal_y - y).map_or(Action::Stop, Action::Move)];
        if let Some(rustle) = view.sounds().find(|sound| sound.kind() == SoundKind::Rustle) {
            let (x, y) = rustle.position();
            actions.push(Action::LookAt(x, y));
            self.watching_until = view.tick() + 20;
        } else if view.tick() == self.watching_until {
            actions.push(Action::LookAhead);
        }
        actions
    }
}

fn main() -> Result<(), &'static str> {
    let level = Level::built_in("the-long-stare").ok_or("there is no such level")?;
    let mut game = Simulation::new(&level, 1);
    let outcome = game.play(&mut Wary { watching_until: 0 }, 30 * 60 * 5);
    println!("{outcome:?} after {} ticks, with {} health", game.ticks(), game.view().health());
    Ok(())
}
