//! Turns the value paths of findings into byte ranges in the text.

use std::collections::HashMap;

use super::finding::{Finding, PathStep, SpannedFinding};
use super::node::Node;
use super::string_helpers::closest;

/// Points each finding at its value, or at the nearest enclosing value that the text has.
pub fn locate(root: Node, findings: Vec<Finding>) -> impl Iterator<Item = SpannedFinding> {
    // A long list is split once, however many findings lie in it.
    let mut split: HashMap<usize, Vec<_>> = HashMap::new();
    findings.into_iter().take(Finding::MAX).map(move |finding| {
        let mut node = root;
        for &step in &finding.at.0 {
            let entries = split.entry(node.start).or_insert_with(|| node.entries().collect());
            let inner = match step {
                PathStep::Character(index) => node.character(index),
                PathStep::Item(index) => entries.get(index).filter(|(key, _)| key.is_none()).map(|&(_, item)| item),
                PathStep::Field(name) => {
                    let mut fields = entries.iter().filter_map(|&(key, value)| Some((key?.text, value)));
                    let meant = closest(name, fields.clone().map(|(key, _)| key));
                    fields.find(|&(key, _)| Some(key) == meant).map(|(_, value)| value)
                }
            };
            let Some(inner) = inner else { break };
            node = inner;
        }
        finding.moved_to(node.span())
    })
}
