//! An ASCII fallback for each glyph that the game draws.

const FALLBACKS: &[(&str, char)] = &[
    ("✿❀✹✸☼", '*'),
    ("╱↗↙", '/'),
    ("╲↘↖", '\\'),
    ("│╎▐▌┃", '|'),
    ("─–—", '-'),
    ("━≡", '='),
    ("╭╮╰╯┌┐└┘┬♥", '+'),
    ("█▓▒▄▀■", '#'),
    ("░", ':'),
    ("♣¥", 'T'),
    ("←«‹◄", '<'),
    ("→»›►", '>'),
    ("↑▲", '^'),
    ("↓▼♠", 'v'),
    ("·…", '.'),
    ("•", 'o'),
    ("°", '\''),
    ("≈", '~'),
    ("╳×", 'x'),
    ("§", 'S'),
    ("Ψ", 'Y'),
    ("ψ", 'y'),
    ("◊", '0'),
    ("Ω", 'K'),
    ("◉", 'O'),
    ("öò", 'q'),
    ("ōó", 'p'),
    ("ÖØ", 'Q'),
    ("ø", 'g'),
    ("é", 'e'),
    ("◆", '!'),
    ("∞", '8'),
    ("Θ", '0'),
    ("∩", 'n'),
    ("Ж", 'V'),
    ("¡", 'i'),
    ("Я", 'X'),
    ("ô", 'N'),
];

/// `None` for a character that the game does not draw, and that therefore comes from a user's text.
pub fn fallback(glyph: char) -> Option<char> {
    FALLBACKS.iter().find(|(glyphs, _)| glyphs.contains(glyph)).map(|&(_, fallback)| fallback)
}
