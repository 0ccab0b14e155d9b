//! A busy scene, drawn as an image or as blocks.

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use woodlands_core::grid::Direction;
use woodlands_core::level::Level;
use woodlands_game::client::Animator;
use woodlands_game::protocol::Action;
use woodlands_host::sim::Simulation;
use woodlands_output::render::canvas::Canvas;
use woodlands_output::render::raster::RasterRenderer;
use woodlands_output::render::theme::{Display, Theme};
use woodlands_output::render::{GameFrame, ImageLayer};
use woodlands_party::profile::Settings;

/// The regions' looks, as a level names them.
pub const LOOKS: [&str; 9] =
    ["Birchwood", "Meadow", "Bog", "Thicket", "OldGrowth", "Dawn", "Snowfield", "Burn", "Toadstools"];

/// Thick forest on both sides, every kind of ground, a fire, three kinds of tell and a dozen creatures.
const ROWS: [&str; 15] = [
    "TTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTT",
    "TTTTTTTTTTTT....TTTTTTTTTT...TTTTTTTTTTTTTTTT....TTTTTTTTTTT",
    "TTTTTTTT..,,,.....TTT..........TTTTTT..,,,........TTTTTTTTTT",
    "TTTTT....,,,,,..T......T...T....&&&...,,,,...T......TTTTTTTT",
    "TTT...T...,,...f....#....S.....K.&&....f..........T....TTTTT",
    "TT.........o........=====...f.......*.....=====..f.......TTT",
    "T.......=====...=============......===================....TT",
    "T.@=======^==============================================>.T",
    "T..=======..=======.......============.......========......T",
    "TT.......*......Q...o..R.......f......Q...R.......o.......TT",
    "TTT..#.....~~~~......T...,,,.~~~~...#..........,,,...T...TTT",
    "TTTTT.....~~~~~~~.......,,,,,~~~~~....T...m...,,,,,....TTTTT",
    "TTTTTTT....~~~~...TT.....,,,..~~.....TTT.......,,...TTTTTTTT",
    "TTTTTTTTTT......TTTTTTT.......TTTTTTTTTTTTT......TTTTTTTTTTT",
    "TTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTT",
];

/// A game on a screen of 120 by 40 cells.
pub struct BusyScene {
    game: Simulation,
    animator: Animator,
    renderer: RasterRenderer,
    buffer: Buffer,
    image: Option<ImageLayer>,
}

impl BusyScene {
    /// With `column`, it is an image that has so many pixels across a cell.
    ///
    /// # Errors
    /// If there is no such look.
    pub fn new(look: &str, column: Option<i32>) -> Result<Self, String> {
        let text = format!("(oil: 100, chunks: [(look: {look}, rows: {ROWS:?})])");
        let level = Level::from_ron(&text).map_err(|report| report.to_string())?;
        Ok(Self {
            game: super::with_great_health(&level),
            animator: Animator::default(),
            renderer: RasterRenderer::default(),
            buffer: Buffer::empty(Rect::new(0, 0, 120, 40)),
            image: column.map(ImageLayer::new),
        })
    }

    /// Plays a tick, and times its whole frame: the scene, the picture, the text, and the copy into bytes or cells.
    pub fn frame(&mut self, is_walking: bool) -> Duration {
        self.game.step(&[if is_walking { Action::Move(Direction::E) } else { Action::Stop }]);
        let client = &self.game.clients()[0];
        self.animator.settle(client);
        let settings = Settings::default();
        let keys = settings.bindings();
        let screen = self.buffer.area;
        let started = Instant::now();
        let mut canvas = Canvas::new(&mut self.buffer, Theme::new(Display::BEST, &settings), &keys, &mut self.renderer);
        if let Some(image) = &mut self.image {
            canvas = canvas.with_image(image);
        }
        GameFrame::new(client, &self.animator).draw(&mut canvas, screen);
        started.elapsed()
    }
}
