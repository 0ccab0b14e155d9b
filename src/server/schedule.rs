//! The story of a tick.

use specs::{Dispatcher, DispatcherBuilder, RunNow, World};

#[allow(clippy::wildcard_imports, reason = "the schedule names every enemy's tag")]
use super::components::*;
use super::enemy::each;
use super::spawn;
#[allow(clippy::wildcard_imports, reason = "the schedule names every system")]
use super::systems::*;

/// Thread-local systems run in the order given, on one thread, which is what makes a game repeat.
pub fn build() -> Dispatcher<'static, 'static> {
    let story: &[fn(&World)] = &[
        commands::run,
        movement::run,
        journey::run,
        waking::run,
        observation::run,
        sweeps::run,
        rousing::run,
        |world| each::<IsFlowerTrap>(world, flower_trap::act),
        |world| each::<IsPathMonster>(world, path_monster::act),
        |world| each::<IsWatcher>(world, watcher::act),
        |world| each::<IsTreeBranchSnatcher>(world, tree_branch_snatcher::act),
        |world| each::<IsRootSnare>(world, root_snare::act),
        |world| each::<IsGigglingBush>(world, giggling_bush::act),
        |world| each::<IsLostQuirkymal>(world, lost_quirkymal::act),
        |world| each::<IsStalker>(world, stalker::act),
        debuffs::run,
        damage::run,
        sync::run,
        spawn::bury,
    ];
    story.iter().fold(DispatcherBuilder::new(), |schedule, &run| schedule.with_thread_local(System(run))).build()
}

/// A system is a function that borrows what it needs when it needs it. Most have nothing to do in
/// most ticks, and so find that out before they pay for their storages.
struct System(fn(&World));

impl RunNow<'_> for System {
    fn run_now(&mut self, world: &World) {
        self.0(world);
    }

    fn setup(&mut self, _: &mut World) {}
}
