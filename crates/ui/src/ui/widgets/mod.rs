//! Pieces that several screens share.

mod chat_log;
mod menu;
mod panels;
mod reader;
mod scrolling;
mod selection;
mod text_field;

pub use chat_log::{chat_key, chat_log, chat_rows, member_name};
pub use menu::{Menu, Row, scroll_bar};
pub use panels::{dialog, heading, page, paragraphs, toast};
pub use reader::{Reader, ReaderRequest};
pub use scrolling::{closes_page, rows_scrolled};
pub use selection::{highlight, highlight_colour, numbered, step_of};
pub use text_field::text_field;
