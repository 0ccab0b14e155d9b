//! The player and their friends in a scene: each one's colour, posture and lantern.

use woodlands_core::grid::{Direction, Point, Studs};
use woodlands_core::sort;
use woodlands_game::client::{Animator, View};
use woodlands_game::protocol::{Friend, PlayerId, Status};

use crate::render::theme::{Colour, Palette};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Posture {
    Downed,
    Dead,
    Held,
    Dragged,
    Controlled,
    Snared,
    Jumping,
    /// Reviving or freeing a friend.
    Helping,
    Hiding,
    Running,
    Walking,
    Standing,
}

impl Posture {
    pub fn of_friend(friend: &Friend, view: &View) -> Self {
        Self::first_that_applies(&[
            (friend.status == Status::Downed, Self::Downed),
            (friend.is_held && friend.lens.is_none(), Self::Dragged),
            (friend.is_held, Self::Held),
            (friend.helps.is_some(), Self::Helping),
            (friend.is_hiding, Self::Hiding),
            (view.party().last_step_of(friend) > Studs(0), Self::Walking),
        ])
    }

    fn of_player(view: &View, animator: &Animator) -> Self {
        let me = view.me();
        let is_walking = me.intent.walk.is_some() && me.ending.is_none() && view.obstacle().is_none();
        Self::first_that_applies(&[
            (view.status() == Status::Downed && me.ending.is_none(), Self::Downed),
            (me.vitals.health == 0, Self::Dead),
            (view.picture().captor().is_some_and(|it| !it.model.state_info(it.state).vine), Self::Held),
            (view.is_dragged(), Self::Dragged),
            (view.is_controlled(), Self::Controlled),
            (animator.is_snared(), Self::Snared),
            (me.stance.airborne, Self::Jumping),
            (view.party().helping().is_some(), Self::Helping),
            (me.stance.hiding, Self::Hiding),
            (is_walking && me.intent.sprint && !me.stance.winded, Self::Running),
            (is_walking, Self::Walking),
        ])
    }

    fn first_that_applies(postures: &[(bool, Self)]) -> Self {
        postures.iter().find(|(applies, _)| *applies).map_or(Self::Standing, |&(_, posture)| posture)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandLantern {
    Open,
    Shut,
}

#[derive(Clone, Copy)]
pub struct PlayerFigure {
    pub at: Point,
    pub gaze: Direction,
    pub posture: Posture,
    /// The colour of their seat. A player who is not in a party has none.
    pub colour: Option<Colour>,
    /// `None` while they cannot hold it up.
    pub lantern: Option<HandLantern>,
}

pub fn player_colour(player: PlayerId, view: &View, palette: &Palette) -> Colour {
    palette.seat(view.party().seat_of(player))
}

pub(super) fn own(view: &View, animator: &Animator, palette: &Palette) -> Option<PlayerFigure> {
    if view.party().spectated_player().is_some() {
        return None;
    }
    let holds_lantern = view.lantern().heading().is_some() && view.me().ending.is_none();
    let lantern = if view.is_shuttered() { HandLantern::Shut } else { HandLantern::Open };
    Some(PlayerFigure {
        at: view.at(),
        gaze: view.gaze().direction(),
        posture: Posture::of_player(view, animator),
        colour: view.options().is_party.then(|| player_colour(view.you(), view, palette)),
        lantern: holds_lantern.then_some(lantern),
    })
}

/// The friends whose positions are known. Downed friends and the watched friend come last, to be drawn on top.
pub(super) fn friends(view: &View, palette: &Palette) -> Vec<PlayerFigure> {
    let watched = view.party().spectated_player();
    let mut friends: Vec<_> = view.party().friends().filter(|friend| view.party().is_near(friend)).collect();
    sort::by_key(&mut friends, |friend| (watched == Some(friend.id), friend.status == Status::Downed, friend.at.y));
    let figure = |friend: &Friend| PlayerFigure {
        at: friend.at,
        gaze: friend.gaze.direction(),
        posture: Posture::of_friend(friend, view),
        colour: Some(player_colour(friend.id, view, palette)),
        lantern: match friend.lens {
            Some(_) => Some(HandLantern::Open),
            None if friend.is_held => None,
            None => Some(HandLantern::Shut),
        },
    };
    friends.into_iter().map(figure).collect()
}
