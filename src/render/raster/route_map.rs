//! Draws the route map in pixels: a grove for each leg, in a dark forest with the dawn in the east.

use super::{Bitmap, CLOAK, PropKind, PropShape, RegionStyle, Rgb, Sprite, Tone, ramp, white_noise};
use crate::grid::Ticks;
use crate::level::Look;
use crate::render::canvas::Canvas;
use crate::render::route_map::layout::{Emphasis, RouteLayout};

const DAWN: Rgb = Rgb(112, 52, 48);
const LAMPLIGHT: Rgb = Rgb(255, 196, 104);

pub fn draw(canvas: &mut Canvas, layout: &RouteLayout, looks: &[Look]) {
    let area = layout.area.intersection(canvas.area());
    let palette = canvas.palette;
    let bitmap = &mut canvas.pixel_renderer.bitmap;
    bitmap.resize_to(area, top_dot((area.x.into(), area.y.into())));
    draw_background(bitmap, layout);
    for (leg, cell, emphasis) in layout.legs() {
        draw_clearing(bitmap, layout, bottom_dot(cell), RegionStyle::of(looks[leg]), emphasis);
    }
    for (ends, emphasis) in layout.roads() {
        draw_road(bitmap, ends.map(bottom_dot), emphasis);
    }
    for (leg, cell, emphasis) in layout.legs() {
        draw_grove(bitmap, layout, bottom_dot(cell), RegionStyle::of(looks[leg]), emphasis);
    }
    if let Some((x, y)) = layout.current_cell().map(bottom_dot) {
        Sprite::named("sit", Ticks(0), palette, Some(CLOAK)).draw(bitmap, (x, y - 1));
    }
    bitmap.write_cells(canvas.buffer, area);
}

fn top_dot((x, y): (i32, i32)) -> (i32, i32) {
    (2 * x, 2 * y)
}

/// The lower pixel of a cell.
fn bottom_dot((x, y): (i32, i32)) -> (i32, i32) {
    (2 * x, 2 * y + 1)
}

fn brightness(emphasis: Emphasis) -> f32 {
    [0.0, 0.5, 0.8, 0.8, 1.1][emphasis as usize]
}

/// Faint firs, except where a leg or its name is.
fn draw_background(bitmap: &mut Bitmap, layout: &RouteLayout) {
    let corner = bitmap.corner;
    let width = bitmap.width;
    let height = bitmap.height;
    let dawn = |x: i32| (ramp(0.7, 1.1, (x - corner.0) as f32 / width as f32).powi(2) * 12.0).round() / 12.0;
    bitmap.fill(|(x, _)| Rgb(7, 10, 19).towards(DAWN, 0.6 * dawn(x & !1)));
    let stencils = [0, 2, 4].map(|variant| PropShape { kind: PropKind::Fir, variant, is_tall: false }.stencil(2));
    let legs: Vec<_> = layout.legs().map(|(_, cell, _)| bottom_dot(cell)).collect();
    for (column, row) in (0..=height / 4 + 1).flat_map(|row| (0..=width / 12).map(move |column| (column, row))) {
        let stray = |salt, most: f32| (white_noise(column, row, salt) * most) as i32;
        let x = corner.0 + 12 * column + 6 * (row % 2) + 2 * stray(1, 3.0);
        let y = corner.1 + 4 * row + stray(2, 3.0);
        if stray(3, 4.0) == 0 || legs.iter().any(|leg| (leg.0 - x).abs() < 14 && (-3..8).contains(&(y - leg.1))) {
            continue;
        }
        for &((across, down), tone) in &stencils[stray(4, 2.9) as usize] {
            let shade = if let Tone::Body(shade) = tone { 0.7 + 0.14 * f32::from(shade) } else { 0.5 };
            bitmap.change((x + across, y + down), |_| Rgb(12, 20, 34).times(shade).towards(DAWN, 0.3 * dawn(x)));
        }
    }
}

fn draw_clearing(
    bitmap: &mut Bitmap,
    layout: &RouteLayout,
    (x, y): (i32, i32),
    landscape: &RegionStyle,
    emphasis: Emphasis,
) {
    let wide = layout.pitch.0 as f32 * 0.95;
    let deep = layout.pitch.1 as f32 * 0.75;
    let ground =
        if emphasis == Emphasis::Selected { landscape.grass.0.towards(LAMPLIGHT, 0.4) } else { landscape.grass.0 };
    let (columns, rows) = bitmap.around((x, y), layout.pitch.0);
    for dot in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
        let part = libm::hypotf(((dot.0 & !1) - x) as f32 / wide, (dot.1 - y + 1) as f32 / deep);
        let share = (ramp(1.0, 0.3, part) * 4.0).round() / 4.0;
        bitmap.change(dot, |dark| dark.towards(ground, share * 0.6 * brightness(emphasis)));
    }
}

/// An S-curve. A horizontal road is dashed until it is walked, because a full row of pixels looks heavy.
fn draw_road(bitmap: &mut Bitmap, [from, to]: [(i32, i32); 2], emphasis: Emphasis) {
    let colour = [Rgb(20, 26, 42), Rgb(44, 52, 78), Rgb(104, 88, 70), Rgb(214, 128, 56), Rgb(255, 228, 150)];
    let steps = ((to.0 - from.0).abs() + 2 * (to.1 - from.1).abs()).max(1);
    for part in (0..=steps).map(|step| step as f32 / steps as f32) {
        let eased = f32::midpoint(part, part * part * (3.0 - 2.0 * part));
        let along = |from: i32, to: i32, part: f32| from + ((to - from) as f32 * part).round() as i32;
        let dot = (along(from.0, to.0, part), along(from.1, to.1, eased));
        if from.1 != to.1 || emphasis >= Emphasis::Walked || dot.0.rem_euclid(4) < 2 {
            bitmap.change(dot, |_| colour[emphasis as usize]);
        }
    }
}

fn draw_grove(
    bitmap: &mut Bitmap,
    layout: &RouteLayout,
    (x, y): (i32, i32),
    landscape: &RegionStyle,
    emphasis: Emphasis,
) {
    let scale = if layout.pitch.0 >= 18 && layout.pitch.1 >= 7 { 3 } else { 2 };
    let lit = |colour: Rgb| match emphasis {
        Emphasis::Unreachable => colour.moonlit(Rgb(40, 54, 92)),
        _ => colour.times(brightness(emphasis)),
    };
    for (across, up, variant) in [(0, 1, 2), (-2, 0, 0), (2, 0, 1)] {
        for ((right, down), tone) in (PropShape { kind: landscape.tree, variant, is_tall: false }).stencil(scale) {
            let colour = match tone {
                Tone::Body(shade) => landscape.leaves.times(0.6 + 0.25 * f32::from(shade)),
                _ => landscape.trunk,
            };
            bitmap.change((x + 1 + across * (5 * scale / 2) / 2 + right, y - up * scale / 2 + down), |_| lit(colour));
        }
    }
}
