//! Everything that the editor can be told to do, with its key and its words.

use woodlands_party::profile::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Pencil,
    Line,
    Box,
    Fill,
    Select,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    Names,
    Ties,
    Reach,
    Light,
    Nodes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Apply,
    EditHere,
    Erase,
    Move,
    Copy,
    Cut,
    Paste,
    PickUp,
    Undo,
    Redo,
    Tool(Tool),
    Brushes,
    LevelForm,
    Rules,
    ChunkMenu,
    LegMenu,
    ViewMenu,
    Problems,
    NextProblem,
    PlayHere,
    PlayFromStart,
    Bot,
    Save,
    SaveAs,
    Zoom(i32),
    Menu,
    Leave,
    Show(Overlay),
    SwitchPicture,
    ChunkForm,
    AddChunk,
    /// From the south-east corner, or else from the north-west.
    ResizeChunk {
        from_end: bool,
    },
    MoveChunk,
    SwapChunk,
    RemoveChunk,
    LegForm,
    AddLeg,
    RemoveLeg,
    SwapLeg,
    KeepMine,
    TakeTheirs,
    SaveAndLeave,
    DiscardAndLeave,
    Close,
}

#[allow(clippy::unnecessary_wraps, reason = "it shortens the table below")]
const fn key(character: char) -> Option<Key> {
    Some(Key::Char(character))
}

/// The main menu. A command with a key has it whenever the map has the keys.
#[rustfmt::skip]
pub const MAIN: &[(Command, Option<Key>, &str, &str)] = &[
    (Command::Save, key('s'), "Save", "Only what you edited changes in the file."),
    (Command::SaveAs, None, "Save as", "Saves under a new name, in the same folder."),
    (Command::Leave, key('q'), "Leave the editor", "You are asked about any unsaved work."),
    (Command::PlayHere, key('p'), "Play from the cursor", "Esc comes back. The game is not recorded."),
    (Command::PlayFromStart, key('h'), "Play from the start", "The whole level, from its first leg."),
    (Command::Bot, key('t'), "Let the bot try", "Draws its way through this leg, and where it died. Each try has a new seed."),
    (Command::Problems, key('f'), "List the problems", "All that `woodlands check` finds."),
    (Command::NextProblem, key('n'), "Go to the next problem", "Errors come before warnings."),
    (Command::LevelForm, key('l'), "Level", "Its name, intro, oil, sweeps, flags, variants and tuning."),
    (Command::Rules, key('r'), "Rules", "What happens when: open a gate, spring an ambush, say a line."),
    (Command::ChunkMenu, key('k'), "Chunks", "Resize the map, add to it, or change its look and weather."),
    (Command::LegMenu, key('g'), "Legs", "Separate maps, which the goal leads on to."),
    (Command::ViewMenu, key('o'), "Overlays", "Reach, light, path nodes, names and the rules' ties."),
    (Command::Undo, key('u'), "Undo", "There is no limit."),
    (Command::Redo, key('y'), "Redo", "Does again what was undone."),
    (Command::Brushes, key('b'), "Find a brush", "Tab takes the next brush. A capital or a symbol, such as T or ~, takes its own."),
    (Command::PickUp, key('i'), "Take this tile's brush", "Paint more of what is under the cursor."),
    (Command::Tool(Tool::Pencil), key('1'), "Pencil", "Drag to draw, or hold Shift with the arrows."),
    (Command::Tool(Tool::Line), key('2'), "Line", "From one end to the other."),
    (Command::Tool(Tool::Box), key('3'), "Box", "A filled rectangle, from corner to corner."),
    (Command::Tool(Tool::Fill), key('4'), "Fill", "All the like tiles that touch, within one chunk."),
    (Command::Tool(Tool::Select), key('5'), "Select", "A rectangle to move, copy or erase."),
    (Command::Apply, key(' '), "Use the tool", "The same as a click."),
    (Command::EditHere, Some(Key::Enter), "Edit", "Opens the form of the thing under the cursor."),
    (Command::Move, key('m'), "Move", "The selection, or the thing under the cursor."),
    (Command::Copy, key('c'), "Copy", "The selection, or the thing under the cursor."),
    (Command::Cut, key('x'), "Cut", "Copies, and then erases."),
    (Command::Paste, key('v'), "Paste", "It follows the cursor until you put it down."),
    (Command::Erase, Some(Key::Delete), "Erase", "The selection, or the thing under the cursor."),
    (Command::Zoom(1), key('+'), "Zoom in", "Larger tiles."),
    (Command::Zoom(-1), key('-'), "Zoom out", "Smaller tiles. Home, End, Page Up and Page Down move the cursor far."),
];

impl Command {
    pub fn of_key(key: Key) -> Option<Self> {
        match key {
            Key::Backspace => Some(Self::Erase),
            Key::Char('?') | Key::Function(1) => Some(Self::Menu),
            _ => MAIN.iter().find(|entry| entry.1 == Some(key)).map(|entry| entry.0),
        }
    }
}
