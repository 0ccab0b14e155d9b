//! Paints a close-up: the killer lunges, the view creeps in, and all but the brightest sinks into the dark.

use super::actors::{creature, scenery, usual_colours};
use super::bitmap::Bitmap;
use super::illustration::{Order, Subject};
use super::noise::{Scatter, eased, ramp, stepped};
use super::projection::Place;
use super::raster_renderer::RasterRenderer;
use super::resampling::Crop;
use crate::render::drawing::Colours;
use crate::render::scene::CloseUp;
use crate::render::theme::Theme;

/// The seconds by which every drawing has ended its lunge.
const LUNGE: f32 = 0.6;
/// A lunge plays this many times as fast as it is drawn.
const HASTE: f32 = 1.6;
/// The most pixels in the height of a lunge's frames, which are each painted anew, and of the one that follows.
const LUNGE_PIXELS: i32 = 170;
const HELD_PIXELS: i32 = 480;
/// Blocks change no more often than this in a second, because each change is a whole screen of bytes.
const BLOCK_FRAMES: f32 = 12.0;

impl RasterRenderer {
    /// Fills `bitmap`, which must have been projected.
    pub(super) fn paint_close_up(&mut self, close_up: CloseUp, seconds: f32, theme: Theme) {
        let seconds = if self.bitmap.scale().is_blocks() { stepped(seconds, BLOCK_FRAMES) } else { seconds };
        let part = seconds / CloseUp::LENGTH.duration().as_secs_f32();
        let colours = Colours::new(theme.palette);
        let still = Order { name: "daybreak", subject: None, colours, size: self.bitmap.size_in_pixels() };
        let (order, crop, light) = match close_up {
            CloseUp::Dawn => {
                let size = if theme.flicker { 0.9 + 0.1 * eased(part) } else { 1.0 };
                (still.at_most(HELD_PIXELS), Crop { size, ..Crop::WHOLE }, ramp(-0.1, 0.55, part))
            }
            CloseUp::Death(killer) => {
                let drawing = killer.map_or_else(|| scenery("dry lantern"), creature);
                let lunged = if theme.flicker { (HASTE * seconds).min(LUNGE) } else { LUNGE };
                let subject = Subject { drawing, seconds: stepped(lunged, BLOCK_FRAMES), across: 0.0, mirrored: false };
                let colours = killer.map_or(colours, |kind| usual_colours(kind, theme.palette));
                let order = Order { name: "close-up", subject: Some(subject), colours, ..still };
                let order = order.at_most(if lunged < LUNGE { LUNGE_PIXELS } else { HELD_PIXELS });
                if theme.flicker {
                    (order, shaken(part), ramp(1.05, 0.72, part))
                } else {
                    (order, Crop::WHOLE, ramp(0.0, 0.45, part).min(ramp(1.05, 0.6, part)))
                }
            }
        };
        self.bitmap.fill_from(self.illustration_cache.get(order, &mut self.figures.sprites), crop);
        darken(&mut self.bitmap, eased(light));
    }
}

/// The view rushes in and trembles, and then creeps on.
fn shaken(part: f32) -> Crop {
    let size = 0.98 - 0.06 * eased(ramp(0.0, 0.3, part)) - 0.1 * part;
    let tremor = 0.01 * ramp(0.6, 0.2, part);
    Crop { middle: Place(0.5, 0.5) + Scatter::new((30.0 * part) as i32, 0, 8).offset(tremor, tremor), size }
}

/// Dark colours go first, so that eyes and teeth are the last to be seen.
fn darken(bitmap: &mut Bitmap, light: f32) {
    if light < 1.0 {
        let darkened: [u8; 256] = std::array::from_fn(|value| {
            let value = value as f32 / 255.0;
            (255.0 * value * light.sqrt() * (light + (1.0 - light) * value * value)) as u8
        });
        bitmap.dots.as_flattened_mut().iter_mut().for_each(|value| *value = darkened[usize::from(*value)]);
    }
}
