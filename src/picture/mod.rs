//! A [`View`](crate::View) as cells. Knows no terminal.

mod bar;
pub mod canvas;
pub mod scene;
pub mod theme;

pub use bar::bar;
