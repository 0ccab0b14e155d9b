//! Opens forms, and asks the questions that their rows lead to.

use woodlands_core::parse::{PathStep, ValuePath};

use super::panel::{Action, Panel, PanelKind, PanelRow, TextPurpose};
use super::state::{EditorScreen, Gesture};
use woodlands_edit::edit::form::{self, RowKind};
use woodlands_edit::edit::value_prompts::{self, Choice, Question};
use woodlands_edit::edit::{Slot, Syntax, split_at_leg, things};

impl EditorScreen {
    pub(super) fn open_form(&mut self, path: ValuePath) {
        self.panels.push(Panel::new("", PanelKind::Form(path), Vec::new()));
        self.refresh_forms();
    }

    /// Reads the open forms again, and closes any whose value has gone.
    pub(super) fn refresh_forms(&mut self) {
        let level = self.open_level.document.level();
        self.panels.retain_mut(|panel| {
            let PanelKind::Form(path) = &panel.kind else { return true };
            let row = |it: form::FormRow| PanelRow::new(it.label, it.value, it.help, Action::Field(it.path, it.kind));
            panel.rows = form::rows(level, path).into_iter().map(row).collect();
            panel.title = form::title(level, path);
            panel.selected = panel.selected.min(panel.rows.len().saturating_sub(1));
            // A field that is left out can still be filled in, but an item that has gone cannot.
            let mut item = path.clone();
            while matches!(item.steps().last(), Some(PathStep::Field(_))) {
                item = item.parent();
            }
            level.get(&item).is_some()
        });
    }

    pub(super) fn choose_field(&mut self, path: ValuePath, kind: RowKind) {
        self.mark_base();
        if kind == RowKind::Add {
            let (item, needed) = self.edit(|level, _| value_prompts::add_item(level, &path));
            self.form_to_open = Some(item);
            return self.ask(needed);
        }
        match value_prompts::single_value(self.level(), &path) {
            Some(value) => self.ask(vec![value]),
            None => self.open_form(path),
        }
    }

    /// Asks for these values before any that were waiting.
    pub(super) fn ask(&mut self, paths: Vec<ValuePath>) {
        self.questions.extend(paths.into_iter().rev());
        self.ask_next();
    }

    pub(super) fn ask_next(&mut self) {
        let Some(path) = self.questions.pop() else { return self.finish_questions() };
        let level = self.level();
        let title = match path.steps() {
            [_, .., PathStep::Item(_) | PathStep::Field(_)] if !self.is_list_item(&path) => {
                format!("{}: {}", form::title(level, &path.parent()), form::title(level, &path))
            }
            _ => Slot::at(level, &path)
                .filter(|_| self.is_list_item(&path))
                .map_or_else(|| form::title(level, &path), form::noun),
        };
        let help = Slot::at(level, &path).map_or("", |slot| slot.notes.help);
        match self.with_known(|known| value_prompts::question(level, &path, known)) {
            Question::Toggle => {
                self.edit(|level, _| value_prompts::toggle(level, &path));
                self.ask_next();
            }
            Question::Text(text) => {
                let title = match Slot::at(level, &path).map(|slot| slot.notes.meaning) {
                    Some(unit @ ("studs" | "seconds")) if !title.ends_with(unit) => format!("{title}, in {unit}"),
                    _ => title,
                };
                self.panels.push(Panel::text(title, &text, help, TextPurpose::Value(path)));
            }
            Question::Choice(choices) if choices.is_empty() => {
                let wanted = Slot::at(level, &path).map_or("", |slot| slot.notes.meaning);
                let advice = match wanted {
                    "leg" => "There is no leg to lead to yet. On the map, g adds one.",
                    "variant" => "There is no variant yet. The level's form adds one.",
                    "area" => "There is no Area yet. Place one from the Props.",
                    "prop" => "There is no Brazier, Lever or Note yet. Place one from the Props.",
                    _ => "Nothing fits yet. Place a prop, or give a creature a name in its form.",
                };
                self.cancel();
                self.say(advice);
            }
            Question::Choice(choices) => self.offer(title, &path, choices),
            Question::Place => {
                self.show_leg(split_at_leg(&path).0);
                let corner = self.frame_of(&path).unwrap_or_default().corner;
                let is_new = self.form_to_open.is_some();
                if let Some(tile) = self.level().get(&path).and_then(Syntax::tile).filter(|_| !is_new) {
                    self.go_to(corner.offset(tile.col, tile.row));
                }
                self.gesture = Some(Gesture::Pick(path));
                self.follow_cursor();
            }
        }
    }

