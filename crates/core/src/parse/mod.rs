//! A lenient RON reader, with errors that point into the file, and a CBOR decoder.
//!
//! `ron` checks the syntax, and `node` gives each part its position. On top of that, `deserializer` fills any
//! `Deserialize` type and carries on past a mistake, so levels, scripts, tuning, settings and the built-in data all get
//! the same kind of errors.

mod cbor;
mod deserializer;
mod field_editor;
mod finding;
mod list_items;
mod list_limit;
mod locate;
mod node;
mod read_state;
mod report;
mod source;
mod string_helpers;
mod syntax_errors;
#[cfg(test)]
mod tests;
mod token;
mod typed_reader;
mod value_reader;

pub use cbor::decode_cbor;
pub use finding::{Finding, PathStep, Severity, ValuePath};
pub use list_limit::ListLimit;
pub use report::Report;
pub use source::Source;
pub use string_helpers::{
    closest, counted, did_you_mean, excerpt, grouped, name_key, plural, printable, printable_lines, same_name,
    with_article,
};
pub use typed_reader::built_in;
