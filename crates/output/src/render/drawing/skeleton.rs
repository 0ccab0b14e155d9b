//! Where a drawing's joints are, in a blend of poses at some moment.

use std::f32::consts::TAU;

use super::format::{Drawing, Part, Pose};
use super::geometry::{Transform, ease};
use super::notation::Placement;

const FRAMES_PER_SECOND: f32 = 12.0;
/// A slow cycle gets fewer frames in a second, so that it does not fill the cache.
const MOST_FRAMES: f32 = 24.0;

/// The poses that hold, each with its weight.
#[derive(Clone, Debug, Default)]
pub struct Blend<'a>(Vec<(&'a str, f32)>);

impl<'a> Blend<'a> {
    /// Adds the poses that `names` lists, and those that they are `like`.
    pub fn add(&mut self, drawing: &'a Drawing, names: &'a str, weight: f32) {
        for name in names.split_whitespace().filter(|_| weight > 0.0) {
            for pose in drawing.poses_named(name) {
                self.add(drawing, &pose.like, weight);
            }
            match self.0.iter_mut().find(|(own, _)| *own == name) {
                Some((_, own)) => *own = (*own + weight).min(1.0),
                None => self.0.push((name, weight)),
            }
        }
    }

    /// The same poses, as another drawing understands them.
    pub fn passed_to(&self, drawing: &'a Drawing) -> Self {
        let mut blend = Self::default();
        for &(name, weight) in &self.0 {
            blend.add(drawing, name, weight);
        }
        blend
    }

    /// How far any of these poses holds.
    pub fn weight(&self, names: &str) -> f32 {
        let listed = self.0.iter().filter(|(own, _)| names.split(' ').any(|name| name == *own));
        listed.map(|(_, weight)| weight).sum::<f32>().min(1.0)
    }

    fn poses(&self, drawing: &'a Drawing) -> Vec<(&'a Pose, f32)> {
        self.0.iter().flat_map(|&(name, weight)| drawing.poses_named(name).map(move |pose| (pose, weight))).collect()
    }

    /// The last pose with a cycle sets the pace. A drawing that is only another, posed, keeps that one's time.
    pub fn timing(&self, drawing: &'a Drawing) -> Timing {
        if let [Part::Include(name, poses)] = &drawing.parts[..]
            && drawing.poses.is_empty()
            && let Some(included) = Drawing::named(name)
        {
            let mut blend = self.passed_to(included);
            blend.add(included, poses, 1.0);
            return blend.timing(included);
        }
        self.poses(drawing).iter().fold(Timing::default(), |timing, (pose, _)| Timing {
            cycle: if pose.cycle > 0.0 { pose.cycle } else { timing.cycle },
            settles: timing.settles.max(pose.settles),
        })
    }
}

/// The frames of a pose: first those in which it settles, and then those of its cycle.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timing {
    cycle: f32,
    settles: f32,
}

impl Timing {
    fn opening_frames(self) -> u32 {
        (self.settles * FRAMES_PER_SECOND).ceil() as u32
    }

    fn cycle_frames(self) -> u32 {
        (self.cycle * FRAMES_PER_SECOND).round().clamp(1.0, MOST_FRAMES) as u32
    }

    pub fn frames(self) -> u32 {
        self.opening_frames() + self.cycle_frames()
    }

    pub fn frame(self, seconds: f32) -> u32 {
        let cycling = seconds - self.opening_frames() as f32 / FRAMES_PER_SECOND;
        if cycling < 0.0 {
            return (seconds * FRAMES_PER_SECOND) as u32;
        }
        let frames = self.cycle_frames();
        self.opening_frames() + (cycling / self.cycle.max(0.01) * frames as f32) as u32 % frames
    }

    pub fn moment(self, frame: u32) -> Moment {
        let phase = (frame as f32 - self.opening_frames() as f32) / self.cycle_frames() as f32;
        Moment { seconds: frame as f32 / FRAMES_PER_SECOND, phase: if self.cycle > 0.0 { phase } else { 0.0 } }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Moment {
    seconds: f32,
    /// The share of its cycle that has passed.
    pub phase: f32,
}

impl Moment {
    /// Goes from -1 to 1 and back, `beats` times in a cycle.
    pub fn wave(self, beats: f32, lag: f32) -> f32 {
        libm::sinf(TAU * (self.phase * beats - lag))
    }
}

pub struct Skeleton<'a> {
    pub blend: Blend<'a>,
    joints: Vec<(&'a str, Transform)>,
}

impl<'a> Skeleton<'a> {
    /// A joint with no parent lies on `root`.
    pub fn new(drawing: &'a Drawing, blend: Blend<'a>, moment: Moment, root: Transform) -> Self {
        let poses = blend.poses(drawing);
        let cycle = blend.timing(drawing).cycle;
        let mut skeleton = Self { blend, joints: Vec::new() };
        for rest in &drawing.joints.0 {
            let mut joint = rest.clone();
            let mut shift = |changes: &[Placement], share: &dyn Fn(&Placement) -> f32| {
                for change in changes.iter().filter(|change| change.joint == rest.joint) {
                    joint.shift(change, share(change));
                    if change.is_destination {
                        joint.at = joint.at - rest.at * share(change);
                    }
                }
            };
            for &(pose, weight) in &poses {
                shift(&pose.moves.0, &|_| weight);
                shift(&pose.starts.0, &|_| weight * (1.0 - ease(moment.seconds / pose.settles.max(0.01))));
                if pose.cycle <= 0.0 || pose.cycle.total_cmp(&cycle).is_eq() {
                    shift(&pose.swings.0, &|swing| weight * moment.wave(swing.beats, swing.lag));
                }
            }
            let parent = skeleton.joint(&rest.parent, false).unwrap_or(root);
            skeleton.joints.push((&rest.joint, parent.then(joint.transform())));
        }
        skeleton
    }

    /// In a reflection, it is the joint's twin if it has one, and it faces the other way.
    pub fn joint(&self, name: &str, is_reflected: bool) -> Option<Transform> {
        let twin = self.joints.iter().find(|(own, _)| is_reflected && own.strip_suffix('\'') == Some(name));
        let &(_, transform) = twin.or_else(|| self.joints.iter().find(|(own, _)| *own == name))?;
        Some(if is_reflected { transform.then(Transform::scaling(-1.0, 1.0)) } else { transform })
    }
}
