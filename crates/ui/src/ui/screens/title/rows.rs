//! The rows of the title's three menus.

use std::path::PathBuf;

use woodlands_core::common::EnemyKind;
use woodlands_core::grid::Ticks;
use woodlands_party::profile::Progress;

use crate::ui::Context;
use crate::ui::widgets::Row;

/// How many of the newest sessions are checked for one to continue. It is small, since this delays the first frame.
const RECENT: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TitleMenu {
    Main,
    Together,
    Journal,
}

#[derive(Clone, PartialEq, Eq)]
pub enum TitleRow {
    Continue(PathBuf),
    FirstNight,
    Night,
    Daily,
    Menu(TitleMenu),
    Levels,
    Settings,
    Host,
    Join,
    Bestiary,
    Pages,
    Scores,
    Replays,
    Back,
}

impl TitleMenu {
    pub fn rows(self, progress: &Progress, context: &Context) -> Vec<Row<TitleRow>> {
        let back = Row::new(TitleRow::Back, "Back");
        match self {
            Self::Main => main_rows(progress, context),
            Self::Together => vec![
                Row::heading("Together"),
                Row::new(TitleRow::Host, "Host").detail("and invite friends"),
                Row::new(TitleRow::Join, "Join").detail("with an invite"),
                back,
            ],
            Self::Journal => {
                let met = EnemyKind::in_bestiary().filter(|&kind| progress.bestiary.has_met(kind)).count();
                let best = progress.nights().first().map(|night| format!("best {}", night.score));
                vec![
                    Row::heading("Journal"),
                    Row::new(TitleRow::Bestiary, "Bestiary")
                        .detail(format!("{met} of {}", EnemyKind::in_bestiary().count())),
                    Row::new(TitleRow::Pages, "Pages").detail(context.story.book_count()),
                    Row::new(TitleRow::Scores, "Scores").detail(best.unwrap_or_default()),
                    Row::new(TitleRow::Replays, "Replays"),
                    back,
                ]
            }
        }
    }
}

fn main_rows(progress: &Progress, context: &Context) -> Vec<Row<TitleRow>> {
    let first_night =
        || progress.is_new().then(|| Row::new(TitleRow::FirstNight, "The first night").detail("begin here"));
    let always = [
        Row::new(TitleRow::Night, "The night"),
        Row::new(TitleRow::Daily, "Today's night"),
        Row::new(TitleRow::Menu(TitleMenu::Together), "Together"),
        Row::new(TitleRow::Levels, "Levels"),
        Row::new(TitleRow::Menu(TitleMenu::Journal), "Journal"),
        Row::new(TitleRow::Settings, "Settings"),
    ];
    unfinished(context).or_else(first_night).into_iter().chain(always).collect()
}

fn unfinished(context: &Context) -> Option<Row<TitleRow>> {
    let session = context.folders.sessions().newest_unfinished(RECENT)?;
    let row = TitleRow::Continue(session.path().to_owned());
    let time = Ticks(session.ticks());
    if session.info().practice {
        return Some(Row::new(row, "Continue practice").detail(time.to_string()));
    }
    if session.info().needs_hosting() {
        return Some(Row::new(row, "Host your party again").detail(time.to_string()));
    }
    let level: String = session.level_name().chars().take(15).collect();
    Some(Row::new(row, "Continue").detail(format!("{level} {time}")))
}
