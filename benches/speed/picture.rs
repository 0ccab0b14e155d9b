//! The time that a frame of a busy scene takes in each region, as an image and as blocks.

use std::time::Duration;

use woodlands::bench::picture::{BusyScene, LOOKS};

use super::{Outcome, percentile, report};

/// Pixels across a cell. At 120×40 this gives 24 pixels a tile, and 599,040 in the picture.
const IMAGE_COLUMN: i32 = 8;
const WALKING_FRAMES: usize = 150;
const STANDING_FRAMES: u32 = 60;

pub fn run() -> Outcome {
    for (picture, column) in [("image", Some(IMAGE_COLUMN)), ("blocks", None)] {
        for look in LOOKS {
            let mut scene = BusyScene::new(look, column)?;
            let first = scene.frame(false);
            let mut walking: Vec<_> = (0..WALKING_FRAMES / 2).map(|_| scene.frame(true)).collect();
            let standing = (0..STANDING_FRAMES).map(|_| scene.frame(false)).sum::<Duration>() / STANDING_FRAMES;
            walking.extend((0..WALKING_FRAMES / 2).map(|_| scene.frame(true)));
            let median = percentile(walking.clone(), 50);
            let slow = percentile(walking, 95);
            report(
                &format!("{look}, {picture}: first, walking (median, 95th), standing"),
                format!("{first:.1?}, {median:.2?}, {slow:.2?}, {standing:.2?}"),
            );
        }
    }
    Ok(())
}
