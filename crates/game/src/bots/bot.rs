//! The trait that every bot implements, built-in or a user's own.

use crate::client::View;
use crate::protocol::Action;

/// A player controlled by code. It sees what a person sees, and can do what a person can.
///
/// `Simulation::play` runs one, and `examples/bot.rs` is a complete example.
#[warn(missing_docs)]
pub trait Bot {
    /// What to do in the coming tick. A walk and an aim go on until they are changed, so most
    /// ticks need nothing.
    fn act(&mut self, view: &View<'_>) -> Vec<Action>;
}
