//! The summary of a single-player game: how it ended, its score, and the daily night's line to share.

use ratatui::text::Line;
use woodlands_core::common::{Difficulty, Property};
use woodlands_core::grid::Ticks;
use woodlands_core::level::Origin;
use woodlands_game::protocol::{Ending, Outcome};
use woodlands_output::render::canvas::Canvas;
use woodlands_output::render::death;
use woodlands_session::session::SessionInfo;

use super::Summary;
use super::party::KNEELS;

const CREPT_ON: &str = "The Watcher crept up on you in the dark.";
const DRIVE_IT_BACK: &str =
    "The path is no refuge with the lantern shut. Open it with {shutter}, and the eyes draw back.";

impl Summary<'_> {
    pub(super) fn solo_headline(self, canvas: &Canvas, info: &SessionInfo, ending: Ending) -> Vec<Line<'static>> {
        let view = self.view;
        let palette = canvas.palette;
        let was_crept_on = ending.killer.is_some_and(|kind| kind.has(Property::HuntsOffPath))
            && view.is_shuttered()
            && view.me().stance.on_path;
        let died = |how: &str| canvas.bold(format!("You died. {how}"), palette.danger);
        let escaped = |how: &str| canvas.bold(format!("Escaped. {how}"), palette.lantern);
        let (how, counter) = death(ending.killer);
        let (headline, more) = match ending.killer {
            Some(_) if was_crept_on => (died(CREPT_ON), DRIVE_IT_BACK.to_owned()),
            _ if !self.has_escaped() => (died(how), counter.to_owned()),
            _ if ending.is_secret => (canvas.bold(KNEELS.0, palette.lantern), KNEELS.1.to_owned()),
            _ if view.story().outro.is_some() => {
                (escaped(&format!("{} is behind you.", info.level)), rescues(ending.saved, ""))
            }
            _ if is_generated(info) => (escaped("The sun comes up."), rescues(ending.saved, "You watch it alone.")),
            _ => (escaped("The trees let you go."), rescues(ending.saved, "")),
        };
        let mut lines = vec![Line::from(headline)];
        if !more.is_empty() {
            lines.push(canvas.with_keys(&more, canvas.theme.ink(palette.text)));
        }
        lines
    }

    /// The game's rank, its time and how far it came, and the line to share.
    pub(super) fn solo_record(self, canvas: &Canvas, info: &SessionInfo, ending: Ending) -> Vec<Line<'static>> {
        let palette = canvas.palette;
        let mut facts = Line::from_iter(self.placing().map(|placing| canvas.bold(placing + "  ", palette.good)));
        let how_far = self.how_far(info, ending).map(|how_far| format!("  {how_far}")).unwrap_or_default();
        facts.push_span(canvas.span(format!("{}{how_far}", self.time()), palette.quiet));
        let mut lines = vec![facts];
        lines.extend(self.line_to_share().map(|line| Line::from(canvas.span(line, palette.friend))));
        lines
    }

    /// A daily night's result, in one line of ASCII. It names whatever made the game unlike a friend's.
    pub fn line_to_share(self) -> Option<String> {
        let (info, ending) = self.solo?;
        info.origin.as_ref().filter(|origin| origin.is_daily())?;
        let date = format!("{}-{:02}-{:02}", info.seed / 10_000, info.seed / 100 % 100, info.seed % 100);
        let legs = if self.has_scorecard() { format!("[{}] ", self.leg_marks()) } else { String::new() };
        let cause = ending.killer.map_or("no oil", |killer| &killer.page().name);
        let fate =
            if self.has_escaped() { "escaped".to_owned() } else { format!("{}% ({cause})", self.percent(ending)) };
        let remarks = [
            (info.difficulty != Difficulty::default()).then_some(info.difficulty.name()),
            info.takes_turns.then_some("turns"),
            self.awards.is_practice.then_some("practice"),
        ];
        let remarks: String = remarks.into_iter().flatten().flat_map(|remark| [", ", remark]).collect();
        let Ending { saved, score, .. } = ending;
        Some(format!("Woodlands {date}: {legs}{fate}, saved {saved}, {}, score {score}{remarks}", self.time()))
    }

    /// The score as a sum. A line never breaks between a part's name and its points.
    pub(super) fn score_sum(self, canvas: &Canvas, ending: Ending) -> Vec<Line<'static>> {
        let mut line = Line::from(canvas.bold(format!("Score {}", ending.score), canvas.palette.text));
        let indent = " ".repeat(line.width());
        let width = usize::from(canvas.area().width.saturating_sub(4));
        let mut lines = Vec::new();
        for (nth, (name, points)) in self.score_parts(ending).into_iter().filter(|&(_, points)| points > 0).enumerate()
        {
            let sign = if nth == 0 { '=' } else { '+' };
            let part = canvas.span(format!(" {sign} {name} {points}"), canvas.palette.quiet);
            if line.width() + part.width() > width {
                lines.push(std::mem::replace(&mut line, Line::raw(indent.clone())));
            }
            line.push_span(part);
        }
        lines.push(line);
        lines
    }

    fn score_parts(self, ending: Ending) -> Vec<(&'static str, u64)> {
        let view = self.view;
        let health = view.me().vitals.health;
        let has_escaped = ending.outcome == Outcome::Escaped;
        if self.has_scorecard() {
            view.hud().scorecard().parts.iter().map(|&(part, points)| (part.name(), points)).collect()
        } else {
            let points = view.tuning().score.parts(ending.distance, ending.saved, health, has_escaped);
            ["distance", "rescues", "health", "escape"].into_iter().zip(points).collect()
        }
    }

    pub(super) fn facts(self, info: &SessionInfo, ending: Ending) -> String {
        let facts = [
            Some(self.time().to_string()),
            (!is_generated(info)).then(|| info.level.clone()),
            self.how_far(info, ending),
            Some(format!("seed {}", info.seed)),
            Some(info.difficulty.name().to_owned()),
            info.origin.as_ref().map(|origin| origin.loadout().to_string()).filter(|it| !it.is_empty()),
            info.takes_turns.then(|| "in turns".to_owned()),
        ];
        facts.into_iter().flatten().collect::<Vec<_>>().join("  ")
    }

    fn how_far(self, info: &SessionInfo, ending: Ending) -> Option<String> {
        (is_generated(info) && !self.has_escaped()).then(|| format!("{}% of the way", self.percent(ending)))
    }

    fn time(self) -> Ticks {
        Ticks(self.view.tick() + 1)
    }

    /// How much of the road was walked.
    fn percent(self, ending: Ending) -> u8 {
        self.view.hud().fraction_of_road(ending.distance).percent().min(99)
    }
}

fn is_generated(info: &SessionInfo) -> bool {
    info.origin.as_ref().is_some_and(Origin::is_generated)
}

fn rescues(saved: u32, if_none: &str) -> String {
    match saved {
        0 => if_none.to_owned(),
        1 => "One Quirkymal is safe because of you.".to_owned(),
        _ => format!("{saved} Quirkymals are safe because of you."),
    }
}
