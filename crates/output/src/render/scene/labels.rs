//! The labels of a party's scene: the friends' names, who needs help, and the marks that players point with.

use woodlands_core::grid::{Point, Ratio, Studs, Ticks};
use woodlands_core::sort;
use woodlands_game::client::View;
use woodlands_game::protocol::PlayerId;

use super::players::player_colour;
use crate::render::theme::{Colour, Palette};

/// Further than any screen shows. Only the direction of a far friend is known.
const OFF_SCREEN: Studs = Studs::whole(2000);

#[derive(Clone, Copy)]
pub enum LabelDetail {
    /// How far a revive or a rescue has come.
    Progress(Ratio),
    /// The seconds left in which to revive a downed player.
    Countdown(u32),
    Health(u16),
}

pub struct Label {
    pub at: Point,
    /// The friend whose name to show. The player's own label has no name.
    pub friend: Option<PlayerId>,
    pub detail: LabelDetail,
}

pub struct Mark {
    pub at: Point,
    /// The player who pointed, and their colour.
    pub by: PlayerId,
    pub colour: Colour,
    /// The name of the creature that was pointed at, if any.
    pub creature: Option<&'static str>,
}

/// Rounded up, so that a countdown shows 0 only when it is over.
pub fn seconds_until(time: Ticks, view: &View) -> u32 {
    time.0.saturating_sub(view.tick()).div_ceil(Ticks::PER_SECOND)
}

pub(super) fn all(view: &View) -> Vec<Label> {
    let need = |help: Option<(_, Ratio)>, downed_until: Option<Ticks>| {
        let countdown = downed_until.map(|until| LabelDetail::Countdown(seconds_until(until, view)));
        help.map(|(_, done)| LabelDetail::Progress(done)).or(countdown)
    };
    let own = need(view.party().helped_by(), view.party().downed_until()).map(|detail| Label {
        at: view.at(),
        friend: None,
        detail,
    });
    let mut labels = Vec::from_iter(own);
    let mut friends: Vec<_> = view.party().friends().filter(|friend| friend.status.is_in_woods()).collect();
    sort::by_key(&mut friends, |friend| friend.downed_until.is_none() && !friend.is_held);
    for friend in friends {
        let help = view.party().helping().filter(|&(who, _)| who == friend.id);
        labels.push(Label {
            at: friend.far.map_or(friend.at, |way| view.at() + way.stride(OFF_SCREEN)),
            friend: Some(friend.id),
            detail: need(help, friend.downed_until).unwrap_or(LabelDetail::Health(friend.health)),
        });
    }
    labels
}

pub(super) fn marks(view: &View, palette: &Palette) -> Vec<Mark> {
    let marks = view.party().marks().map(|mark| Mark {
        at: mark.at,
        by: mark.by,
        colour: player_colour(mark.by, view, palette),
        creature: mark.kind.map(|kind| kind.page().name.as_str()),
    });
    marks.collect()
}
