//! `woodlands levels`: lists the built-in levels and the user's.

use super::game_args::known_levels;
use super::{Failure, output};
use crate::level::Origin;
use crate::parse::printable;

pub fn run() -> Result<(), Failure> {
    let levels = known_levels();
    let width = levels.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    levels.iter().try_for_each(|(name, origin)| {
        let about =
            origin.level(0, None).map_or_else(|_| "(has errors)".to_owned(), |level| level.plan().about.clone());
        let line = match origin {
            Origin::File(path) => format!("{name:width$}  {about} ({})", path.display()),
            _ => format!("{name:width$}  {about}"),
        };
        output::print(printable(&line) + "\n")
    })
}
