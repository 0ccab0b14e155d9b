//! The `RootSnare` holds whoever steps near, once. `movement` works its tether.

use crate::protocol::SyncEvent;
use crate::rules::EnemyState::*;
use crate::server::components::IsNeutralRootSnare;
use crate::server::enemy::Enemy;
use crate::server::player::Snare;
use crate::server::woods::{Prey, Woods};

pub fn act(snare: &mut Enemy, woods: &mut Woods) {
    match snare.state() {
        Idle => {
            let is_treading =
                |prey: &Prey| !prey.stance.airborne && snare.is_within(woods.tuning.snare.trigger, prey.at);
            let prey = woods.prey().find(is_treading);
            if let Some(prey) = prey.filter(|_| !snare.is::<IsNeutralRootSnare>()) {
                spring(snare, prey, woods);
            }
        }
        Bursting if snare.has_waited(woods.tuning.snare.burst) => snare.enter(Holding),
        Holding => match catch(snare, woods) {
            Some(_) if !snare.is_ready() => {}
            Some(prey) => {
                woods.player_mut(prey).free_from_snare();
                snare.enter(Spent);
            }
            None => snare.enter(Spent),
        },
        _ => {}
    }
}

fn spring(snare: &mut Enemy, prey: Prey, woods: &mut Woods) {
    let (hold, anchor) = (woods.tuning.snare.hold, snare.at());
    let until = woods.game.now + hold;
    let player = woods.player_mut(prey);
    player.snare = Some(Snare { by: snare.id, anchor, taut: false });
    player.tell(SyncEvent::Snared { snare: snare.id, anchor, until });
    snare.set_target(Some(prey.id));
    snare.ready_in(hold);
    snare.enter(Bursting);
}

/// Its target, unless they have been cut free or taken by another snare.
fn catch(snare: &Enemy, woods: &Woods) -> Option<Prey> {
    woods.find(snare.target()).filter(|&prey| woods.player(prey).snare.is_some_and(|held| held.by == snare.id))
}
