//! Places a leg's props on its grid, and describes them for clients.

use woodlands_core::level::{Level, Prop, PropKind};
use woodlands_core::parse::printable;

use crate::protocol::PropInfo;

/// Each prop of a leg with its description, in the leg's own tiles. A prop is cut to its chunk, and one that lies
/// wholly outside it is left out.
pub fn props_of(level: &Level, leg: usize) -> impl Iterator<Item = (&Prop, PropInfo)> {
    let chunks = level.plan().leg(leg).chunks.iter().zip(&level.layouts()[leg].map.regions);
    let placed = chunks.flat_map(|(chunk, region)| chunk.props.iter().map(|prop| (prop, region.bounds)));
    placed.filter_map(|(prop, chunk)| {
        let bounds = prop.shifted(chunk.corner).bounds().intersection(chunk);
        let (ground, unseen) =
            if let Prop::Gate { ground, unseen, .. } = *prop { (ground, unseen) } else { ('&', false) };
        let art = if let Prop::Figure { art, .. } = prop { printable(art) } else { String::new() };
        let is_damp = prop.takes().0 > 0;
        let is_moonlit = prop.is_moonlit();
        let is_on = prop.starts_on();
        let info = PropInfo { kind: prop.kind(), bounds, is_on, ground, unseen, art, is_damp, is_moonlit };
        (bounds.area() > 0).then_some((prop, info))
    })
}

/// What clients are told. An area would give away where something is going to happen.
pub fn shown_props(level: &Level, leg: usize) -> Vec<PropInfo> {
    props_of(level, leg).map(|(_, info)| info).filter(|info| info.kind != PropKind::Area).collect()
}
