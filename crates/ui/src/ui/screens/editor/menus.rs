//! The editor's lists of commands, brushes, chunks, legs and problems.

use woodlands_core::parse::{PathStep, Severity, ValuePath, counted};
use woodlands_party::profile::Key;

use super::commands::{Command, MAIN, Overlay};
use super::panel::{Action, Panel, PanelRow, TextPurpose};
use super::state::EditorScreen;
use crate::ui::screens::text_page::sentence;
use woodlands_edit::edit::{Slot, leg_path, line_span, value_prompts};

fn command_row(command: Command, label: &str, help: &str) -> PanelRow {
    PanelRow::new(label, "", help, Action::Run(command))
}

/// The rows of the main menu whose commands pass a test, with their keys.
fn main_rows(is_wanted: impl Fn(Command) -> bool) -> Vec<PanelRow> {
    let row = |&(command, key, label, help): &(Command, Option<Key>, &str, &str)| {
        PanelRow::new(label, key.map(Key::label).unwrap_or_default(), help, Action::Run(command))
    };
    MAIN.iter().filter(|entry| is_wanted(entry.0)).map(row).collect()
}

impl EditorScreen {
    pub(super) fn open_menu(&mut self) {
        self.panels.push(Panel::list("Menu", main_rows(|_| true)));
    }

    /// What a right click offers.
    pub(super) fn open_tile_menu(&mut self) {
        use Command::*;
        let mut rows = main_rows(|it| matches!(it, EditHere | Move | Copy | Cut | Paste | Erase));
        rows.extend(main_rows(|it| matches!(it, PickUp | PlayHere)));
        self.panels.push(Panel::list(self.describe_cursor(), rows));
    }

    pub(super) fn open_brushes(&mut self) {
        let row = |(index, it): (usize, &woodlands_edit::edit::Brush)| {
            PanelRow::new(&it.name, &it.help, &it.help, Action::Brush(index))
        };
        let rows = self.brushes.iter().enumerate().map(row).collect();
        self.panels.push(Panel { selected: self.brush, ..Panel::list("Brushes", rows) });
    }

    pub(super) fn open_view_menu(&mut self, selected: usize) {
        let overlays = [
            (Overlay::Names, "Names", "Each named thing's name, and each creature's letter."),
            (Overlay::Ties, "Rules' ties", "A line from what each rule reads to what it acts on, with its number."),
            (Overlay::Reach, "Creatures' reach", "The ground on which a player wakes each creature."),
            (Overlay::Light, "Light from the cursor", "The ground that a lantern at the cursor could light."),
            (Overlay::Nodes, "Path nodes", "The way that the path monster and the Watcher take."),
        ];
        let row = |(overlay, label, help)| {
            let state = if self.overlays.contains(&overlay) { "shown" } else { "hidden" };
            PanelRow::new(label, state, help, Action::Run(Command::Show(overlay)))
        };
        let mut rows = overlays.map(row).to_vec();
        rows.extend(main_rows(|it| matches!(it, Command::Zoom(_))));
        rows.push(command_row(
            Command::SwitchPicture,
            "Switch the picture",
            "As in the game. Glyphs show each tile exactly.",
        ));
        self.panels.push(Panel { selected, ..Panel::list("Overlays", rows) });
    }

    pub(super) fn open_chunk_menu(&mut self) {
        let leg_layout = self.leg_layout();
        let add = command_row(
            Command::AddChunk,
            "Add a chunk",
            "It goes to the right of the last, and the trail leads on into it.",
        );
        let Some(index) = leg_layout.nearest_chunk(self.cursor) else {
            return self.panels.push(Panel::list("Chunks", vec![add]));
        };
        let resize = |from_end, label| {
            command_row(Command::ResizeChunk { from_end }, label, "Move that corner. New tiles are grass.")
        };
        let mut rows = vec![
            command_row(Command::ChunkForm, "Look, weather and name", "The chunk's form."),
            resize(true, "Resize at the bottom right"),
            resize(false, "Resize at the top left"),
            add,
            command_row(Command::MoveChunk, "Move this chunk", "Pick the place of its top left tile."),
        ];
        if index + 1 < leg_layout.chunks.len() {
            rows.push(command_row(Command::SwapChunk, "Swap it with the next", "The two change places."));
        }
        if leg_layout.chunks.len() > 1 {
            rows.push(command_row(Command::RemoveChunk, "Remove this chunk", "All that is on it goes too."));
            for (other, chunk) in leg_layout.chunks.iter().enumerate().filter(|&(other, _)| other != index) {
                let middle = chunk.bounds.corner.offset(chunk.bounds.width as i32 / 2, chunk.bounds.height as i32 / 2);
                let action = Action::GoTo { leg: leg_layout.leg, tile: Some(middle) };
                rows.push(PanelRow::new(format!("Go to chunk {other}"), chunk.node.text_of("name"), "", action));
            }
        }
        let size = leg_layout.chunks[index].bounds;
        self.panels.push(Panel::list(format!("Chunk {index}, {} by {}", size.width, size.height), rows));
    }

