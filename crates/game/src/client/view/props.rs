//! What the player knows of the level's props, and of what its rules have asked and said.

use woodlands_core::common::{can_work, dive_target};
use woodlands_core::grid::{Point, Rect, Ticks};
use woodlands_core::level::PropKind;

use super::View;
use super::ground::TileLight;
use crate::protocol::{PropInfo, Story};

/// A prop as the player last saw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(clippy::struct_excessive_bools, reason = "they are independent")]
pub struct KnownProp<'a> {
    /// It stays the same throughout a leg.
    pub id: usize,
    pub kind: PropKind,
    pub bounds: Rect,
    pub is_on: bool,
    /// Whether it is a gate that changes only while nobody sees it. Nothing on the screen may hint at one.
    pub unseen: bool,
    pub art: &'a str,
    /// Whether it is a brazier that catches only while it is faced.
    pub is_damp: bool,
    /// Whether it is a figure that shows with no light on it.
    pub is_moonlit: bool,
    /// When the player last saw that it had changed.
    pub changed_at: Option<Ticks>,
    /// Whether any of it is in light or glow now.
    pub is_seen: bool,
}

#[warn(missing_docs, clippy::missing_errors_doc)]
impl<'a> View<'a> {
    /// What the level is asking, and the answers that [`Action::Answer`](crate::protocol::Action::Answer) counts from 0.
    /// For a player who is alone, nothing moves until they answer.
    #[must_use]
    pub fn question(&self) -> Option<(&'a str, &'a [String])> {
        self.story().question.as_ref().map(|question| (question.text.as_str(), question.answers.as_slice()))
    }

    #[doc(hidden)]
    pub fn story(&self) -> &'a Story {
        &self.client.state.story
    }

    #[doc(hidden)]
    pub fn intro(&self) -> &'a str {
        &self.client.scenario.intro
    }

    /// Whether this leg has any prop, found or not, apart from moonlit figures.
    #[doc(hidden)]
    pub fn has_props(&self) -> bool {
        self.all_props().iter().any(|prop| !prop.is_moonlit)
    }

    /// The props on known ground within `radius` tiles each way. Moonlit figures are only scenery, and are left out.
    #[doc(hidden)]
    pub fn props_near(&self, radius: i32) -> Vec<KnownProp<'a>> {
        let around = Rect::around(self.at().tile(), radius);
        let with_light = |prop: KnownProp<'a>| {
            let light = prop.bounds.intersection(around).tiles().map(|tile| self.tile_light(tile)).max()?;
            (light != TileLight::Unknown).then_some(KnownProp { is_seen: light >= TileLight::Glow, ..prop })
        };
        self.props_as_last_seen(around).filter(|prop| !prop.is_moonlit).filter_map(with_light).collect()
    }

    /// The moonlit figures that are there, within `radius` tiles each way.
    #[doc(hidden)]
    pub fn moonlit_figures(&self, radius: i32) -> impl Iterator<Item = KnownProp<'a>> + use<'a> {
        self.props_as_last_seen(Rect::around(self.at().tile(), radius)).filter(|prop| prop.is_moonlit && prop.is_on)
    }

    /// The unlit brazier, the lever or the note that `Interact` would work.
    #[doc(hidden)]
    pub fn prop_in_reach(&self) -> Option<KnownProp<'a>> {
        self.prop_in_reach_of(self.at())
    }

    /// The same from any point. During a howl, a hiding place comes first.
    pub(in crate::client) fn prop_in_reach_of(&self, at: Point) -> Option<KnownProp<'a>> {
        let terrain = &self.client.map.terrain;
        let reach = self.tuning().player.reach;
        let around = Rect::around(at.tile(), reach.tiles() + 1);
        let workable = self.props_as_last_seen(around).filter(|it| it.kind.is_workable(it.is_on));
        let in_reach = workable.filter(|it| can_work(terrain, at, reach, it.bounds.corner));
        let nearest = in_reach.min_by_key(|it| it.bounds.corner.centre().distance_squared(at))?;
        let can_dive = || dive_target(terrain, at, reach, |log| self.is_log_full(log)).is_some();
        let is_seen = self.tile_light(nearest.bounds.corner) >= TileLight::Glow;
        (!(self.replica().is_howl() && can_dive())).then_some(KnownProp { is_seen, ..nearest })
    }

    fn all_props(&self) -> &'a [PropInfo] {
        &self.client.scenario.current_leg(&self.client.state.road).props
    }

    /// Those that began in a region, or were last seen there.
    fn props_as_last_seen(&self, region: Rect) -> impl Iterator<Item = KnownProp<'a>> + use<'a> {
        let story = self.story();
        let props = self.all_props();
        let mut ids = self.client.prop_places.within(self.client.state.road.leg(), region);
        ids.extend(story.props.iter().filter(|(_, seen)| region.contains(seen.at)).map(|&(id, _)| id));
        ids.sort_unstable();
        ids.dedup();
        ids.into_iter().filter_map(move |id| Some((id, props.get(id)?))).map(move |(id, prop)| {
            let seen = story.seen(id);
            KnownProp {
                id,
                kind: prop.kind,
                bounds: Rect { corner: seen.map_or(prop.bounds.corner, |seen| seen.at), ..prop.bounds },
                is_on: seen.map_or(prop.is_on, |seen| seen.is_on),
                unseen: prop.unseen,
                art: &prop.art,
                is_damp: prop.is_damp,
                is_moonlit: prop.is_moonlit,
                changed_at: seen.map(|seen| seen.since),
                is_seen: false,
            }
        })
    }
}
