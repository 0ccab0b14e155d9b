//! The line under the map: what matters most right now, in words.

use super::arrow_between;
use crate::client::{SoundKind, View};
use crate::grid::{Ratio, Ticks};
use crate::level::Side;
use crate::picture::bestiary;
use crate::picture::theme::{Colour, Palette};
use crate::protocol::Notice;
use crate::rules::EnemyKind::{self, *};
use crate::rules::EnemyState::*;

/// Its text, in which `{name}` stands for keys, and its colour.
pub fn of(view: &View, palette: &Palette) -> Option<(String, Colour)> {
    peril(view, palette)
        .or_else(|| view.notice().map(|notice| news(notice, view, palette)))
        .or_else(|| unease(view, palette))
}

/// What could kill in the next seconds, the worst first.
fn peril(view: &View, palette: &Palette) -> Option<(String, Colour)> {
    let is_any =
        |kind: EnemyKind, state| view.creatures().any(|it| it.is_seen() && (it.kind(), it.state()) == (kind, state));
    let rustle = view
        .sounds()
        .filter(|sound| sound.kind == SoundKind::Rustle)
        .min_by_key(|sound| sound.at.distance_squared(view.at()));
    let (text, colour) = match () {
        () if view.me().ending.is_some() => return None,
        () if view.is_dragged() => ("A flower has you!".into(), palette.danger),
        () if view.is_controlled() => ("Your legs are not your own.".into(), palette.mind),
        // A flower drags its catch out of a log, so a hidden player still has to look.
        () if view.howl().is_some() && !(view.is_hiding() && rustle.is_some()) => return howl(view, palette),
        () if is_any(Watcher, Pursuing) => {
            ("The Watcher is coming. Get back on the path, or hide!".into(), palette.danger)
        }
        () if is_any(LostQuirkymal, Revealing) => ("That is no Quirkymal. Back away!".into(), palette.danger),
        () if is_any(TreeBranchSnatcher, Charging) || is_any(TreeBranchSnatcher, Dropping) => {
            ("A branch creaks overhead!".into(), palette.danger)
        }
        () if view.mind_level() > Ratio::ZERO => {
            ("Something is reaching into your mind. Look away!".into(), palette.mind)
        }
        () if is_any(Watcher, Following) && !view.me().stance.on_path && !view.is_hiding() => {
            ("The Watcher is awake, and you are off the path.".into(), palette.dread)
        }
        () if is_any(GigglingBush, Giggling) => ("The bush is giggling. A gift, or teeth?".into(), palette.warning),
        () => {
            return rustle
                .map(|sound| {
                    (
                        format!("Something rustles {} Turn and look.", arrow_between(view.at(), sound.at)),
                        palette.warning,
                    )
                })
                .or_else(|| wait(view, palette));
        }
    };
    Some((text, colour))
}

fn howl(view: &View, palette: &Palette) -> Option<(String, Colour)> {
    let howl = view.howl()?;
    let side = if howl.from == Side::Behind { "behind you" } else { "ahead" };
    let sound = if howl.is_charging { format!("It is coming from {side}!") } else { format!("A howl {side}!") };
    Some(match view.way_to_refuge() {
        _ if view.is_hiding() => (format!("{sound} Keep still."), palette.good),
        _ if view.me().stance.safe => (format!("{sound} Stay by the fire."), palette.good),
        [] => (format!("{sound} Nowhere to hide: get far from the trail!"), palette.danger),
        way @ [.., end] => (
            format!("{sound} Hide: {} {} steps.", arrow_between(view.at(), end.centre()), way.len() - 1),
            palette.danger,
        ),
    })
}

/// What the player has to wait out.
fn wait(view: &View, palette: &Palette) -> Option<(String, Colour)> {
    let left = |until: Ticks| (until - view.now()).0.div_ceil(Ticks::PER_SECOND);
    let snared = view
        .me()
        .snare
        .map(|snare| (format!("Roots hold you for {} s. You can still look.", left(snare.until)), palette.warning));
    snared.or_else(|| {
        view.me().rescue.map(|(_, until)| (format!("Helping it up. Stay close for {} s.", left(until)), palette.friend))
    })
}

fn news(notice: Notice, view: &View, palette: &Palette) -> (String, Colour) {
    let tuning = view.tuning();
    match notice {
        Notice::Hurt(kind) => (
            format!("The {} hurts you.", if kind == LostQuirkymal { "mimic" } else { &bestiary::entry(kind).name }),
            palette.danger,
        ),
        Notice::BrokeFree => ("You tear yourself free.".into(), palette.good),
        Notice::WatcherWakes => ("The Watcher is awake. Only the path and cover are safe.".into(), palette.dread),
        Notice::WatcherLeaves => ("The eyes go out.".into(), palette.good),
        Notice::MonsterPasses => ("The trail is quiet again.".into(), palette.good),
        Notice::Cry => ("Something small is crying in the dark.".into(), palette.friend),
        Notice::Rescued => ("The Quirkymal clings to your heels. Bring it to a fire.".into(), palette.friend),
        Notice::TooLate => ("The crying has stopped.".into(), palette.quiet),
        Notice::Saved => ("A Quirkymal is safe.".into(), palette.friend),
        Notice::Found(item) => {
            (format!("Found: {}. {}", tuning.item(item).name, tuning.item(item).about), palette.good)
        }
        Notice::Used(item) => (tuning.item(item).about.clone(), palette.good),
        Notice::Rested(0) => ("Nothing can reach you by the fire.".into(), palette.lantern),
        Notice::Rested(healed) => {
            (format!("The fire mends {healed} health. Nothing can reach you here."), palette.lantern)
        }
        Notice::Boon(boon) => (tuning.boon(boon).about.clone(), palette.lantern),
    }
}

fn unease(view: &View, palette: &Palette) -> Option<(String, Colour)> {
    let me = view.me();
    (!me.stance.on_path && me.vitals.dread >= 50 && me.ending.is_none())
        .then(|| ("You are off the path, and something has noticed.".into(), palette.dread))
}
