//! Refuses a file whose lists are too long, before it is parsed.

use super::finding::{Finding, SpannedFinding};
use super::node::Node;
use super::string_helpers::same_name;

/// A limit on the total size of all lists with one field name.
pub struct ListLimit {
    pub list: &'static str,
    /// Computes a list's size from its number of items and the length of its longest string.
    pub size: fn(usize, usize) -> usize,
    pub most: usize,
    pub cause: &'static str,
    pub fix: &'static str,
}

impl ListLimit {
    /// A limit on how many items there are.
    pub const fn on(list: &'static str, most: usize, cause: &'static str, fix: &'static str) -> Self {
        Self { list, size: |items, _| items, most, cause, fix }
    }
}

/// `ron` refuses anything nested deeper.
const MAX_NESTING: usize = 256;

/// A limited list whose closing bracket has not been reached yet.
struct OpenList {
    limit: usize,
    items: usize,
    longest: usize,
}

/// The first item that goes over a limit.
pub fn exceeded(text: &str, limits: &[ListLimit]) -> Option<SpannedFinding> {
    let mut open = Vec::<Option<OpenList>>::new();
    let mut totals = vec![0usize; limits.len()];
    let mut before = ["", ""];
    for node in (Node { start: 0, text }).tokens().take_while(|_| !limits.is_empty()) {
        let token = node.text;
        if let (Some(Some(list)), "[" | ",", false) = (open.last_mut(), before[1], token == "]") {
            list.items += 1;
            // Skip strings with escapes, because their written length overstates their real length.
            if token.len() > list.longest + 2 && token.starts_with('"') && !token.contains('\\') {
                list.longest = list.longest.max(token.chars().count().saturating_sub(2));
            }
            let limit = &limits[list.limit];
            if totals[list.limit].saturating_add((limit.size)(list.items, list.longest)) > limit.most {
                return Some(Finding::error(node.span(), limit.cause).fix(limit.fix));
            }
        }
        match token {
            "[" | "(" if open.len() > MAX_NESTING => return None,
            "[" if before[1] == ":" => {
                let limit = limits.iter().position(|limit| same_name(limit.list, before[0].trim_start_matches("r#")));
                open.push(limit.map(|limit| OpenList { limit, items: 0, longest: 0 }));
            }
            "[" | "(" => open.push(None),
            "]" | ")" => {
                if let Some(list) = open.pop().flatten() {
                    totals[list.limit] += (limits[list.limit].size)(list.items, list.longest);
                }
            }
            _ => {}
        }
        before = [before[1], token];
    }
    None
}
