//! The creatures of a scene, and the ghosts of those that were seen.

use woodlands_core::common::{Ink, Property, Tint};
use woodlands_core::sort;
use woodlands_game::client::{Animator, CreaturePose, Sighting, SpriteMedium, SpritePart, SpriteStyle, View};
use woodlands_game::protocol::NetworkId;

#[derive(Clone, Copy, Debug)]
#[allow(clippy::struct_excessive_bools, reason = "they are independent")]
pub struct CreatureFigure {
    pub pose: CreaturePose,
    /// If not, it is a ghost: a memory of where the creature was.
    pub is_seen: bool,
    /// A ghost or a low creature, which a friend may cover.
    pub is_underfoot: bool,
    /// It has turned to the player, who is west of it.
    pub faces_west: bool,
    /// The gaze is locked on it.
    pub is_locked: bool,
    /// It is lunging at the player with a vine.
    pub has_vine: bool,
    /// The player is being dragged, so its vine is taut.
    pub is_pulling: bool,
    /// Its variant's colour. `parts` has it already.
    pub tint: Option<Tint>,
    pub only_eyes_show: bool,
    reduce_flicker: bool,
}

impl CreatureFigure {
    pub(super) fn in_full_view(pose: CreaturePose) -> Self {
        Self {
            pose,
            is_seen: true,
            is_underfoot: false,
            faces_west: false,
            is_locked: false,
            has_vine: false,
            is_pulling: false,
            tint: None,
            only_eyes_show: false,
            reduce_flicker: true,
        }
    }

    /// The parts of its sprite that show.
    pub fn parts(&self, medium: SpriteMedium) -> impl Iterator<Item = SpritePart> {
        let style = SpriteStyle { medium, reduce_flicker: self.reduce_flicker };
        let tint = self.tint.map(|tint| tint.hue().map_or(Ink::Bone, Ink::Hue));
        // Eyes and the colours that warn stay as they are.
        let tinted = move |part: SpritePart| match (tint, part.ink) {
            (None, _) | (_, Ink::Warning | Ink::Danger) => part,
            (Some(ink), own) if !part.is_accent || matches!(own, Ink::Hue(_)) => SpritePart { ink, ..part },
            _ => part,
        };
        self.pose.parts(style).filter(move |part| part.is_accent || !self.only_eyes_show).map(tinted)
    }
}

pub(super) fn all(view: &View, animator: &Animator, lock: Option<NetworkId>, flicker: bool) -> Vec<CreatureFigure> {
    let mut sightings: Vec<Sighting> = view.creatures().collect();
    sort::by_key(&mut sightings, |it| (it.is_seen(), it.kind().definition().layer, it.at().y));
    let figure = |sighting: &Sighting| {
        let definition = sighting.kind().definition();
        let pose = animator.pose(sighting, view);
        let is_seen = sighting.is_seen();
        // A creature that light freezes must not turn, or it would seem to move.
        let may_turn = is_seen && !sighting.kind().has(Property::FrozenByLight) && sighting.creature.moved_at.is_some();
        let has_vine = is_seen && sighting.state_info().vine;
        CreatureFigure {
            pose,
            is_seen,
            is_underfoot: !is_seen || definition.layer < 0,
            faces_west: may_turn && pose.at.x > view.at().x,
            is_locked: lock == Some(sighting.creature.id),
            has_vine,
            is_pulling: has_vine && view.is_dragged(),
            tint: view.tint(&sighting.creature),
            only_eyes_show: sighting.kind().has(Property::OnlyEyesShine)
                && !view.is_in_light(sighting.at())
                && !view.picture().is_revealed(),
            reduce_flicker: !flicker,
        }
    };
    sightings.iter().map(figure).collect()
}
