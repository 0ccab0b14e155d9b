//! Paints a creature, an item, an emblem or a prop in a few cells of a menu.

use ratatui::layout::Rect;
use woodlands_core::level::Look;

use super::actors::{creature, prop, usual_colours};
use super::bitmap::{Bitmap, pixel};
use super::lights::Sides;
use super::menu_canvas::Stage;
use super::projection::Place;
use super::rgb::Light;
use super::scenery::Piece;
use super::scenery_sprite::Laying;
use crate::render::canvas::Canvas;
use crate::render::drawing::{self, Colours, Drawing, Request, Size, Sprite};
use crate::render::menu_pictures::{Icon, IconPlace};

/// In blocks, an emblem is drawn this many times too large and averaged, which keeps more of it than hinting does.
const OVERSAMPLING: i32 = 4;
/// The mist behind an icon. Without it, a dark creature would be lost.
pub const BACKLIGHT: Light = Light(0.24, 0.31, 0.38);

pub fn draw(canvas: &mut Canvas, clip: Rect, place: &IconPlace) {
    let palette = canvas.palette;
    let colours = Colours::new(palette);
    let paper = Light::from(place.paper);
    let columns = if matches!(place.icon, Icon::Log | Icon::Bush) { i32::from(place.size.height) } else { 2 };
    Stage::show_clipped(canvas, clip, place.corner, place.size, columns, |stage| {
        let backlight = if matches!(place.icon, Icon::Item(_) | Icon::Emblem(_)) { 0.0 } else { 1.0 };
        stage.fill_with_halo(paper, BACKLIGHT * backlight);
        match &place.icon {
            Icon::Creature(kind) => {
                let colours = usual_colours(*kind, palette);
                let pose = format!("{:?}", kind.page().portrait);
                fit(stage, Request { pose: &pose, colours, ..stage.request(creature(*kind)) }, 1);
            }
            Icon::Face(kind) => {
                let bitmap = &mut stage.renderer.bitmap;
                let size = Size::CloseUp { width: (2 * bitmap.width) as u16, height: (2 * bitmap.height) as u16 };
                let colours = usual_colours(*kind, palette);
                let face = Request { pose: "close", seconds: 1.0, colours, ..Request::new(creature(*kind), size) };
                lay_averaged(bitmap, &stage.renderer.figures.sprites.sprite(&face));
            }
            Icon::Prop(name) => fit(stage, Request { colours, ..stage.request(prop(name)) }, OVERSAMPLING),
            Icon::Item(name) => fit(stage, Request { colours, ..stage.request(Drawing::of_item(name)) }, OVERSAMPLING),
            Icon::Emblem(name) => fit(stage, Request { colours, ..stage.request(Drawing::emblem(name)) }, OVERSAMPLING),
            Icon::Log => plant(stage, Piece::Log),
            Icon::Bush => plant(stage, Piece::Bush),
        }
    });
}

fn plant(stage: &mut Stage, piece: Piece) {
    let light = Sides::even(Light::grey(0.9));
    stage.plant(piece, Look::default(), 0, &Laying { foot: Place(0.0, -0.55), moon: 1.0, light, ..Laying::default() });
}

/// Draws the whole of a figure as large as the stage allows.
pub fn fit(stage: &mut Stage, request: Request, oversampling: i32) {
    let bitmap = &mut stage.renderer.bitmap;
    let (width, height) = if bitmap.scale().is_blocks() {
        (oversampling * bitmap.width / 2, oversampling * bitmap.height)
    } else {
        (bitmap.width, bitmap.height)
    };
    let size = Size::Fitted { width: width as u16, height: height as u16 };
    lay_averaged(bitmap, &stage.renderer.figures.sprites.sprite(&Request { size, seconds: 1.0, ..request }));
}

/// Stretches a sprite over a bitmap. Each dot is the mean of the texels that fall in it.
fn lay_averaged(bitmap: &mut Bitmap, sprite: &Sprite) {
    let within = |dot: i32, dots: i32, texels: i32| {
        let first = dot * texels / dots;
        first..((dot + 1) * texels / dots).max(first + 1)
    };
    let width = bitmap.width;
    for y in 0..bitmap.height {
        let rows = within(y, bitmap.height, sprite.height);
        for (dot, x) in bitmap.row_mut(y).iter_mut().zip(0..) {
            let columns = within(x, width, sprite.width);
            let under = [dot[0], dot[1], dot[2]].map(|byte| (f32::from(byte) / 255.0).powi(2));
            let mut sum = Light::NONE;
            for texel in rows.clone().flat_map(|row| &sprite.row(row)[columns.start as usize..columns.end as usize]) {
                let [red, green, blue] = texel.over(under, &drawing::Light::PORTRAIT).map(|it| it.min(1.0).sqrt());
                sum += Light(red, green, blue);
            }
            *dot = pixel(sum * (1.0 / (rows.len() * columns.len()) as f32), 0);
        }
    }
}
