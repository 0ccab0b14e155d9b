//! A picture in a menu, in which drawings and trees can be stood.

use ratatui::layout::{self, Rect};
use woodlands_core::level::Look;

use super::coarse_grid::{Grid, Tint, wash};
use super::figure::Figure;
use super::illustration::Order;
use super::noise::{eased, ramp};
use super::projection::{Place, Projection, Scale};
use super::raster_renderer::RasterRenderer;
use super::resampling::Crop;
use super::resolution::Resolution;
use super::rgb::Light;
use super::scenery::Piece;
use super::scenery_sprite::Laying;
use crate::render::canvas::Canvas;
use crate::render::drawing::{self, Colours, Drawing, Request, Size};

/// The most pixels in the height of an illustration. One that is larger is painted at this size and stretched.
const MOST_PIXELS: i32 = 900;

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

    /// The same for a picture of which only the rows within `clip` show.
    pub fn show_clipped(
        canvas: &mut Canvas,
        clip: Rect,
        (left, top): (u16, i32),
        size: layout::Size,
        columns: i32,
        paint: impl FnOnce(&mut Stage),
    ) {
        let clip = clip.intersection(canvas.area());
        let first = top.max(clip.top().into());
        let rows = (top + i32::from(size.height)).min(clip.bottom().into()) - first;
        if rows > 0 && size.width > 0 && left >= clip.left() && left + size.width <= clip.right() {
            let resolution = canvas.resolution();
            let whole = projection(Rect::new(0, 0, size.width, size.height), resolution, columns);
            canvas.pixel_renderer.bitmap.project(whole);
            paint(&mut Stage { renderer: canvas.pixel_renderer });
            let bitmap = &mut canvas.pixel_renderer.bitmap;
            bitmap.dots.drain(..((first - top) * resolution.row * whole.width) as usize);
            bitmap.project(Projection { height: rows * resolution.row, ..whole });
            canvas.show_rendered(Rect::new(left, first as u16, size.width, rows as u16));
        }
    }

    /// Fills it with one of `data/illustrations.ron`.
    pub fn illustrate(&mut self, name: &'static str) {
        let RasterRenderer { bitmap, illustration_cache, figures, .. } = &mut *self.renderer;
        let order = Order { name, subject: None, colours: Colours::USUAL, size: bitmap.size_in_pixels() };
        bitmap.fill_from(illustration_cache.get(order.at_most(MOST_PIXELS), &mut figures.sprites), Crop::WHOLE);
    }

    pub fn pixels_in_tile(&self) -> f32 {
        self.renderer.bitmap.scale().down as f32
    }

    /// Fills it with a colour, and a light in the middle.
    pub fn fill_with_halo(&mut self, paper: Light, halo: Light) {
        let extent = self.extent();
        self.fill(|at| {
            paper + halo * eased(ramp(1.05, 0.1, Place(at.0 / extent.0, 2.0 * at.1 / extent.1 + 1.0).length()))
        });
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
        Request::new(drawing, Size::figure(self.pixels_in_tile()))
    }

    pub fn stand(&mut self, request: &Request, foot: Place, light: drawing::Light) {
        Figure::plain(foot, light).lay(&mut self.renderer.bitmap, &self.renderer.figures.sprites.sprite(request));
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
