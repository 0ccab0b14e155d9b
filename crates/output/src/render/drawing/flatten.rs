//! Lays a posed drawing out as a flat list of shapes.

use super::format::{Drawing, Part};
use super::geometry::{Knot, Transform, curve, ease, vector};
use super::ink::{Colours, Ink};
use super::notation::{Paths, Placement, Point};
use super::random_and_noise::Dice;
use super::skeleton::{Blend, Moment, Skeleton};

/// Below so many pixels a tile, which takes in every size of block cells, a drawing is fitted to its pixels.
pub const SMALL_BELOW: f32 = 8.5;
/// From this scale a placed pixel is two wide, so that a face keeps up with its body.
const DOUBLE_DOTS_FROM: f32 = 6.0;
/// The pose `small` holds fully up to the first of these scales, and not at all from the second.
const SMALL_POSE_SCALES: (f32, f32) = (4.0, 14.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Stroke,
    Fill,
    Glow,
    /// One pixel, so many columns and rows from its knot.
    Dot(i32, i32),
}

#[derive(Debug)]
pub struct Shape {
    pub form: Form,
    pub ink: Ink,
    pub knots: Vec<Knot>,
}

/// What a part inherits from the parts round it.
#[derive(Clone, Copy)]
struct Context<'a> {
    skeleton: &'a Skeleton<'a>,
    transform: Transform,
    is_reflected: bool,
    opacity: f32,
    dice: Dice,
}

pub struct Layout<'a> {
    pub shapes: Vec<Shape>,
    /// Names that the drawing uses and does not have. Tests see that there are none.
    pub mistakes: Vec<String>,
    /// Where inks and pieces are looked up: the drawing, those that it is including, and the shared one.
    drawings: Vec<&'a Drawing>,
    colours: Colours,
    moment: Moment,
    scale: f32,
}

impl<'a> Layout<'a> {
    /// `scale` is the pixels in a tile, and only decides which parts show.
    pub fn new(colours: Colours, moment: Moment, scale: f32) -> Self {
        Self { shapes: Vec::new(), mistakes: Vec::new(), drawings: vec![Drawing::shared()], colours, moment, scale }
    }

    pub fn add(&mut self, drawing: &'a Drawing, blend: Blend, transform: Transform, opacity: f32, dice: Dice) {
        let mut blend: Blend = blend;
        let (whole, none) = SMALL_POSE_SCALES;
        blend.add(drawing, "small", ((none - self.scale) / (none - whole)).min(1.0) - blend.weight("small"));
        let skeleton = Skeleton::new(drawing, blend, self.moment, transform);
        let place = self.drawings.len() - 1;
        self.drawings.insert(place, drawing);
        self.parts(&drawing.parts, Context { skeleton: &skeleton, transform, is_reflected: false, opacity, dice });
        self.drawings.remove(place);
    }

    fn parts(&mut self, parts: &[Part], context: Context) {
        for (index, part) in parts.iter().enumerate().filter(|_| context.opacity > 0.0) {
            self.part(part, Context { dice: context.dice.child(index), ..context });
        }
    }

    fn part(&mut self, part: &Part, mut context: Context) {
        let faded = |by: f32| Context { opacity: context.opacity * by, ..context };
        match part {
            Part::Stroke(ink, paths) | Part::Line(ink, paths) => self.shape(Form::Stroke, part, ink, paths, context),
            Part::Fill(ink, paths) | Part::Polygon(ink, paths) | Part::Symmetric(ink, paths) => {
                self.shape(Form::Fill, part, ink, paths, context);
            }
            Part::Glow(ink, paths) => self.shape(Form::Glow, part, ink, paths, context),
            Part::Dots(paths, rows) => self.dots(paths, rows, context),
            Part::On(placement, parts) => {
                let transform = self.frame(&placement.joint, context).then(placement.transform());
                self.parts(parts, Context { transform, ..context });
            }
            Part::Mirror(parts) => {
                self.parts(parts, Context { dice: context.dice.child(parts.len()), ..reflected(context) });
                self.parts(parts, context);
            }
            Part::Repeat(count, step, parts) => {
                for copy in 0..usize::from(*count) {
                    self.parts(parts, Context { dice: context.dice.child(copy), ..context });
                    context.transform = context.transform.then(step.transform());
                }
            }
            Part::Scatter(count, paths, spread, parts) | Part::Along(count, paths, spread, parts) => {
                for (index, path) in paths.0.iter().enumerate() {
                    let context = Context { dice: context.dice.child(index), ..context };
                    let places = self.places(*count, path, matches!(part, Part::Along(..)), context);
                    for (copy, transform) in places.into_iter().enumerate() {
                        self.scattered(parts, spread, Context { transform, dice: context.dice.child(copy), ..context });
                    }
                }
            }
            Part::OneOf(parts) => self.part(&parts[context.dice.0 as usize % parts.len()], context),
            Part::When(poses, parts) => self.parts(parts, faded(context.skeleton.blend.weight(poses))),
            Part::Unless(poses, parts) => self.parts(parts, faded(1.0 - context.skeleton.blend.weight(poses))),
            Part::Small(parts) => self.parts(parts, faded(f32::from(self.scale < SMALL_BELOW))),
            Part::Large(parts) => self.parts(parts, faded(f32::from(self.scale >= SMALL_BELOW))),
            Part::Above(scale, parts) => self.parts(parts, faded(f32::from(self.scale >= *scale))),
            Part::Use(name) => match self.drawings.iter().find_map(|&drawing| drawing.pieces.get(name)) {
                Some(parts) => self.parts(parts, context),
                None => self.mistakes.push(format!("there is no piece `{name}`")),
            },
            Part::Include(name, poses) => match Drawing::named(name) {
                Some(drawing) => {
                    let mut blend = context.skeleton.blend.passed_to(drawing);
                    blend.add(drawing, poses, 1.0);
                    self.add(drawing, blend, context.transform, context.opacity, context.dice);
                }
                None => self.mistakes.push(format!("there is no drawing `{name}`")),
            },
        }
    }

