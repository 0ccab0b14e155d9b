//! Carries out the editor's commands, and what is chosen or typed in its panels.

use woodlands_core::parse::{ValuePath, printable};

use super::commands::{Command, Tool};
use super::panel::{Action, Panel, PanelKind, TextPurpose};
use super::state::{EditorScreen, Gesture};
use super::test_game::TestGame;
use crate::ui::Context;
use crate::ui::screens::Next;
use woodlands_edit::edit::{chunks, game_from, leg_path, line_span, value_prompts};

impl EditorScreen {
    pub(super) fn run(&mut self, command: Command, context: &mut Context) -> Next {
        match command {
            Command::Apply => {
                self.press();
                if matches!(self.gesture, Some(Gesture::Stroke(_))) {
                    self.finish_gesture();
                }
            }
            Command::EditHere => self.edit_here(),
            Command::Erase => self.erase(),
            Command::Move => self.begin_move(),
            Command::Copy => self.copy(),
            Command::Cut => {
                self.copy();
                self.erase();
            }
            Command::Paste if self.clipboard.is_none() => self.say("Copy something first: 5 selects, and c copies."),
            Command::Paste => self.begin(Gesture::Paste),
            Command::PickUp => self.pick_up(),
            Command::Undo | Command::Redo => self.step_through_history(command == Command::Undo),
            Command::Tool(tool) => {
                self.tool = tool;
                self.selection = None;
            }
            Command::Brushes => self.open_brushes(),
            Command::LevelForm => self.open_form(ValuePath::default()),
            Command::Rules => self.open_form(ValuePath::top("rules")),
            Command::ChunkMenu => self.open_chunk_menu(),
            Command::LegMenu => self.open_leg_menu(),
            Command::ViewMenu => self.open_view_menu(0),
            Command::Problems => self.open_problems(),
            Command::NextProblem if self.open_level.problems.is_empty() => self.open_problems(),
            Command::NextProblem => {
                self.go_to_problem(self.problem.map_or(0, |last| last + 1) % self.open_level.problems.len());
            }
            Command::PlayHere | Command::PlayFromStart => return self.play(command == Command::PlayHere, context),
            Command::Bot => self.open_level.start_bot(),
            Command::Save => drop(self.save()),
            Command::SaveAs => self.ask_for_file_name(),
            Command::Zoom(by) => self.zoom(by, context),
            Command::Menu => self.open_menu(),
            Command::Leave if self.open_level.has_unsaved_work() => self.open_leaving(),
            Command::SaveAndLeave if !self.save() => {}
            Command::Leave | Command::SaveAndLeave => return Next::BACK,
            Command::DiscardAndLeave => {
                self.open_level.discard();
                return Next::BACK;
            }
            Command::Show(overlay) => {
                if self.overlays.extract_if(.., |shown| *shown == overlay).count() == 0 {
                    self.overlays.push(overlay);
                }
                self.open_view_menu(overlay as usize);
            }
            Command::SwitchPicture => context.switch_picture(),
            Command::KeepMine => self.message = Some(self.open_level.keep_mine().unwrap_or_else(|why| why)),
            Command::TakeTheirs => self.message = Some(self.open_level.take_theirs().unwrap_or_else(|why| why)),
            Command::Close => {}
            Command::LegForm => self.open_form(leg_path(self.leg_layout().leg)),
            Command::AddLeg | Command::RemoveLeg | Command::SwapLeg => self.change_legs(command),
            Command::AddChunk => {
                self.change(chunks::add_chunk);
                let added = self.leg_layout().chunks.last().map(|chunk| chunk.bounds).unwrap_or_default();
                self.go_to(added.corner.offset(added.width as i32 / 2, added.height as i32 / 2));
            }
            Command::ChunkForm
            | Command::ResizeChunk { .. }
            | Command::MoveChunk
            | Command::SwapChunk
            | Command::RemoveChunk => {
                self.change_chunk(command);
            }
        }
        Next::Stay
    }

    fn change_chunk(&mut self, command: Command) {
        let Some(index) = self.leg_layout().nearest_chunk(self.cursor) else { return };
        let bounds = self.leg_layout().chunks[index].bounds;
        let [first, last] = [bounds.corner, bounds.end().offset(-1, -1)];
        match command {
            Command::ResizeChunk { from_end } => {
                self.go_to(if from_end { last } else { first });
                self.begin(Gesture::Resize(index, if from_end { first } else { last }));
            }
            Command::MoveChunk => {
                self.go_to(first);
                self.begin(Gesture::MoveChunk(index));
            }
            Command::SwapChunk => self.change(|level, leg_layout| chunks::swap_with_next(level, leg_layout, index)),
            Command::RemoveChunk => {
                self.change(|level, leg_layout| chunks::remove_chunk(level, leg_layout, index));
                self.go_to(self.cursor);
            }
            _ => self.open_form(self.leg_layout().chunks_path().item(index)),
        }
    }

    fn change_legs(&mut self, command: Command) {
        let here = self.leg_layout().leg;
        match command {
            Command::AddLeg => {
                self.mark_base();
                let leg = self.edit(chunks::add_leg);
                self.show_leg(leg);
                self.ask(vec![leg_path(leg).field("name")]);
            }
            Command::SwapLeg => {
                self.change(|level, _| level.swap(&ValuePath::top("legs"), here - 1, here));
                self.show_leg(here + 1);
            }
            _ => {
                self.show_leg(0);
                self.change(|level, _| chunks::remove_leg(level, here));
            }
        }
    }

