//! Shows the image picture in a terminal that speaks the kitty graphics protocol and can read our files.

mod commands;
mod frame_file;
mod image_sender;
mod resolution_tuner;
#[cfg(test)]
mod tests;

pub use commands::{delete_images, is_safe_to_ask};
pub use image_sender::ImageSender;
pub use resolution_tuner::ResolutionTuner;
