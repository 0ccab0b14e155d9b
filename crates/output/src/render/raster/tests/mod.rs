//! Tests that blocks and images show what the rules allow, and nothing else.

#![allow(clippy::unwrap_used, reason = "a test's fixtures may panic as the test does")]

mod cast;
mod close_ups;
mod frames;
mod ground;
mod insets;
mod signs;
