//! What a reading has found so far, and why one may stop.

use std::cell::RefCell;
use std::fmt;

use serde::de::{self};

use crate::text::finding::{Finding, Located};
use crate::text::node::Node;

/// Why reading cannot go on.
#[derive(Debug, thiserror::Error)]
pub enum Stop {
    #[error("{0}")]
    Refused(String),
    /// A field, and the struct that needs it.
    #[error("`{0}` is missing")]
    Missing(&'static str, Option<&'static str>),
    #[error("see the findings")]
    Noted,
    /// A number was refused, and the next reading will pass over it.
    #[error("read it again")]
    Again,
}

impl de::Error for Stop {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::Refused(message.to_string())
    }

    fn missing_field(field: &'static str) -> Self {
        Self::Missing(field, None)
    }
}

pub struct Notes<'a> {
    pub text: &'a str,
    /// How to write a tuple that has no name.
    pub pairs: Option<&'a str>,
    /// The numbers that their types have refused, each by its address, and why.
    pub refused: RefCell<Vec<(usize, String)>>,
    pub required: Vec<(&'static str, &'static str)>,
    pub findings: RefCell<Vec<Located>>,
}

impl Notes<'_> {
    pub fn add(&self, node: Node, cause: String, fix: Option<String>) -> Result<(), Stop> {
        let mut findings = self.findings.borrow_mut();
        findings.push(Finding { fix, ..Finding::error(node.span_in(self.text).unwrap_or(0..0), cause) });
        if findings.len() < Finding::MOST { Ok(()) } else { Err(Stop::Noted) }
    }

    /// Gives a type's own refusal of a value the value's place.
    pub fn settle<T>(&self, node: Option<Node>, result: Result<T, Stop>) -> Result<T, Stop> {
        match (result, node) {
            (Err(Stop::Refused(cause)), Some(node))
                if node.0.parse::<f64>().is_ok() && self.refusal(node).is_none() =>
            {
                self.refused.borrow_mut().push((node.0.as_ptr().addr(), cause));
                Err(Stop::Again)
            }
            (Err(Stop::Refused(cause)), Some(node)) => self.add(node, cause, None).and(Err(Stop::Noted)),
            (result, _) => result,
        }
    }

    pub fn refusal(&self, node: Node) -> Option<String> {
        self.refused.borrow().iter().find(|(at, _)| *at == node.0.as_ptr().addr()).map(|(_, cause)| cause.clone())
    }
}