    fn is_list_item(&self, path: &ValuePath) -> bool {
        Slot::at(self.level(), &path.parent()).is_some_and(Slot::is_list)
    }

    fn offer(&mut self, title: String, path: &ValuePath, choices: Vec<Choice>) {
        let is_new = self.form_to_open.is_some();
        let now = self.level().get(path).filter(|_| !is_new).map(Syntax::one_line);
        let row = |it: Choice| PanelRow::new(it.label, it.detail, it.help, Action::Answer(path.clone(), it.value));
        let mut panel = Panel::list(title, choices.into_iter().map(row).collect());
        panel.select(|action| matches!(action, Action::Answer(_, value @ Some(_)) if *value == now));
        self.panels.push(panel);
    }

    fn finish_questions(&mut self) {
        self.commit();
        let Some(item) = self.form_to_open.take() else { return };
        // The row that adds has moved down, and the selection goes with it so that more can be added.
        if let Some(form) = self.panels.last_mut() {
            form.select(|action| *action == Action::Field(item.parent(), RowKind::Add));
        }
        let rows = form::rows(self.level(), &item);
        if rows.iter().any(|row| row.kind != RowKind::Required) {
            self.open_form(item);
        }
    }

    pub(super) fn answer_with_choice(&mut self, path: ValuePath, value: Option<String>) {
        self.panels.pop();
        let Some(value) = value else {
            let help = "Rules can turn the flag on and off, and ask whether it is on.";
            return self.panels.push(Panel::text("New flag", "", help, TextPurpose::NewFlag(path)));
        };
        self.edit(|level, _| level.set(&path, &value));
        self.ask(value_prompts::needed_within(self.level(), &path));
    }

    /// Removes the selected item of a list, or leaves the selected field out.
    pub(super) fn remove_selected(&mut self) {
        match self.panels.last().and_then(Panel::selected_action) {
            Some(Action::Field(path, RowKind::Item)) => {
                let is_required = Slot::at(self.level(), &path.parent()).is_some_and(|list| list.is_required);
                self.change(
                    |level, _| if is_required { level.remove(&path) } else { things::remove_listed(level, &path) },
                );
            }
            Some(Action::Field(path, RowKind::Optional)) => self.change(|level, _| level.remove(&path)),
            _ => {}
        }
    }

    /// Moves the selected item up or down its list.
    pub(super) fn reorder_selected(&mut self, by: isize) {
        let Some(Action::Field(path, RowKind::Item)) = self.panels.last().and_then(Panel::selected_action) else {
            return;
        };
        let Some(&PathStep::Item(index)) = path.steps().last() else { return };
        let Some(other) = index.checked_add_signed(by) else { return };
        self.change(|level, _| level.swap(&path.parent(), index, other));
        if let Some(form) = self.panels.last_mut() {
            form.select(|action| *action == Action::Field(path.parent().item(other), RowKind::Item));
        }
    }

    /// Closing a question takes back the questions that it was one of.
    pub(super) fn close_panel(&mut self) {
        let is_question = self.panels.pop().is_some_and(|panel| match &panel.kind {
            PanelKind::Text(entry) => matches!(entry.purpose, TextPurpose::Value(_) | TextPurpose::NewFlag(_)),
            _ => matches!(panel.rows.first().map(|row| &row.action), Some(Action::Answer(..))),
        });
        if is_question {
            self.cancel();
        }
        if self.panels.is_empty() {
            self.open_level.document.revert();
        }
    }
}
