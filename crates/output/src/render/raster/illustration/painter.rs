//! Paints an illustration's layers, from back to front. A length of 1 is the picture's height.

use super::format::{self, Illustrations, Layer, Spot};
use super::silhouettes;
use crate::render::drawing::{self, Colours, Drawing, Request, Size, SpriteCache};
use crate::render::raster::bitmap::{Bitmap, colour_of};
use crate::render::raster::coarse_grid::{Grid, Tint, wash};
use crate::render::raster::figure::Figure;
use crate::render::raster::noise::{Noise, eased, ramp, white_noise};
use crate::render::raster::projection::{Place, Projection, Scale};
use crate::render::raster::rgb::{Light, Rgb};

/// From this height in pixels, a picture gets a grain, which hides the steps of its dark gradients.
const GRAINY_FROM: i32 = 240;
/// How many places are sampled between a point and the source of the rays.
const RAY_SAMPLES: u16 = 20;

/// What an illustration's `CloseUp` or `Passer` layer shows.
#[derive(Clone, Copy)]
pub struct Subject {
    pub drawing: &'static Drawing,
    pub seconds: f32,
    /// Where a passer is, from -1 at the left edge to 1.
    pub across: f32,
    pub mirrored: bool,
}

impl PartialEq for Subject {
    fn eq(&self, other: &Self) -> bool {
        let state = |it: &Self| (std::ptr::from_ref(it.drawing), it.seconds, it.across, it.mirrored);
        state(self) == state(other)
    }
}

pub struct Painter<'a> {
    pub illustrations: &'a Illustrations,
    pub sprites: &'a mut SpriteCache,
    pub subject: Option<Subject>,
    pub colours: Colours,
}

impl Painter<'_> {
    /// Its pixels are square.
    pub fn paint(&mut self, name: &str, width: i32, height: i32) -> Bitmap {
        let mut bitmap = Bitmap::default();
        let scale = Scale { across: height, down: height };
        bitmap.project(Projection { scale, corner: (-width / 2, 0), width, height });
        self.layers(&mut bitmap, name);
        if height >= GRAINY_FROM {
            add_grain(&mut bitmap);
        }
        bitmap
    }

    fn layers(&mut self, bitmap: &mut Bitmap, name: &str) {
        let illustrations = self.illustrations;
        for layer in &illustrations[name] {
            self.layer(bitmap, layer);
        }
    }

    fn layer(&mut self, bitmap: &mut Bitmap, layer: &Layer) {
        match *layer {
            Layer::Sky(ref colours) => tint(bitmap, &|at| Tint::CLEAR.veiled(gradient(colours, at.1), 1.0)),
            Layer::Glow(spot, radii, colour) => {
                let centre = place(bitmap, spot);
                tint(bitmap, &|at| Tint { term: colour.light() * falloff(at - centre, radii).powi(2), ..Tint::CLEAR });
            }
            Layer::Shade(spot, radii, darkness) => {
                let centre = place(bitmap, spot);
                let night = Rgb::NIGHT.light();
                tint(bitmap, &|at| Tint::CLEAR.veiled(night, (darkness * falloff(at - centre, radii)).min(1.0)));
            }
            Layer::Mist { colour, level, depth, thickness } => tint(bitmap, &|at| {
                let density = thickness * falloff(Place(0.0, at.1 - level), (1.0, depth)) * wisps(at, level);
                Tint::CLEAR.veiled(colour.light(), density.min(1.0))
            }),
            Layer::Rays(spot, colour) => rays(bitmap, place(bitmap, spot), colour.light()),
            Layer::Ground(ref ground) => silhouettes::ground(bitmap, ground),
            Layer::Trees(ref trees) => silhouettes::trees(bitmap, trees),
            Layer::Figure(ref figure) => {
                let drawing = Drawing::named(&figure.drawing).expect("a test paints each illustration");
                let subject = Subject { drawing, seconds: 1.0, across: figure.at.0, mirrored: figure.mirrored };
                self.stand(bitmap, figure, subject);
            }
            Layer::Passer(ref figure) => self.subject.into_iter().for_each(|it| self.stand(bitmap, figure, it)),
            Layer::CloseUp => self.subject.into_iter().for_each(|it| self.close_up(bitmap, it)),
            Layer::Vignette(darkness) => {
                let per_half_width = 1.0 / place(bitmap, (1.0, 0.0)).0;
                tint(bitmap, &|at| {
                    let outwards = Place(at.0 * per_half_width, 2.0 * at.1 - 1.0).length();
                    Tint::CLEAR.veiled(Light::NONE, (darkness * eased(ramp(0.45, 1.45, outwards))).min(1.0))
                });
            }
            Layer::Include(ref name) => self.layers(bitmap, name),
        }
    }

    fn request(&self, Subject { drawing, seconds, mirrored, .. }: Subject, size: Size) -> Request<'static> {
        Request { seconds, mirrored, colours: self.colours, ..Request::new(drawing, size) }
    }

    fn stand(&mut self, bitmap: &mut Bitmap, figure: &format::Figure, subject: Subject) {
        let size = Size::Scale(figure.tile * bitmap.height as f32);
        let sprite = self.sprites.sprite(&Request { pose: &figure.pose, ..self.request(subject, size) });
        Figure::plain(place(bitmap, (subject.across, figure.at.1)), figure.light).lay(bitmap, &sprite);
    }

    fn close_up(&self, bitmap: &mut Bitmap, subject: Subject) {
        let size = Size::CloseUp { width: bitmap.width as u16, height: bitmap.height as u16 };
        let sprite = Request { pose: "close", ..self.request(subject, size) }.draw();
        Figure::plain(bitmap.projection.place((0, 0)), drawing::Light::CLOSE_UP).lay(bitmap, &sprite);
    }
}

