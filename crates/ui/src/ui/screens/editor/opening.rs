//! The ways to open the editor: on a file, on a new level, or on a copy of a built-in one.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use woodlands_core::common::Content;
use woodlands_core::grid::Tile;
use woodlands_core::level::Origin;
use woodlands_core::parse::Report;

use super::commands::{Overlay, Tool};
use super::draw_bars::map_area;
use super::state::EditorScreen;
use super::viewport::Viewport;
use crate::ui::Context;
use woodlands_edit::edit::OpenLevel;

const WELCOME: &str = "Choose a brush at the right, then click on the map or press space.";

impl EditorScreen {
    pub fn open(path: &Path, context: &Context) -> Result<Self, Report> {
        Self::on(path, None, context)
    }

    /// A level in the user's levels folder. Its first save asks for a name.
    pub fn new_level(context: &Context) -> Result<Self, Report> {
        Ok(Self { needs_name: true, ..Self::on(&unused_file("my-level", context), None, context)? })
    }

    /// A level that has no file of its own, because it is built in or in a pack's file, opens as a copy.
    pub fn of_level(origin: &Origin, context: &Context) -> Result<Self, Report> {
        let is_in_one_file = matches!(origin, Origin::InPack { pack, .. } if pack.is_file());
        if let Some(path) = origin.file().filter(|_| !is_in_one_file) {
            return Self::open(&path, context);
        }
        let original = origin.source()?;
        let level = original.read(Content::built_in())?;
        // A copy is in no pack, so what it had from its pack must be written into it.
        let stands_alone = original.shared.tuning.is_empty() && original.shared.variants.is_empty();
        let text = if stands_alone { original.source.text().to_owned() } else { level.plan().to_string() };
        let name = level.name().to_lowercase();
        let words: Vec<_> =
            name.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty()).take(8).collect();
        let path = unused_file(&format!("my-{}", words.join("-")), context);
        Ok(Self { needs_name: true, ..Self::on(&path, Some(&text), context)? })
    }

    fn on(path: &Path, template: Option<&str>, context: &Context) -> Result<Self, Report> {
        if context.is_ssh_guest {
            return Err(Report::about("the editor", "a guest cannot use the host's files"));
        }
        let mut open_level = OpenLevel::open(path, template, &context.folders, context.tuning.clone())?;
        let mut editor = Self {
            // The first frame chooses the zoom, once the size of the screen is known.
            viewport: Viewport { area: map_area(context.screen), zoom: 1, corner: Tile::default() },
            cursor: open_level.start(),
            tool: Tool::Pencil,
            brushes: Vec::new(),
            brush: 0,
            gesture: None,
            base: Arc::clone(open_level.document.level()),
            selection: None,
            clipboard: None,
            panels: Vec::new(),
            questions: Vec::new(),
            form_to_open: None,
            overlays: vec![Overlay::Names, Overlay::Ties],
            message: open_level.notice.take().or_else(|| Some(WELCOME.to_owned())),
            problem: None,
            hotspots: Vec::new(),
            pressed_at: None,
            is_over_palette: false,
            needs_name: false,
            last_poll: context.now,
            has_changed: true,
            open_level,
        };
        editor.refresh_brushes();
        if editor.open_level.has_conflict {
            editor.open_conflict();
        }
        Ok(editor)
    }
}

/// The first file of this name that does not exist. Unsaved work on it is found again in this way.
fn unused_file(stem: &str, context: &Context) -> PathBuf {
    let names = [format!("{stem}.ron")].into_iter().chain((2..u32::MAX).map(|count| format!("{stem}-{count}.ron")));
    names.map(|name| context.folders.levels().join(name)).find(|path| !path.exists()).unwrap_or_default()
}
