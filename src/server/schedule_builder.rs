//! Builds a dispatcher whose systems run in the order in which they were added.

use specs::{Dispatcher, DispatcherBuilder, System};

/// A dispatcher keeps only the order that dependencies state, so each system here depends on the one before.
#[derive(Default)]
pub struct ScheduleBuilder {
    systems: DispatcherBuilder<'static, 'static>,
    last: Option<&'static str>,
}

impl ScheduleBuilder {
    pub fn add<S: for<'a> System<'a> + Send + 'static>(&mut self, system: S) {
        let name = std::any::type_name::<S>();
        self.systems.add(system, name, self.last.replace(name).as_slice());
    }

    pub fn add_if<S: for<'a> System<'a> + Send + 'static>(&mut self, is_wanted: bool, system: S) {
        if is_wanted {
            self.add(system);
        }
    }

    pub fn build(self) -> Dispatcher<'static, 'static> {
        self.systems.build()
    }
}
