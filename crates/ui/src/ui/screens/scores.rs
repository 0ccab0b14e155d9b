//! The player's and their friends' best nights, and a table for each day's night.

use ratatui::layout::{Constraint, Layout};
use woodlands_core::common::Loadout;
use woodlands_core::level::Origin;
use woodlands_core::parse::plural;
use woodlands_game::server::Setup;
use woodlands_output::render::canvas::Canvas;
use woodlands_party::profile::{Entry, FriendScores, Key, Score, ScoreBoard, Table, day_as_date};
use woodlands_session::session::SessionInfo;

use super::spoiler_warning::SpoilerWarning;
use super::text_page::TextPage;
use super::{Destination, NewGame, Next, Reply, Screen};
use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::widgets::{Menu, Row, page};

/// The most rows in a table, and the most days.
const MOST_LISTED: usize = 100;

pub struct ScoresScreen {
    board: ScoreBoard,
    is_by_day: bool,
    menu: Menu<Entry>,
}

impl ScoresScreen {
    pub fn new(context: &mut Context) -> Self {
        let board = load(context);
        Self { menu: Menu::new(best_rows(&board)), board, is_by_day: false }
    }

    fn rows(&self) -> Vec<Row<Entry>> {
        if self.is_by_day { day_rows(&self.board) } else { best_rows(&self.board) }
    }

    /// Races the chosen game, and the best others of the same night.
    fn race(&self, entry: &Entry, context: &Context) -> Next {
        let Some(path) = entry.session.clone().filter(|path| path.exists()) else { return no_replay(entry) };
        let others = self.board.entries().iter().filter(|other| *other != entry && other.is_same_night(entry));
        let others = others.filter_map(|other| other.session.clone()).collect();
        let race = Destination::RaceAgainst { session: path, others };
        match night_of(&entry.night, context).filter(|_| entry.is_unplayed && !is_todays(&entry.night)) {
            Some(night) => {
                Next::push(SpoilerWarning::new("A race is practice, and gives the night away.", night, race))
            }
            None => Next::Open(race),
        }
    }
}

fn load(context: &mut Context) -> ScoreBoard {
    let friends = FriendScores::load(&context.folders).unwrap_or_else(|report| {
        context.warn(report.to_string().lines().take(2).collect());
        FriendScores::default()
    });
    ScoreBoard::new(&context.progress(), &friends, &context.folders, "")
}

/// Adds a table under its title, unless it is empty.
fn add_table<'a>(rows: &mut Vec<Row<Entry>>, title: &str, entries: impl Iterator<Item = &'a Entry>) {
    let mut entries = entries.take(MOST_LISTED).zip(1..).peekable();
    if entries.peek().is_some() {
        rows.extend((!rows.is_empty()).then(|| Row::heading("")));
        rows.push(Row::heading(format!("  {title}")));
        rows.extend(entries.map(|(entry, rank)| Row::new(entry.clone(), entry.line(rank))));
    }
}

fn best_rows(board: &ScoreBoard) -> Vec<Row<Entry>> {
    let mut rows = Vec::new();
    for table in Table::ALL {
        add_table(&mut rows, table.title(), board.entries().iter().filter(|entry| entry.table == table));
    }
    if rows.is_empty() {
        rows.push(Row::heading("  No run has ended yet. The best will be here, each with its replay."));
        rows.push(Row::heading("  Add a friend's with: woodlands scores --add FILE"));
    }
    rows
}

fn day_rows(board: &ScoreBoard) -> Vec<Row<Entry>> {
    let today = Origin::DailyNight.fresh_seed();
    let mut rows = Vec::new();
    for day in board.days().into_iter().take(MOST_LISTED) {
        let date = if day == today { "Today".to_owned() } else { day_as_date(day) };
        for table in Table::ALL {
            let title = if table == Table::Nights { date.clone() } else { format!("{date}: {}", table.title()) };
            let entries = board.entries().iter().filter(|entry| entry.day() == Some(day) && entry.table == table);
            add_table(&mut rows, &title, entries);
        }
    }
    if rows.is_empty() {
        rows.push(Row::heading("  Each day has one night for everyone. Its table will be here."));
    }
    rows
}

