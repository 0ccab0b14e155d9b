//! The short texts inside a drawing: lists of points, and placements.

use std::iter::Peekable;
use std::str::SplitWhitespace;

use serde::Deserialize;

use super::geometry::{Knot, Transform, Vector, mix, vector};

pub struct Words<'a>(Peekable<SplitWhitespace<'a>>);

impl<'a> Words<'a> {
    pub fn new(text: &'a str) -> Self {
        Self(text.split_whitespace().peekable())
    }

    /// The next word, unless it is a number.
    pub fn name(&mut self) -> Option<&'a str> {
        self.0.next_if(|word| word.parse::<f32>().is_err())
    }

    fn any_number(&mut self) -> Option<f32> {
        let number = self.0.peek()?.parse().ok()?;
        self.0.next();
        Some(number)
    }

    pub fn number(&mut self) -> Result<f32, String> {
        self.any_number().ok_or_else(|| "a number is missing".into())
    }

    fn vector(&mut self) -> Result<Vector, String> {
        Ok(vector(self.number()?, self.number()?))
    }
}

/// A knot, which is measured from a joint if it names one.
#[derive(Debug)]
pub struct Point {
    pub joint: Option<String>,
    pub knot: Knot,
}

/// Paths with `;` between them. A path is points with `,` between them.
#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Paths(pub Vec<Vec<Point>>);

impl TryFrom<String> for Paths {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let mut radius = 1.0;
        text.split(';').map(|text| path(text, &mut radius)).collect::<Result<_, _>>().map(Self)
    }
}

/// `radius` is the last one given, which a point with none of its own keeps.
fn path(text: &str, radius: &mut f32) -> Result<Vec<Point>, String> {
    let mut points = Vec::new();
    for point in text.split(',') {
        let mut words = Words::new(point.trim_end().trim_end_matches('!'));
        let joint = words.name().map(String::from);
        let numbers: Vec<f32> = std::iter::from_fn(|| words.any_number()).collect();
        let at = match numbers[..] {
            [] | [_] if joint.is_some() && words.name().is_none() => Vector::default(),
            [x, y] | [x, y, _] if words.name().is_none() => vector(x, y),
            _ => return Err(format!("`{}` is not a point", point.trim())),
        };
        if let [own] | [_, _, own] = numbers[..] {
            *radius = own;
        }
        points.push(Point { joint, knot: Knot { at, radius: *radius, is_corner: point.contains('!') } });
    }
    Ok(points)
}

/// Where a joint or a part lies, or by how much that changes.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Placement {
    pub joint: String,
    pub parent: String,
    pub at: Vector,
    /// `at` is where a pose takes the joint, and not by how much it moves it.
    pub is_destination: bool,
    pub turn: f32,
    pub size: f32,
    pub stretch: Vector,
    /// The share of a cycle by which a swing is late.
    pub lag: f32,
    /// How many times it swings in a cycle.
    pub beats: f32,
    /// The degrees through which a scattered copy rocks.
    pub sway: f32,
    /// How far a scattered copy travels in a cycle.
    pub drift: Vector,
}

impl Default for Placement {
    fn default() -> Self {
        Self {
            joint: String::new(),
            parent: String::new(),
            at: Vector::default(),
            is_destination: false,
            turn: 0.0,
            size: 1.0,
            stretch: vector(1.0, 1.0),
            lag: 0.0,
            beats: 1.0,
            sway: 0.0,
            drift: Vector::default(),
        }
    }
}

impl Placement {
    pub fn transform(&self) -> Transform {
        Transform::new(self.at, self.turn, self.stretch * self.size)
    }

    /// Applies a share of a change.
    pub fn shift(&mut self, change: &Self, share: f32) {
        self.at = self.at + change.at * share;
        self.turn += change.turn * share;
        self.size *= mix(1.0, change.size, share);
        self.stretch.x *= mix(1.0, change.stretch.x, share);
        self.stretch.y *= mix(1.0, change.stretch.y, share);
    }

    fn parse(text: &str) -> Result<Self, String> {
        let mut placement = Self::default();
        let mut words = Words::new(text);
        while words.0.peek().is_some() {
            match words.name() {
                None => placement.at = words.vector()?,
                Some("to") => placement.is_destination = true,
                Some("on") => placement.parent = words.name().ok_or("a joint is missing")?.into(),
                Some("turn") => placement.turn = words.number()?,
                Some("size") => placement.size = words.number()?,
                Some("wide") => placement.stretch.x = words.number()?,
                Some("tall") => placement.stretch.y = words.number()?,
                Some("lag") => placement.lag = words.number()?,
                Some("beats") => placement.beats = words.number()?,
                Some("sway") => placement.sway = words.number()?,
                Some("drift") => placement.drift = words.vector()?,
                Some(joint) if placement.joint.is_empty() => placement.joint = joint.into(),
                Some(word) => return Err(format!("`{word}` is unknown")),
            }
        }
        Ok(placement)
    }
}

impl TryFrom<String> for Placement {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::parse(&text).map_err(|cause| format!("{cause} in `{}`", text.trim()))
    }
}

/// Placements with `,` between them.
#[derive(Debug, Default, Deserialize)]
#[serde(try_from = "String")]
pub struct Placements(pub Vec<Placement>);

impl TryFrom<String> for Placements {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.split(',').map(|one| one.to_owned().try_into()).collect::<Result<_, _>>().map(Self)
    }
}