    fn step_through_history(&mut self, is_undo: bool) {
        let document = &mut self.open_level.document;
        match if is_undo { document.undo() } else { document.redo() } {
            Some(tile) => self.go_to(tile),
            None => self.say(if is_undo { "There is nothing to undo." } else { "There is nothing to redo." }),
        }
        self.selection = None;
        self.open_level.publish();
        self.refresh_forms();
    }

    pub(super) fn take_brush(&mut self, index: usize) {
        self.brush = index;
        if self.tool == Tool::Select {
            self.tool = Tool::Pencil;
            self.selection = None;
        }
        let brush = &self.brushes[index];
        self.say(format!("{}: {}", brush.name, brush.help));
    }

    fn pick_up(&mut self) {
        let glyph = self.leg_layout().glyph(self.cursor).map(|glyph| if glyph == ' ' { '.' } else { glyph });
        let kind = self.leg_layout().things_at(self.cursor).first().map(woodlands_edit::edit::Thing::kind);
        let of_thing = self.brushes.iter().position(|brush| Some(&brush.name) == kind.as_ref());
        if let Some(index) =
            of_thing.or_else(|| self.brushes.iter().position(|it| glyph.is_some() && it.glyph() == glyph))
        {
            self.take_brush(index);
        }
    }

    fn zoom(&mut self, by: i32, context: &Context) {
        self.viewport.zoom = (self.viewport.zoom + by).clamp(1, super::draw_map::largest_zoom(context.theme()));
        self.viewport.centre_on(self.cursor);
    }

    fn play(&mut self, is_from_cursor: bool, context: &mut Context) -> Next {
        let Some(setup) = self.open_level.playable() else {
            self.open_problems();
            self.say("The level cannot be played until its errors are mended.");
            return Next::Stay;
        };
        let leg = if is_from_cursor { self.leg_layout().leg } else { 0 };
        match game_from(&setup, leg, is_from_cursor.then_some(self.cursor)) {
            Ok(setup) => Next::push(TestGame::start(setup, context)),
            Err(why) => {
                self.say(format!("This leg cannot be played alone: {why}"));
                Next::Stay
            }
        }
    }

    /// Whether it was saved.
    fn save(&mut self) -> bool {
        if self.needs_name {
            self.ask_for_file_name();
            return false;
        }
        let saved = self.open_level.save();
        if self.open_level.has_conflict {
            self.open_conflict();
        }
        let is_saved = saved.is_ok();
        self.say(saved.unwrap_or_else(|why| why));
        is_saved
    }

    fn ask_for_file_name(&mut self) {
        let folder = self.open_level.file.path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let help =
            folder.map_or("It is saved in this folder.".to_owned(), |it| format!("It is saved in {}", it.display()));
        self.panels.push(Panel::text("File name", &self.open_level.file.name(), &help, TextPurpose::FileName));
    }

    pub(super) fn choose(&mut self, action: Action, context: &mut Context) -> Next {
        if !matches!(action, Action::Field(..) | Action::Answer(..)) {
            self.panels.pop();
        }
        match action {
            Action::Run(command) => return self.run(command, context),
            Action::Field(path, kind) => self.choose_field(path, kind),
            Action::Answer(path, value) => self.answer_with_choice(path, value),
            Action::Brush(index) => self.take_brush(index.min(self.brushes.len() - 1)),
            Action::Problem(index) => self.go_to_problem(index),
            Action::GoTo { leg, tile } => {
                self.show_leg(leg);
                self.go_to(tile.unwrap_or(self.cursor));
                self.viewport.centre_on(self.cursor);
            }
        }
        Next::Stay
    }

    /// The panel stays open if the text is refused.
    pub(super) fn enter_text(&mut self, purpose: &TextPurpose, typed: &str, context: &Context) {
        let result = match purpose {
            TextPurpose::Value(path) => self.edit(|level, _| value_prompts::answer(level, path, typed)),
            TextPurpose::NewFlag(path) => self.edit(|level, _| value_prompts::answer_with_new_flag(level, path, typed)),
            TextPurpose::FileName if typed.is_empty() => Err("It needs a name.".to_owned()),
            TextPurpose::FileName => self.open_level.save_as(typed, &context.folders).map(|saved| {
                self.needs_name = false;
                self.say(saved);
            }),
            TextPurpose::Line(line) => {
                let mut text = self.level().to_string();
                let span = line_span(&text, *line);
                let start = span.end - text[span.clone()].trim_start().len();
                let end = start + text[span].trim().len();
                if printable(&text[start..end]) != typed {
                    text.replace_range(start..end, typed);
                }
                self.open_level.document.replace_text(&text);
                Ok(())
            }
        };
        if let (Err(why), Some(PanelKind::Text(entry))) = (result, self.panels.last_mut().map(|panel| &mut panel.kind))
        {
            entry.error = Some(why);
        } else {
            self.panels.pop();
            self.ask_next();
        }
    }
}
