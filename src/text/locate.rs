//! Finding where in a text the [`Place`]s of its data are.

use std::collections::HashMap;
use std::ops::Range;

use super::Place;
use super::finding::{Finding, Located, Step};
use super::node::{Node, Parts};

pub fn locate(text: &str, findings: Vec<Finding>) -> Vec<Located> {
    let root = if findings.is_empty() { None } else { Node::root(text).ok() };
    let mut locator = Locator { text, split: HashMap::new() };
    let located = findings.into_iter().take(Finding::MOST).map(|Finding { severity, at, cause, fix }| {
        let at = root.and_then(|root| locator.find(root, &at)).unwrap_or(0..0);
        Finding { severity, at, cause, fix }
    });
    located.collect()
}

/// Follows [`Place`]s through the text, splitting each value only once.
struct Locator<'a> {
    text: &'a str,
    split: HashMap<usize, Option<Parts<'a>>>,
}

impl<'a> Locator<'a> {
    /// The range of the place, or of the nearest value around it that the text has.
    fn find(&mut self, root: Node<'a>, place: &Place) -> Option<Range<usize>> {
        let mut node = root;
        for &step in &place.0 {
            let Some(inner) = self.step(node, step) else { break };
            node = inner;
        }
        node.span_in(self.text)
    }

    fn step(&mut self, node: Node<'a>, step: Step) -> Option<Node<'a>> {
        if let Step::Character(index) = step {
            return node.character(index);
        }
        match (self.split.entry(node.span_in(self.text)?.start).or_insert_with(|| node.parts()).as_ref()?, step) {
            (Parts::Items(items), Step::Item(index)) => items.get(index).copied(),
            (Parts::Fields(fields), Step::Field(name)) => {
                let meant = super::words::closest(name, fields.iter().map(|(key, _)| key.0))?;
                fields.iter().find(|(key, _)| key.0 == meant).map(|&(_, value)| value)
            }
            _ => None,
        }
    }
}