    pub(super) fn open_leg_menu(&mut self) {
        let here = self.leg_layout().leg;
        let mut rows = vec![
            command_row(Command::LegForm, "Name, ways and sweeps", "The form of the leg that is shown."),
            command_row(
                Command::AddLeg,
                "Add a leg after this one",
                "This leg's goal leads to it. Two ways make a fork.",
            ),
        ];
        rows.extend((here > 0).then(|| command_row(Command::RemoveLeg, "Remove this leg", "The ways to it go too.")));
        if (1..self.level().list("legs").len()).contains(&here) {
            rows.push(command_row(
                Command::SwapLeg,
                "Move it down the list",
                "Only the file's order changes. Ways decide the road.",
            ));
        }
        for leg in (0..=self.level().list("legs").len()).filter(|&leg| leg != here) {
            let ways = self.level().get(&leg_path(leg)).map_or(&[][..], |leg| leg.list("ways"));
            let ways: Vec<_> = ways.iter().map(|way| way.text()).collect();
            let leads_to =
                if ways.is_empty() { "→ the way out".to_owned() } else { format!("→ {}", ways.join(", ")) };
            rows.push(PanelRow::new(
                format!("Go to {}", self.leg_name(leg)),
                leads_to,
                "",
                Action::GoTo { leg, tile: None },
            ));
        }
        self.panels.push(Panel::list(format!("Legs: {}", self.leg_name(here)), rows));
    }

    pub(super) fn leg_name(&self, leg: usize) -> String {
        match self.level().get(&leg_path(leg)) {
            Some(node) if leg > 0 => node.text_of("name").into_owned(),
            _ => "the first leg".to_owned(),
        }
    }

    pub(super) fn open_conflict(&mut self) {
        let rows = vec![
            command_row(Command::KeepMine, "Save mine", "The version on disk is kept in a file beside it."),
            command_row(Command::TakeTheirs, "Load the one on disk", "Yours is kept in a file beside it."),
            command_row(Command::Close, "Decide later", "You are asked again when you save."),
        ];
        self.panels.push(Panel::list("The file has changed on disk", rows));
    }

    pub(super) fn open_leaving(&mut self) {
        let rows = vec![
            command_row(Command::SaveAndLeave, "Save and leave", ""),
            command_row(Command::DiscardAndLeave, "Leave without saving", "What you did since the last save is lost."),
            command_row(Command::Close, "Go on editing", ""),
        ];
        self.panels.push(Panel::list("There is unsaved work", rows));
    }

    pub(super) fn open_problems(&mut self) {
        let row = |(index, problem): (usize, &woodlands_edit::edit::Problem)| {
            let finding = &problem.finding;
            let label = if finding.severity == Severity::Error { "error" } else { "warning" };
            PanelRow::new(label, &finding.cause, self.describe_problem(index), Action::Problem(index))
        };
        let rows: Vec<_> = self.open_level.problems.iter().enumerate().map(row).collect();
        if rows.is_empty() {
            return self.say("There are no problems. t lets the bot try the level.");
        }
        self.panels.push(Panel::list(counted(rows.len(), "problem"), rows));
    }

    pub(super) fn describe_problem(&self, index: usize) -> String {
        let finding = &self.open_level.problems[index].finding;
        let parts = [&finding.cause].into_iter().chain(&finding.fix);
        parts.map(|part| sentence(part).replace("?.", "?")).collect::<Vec<_>>().join(" ")
    }

    /// Goes to a problem's tile, or else opens the form or the line that it is in.
    pub(super) fn go_to_problem(&mut self, index: usize) {
        let Some(problem) = self.open_level.problems.get(index).cloned() else { return };
        self.problem = Some(index);
        self.say(self.describe_problem(index));
        if problem.is_syntax {
            return self.edit_line_of(index);
        }
        self.show_leg(problem.leg());
        let path = &problem.finding.at;
        match problem.tile(self.leg_layout()) {
            Some(tile) => self.go_to(tile),
            None if path.steps().contains(&PathStep::Field("rows")) || problem.line.is_none() => {}
            None => self.open_form_at(path),
        }
    }

    /// Opens the form that has a row for this value, and selects the row.
    fn open_form_at(&mut self, path: &ValuePath) {
        let level = self.level();
        let mut owner = path.clone();
        let has_form = |path: &ValuePath| {
            value_prompts::single_value(level, path).is_none() && !Slot::at(level, path).is_some_and(Slot::is_list)
        };
        while !has_form(&owner) && !owner.steps().is_empty() {
            owner = owner.parent();
        }
        self.open_form(owner);
        if let Some(form) = self.panels.last_mut() {
            let holds = |row: &PanelRow| matches!(&row.action, Action::Field(own, _) if path.starts_with(own));
            form.selected = form.rows.iter().position(holds).unwrap_or(0);
        }
    }

    pub(super) fn edit_line_of(&mut self, problem: usize) {
        let Some(line) = self.open_level.problems.get(problem).and_then(|problem| problem.line) else { return };
        self.edit_line(line, &self.describe_problem(problem));
    }

    pub(super) fn edit_line(&mut self, line: usize, help: &str) {
        let text = self.level().to_string();
        self.panels.push(Panel::text(
            format!("Line {line}"),
            text[line_span(&text, line)].trim(),
            help,
            TextPurpose::Line(line),
        ));
    }
}
