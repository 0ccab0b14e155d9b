//! The replay viewer's timeline: one row for the whole session, with marks for its main events.

use std::ops::Range;

use ratatui::layout::{Position, Rect};
use ratatui::text::Line;
use woodlands_core::grid::Ticks;
use woodlands_game::protocol::PlayerId;
use woodlands_output::render::canvas::Canvas;
use woodlands_session::session::{Session, SessionError, TimelineMark};

const LEFT: u16 = 13;
const RIGHT: u16 = 18;

pub struct Timeline {
    marks: Vec<(u32, TimelineMark)>,
    last_tick: u32,
    /// Where the bar was last drawn.
    bar: Rect,
}

impl Timeline {
    pub fn new(session: &Session, player: PlayerId) -> Result<Self, SessionError> {
        Ok(Self { marks: session.marks_of(player)?, last_tick: session.ticks() - 1, bar: Rect::ZERO })
    }

    pub fn marked_ticks(&self) -> impl DoubleEndedIterator<Item = u32> {
        self.marks.iter().map(|&(tick, _)| tick)
    }

    /// The tick under a cell of the bar.
    pub fn tick_at(&self, cell: Position) -> Option<u32> {
        let column = self.bar.contains(cell).then(|| u64::from(cell.x - self.bar.x))?;
        Some((column * u64::from(self.last_tick)).div_ceil(u64::from(self.bar.width.max(2) - 1)) as u32)
    }

    fn column(&self, tick: u32) -> u16 {
        (u64::from(tick) * u64::from(self.bar.width.saturating_sub(1)) / u64::from(self.last_tick.max(1))) as u16
    }

    pub fn draw(&mut self, canvas: &mut Canvas, row: Rect, tick: u32, state: &str, clip: Option<&Range<u32>>) {
        let palette = canvas.palette;
        self.bar = Rect { x: row.x + LEFT, width: row.width.saturating_sub(LEFT + RIGHT), ..row };
        let here = self.column(tick);
        let clip = clip.map(|ticks| self.column(ticks.start)..=self.column(ticks.end - 1));
        let cell = |column: u16| match self
            .marks
            .iter()
            .filter(|&&(tick, _)| self.column(tick) == column)
            .map(|&(_, mark)| mark)
            .max()
        {
            _ if column == here => canvas.bold("█", palette.bone),
            Some(TimelineMark::Campfire) => canvas.bold("▲", palette.fire),
            Some(TimelineMark::Fork) => canvas.bold("┃", palette.quiet),
            Some(TimelineMark::Hit) => canvas.bold("!", palette.danger),
            Some(TimelineMark::Rescue) => canvas.bold("ö", palette.friend),
            Some(TimelineMark::Escape) => canvas.bold("»", palette.lantern),
            Some(TimelineMark::Death) => canvas.bold("×", palette.danger),
            None if clip.as_ref().is_some_and(|it| it.contains(&column)) => canvas.bold("■", palette.lantern),
            None if column < here => canvas.span("━", palette.bark),
            None => canvas.span("─", palette.track),
        };
        let bar: Line = (0..self.bar.width).map(cell).collect();
        let clock = format!(
            "{}.{:02} / {} ",
            Ticks(tick),
            tick % Ticks::PER_SECOND * 100 / Ticks::PER_SECOND,
            Ticks(self.last_tick)
        );
        canvas.fill(row, palette.panel);
        canvas.line(row, 0, canvas.bold(format!(" {state}"), palette.lantern));
        canvas.line(self.bar, 0, bar);
        canvas.line(row, 0, Line::from(canvas.span(clock, palette.text)).right_aligned());
    }
}
