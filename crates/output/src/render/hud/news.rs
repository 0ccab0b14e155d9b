//! The words for something that has just happened.

use ratatui::text::Line;
use woodlands_core::common::{EnemyKind, ItemId};
use woodlands_game::client::View;
use woodlands_game::protocol::{Notice, Ware};
use woodlands_party::profile::Advice;

use super::party::PartyMessages;
use crate::render::canvas::Canvas;

/// The latest notice, for as long as it is news and is true.
pub fn current(view: &View, advice: &Advice, canvas: &Canvas) -> Option<Line<'static>> {
    match view.hud().notice()? {
        Notice::Headline(headline) if !view.hud().is_still_true(headline) => None,
        Notice::Headline(headline) => {
            let is_its = |kind: EnemyKind| kind.definition().headlines.contains(headline);
            let is_advised = EnemyKind::ALL.iter().any(|&kind| is_its(kind) && advice.answers(kind));
            let text = answered(&headline.text, &headline.answer, is_advised);
            Some(canvas.with_keys(&text, canvas.theme.bold(canvas.palette.ink(headline.ink))))
        }
        Notice::Rested(_) if !view.me().stance.safe => None,
        notice => line(notice, view, canvas),
    }
}

/// A warning, and then what to do about it if the player may be told.
pub fn answered(warning: &str, answer: &str, is_advised: bool) -> String {
    if is_advised && !answer.is_empty() { format!("{warning} {answer}") } else { warning.to_owned() }
}

pub fn line(notice: Notice, view: &View, canvas: &Canvas) -> Option<Line<'static>> {
    let tuning = view.tuning();
    let palette = canvas.palette;
    let (text, colour) = match notice {
        Notice::Hurt(kind) => {
            let name = kind.page().strikes_as.as_ref().unwrap_or(&kind.page().name);
            (format!("The {name} hurts you."), palette.danger)
        }
        Notice::Headline(headline) => (headline.text.clone(), palette.ink(headline.ink)),
        Notice::BrokeFree => ("You tear yourself free.".into(), palette.good),
        Notice::Rescued => ("The Quirkymal clings to your heels. Bring it to a fire.".into(), palette.friend),
        Notice::Party(event) => return PartyMessages { view, canvas }.event(event),
        Notice::Saved => ("A Quirkymal is safe.".into(), palette.friend),
        Notice::Found(ItemId::OIL) => ("A flask of oil. You pour it in.".into(), palette.lantern),
        Notice::Found(item) => {
            (format!("Found: {}. {}", tuning.item(item).name, tuning.item(item).about), palette.good)
        }
        Notice::Bought(Ware::Healing(_)) => ("The fire takes your oil, and your wounds close.".into(), palette.lantern),
        Notice::Bought(Ware::Item(item)) => {
            (format!("Bought: {}. {}", tuning.item(item).name, tuning.item(item).about), palette.good)
        }
        Notice::Bought(Ware::NewOffer) => {
            ("The fire takes your oil, and shows you other things.".into(), palette.lantern)
        }
        Notice::Used(item) => (tuning.item(item).about.clone(), palette.good),
        Notice::Rested(0) => ("Nothing can reach you by the fire.".into(), palette.lantern),
        Notice::Rested(healed) => {
            (format!("The fire mends {healed} health. Nothing can reach you here."), palette.lantern)
        }
        Notice::Boon(boon) | Notice::Bought(Ware::Boon(boon)) => (tuning.boon(boon).about.clone(), palette.lantern),
    };
    Some(canvas.with_keys(&text, canvas.theme.bold(colour)))
}
