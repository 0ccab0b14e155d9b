//! Pieces that several screens share.

mod dialog;
mod field;
mod fir;
mod menu;
mod night;
mod pixels;

pub use dialog::{dialog, page, paragraphs, toast};
pub use field::{Field, Typing};
pub use fir::Fir;
pub use menu::{Menu, Row, scroll_bar};
pub use night::night_forest;
pub use pixels::paint;
