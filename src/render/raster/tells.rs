//! Draws each creature's tell in pixels, on the ground that it threatens and over the trees.

use super::bitmap::{Bitmap, Dot, distance};
use super::noise::white_noise;
use super::rgb::Rgb;
use super::sense_tells;
use super::viewport::Viewport;
use crate::common::Ink;
use crate::grid::{Studs, Tile};
use crate::render::scene::{TellFigure, TellShape, ThreadFigure, ThreadLook};

pub fn draw(bitmap: &mut Bitmap, viewport: &Viewport) {
    for tell in &viewport.scene.tells {
        match &tell.shape {
            TellShape::Circle(ink) => {
                let hue = if *ink == Ink::Danger { viewport.palette.struck } else { viewport.palette.ink(*ink) };
                circle(bitmap, viewport.dot(tell.at), viewport.pixels(tell.radius), hue.into());
            }
            TellShape::Leaves => leaves(bitmap, tell, viewport),
            TellShape::Cracks => cracks(bitmap, tell, viewport),
            TellShape::Motes(ink) => sense_tells::motes(bitmap, tell, *ink, viewport),
            TellShape::Stare(sight, ink) => sense_tells::stare(bitmap, tell, sight, *ink, viewport),
            TellShape::Earshot { is_quiet } => sense_tells::earshot(bitmap, tell, *is_quiet, viewport),
            TellShape::Thread(figure) => thread(bitmap, figure, viewport),
        }
    }
    way_to_refuge(bitmap, viewport);
}

/// Tints the ground that will be struck. The ring lies just outside it, so that standing on the ring is safe.
fn circle(bitmap: &mut Bitmap, centre: Dot, radius: f32, hue: Rgb) {
    let outer = radius + 1.1;
    bitmap.change_disc(centre, outer, |under, part| {
        if part * outer > radius + 0.15 { hue } else { under.towards(hue.times(0.3), 0.45 + 0.3 * part * part) }
    });
}

/// Cracks run exactly as far as the snare's trigger radius.
fn cracks(bitmap: &mut Bitmap, tell: &TellFigure, viewport: &Viewport) {
    let radius = viewport.pixels(tell.radius);
    let centre = viewport.dot(tell.at);
    let id = tell.seed as i32;
    let (earth, crack) =
        if tell.is_seen { (Rgb(58, 28, 20), Rgb(255, 150, 48)) } else { (Rgb(14, 12, 22), Rgb(112, 86, 84)) };
    bitmap.change_disc(centre, radius + 0.7, |under, _| under.towards(earth, 0.72));
    for arm in 0..6 {
        let mut angle = arm as f32 * 1.047 + white_noise(id, arm, 1) * 0.5;
        for step in 2..=(2.0 * radius) as i32 + 1 {
            angle += (white_noise(id + step, arm, 2) - 0.5) * 0.3;
            let (down, across) = libm::sincosf(angle);
            let dot = (
                (centre.0 & !1) + (step as f32 * across + 0.5).round() as i32,
                centre.1 + (step as f32 * down / 2.0).round() as i32,
            );
            bitmap.change(dot, |_| crack.times(1.1 - 0.2 * step as f32 / radius));
        }
    }
}

/// A line of silver, with a shadow on each side so that it shows on a lit trail too.
fn thread(bitmap: &mut Bitmap, figure: &ThreadFigure, viewport: &Viewport) {
    let gap = Studs(Studs::TILE.0 / i64::from(3 * viewport.scale));
    let points = figure.points(gap, &viewport.scene.ground);
    let mut dots: Vec<(Dot, ThreadLook)> = points.into_iter().map(|(at, look)| (viewport.dot(at), look)).collect();
    dots.dedup_by_key(|&mut (dot, _)| dot);
    for &((x, y), _) in dots.iter().filter(|&&(_, look)| look != ThreadLook::Remembered) {
        for beside in [(x ^ 1, y), (x, y + 1)] {
            bitmap.change(beside, |_| Rgb(30, 30, 58));
        }
    }
    for ((x, y), look) in dots {
        let is_odd = (x + y + viewport.beat(3)) % 2 == 0;
        let colour = match look {
            ThreadLook::Remembered => Rgb(104, 108, 150),
            ThreadLook::Plain => Rgb(186, 214, 244),
            ThreadLook::Glint => Rgb::WHITE,
            ThreadLook::Ember => [Rgb(226, 34, 16), Rgb(255, 250, 200)][usize::from(is_odd)],
            ThreadLook::Taut => [Rgb(186, 214, 244), Rgb::WHITE][usize::from(is_odd)],
        };
        bitmap.change((x, y), |_| colour);
    }
}

/// Leaves fall on all the lit ground where a step would wake the creature above.
fn leaves(bitmap: &mut Bitmap, tell: &TellFigure, viewport: &Viewport) {
    let centre = viewport.dot(tell.at);
    let radius = viewport.pixels(tell.radius);
    let (columns, rows) = bitmap.around(centre, radius as i32 + 1);
    let fallen = (viewport.scene.now.0 / 6) as i32;
    for (x, y) in rows.flat_map(|y| columns.clone().filter(|x| x & 1 == 0).map(move |x| (x, y))) {
        let tile = Tile::new(x.div_euclid(2 * viewport.scale), y.div_euclid(viewport.scale));
        if distance(centre, (x, y)) <= radius + 0.5 && tell.shows_on(tile, &viewport.scene.ground) {
            // A pixel lower and a beat later is the same leaf, and it sways as it falls.
            let leaf = white_noise((x >> 1) + (y >> 1 & 1), y - fallen, 3) * viewport.scale as f32;
            let falling = [Rgb(255, 214, 84), Rgb(255, 140, 44)][(leaf * 40.0) as usize % 2];
            let lying = white_noise(x, y, 4) < 0.3;
            let shade = if lying { Rgb(150, 70, 26) } else { Rgb(56, 34, 18) };
            bitmap.change_pixel((x, y), |under| if leaf < 0.22 { falling } else { under.towards(shade, 0.6) });
        }
    }
}

/// A line of lights runs to the nearest hiding place, seen before or not.
fn way_to_refuge(bitmap: &mut Bitmap, viewport: &Viewport) {
    let way = viewport.scene.way_to_refuge;
    let good = Rgb::from(viewport.palette.good);
    for (tile, left) in way.iter().skip(1).zip((0..way.len() as i32).rev()) {
        let is_bright = (left + viewport.beat(3)) % 3 == 0;
        bitmap.change_disc(viewport.dot(tile.centre()), 0.62 * viewport.zoom as f32, |_, _| {
            if is_bright { good } else { good.times(0.6) }
        });
    }
    if let Some(refuge) = way.last() {
        let ring = |under: Rgb, part| if part > 0.76 { good } else { under.towards(good, 0.25) };
        bitmap.change_disc(viewport.dot(refuge.centre()), 1.4 * viewport.scale as f32 + 1.0, ring);
    }
}
