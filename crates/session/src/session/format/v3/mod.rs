//! Format 3 adds props, a level's rules and checkpoints. It only adds to format 2: new events, and fields that are
//! left out while they are empty. So the types of format 2 read both, and these are the types of the additions.

pub mod prop_state;
pub mod race;
pub mod switches;
