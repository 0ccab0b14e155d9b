//! The snares that a bot knows of, gathered once for all the creatures that ask about them.

use std::cell::OnceCell;

use woodlands_core::common::{EnemyState, Property};
use woodlands_core::grid::{Point, PointIndex, Studs};

use crate::client::{Sighting, View};

pub struct KnownSnares<'a> {
    view: View<'a>,
    sprung: OnceCell<PointIndex<()>>,
    cracked_earth: OnceCell<PointIndex<()>>,
}

impl<'a> KnownSnares<'a> {
    /// It costs nothing until it is asked.
    pub fn new(view: View<'a>) -> Self {
        Self { view, sprung: OnceCell::new(), cracked_earth: OnceCell::new() }
    }

    pub fn has_sprung_within(&self, radius: Studs, of: Point) -> bool {
        let is_sprung = |it: &Sighting| {
            it.kind().has(Property::Snares) && matches!(it.state(), EnemyState::Bursting | EnemyState::Holding)
        };
        self.sprung.get_or_init(|| self.gather(is_sprung)).any_within(radius, of, |()| true)
    }

    pub fn has_cracked_earth_within(&self, radius: Studs, of: Point) -> bool {
        self.cracked_earth.get_or_init(|| self.gather(Sighting::is_cracked_earth)).any_within(radius, of, |()| true)
    }

    fn gather(&self, is_wanted: fn(&Sighting) -> bool) -> PointIndex<()> {
        self.view.creatures().filter(is_wanted).map(|it| (it.at(), ())).collect()
    }
}
