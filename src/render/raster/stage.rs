//! A picture in a menu, in which drawings and trees can be stood.

use ratatui::layout::Rect;
use ratatui::style::Color;

use super::bitmap::pixel;
use super::figure::Figure;
use super::place::{Place, Projection, Scale};
use super::raster_renderer::RasterRenderer;
use super::resolution::Resolution;
use super::rgb::{Light, Rgb};
use super::scenery::Piece;
use super::stamp::Laying;
use super::wash::{Grid, Tint, wash};
use crate::level::Look;
use crate::render::canvas::Canvas;
use crate::render::drawing::{self, Drawing, Request, Size};

/// Places are in tiles, from the middle of its bottom edge.
pub struct Stage<'a> {
    pub renderer: &'a mut RasterRenderer,
}

impl Stage<'_> {
    /// Lets `paint` fill an area, in which a tile is `columns` wide.
    pub fn show(canvas: &mut Canvas, area: Rect, columns: i32, paint: impl FnOnce(&mut Stage)) {
        let area = area.intersection(canvas.area());
        if !area.is_empty() {
            let projection = projection(area, canvas.resolution(), columns);
            canvas.pixel_renderer.bitmap.project(projection);
            paint(&mut Stage { renderer: canvas.pixel_renderer });
            canvas.show_rendered(area);
        }
    }

    /// Lets `paint` draw over the half blocks that an area already has.
    pub fn over_blocks(canvas: &mut Canvas, area: Rect, columns: i32, paint: impl FnOnce(&mut Stage)) {
        let area = area.intersection(canvas.area());
        let bitmap = &mut canvas.pixel_renderer.bitmap;
        bitmap.project(projection(area, Resolution::BLOCKS, columns));
        for y in 0..bitmap.height {
            for (dots, x) in bitmap.row_mut(y).chunks_exact_mut(2).zip(area.x..) {
                let cell = &canvas.buffer[(x, area.y + y as u16 / 2)];
                dots.fill(match if cell.symbol() == "▀" && y % 2 == 0 { cell.fg } else { cell.bg } {
                    Color::Rgb(red, green, blue) => [red, green, blue, 0],
                    _ => pixel(Rgb::NIGHT.light(), 0),
                });
            }
        }
        paint(&mut Stage { renderer: canvas.pixel_renderer });
        canvas.pixel_renderer.bitmap.write_cells(canvas.buffer, area);
    }

    /// Its half width and its height.
    pub fn extent(&self) -> Place {
        self.renderer.bitmap.projection.place((0, 0)) * -1.0
    }

    pub fn fill(&mut self, colour: impl Fn(Place) -> Light) {
        let bitmap = &mut self.renderer.bitmap;
        bitmap.dots.fill([0; 4]);
        wash(bitmap, &Grid::whole(bitmap.projection), |_, place| Tint::CLEAR.veiled(colour(place), 1.0));
    }

    /// A drawing at the size that it has on the map.
    pub fn request(&self, drawing: &'static Drawing) -> Request<'static> {
        Request::new(drawing, Size::figure(self.renderer.bitmap.scale().down as f32))
    }

    pub fn stand(&mut self, request: &Request, foot: Place, light: drawing::Light) {
        self.lay(request, Figure::plain(foot, light));
    }

    pub fn lay(&mut self, request: &Request, figure: Figure) {
        figure.lay(&mut self.renderer.bitmap, &self.renderer.figures.sprites.sprite(request));
    }

    pub fn plant(&mut self, piece: Piece, look: Look, variant: u8, laying: &Laying) {
        self.renderer.scenery.lay(&mut self.renderer.bitmap, (piece, look, variant), laying);
    }
}

fn projection(area: Rect, resolution: Resolution, columns: i32) -> Projection {
    let scale = Scale { across: columns * resolution.column, down: columns * resolution.row / 2 };
    let height = i32::from(area.height) * resolution.row;
    let corner = (-i32::from(area.width / 2) * resolution.column, -height);
    Projection { scale, corner, width: i32::from(area.width) * resolution.column, height }
}
