//! What the end screen says of a game.

use ratatui::text::Line;

use super::chronicle::Chronicle;
use crate::client::View;
use crate::common::{Difficulty, EnemyKind, Property};
use crate::grid::Ticks;
use crate::level::Origin;
use crate::protocol::{Ending, Outcome};
use crate::render::canvas::Canvas;
use crate::session::SessionInfo;
use crate::ui::awards::{Awards, Placing};

const CREPT_ON: &str = "The Watcher crept up on you in the dark.";
const DRIVE_IT_BACK: &str =
    "The path is no refuge with the lantern shut. Open it with {shutter}, and the eyes draw back.";
const RAN_DRY: &str = "Your lantern ran dry, and burned you instead.";
const SAVE_OIL: &str = "Shut it with {shutter}, and walk in the dark: a shut lantern burns nothing.";

pub struct Tale {
    pub ending: Ending,
    about: SessionInfo,
    pub honours: Awards,
    time: Ticks,
    /// How much of the trail was walked.
    percent: u8,
    /// What the score is the sum of.
    parts: Vec<(&'static str, u64)>,
    /// How each leg went, if it was scored as a night.
    strip: Option<String>,
    /// The Watcher took them on the path.
    was_crept_on: bool,
}

impl Tale {
    pub fn new(ending: Ending, view: &View, about: SessionInfo, honours: Awards) -> Self {
        let health = view.me().vitals.health;
        let has_escaped = ending.outcome == Outcome::Escaped;
        let strip = Chronicle::of(*view).map(Chronicle::strip);
        let parts = if strip.is_some() {
            view.scorecard().parts.iter().map(|&(merit, points)| (merit.name(), points)).collect()
        } else {
            let points = view.tuning().score.parts(ending.distance, ending.saved, health, has_escaped);
            ["distance", "rescues", "health", "escape"].into_iter().zip(points).collect()
        };
        let percent = view.fraction_of_road(ending.distance).percent().min(99);
        let was_crept_on = ending.killer.is_some_and(|kind| kind.has(Property::HuntsOffPath))
            && view.is_shuttered()
            && view.me().stance.on_path;
        Self { ending, about, honours, time: Ticks(view.tick() + 1), percent, parts, strip, was_crept_on }
    }

    pub fn has_escaped(&self) -> bool {
        self.ending.outcome == Outcome::Escaped
    }

    pub fn is_practice(&self) -> bool {
        self.about.practice
    }

    pub fn is_run(&self) -> bool {
        self.about.origin.as_ref().is_some_and(Origin::is_generated)
    }

    /// How it ended, and the counter or who was saved.
    pub fn fate(&self, canvas: &Canvas) -> Vec<Line<'static>> {
        let palette = canvas.palette;
        let (headline, more) = match self.ending.killer.map(EnemyKind::page) {
            Some(_) if self.was_crept_on => {
                (canvas.bold(format!("You died. {CREPT_ON}"), palette.danger), DRIVE_IT_BACK.to_owned())
            }
            Some(killer) => {
                (canvas.bold(format!("You died. {}", killer.death), palette.danger), killer.counter.clone())
            }
            None if !self.has_escaped() => {
                (canvas.bold(format!("You died. {RAN_DRY}"), palette.danger), SAVE_OIL.to_owned())
            }
            None if self.is_run() => (canvas.bold("Escaped. The sun comes up.", palette.lantern), self.company()),
            None => (canvas.bold("Escaped. The trees let you go.", palette.lantern), self.company()),
        };
        let more = (!more.is_empty()).then(|| canvas.with_keys(&more, canvas.theme.ink(palette.text)));
        [headline.into()].into_iter().chain(more).collect()
    }

    fn company(&self) -> String {
        match self.ending.saved {
            0 if self.is_run() => "You watch it alone.".to_owned(),
            0 => String::new(),
            1 => "One Quirkymal is safe because of you.".to_owned(),
            saved => format!("{saved} Quirkymals are safe because of you."),
        }
    }

    /// The score, the game's facts, and the daily run's line.
    pub fn tally(&self, canvas: &Canvas) -> Vec<Line<'static>> {
        let palette = canvas.palette;
        let mut facts = Line::from_iter(self.praise().map(|praise| canvas.bold(praise + "  ", palette.good)));
        facts.push_span(canvas.span(self.facts(), palette.quiet));
        self.sum(canvas)
            .into_iter()
            .chain([facts])
            .chain(self.to_share().map(|line| canvas.span(line, palette.friend).into()))
            .collect()
    }

    /// The score and its parts, none of which is parted from its points.
    fn sum(&self, canvas: &Canvas) -> Vec<Line<'static>> {
        let mut line = Line::from(canvas.bold(format!("Score {}", self.ending.score), canvas.palette.text));
        let indent = " ".repeat(line.width());
        let width = usize::from(canvas.area().width.saturating_sub(4));
        let mut lines = Vec::new();
        for (nth, (name, points)) in self.parts.iter().filter(|&&(_, points)| points > 0).enumerate() {
            let part =
                canvas.span(format!(" {} {name} {points}", if nth == 0 { '=' } else { '+' }), canvas.palette.quiet);
            if line.width() + part.width() > width {
                lines.push(std::mem::replace(&mut line, Line::raw(indent.clone())));
            }
            line.push_span(part);
        }
        lines.push(line);
        lines
    }

    fn praise(&self) -> Option<String> {
        Some(match self.honours.placing {
            Some(Placing::BestTime) => "Best time!".to_owned(),
            Some(Placing::Rank(1)) => "Your best run!".to_owned(),
            Some(Placing::Rank(rank)) => format!("Rank {rank}"),
            None if self.about.practice => "Practice, not counted".to_owned(),
            None => return None,
        })
    }

    fn facts(&self) -> String {
        let facts = [
            Some(self.time.to_string()),
            (!self.is_run()).then(|| self.about.level.clone()),
            (self.is_run() && !self.has_escaped()).then(|| format!("{}% of the way", self.percent)),
            Some(format!("seed {}", self.about.seed)),
            Some(self.about.difficulty.name().to_owned()),
            self.about.origin.as_ref().map(|origin| origin.outfit().to_string()).filter(|it| !it.is_empty()),
            self.about.takes_turns.then(|| "in turns".to_owned()),
        ];
        facts.into_iter().flatten().collect::<Vec<_>>().join("  ")
    }

    /// A daily run's result, in one line of ASCII. It owns up to whatever made the run unlike a friend's.
    pub fn to_share(&self) -> Option<String> {
        let SessionInfo { seed, difficulty, takes_turns, practice, .. } = &self.about;
        let Ending { saved, score, killer, .. } = self.ending;
        self.about.origin.as_ref().filter(|origin| origin.is_daily())?;
        let date = format!("{}-{:02}-{:02}", seed / 10_000, seed / 100 % 100, seed % 100);
        let cause = killer.map_or("no oil", |killer| &killer.page().name);
        let fate = if self.has_escaped() { "escaped".to_owned() } else { format!("{}% ({cause})", self.percent) };
        let fate = self.strip.as_ref().map_or_else(|| fate.clone(), |strip| format!("[{strip}] {fate}"));
        let remarks = [
            (*difficulty != Difficulty::default()).then_some(difficulty.name()),
            takes_turns.then_some("turns"),
            practice.then_some("practice"),
        ];
        let remarks: String = remarks.into_iter().flatten().flat_map(|remark| [", ", remark]).collect();
        Some(format!("Woodlands {date}: {fate}, saved {saved}, {}, score {score}{remarks}", self.time))
    }
}