fn is_todays(night: &Score) -> bool {
    night.daily && night.seed == Origin::DailyNight.fresh_seed()
}

/// The game of a score's night. Only a night has an outfit, and only a night can be generated again.
fn night_of(night: &Score, context: &Context) -> Option<Destination> {
    let outfit = night.outfit?;
    let origin = if is_todays(night) { Origin::DailyNight } else { Origin::Night(outfit) };
    let setup = Setup::of(&origin, night.seed, Some(night.difficulty), context.tuning.as_ref()).ok()?;
    Some(Destination::Game(NewGame { setup, origin: Some(origin), takes_turns: context.settings.turns }))
}

fn watch(entry: &Entry, context: &Context) -> Next {
    let Some(path) = entry.session.clone().filter(|path| path.exists()) else { return no_replay(entry) };
    let replay = Destination::Replay(path);
    match entry.is_unplayed.then(|| night_of(&entry.night, context)).flatten() {
        Some(night) => Next::push(SpoilerWarning::new("Watching it would give away what lies ahead.", night, replay)),
        None => Next::Open(replay),
    }
}

fn no_replay(Entry { night, session, .. }: &Entry) -> Next {
    let why = match session {
        Some(path) => format!("Its file is gone: {}", path.display()),
        None => "It could not be recorded.".to_owned(),
    };
    let again = night.outfit.map(|outfit| {
        let options = if outfit == Loadout::default() {
            String::new()
        } else {
            format!(" --lantern {} --depth {}", outfit.lantern.name(), outfit.depth)
        };
        let command = format!("woodlands play --seed {} --difficulty {}{options}", night.seed, night.difficulty.name());
        format!("\n\nTo walk the same night:\n  {command}")
    });
    Next::push(TextPage::new("This run has no replay", &(why + &again.unwrap_or_default())))
}

impl Screen for ScoresScreen {
    fn input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        if let Some(entry) = self.menu.input(input, &context.keys) {
            return watch(entry, context);
        }
        match (input.pressed(), self.menu.selected()) {
            (Some(Key::Esc), _) => Next::BACK,
            (Some(Key::Char('r')), Some(entry)) => self.race(entry, context),
            (Some(Key::Char('p')), Some(entry)) => night_of(&entry.night, context).map_or(Next::Stay, Next::Open),
            (Some(Key::Left | Key::Right), _) => {
                self.is_by_day = !self.is_by_day;
                self.menu = Menu::new(self.rows());
                Next::Stay
            }
            _ => Next::Stay,
        }
    }

    fn resume(&mut self, _: Option<Reply>, context: &mut Context) -> Next {
        self.board = load(context);
        self.menu.refill(self.rows());
        Next::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let streak = self.board.streak(SessionInfo::now());
        let title = match (self.is_by_day, streak) {
            (false, _) => "Scores".to_owned(),
            (true, 0) => "Scores, day by day".to_owned(),
            (true, _) => format!("Scores, day by day: your streak is {streak} {}", plural("day", streak == 1)),
        };
        let [head, list, foot] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)])
            .areas(page(canvas, &title));
        self.menu.draw(canvas, list);
        let other_page = ("←→", if self.is_by_day { "the best" } else { "day by day" });
        let Some(entry) = self.menu.selected() else { return canvas.footer(&[other_page, ("esc", "back")]) };
        canvas.line(head, 0, canvas.bold(format!("  {}", Entry::heading()), canvas.palette.quiet));
        let details = format!("  {}: seed {}, {}", entry.name, entry.night.seed, entry.mode());
        canvas.line(foot, 0, canvas.span(details, canvas.palette.quiet));
        let hints = [
            Some(other_page),
            Some(("enter", "watch")),
            Some(("r", "race")),
            entry.night.outfit.map(|_| ("p", "play this night")),
            Some(("esc", "back")),
        ];
        canvas.footer(&hints.into_iter().flatten().collect::<Vec<_>>());
    }
}
