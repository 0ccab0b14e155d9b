//! One file for each system. The schedule puts them in order.

pub mod charms;
pub mod commands;
pub mod damage;
pub mod debuffs;
pub mod flower_trap;
pub mod giggling_bush;
pub mod journey;
pub mod lost_quirkymal;
pub mod movement;
pub mod observation;
pub mod path_monster;
pub mod root_snare;
pub mod rousing;
pub mod stalker;
pub mod sweeps;
pub mod sync;
pub mod tree_branch_snatcher;
pub mod waking;
pub mod watcher;
