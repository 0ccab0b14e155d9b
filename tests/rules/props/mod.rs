//! Props, switches and a level's own rules.

mod checkpoints;
mod gates;
mod kindling;
mod last_lamp;
mod moonlit;
mod places;
mod puzzle_solving;
mod questions;
mod random_levels;
mod reference;
mod rules;
mod switches;

use woodlands_core::common::Ground;
use woodlands_core::grid::Tile;
use woodlands_game::protocol::Status;

use super::*;

impl Stage {
    fn props(self, props: &str) -> Self {
        self.listing(&format!("props: [{props}]"))
    }

    /// Adds rules, and the flags `a`, `b` and `c`.
    fn rules(self, rules: &str) -> Self {
        self.with(&format!(r#"flags: ["a", "b", "c"], rules: [{rules}]"#))
    }

    fn with_a_friend(self) -> Self {
        Self { companions: 1, together: true, ..self }
    }
}

impl Game {
    fn is_on(&self, name: &str) -> bool {
        self.sim.server().switches().unwrap().iter().any(|it| it == name)
    }

    /// The lines that rules have said to the first player.
    fn lines(&self) -> Vec<&str> {
        let events = self.heard.iter().map(|(_, event)| event);
        events.filter_map(|it| if let SyncEvent::Narrated { text } = it { Some(text.as_str()) } else { None }).collect()
    }

    fn sounded(&self) -> Vec<&str> {
        self.view().story().sounds.iter().map(|sound| sound.recipe.as_str()).collect()
    }

    /// The ground of a tile on the first player's own map, whether they have explored it or not.
    fn believed(&self, col: i32, row: i32) -> Ground {
        self.view().map().terrain.ground(Tile::new(col, row))
    }
}