    /// The transform of a joint, or with no name that of the context.
    fn frame(&mut self, joint: &str, context: Context) -> Transform {
        if joint.is_empty() {
            return context.transform;
        }
        context.skeleton.joint(joint, context.is_reflected).unwrap_or_else(|| {
            self.mistakes.push(format!("there is no joint `{joint}`"));
            context.transform
        })
    }

    fn knots(&mut self, path: &[Point], context: Context) -> Vec<Knot> {
        let knot = |point: &Point| Knot {
            at: self.frame(point.joint.as_deref().unwrap_or(""), context).apply(point.knot.at),
            radius: point.knot.radius * context.transform.size(),
            ..point.knot
        };
        path.iter().map(knot).collect()
    }

    fn ink(&mut self, text: &str, context: Context) -> Ink {
        let mut ink = Ink::parse(text, &self.drawings, &self.colours).unwrap_or_else(|cause| {
            self.mistakes.push(cause);
            Ink::default()
        });
        ink.opacity *= context.opacity;
        ink.blur *= context.transform.size();
        ink.raggedness *= context.transform.size();
        ink.shake *= context.transform.size();
        ink
    }

    fn shape(&mut self, form: Form, part: &Part, ink: &str, paths: &Paths, context: Context) {
        let ink = self.ink(ink, context);
        let mut dice = context.dice;
        for path in &paths.0 {
            let mut knots = self.knots(path, context);
            if matches!(part, Part::Symmetric(..)) {
                knots.extend(self.knots(&path[1..path.len() - 1], reflected(context)).into_iter().rev());
            }
            for (index, knot) in knots.iter_mut().enumerate() {
                knot.is_corner |= matches!(part, Part::Line(..) | Part::Polygon(..));
                // The first point stays, so that a branch keeps to its trunk.
                knot.at = knot.at + vector(dice.roll(), dice.roll()) * (ink.shake * f32::from(index > 0));
                knot.radius *= f32::from(form != Form::Fill);
            }
            let mut ink = ink;
            ink.brighten(1.0 + ink.variety * dice.roll());
            self.shapes.push(Shape { form, ink, knots });
        }
    }

    fn dots(&mut self, paths: &Paths, rows: &[String], context: Context) {
        let facing = if context.transform.x.across().dot(context.transform.y) < 0.0 { -1 } else { 1 };
        let side = if self.scale < DOUBLE_DOTS_FROM { 1 } else { 2 };
        for path in &paths.0 {
            let knots = vec![Knot { radius: 0.0, ..self.knots(path, context)[0] }];
            for (row, letters) in (-(rows.len() as i32 / 2)..).zip(rows) {
                let columns = (-(letters.len() as i32 / 2)..).zip(letters.chars());
                for (column, letter) in columns.filter(|(_, letter)| *letter != ' ') {
                    let ink = self.ink(letter.encode_utf8(&mut [0; 4]), context);
                    for part in 0..side * side {
                        let form = Form::Dot((column * side + part % side) * facing, row * side + part / side);
                        self.shapes.push(Shape { form, ink, knots: knots.clone() });
                    }
                }
            }
        }
    }

    /// Evenly spaced places along a path. Their size is its radius there.
    fn places(&mut self, count: u16, path: &[Point], turns: bool, context: Context) -> Vec<Transform> {
        let line = curve(&self.knots(path, context), false, |_| 8);
        let length = |piece: &[Knot]| (piece[1].at - piece[0].at).length();
        let whole: f32 = line.windows(2).map(length).sum();
        let outer = context.transform;
        let place = |copy: u16| {
            let mut left = whole * (f32::from(copy) + 0.5) / f32::from(count);
            let mut knot = line[0];
            let mut way = outer.x;
            for piece in line.windows(2) {
                knot = piece[0].towards(piece[1], left / length(piece).max(1e-6));
                way = piece[1].at - piece[0].at;
                left -= length(piece);
                if left <= 0.0 {
                    break;
                }
            }
            let size = knot.radius / outer.size().max(1e-6);
            let along = way.unit() * knot.radius;
            if turns {
                Transform { origin: knot.at, x: along, y: along.across() * outer.x.across().dot(outer.y).signum() }
            } else {
                Transform { origin: knot.at, x: outer.x * size, y: outer.y * size }
            }
        };
        (0..count).map(place).collect()
    }

    /// One copy of a scatter, which chance and time move by up to `spread`.
    fn scattered(&mut self, parts: &[Part], spread: &Placement, mut context: Context) {
        let dice = &mut context.dice;
        let offset = Transform::new(vector(0.0, 0.0), 180.0 * dice.roll(), vector(dice.roll().abs().sqrt(), 0.0)).x;
        let mut own = Placement::default();
        own.shift(spread, dice.roll());
        own.at = vector(spread.at.x * offset.x, spread.at.y * offset.y);
        let lag = dice.roll();
        own.turn = spread.turn * dice.roll() + spread.sway * self.moment.wave(spread.beats, lag);
        if spread.drift.length() > 0.0 {
            let age = (self.moment.phase * spread.beats + lag + 16.0).fract();
            own.at = own.at + spread.drift * age;
            context.opacity *= ease(6.0 * age) * ease(2.5 * (1.0 - age));
        }
        context.transform = context.transform.then(own.transform());
        self.parts(parts, context);
    }
}

fn reflected(context: Context) -> Context {
    let transform = context.transform.then(Transform::scaling(-1.0, 1.0));
    Context { transform, is_reflected: !context.is_reflected, ..context }
}