fn place(bitmap: &Bitmap, (across, down): Spot) -> Place {
    Place(across * bitmap.width as f32 / (2 * bitmap.height) as f32, down)
}

fn tint(bitmap: &mut Bitmap, tint: &dyn Fn(Place) -> Tint) {
    wash(bitmap, &Grid::whole(bitmap.projection), |_, place| tint(place));
}

/// From 1 in the middle of an oval to 0 at its edge.
fn falloff(away: Place, (across, down): (f32, f32)) -> f32 {
    eased(ramp(1.0, 0.0, Place(away.0 / across, away.1 / down).length()))
}

fn gradient(colours: &[Rgb], down: f32) -> Light {
    let along = down.clamp(0.0, 0.999) * (colours.len() - 1) as f32;
    let next = (along as usize + 1).min(colours.len() - 1);
    colours[along as usize].light().towards(colours[next].light(), eased(along.fract()))
}

/// About 1 on average. Noise bends the noise, which draws the mist out into streaks.
fn wisps(at: Place, seed: f32) -> f32 {
    let noise = Noise::shared();
    let down = at.1 + 0.09 * noise.at(3.0 * at.0 + 9.0, 4.0 * at.1) + 7.0 * seed;
    let octave = |size: f32| noise.at(size * at.0, 3.2 * size * down);
    0.1 + 1.05 * octave(2.3) + 0.5 * octave(5.9) + 0.25 * octave(13.0)
}

/// Smears what is bright away from a source, so that whatever stands before it throws shafts into the mist.
fn rays(bitmap: &mut Bitmap, source: Place, colour: Light) {
    let projection = bitmap.projection;
    let grid = Grid::whole(projection);
    let mut gathered = Vec::with_capacity(grid.len());
    grid.each(|_, at| {
        let brightness = |step: u16| {
            let part = (f32::from(step) + 0.5) / f32::from(RAY_SAMPLES);
            let dot = projection.index(projection.dot(at.towards(source, part)));
            dot.map_or(0.0, |dot| colour_of(bitmap.dots[dot]).light().brightness().powi(2))
        };
        let heading = (at - source).unit() * 9.0;
        let shaft = 0.35 + 1.3 * Noise::shared().at(heading.0, heading.1) * ramp(0.0, 0.3, (at - source).length());
        gathered.push(shaft * (0..RAY_SAMPLES).map(brightness).sum::<f32>() / f32::from(RAY_SAMPLES));
    });
    wash(bitmap, &grid, |index, _| Tint { term: colour * gathered[index], ..Tint::CLEAR });
}

fn add_grain(bitmap: &mut Bitmap) {
    for y in 0..bitmap.height {
        for (dot, x) in bitmap.row_mut(y).iter_mut().zip(0..) {
            let grain = (4.0 * white_noise(x, y, 4)) as i8 - 1;
            *dot = dot.map(|channel| channel.saturating_add_signed(grain));
        }
    }
}
