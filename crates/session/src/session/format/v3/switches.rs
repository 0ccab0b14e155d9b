//! Format 3: the server's state of a level's switches and rules.

use woodlands_core::grid::{Ticks, Tile};
use woodlands_game::server::resources;

use crate::session::format::convert::{Loaded, Stored, stored};
use crate::session::format::v2::rule_progress::RuleProgress;

stored! {
    #[derive(Default)]
    #[serde(default, deny_unknown_fields)]
    struct SwitchState = resources::SwitchState {
        flipped: Vec<usize>, sensed_leg: Option<usize>, inside: Vec<(u32, usize)>, seen: Vec<usize>,
        used: Vec<(u32, usize)>, weighted: Vec<usize>, waiting_gates: Vec<usize>, waiting_moves: Vec<(usize, usize)>,
        moved: Vec<(usize, Tile)>, told: Vec<((u32, usize), (bool, Tile))>, rules: Vec<((usize, u32), RuleProgress)>,
        questions: Vec<(String, Vec<(String, String)>)>, asked_at: Option<Ticks>, asked: Vec<u32>, kindled: Vec<(usize, Ticks)>,
    }
}
