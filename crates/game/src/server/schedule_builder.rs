//! Builds a dispatcher whose systems run in the order in which they were added.

use specs::{Dispatcher, DispatcherBuilder, RunNow};

/// Every system is thread-local, since only those keep their order without dependencies between them.
#[derive(Default)]
pub struct ScheduleBuilder(DispatcherBuilder<'static, 'static>);

impl ScheduleBuilder {
    pub fn add(&mut self, system: impl for<'a> RunNow<'a> + 'static) {
        self.0.add_thread_local(system);
    }

    pub fn add_if(&mut self, is_wanted: bool, system: impl for<'a> RunNow<'a> + 'static) {
        if is_wanted {
            self.add(system);
        }
    }

    pub fn build(self) -> Dispatcher<'static, 'static> {
        self.0.build()
    }
}
