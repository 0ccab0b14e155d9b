//! The state that the deserializer keeps between its passes over a file.

use std::cell::{Cell, RefCell};

use super::finding::{Finding, SpannedFinding};
use super::node::Node;

/// Ends a pass. Serde reveals what a type needs only by failing, so a file may take several passes.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("{0}")]
    Refused(String),
    #[error("`{0}` is missing")]
    Missing(&'static str),
    #[error("the next pass will get further")]
    Again,
}

impl serde::de::Error for ReadError {
    fn custom<T: std::fmt::Display>(message: T) -> Self {
        Self::Refused(message.to_string())
    }

    fn missing_field(field: &'static str) -> Self {
        Self::Missing(field)
    }
}

#[derive(Default)]
pub struct ReadState<'a> {
    /// The fix to suggest for a malformed tuple without a name.
    pub pairs: Option<&'a str>,
    pub findings: RefCell<Vec<SpannedFinding>>,
    /// The value last read, which is the one to blame when its type refuses it.
    pub last: Cell<Option<Node<'a>>>,
    /// What earlier passes learnt: the values that were refused and why, and each struct's required fields.
    pub refused: Vec<(Node<'a>, String)>,
    pub required: RefCell<Vec<(&'static str, &'static str)>>,
}

impl ReadState<'_> {
    pub fn add(&self, node: Node, cause: impl Into<String>, fix: impl Into<Option<String>>) {
        if !self.is_full() {
            self.findings.borrow_mut().push(Finding { fix: fix.into(), ..Finding::error(node.span(), cause) });
        }
    }

    /// If `error` says for the first time that the struct `of` needs a field, asks for a pass that knows it.
    pub fn learn_required(&self, of: &'static str, error: &mut ReadError) {
        let ReadError::Missing(field) = *error else { return };
        let mut required = self.required.borrow_mut();
        if !required.contains(&(of, field)) {
            required.push((of, field));
            *error = ReadError::Again;
        }
    }

    pub fn is_full(&self) -> bool {
        self.findings.borrow().len() >= Finding::MAX
    }
}
