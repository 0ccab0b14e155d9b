//! What every bot is, the game's own and a user's.

use crate::client::View;
use crate::protocol::Action;

/// A player made of code. It is shown what a person is shown, and can do what a person can.
///
/// [`Simulation::play`](crate::Simulation::play) runs one, and `examples/bot.rs` is a whole one.
pub trait Bot {
    /// What to do in the coming tick. A walk and an aim go on until they are changed, so most
    /// ticks need nothing.
    fn act(&mut self, view: &View<'_>) -> Vec<Action>;
}
