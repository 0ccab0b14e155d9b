//! The options that take one of a few words, and the help for each word.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use woodlands_game::bots::BotName;
use woodlands_output::export::Format;
use woodlands_output::render::theme::Depth;
use woodlands_party::profile::Picture;

/// Does the job of [`clap::ValueEnum`] for types from crates that know nothing of the command line.
pub trait Choice: Copy + Send + Sync + 'static {
    const ALL: &[Self];

    fn word(self) -> PossibleValue;

    fn named(word: &str, ignore_case: bool) -> Option<Self> {
        Self::ALL.iter().copied().find(|choice| choice.word().matches(word, ignore_case))
    }

    fn parser() -> impl TypedValueParser<Value = Self> {
        let words = PossibleValuesParser::new(Self::ALL.iter().map(|choice| choice.word()));
        words.try_map(|word| Self::named(&word, true).ok_or("it is not one of the possible values"))
    }
}

impl Choice for Picture {
    const ALL: &[Self] = &[Self::Image, Self::Pixels, Self::Glyphs];

    fn word(self) -> PossibleValue {
        match self {
            Self::Image => PossibleValue::new("image").help("A full picture, in a terminal with kitty's graphics"),
            Self::Pixels => PossibleValue::new("pixels").help("Blocks of true colour"),
            Self::Glyphs => PossibleValue::new("glyphs").help("Letters and symbols, for any terminal"),
        }
    }
}

impl Choice for Depth {
    const ALL: &[Self] = &[Self::None, Self::Basic, Self::Indexed, Self::True];

    fn word(self) -> PossibleValue {
        match self {
            Self::None => PossibleValue::new("none").alias("never").help("No colour"),
            Self::Basic => PossibleValue::new("16").help("The terminal's own 16"),
            Self::Indexed => PossibleValue::new("256").help("256 colours"),
            Self::True => PossibleValue::new("true").aliases(["truecolor", "24bit", "always"]).help("True colour"),
        }
    }
}

impl Choice for Format {
    const ALL: &[Self] = &[Self::Cast, Self::Gif, Self::Jsonl, Self::Mp4, Self::Png, Self::Ron, Self::Wav, Self::Webm];

    fn word(self) -> PossibleValue {
        match self {
            Self::Cast => PossibleValue::new("cast").help("asciicast v2, for asciinema"),
            Self::Gif => PossibleValue::new("gif").help("An animated picture"),
            Self::Jsonl => PossibleValue::new("jsonl").help("The sync events, as JSON lines"),
            Self::Mp4 => PossibleValue::new("mp4").help("H.264 video with sound, made by ffmpeg"),
            Self::Png => PossibleValue::new("png").help("A picture of one moment"),
            Self::Ron => PossibleValue::new("ron").help("The level that was played"),
            Self::Wav => PossibleValue::new("wav").help("What the player heard, in 16-bit stereo"),
            Self::Webm => PossibleValue::new("webm").help("VP9 video with sound, made by ffmpeg"),
        }
    }
}

impl Choice for BotName {
    const ALL: &[Self] = &Self::ALL;

    fn word(self) -> PossibleValue {
        let (name, about) = self.described();
        PossibleValue::new(name).help(about)
    }
}
