//! What a terminal can show, detected from environment variables.

use woodlands_party::profile::Picture;

/// Parts of the `TERM` of terminals that always have true colour.
const TRUE_COLOUR_TERMS: [&str; 6] = ["direct", "kitty", "alacritty", "ghostty", "wezterm", "foot"];

/// How many colours a terminal shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    None,
    /// The terminal's own 16.
    Basic,
    /// 256.
    Indexed,
    True,
}

/// What a terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Display {
    pub depth: Depth,
    /// Whether the game's own glyphs are drawn in ASCII.
    pub ascii: bool,
    /// Whether names, chat and other text keep their characters even then, because the terminal reads UTF-8.
    pub keeps_text: bool,
    /// `--ascii` or `--no-ascii`. It overrides the settings.
    pub force_ascii: Option<bool>,
    /// The renderer that the command line asked for. It overrides the settings.
    pub picture: Option<Picture>,
    /// Whether the terminal has shown that it can take images from our files.
    pub has_images: bool,
}

impl Display {
    pub const BEST: Self = Self {
        depth: Depth::True,
        ascii: false,
        keeps_text: false,
        force_ascii: None,
        picture: None,
        has_images: false,
    };

    /// Works it out from the environment, whose variables `var` gives.
    pub fn detect(var: impl Fn(&str) -> Option<String>) -> Self {
        Self::detect_with_tmux(var, "")
    }

    /// The same, given tmux's list of what its own terminal can do. It is empty if tmux cannot be asked.
    pub fn detect_with_tmux(var: impl Fn(&str) -> Option<String>, tmux_features: &str) -> Self {
        let var = |name| var(name).unwrap_or_default().to_lowercase();
        let term = var("TERM");
        let is_windows = var("OS") == "windows_nt";
        let is_in_screen = !var("STY").is_empty() || term.starts_with("screen.");
        let is_multiplexed =
            is_in_screen || !var("TMUX").is_empty() || term.starts_with("tmux") || term.starts_with("screen");
        let tmux_has_rgb = tmux_features.trim().split(',').any(|feature| feature == "RGB");
        let depth = match var("COLORTERM").as_str() {
            _ if !var("NO_COLOR").is_empty() || matches!(term.as_str(), "dumb" | "vt100" | "vt220") => Depth::None,
            "truecolor" | "24bit" => Depth::True,
            _ if tmux_has_rgb || is_windows && term.is_empty() => Depth::True,
            // Windows Terminal sets only this, and passes it on to WSL.
            _ if !var("WT_SESSION").is_empty() => Depth::True,
            _ if TRUE_COLOUR_TERMS.iter().any(|name| term.contains(name)) => Depth::True,
            _ if term.contains("256") => Depth::Indexed,
            _ => Depth::Basic,
        };
        // Both pass on their terminal's variables. GNU screen scrambles true colour, and tmux without RGB rounds a
        // dark forest to grey.
        let spoils_true_colour = is_in_screen || is_multiplexed && !tmux_has_rgb;
        let depth = if spoils_true_colour { depth.min(Depth::Indexed) } else { depth };
        // Its fonts hold 512 glyphs at most, and differ in which.
        let is_linux_console = term.trim_start_matches("screen.").starts_with("linux");
        let locale =
            ["LC_ALL", "LC_CTYPE", "LANG"].map(var).into_iter().find(|value| !value.is_empty()).unwrap_or_default();
        // A terminal with many colours nearly always reads UTF-8, but tmux and screen go by the locale.
        let is_utf_8_unasked = is_windows || depth >= Depth::Indexed && !is_multiplexed;
        let is_utf_8 = if locale.is_empty() { is_utf_8_unasked } else { locale.replace('-', "").contains("utf8") };
        // Most line and block glyphs are two cells wide in these.
        let is_cjk = ["zh", "ja", "ko"].contains(&locale.split(['_', '.']).next().unwrap_or_default());
        Self {
            depth,
            ascii: !is_utf_8 || is_cjk || is_linux_console,
            keeps_text: is_utf_8,
            force_ascii: None,
            picture: None,
            has_images: false,
        }
    }
}
