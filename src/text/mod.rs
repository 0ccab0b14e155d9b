//! A lenient RON reader, with errors that point into the file.
//!
//! `ron` checks the syntax and reads each literal, and [`node`] gives each part its position. On top of that,
//! [`deserializer`] fills any `Deserialize` type and carries on past a mistake, so levels, scripts, tuning and
//! settings all get the same kind of errors.

mod finding;
mod limit;
mod locate;
mod node;
mod notes;
mod outline;
mod reader;
mod reading;
mod report;
mod source;
mod syntax;
#[cfg(test)]
mod tests;
mod words;

pub use finding::{Finding, Place, Severity};
pub use limit::Limit;
pub use report::Report;
pub use source::{Source, built_in};
pub use words::{counted, did_you_mean, excerpt, grouped, printable, same_name};
