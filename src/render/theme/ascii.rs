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

/// Anything else comes from a user's text, and shows as `?`.
pub fn fallback(glyph: char) -> char {
    FALLBACKS.iter().find(|(glyphs, _)| glyphs.contains(glyph)).map_or('?', |&(_, stand_in)| stand_in)
}
