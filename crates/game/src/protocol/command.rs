//! The commands that a client sends to the server.

use serde::{Deserialize, Serialize};
use woodlands_core::common::Intent;
use woodlands_core::grid::{Direction, Heading, Point, Ticks};

use super::id::NetworkId;

/// Something that a player does. Scripts use these names.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[warn(missing_docs)]
pub enum Action {
    /// Stops walking.
    Stop,
    /// Walks until `Stop` or the next `Move`.
    Move(Direction),
    /// Aims the gaze until it is aimed again or released.
    Look(Direction),
    /// Aims the gaze towards a point, given in studs. It keeps that heading as the player walks.
    LookAt(f64, f64),
    /// Releases the gaze to follow the walk.
    LookAhead,
    /// Starts or stops sprinting.
    Sprint(bool),
    /// Jumps, which clears snares.
    Jump,
    /// Does the first of these that is in reach: help a friend or a Quirkymal, strike a bargain, dive into a hiding
    /// place, or swap an item. A player who is only watching switches to the next friend's view.
    Interact,
    /// Struggles against a flower.
    Struggle,
    /// Uses the item in a slot, counted from 0.
    Use(usize),
    /// Takes one of the boons on offer, counted from 0.
    Choose(usize),
    /// Marks what the player is looking at for their friends, in a game that is played together.
    Point,
    /// Hands the item in a slot, counted from 0, to a friend in reach.
    Give(usize),
    /// Closes the lantern, or opens it.
    Shutter(bool),
    /// Chooses which leg comes next, counted from 0.
    Way(usize),
    /// Buys one of the things that a campfire offers for oil, counted from 0.
    Buy(usize),
    /// Answers the question that the level has asked, counted from 0.
    Answer(usize),
}

#[doc(hidden)]
impl Action {
    /// Applies a walking or aiming action for a player who stands at `at`.
    pub(crate) fn apply_to_intent(self, intent: &mut Intent, at: Point) {
        match self {
            Self::Move(direction) => intent.walk = Some(direction),
            Self::Stop => intent.walk = None,
            Self::Look(direction) => intent.aim = Some(direction.into()),
            Self::LookAt(x, y) => intent.aim = Heading::between(at, Point::from_studs(x, y)).or(intent.aim),
            Self::LookAhead => intent.aim = None,
            Self::Sprint(sprint) => intent.sprint = sprint,
            _ => {}
        }
    }

    /// Aims at the centre of the target's tile, which works as well as the exact point and is shorter to store.
    pub fn look_at(from: Point, target: Point) -> Self {
        let (x, y) = if from.tile() == target.tile() { target } else { target.tile().centre() }.to_studs();
        Self::LookAt(x, y)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    Act(Action),
    /// The creatures that the client now sees, sent when they change.
    Sees(Vec<NetworkId>),
    /// A line of chat.
    Say(String),
    Seat(SeatCommand),
}

/// What the host tells the server about a seat in a party game. The host drops these if a client sends them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SeatCommand {
    Named(String),
    Away,
    Back,
    /// Measured by the host. Every reaction window is extended by this.
    RoundTrip(Ticks),
    /// No input arrived for this tick. The player's body does not move, so their prediction stays exact.
    Late,
}
