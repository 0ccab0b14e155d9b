//! Pieces that several screens share.

mod choosing;
mod dialog;
mod field;
mod fir;
mod hearth;
mod menu;
mod night;
mod pixels;

pub use choosing::{highlight, numbered, step_of};
pub use dialog::{dialog, heading, page, paragraphs, toast};
pub use field::{Field, Typing};
pub use fir::Fir;
pub use hearth::{campfire, flames, gathered};
pub use menu::{Menu, Row, scroll_bar};
pub use night::night_forest;
pub use pixels::paint;
