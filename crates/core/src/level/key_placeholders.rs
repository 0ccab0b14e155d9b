//! The key names that a sign may write in braces, such as `{jump}`. They show as the player's own keys.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyName {
    Walk,
    Diagonals,
    Sprint,
    Stop,
    Jump,
    Look,
    Release,
    Lock,
    Interact,
    Struggle,
    Items,
    Pause,
    Help,
    Travel,
    Wait,
    Shutter,
}

impl KeyName {
    pub const WORDS: [(&str, Self); 16] = [
        ("walk", Self::Walk),
        ("diagonals", Self::Diagonals),
        ("sprint", Self::Sprint),
        ("stop", Self::Stop),
        ("jump", Self::Jump),
        ("look", Self::Look),
        ("release", Self::Release),
        ("lock", Self::Lock),
        ("interact", Self::Interact),
        ("struggle", Self::Struggle),
        ("items", Self::Items),
        ("pause", Self::Pause),
        ("help", Self::Help),
        ("travel", Self::Travel),
        ("wait", Self::Wait),
        ("shutter", Self::Shutter),
    ];

    pub fn of(word: &str) -> Option<Self> {
        Self::WORDS.into_iter().find(|&(known, _)| known == word).map(|(_, name)| name)
    }
}
