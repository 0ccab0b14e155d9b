//! The markers of a scene: short texts for sounds, and for important things that may be off the screen.

use woodlands_core::common::SoundKind;
use woodlands_core::grid::{Point, Ticks, Tile};
use woodlands_game::client::View;

use super::props::{PropFigure, PropShape};
use crate::render::theme::{Colour, Palette};

/// How far off a damp brazier is marked, in tiles.
const EMBERS_WITHIN: i32 = 40;
/// The tiles that the mark of a sound takes up to each side, with a gap.
const MARK_ROOM: u32 = 4;

pub struct Marker {
    pub at: Point,
    pub text: &'static str,
    pub colour: Colour,
    /// The thing itself is drawn, so the text is needed only while it is off the screen.
    pub only_off_screen: bool,
    /// The seconds that a crying Quirkymal has left. They show wherever it is.
    pub countdown: Option<u32>,
}

pub(super) fn all(
    view: &View,
    props: &[PropFigure],
    flasks: &[Point],
    way: &[Tile],
    palette: &Palette,
    flicker: bool,
) -> Vec<Marker> {
    let always = |at, text: &'static str, colour| Marker { at, text, colour, only_off_screen: false, countdown: None };
    let off_screen = |at, text: &'static str, colour| Marker { only_off_screen: true, ..always(at, text, colour) };
    let frame = if flicker { view.now().0 as usize / 4 } else { 0 };
    let mut markers = Vec::new();
    for sound in view.sounds() {
        match sound.voice {
            Some(voice) if !voice.marks.is_empty() => {
                markers.push(always(sound.at, &voice.marks[frame % voice.marks.len()], palette.ink(voice.ink)));
            }
            None if view.sounds().all(|other| other.kind != SoundKind::Rustle) => {
                markers.push(always(sound.at, "(!)", palette.friend));
            }
            _ => {}
        }
    }
    markers.extend(sound_marks(view, props).into_iter().map(|(at, mark)| always(at, mark, palette.bone)));
    for (at, left) in view.cries() {
        let countdown = (!view.stats().respite).then(|| left.0.div_ceil(Ticks::PER_SECOND));
        let colour = if countdown.is_some_and(|seconds| seconds <= 5) { palette.warning } else { palette.friend };
        let only_off_screen = view.is_in_light(at) || view.picture().is_revealed();
        markers.push(Marker { at, text: "ö", colour, only_off_screen, countdown });
    }
    for creature in view.creatures() {
        if let Some(text) = &creature.state_info().off_map {
            markers.push(off_screen(creature.at(), text, palette.ink(creature.kind().page().ink)));
        }
    }
    let embers = view.props_near(EMBERS_WITHIN).into_iter().filter(|prop| prop.is_damp && !prop.is_on);
    markers.extend(embers.map(|brazier| off_screen(brazier.bounds.corner.centre(), "\\_/", palette.warning)));
    markers.extend(flasks.iter().map(|&flask| off_screen(flask, "*◆", palette.lantern)));
    markers.extend(way.last().map(|refuge| off_screen(refuge.centre(), "(O", palette.good)));
    markers
}

/// Where the marks of a level's sounds go, so that none covers the thing that made it.
fn sound_marks(view: &View, props: &[PropFigure]) -> Vec<(Point, &'static str)> {
    let mut marks: Vec<(Point, &str)> = Vec::new();
    for (at, mark) in view.sound_marks() {
        if props.iter().any(|it| it.at == at && matches!(it.shape, PropShape::Figure(_))) {
            // A figure is tall, so its mark goes below it. There it replaces earlier ones, and gives way to the player.
            let below = at.tile().offset(0, 1);
            marks.retain(|(other, _)| other.tile().steps_to(below) > MARK_ROOM);
            marks.extend((view.at().tile().steps_to(below) >= MARK_ROOM).then_some((below.centre(), mark)));
        } else {
            marks.push((at.tile().offset(0, -1).centre(), mark));
        }
    }
    marks
}
