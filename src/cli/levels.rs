//! `woodlands levels`

use super::{Failure, output};
use crate::level::BuiltIn;
use crate::text::harmless;

pub fn run() -> Result<(), Failure> {
    let width = BuiltIn::ALL.iter().map(|level| level.name.len()).max().unwrap_or(0);
    BuiltIn::ALL.iter().try_for_each(|built_in| {
        output::print(format!("{:width$}  {}\n", built_in.name, harmless(&built_in.level().plan().about)))
    })
}
