//! String helpers: loose name matching, suggestions, counts, and making text safe to print.

const VOWELS: [char; 5] = ['a', 'e', 'i', 'o', 'u'];

/// Whether two names differ only in case and separators, as `flower_trap` and `FlowerTrap` do.
pub fn same_name(a: &str, b: &str) -> bool {
    folded(a).eq(folded(b))
}

/// A text that is equal for two names if they are the [`same_name`].
pub fn name_key(name: &str) -> String {
    folded(name).collect()
}

fn folded(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| !matches!(c, '_' | '-' | ' ' | '\'')).flat_map(char::to_lowercase)
}

/// The known name that `written` is most likely a misspelling of.
pub fn closest<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let written: String = folded(written).take(64).collect();
    let ways = [
        ("north", "n"),
        ("south", "s"),
        ("east", "e"),
        ("west", "w"),
        ("up", "n"),
        ("down", "s"),
        ("right", "e"),
        ("left", "w"),
    ];
    let compass = ways.iter().fold(written.clone(), |name, (word, letter)| name.replace(word, letter));
    let scored = known.into_iter().filter_map(|name| {
        let folded: String = folded(name).collect();
        let slips = if folded == compass { 0 } else { strsim::osa_distance(&written, &folded) };
        let is_part = written.len().min(folded.len()) >= 4 && (folded.contains(&written) || written.contains(&folded));
        (slips * 3 <= written.len().max(folded.len()) + 1 || is_part).then_some((slips, name))
    });
    scored.min_by_key(|&(slips, _)| slips).map(|(_, name)| name)
}

/// Help for an unknown name: the closest known one, or else all of them.
pub fn did_you_mean(written: &str, known: &[&str]) -> String {
    match closest(written, known.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("expected one of `{}`", known.join("`, `")),
    }
}

/// Replaces each character that could control a terminal with one harmless character.
pub fn printable(text: &str) -> String {
    let steers = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let shown = |c| match c {
        '\t' | '\n' | '\r' => ' ',
        c if steers(c) => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    text.chars().map(shown).collect()
}

/// Like [`printable`], but it keeps the breaks between lines.
pub fn printable_lines(text: &str) -> String {
    text.split('\n').map(|line| printable(line.trim_end_matches('\r'))).collect::<Vec<_>>().join("\n")
}

/// The start of a piece of a file, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    let start: String = text.chars().take_while(|&c| c != '\n' && c != '\r').take(32).collect();
    if start.len() < text.len() { start + "..." } else { start }
}

/// A count with its noun, as in "1 chunk" and "2 chunks".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {}", grouped(count), plural(noun, count == 1))
}

/// The plural of a regular noun, unless there `is_one`.
pub fn plural(noun: &str, is_one: bool) -> String {
    match noun.strip_suffix('y').filter(|stem| !stem.ends_with(VOWELS)) {
        _ if is_one => noun.to_owned(),
        Some(stem) => format!("{stem}ies"),
        None => format!("{noun}s"),
    }
}

/// A noun after "a" or "an", chosen by its first letter.
pub fn with_article(noun: &str) -> String {
    format!("{} {noun}", if noun.to_lowercase().starts_with(VOWELS) { "an" } else { "a" })
}

/// A count with its thousands marked, as in 4,096.
pub fn grouped(count: usize) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}
