//! Who a person is, whatever they are called and wherever they connect from.

use serde::{Deserialize, Serialize};

/// What a person proved when they logged in. The files in the `seats` folder store these names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Identity {
    /// The fingerprint of a profile's key, or of an `ssh` guest's.
    Key(String),
    /// The words that an `ssh` guest without a key is shown for coming back.
    ReturnCode(String),
}

impl Identity {
    pub fn return_code(&self) -> Option<&str> {
        match self {
            Self::Key(_) => None,
            Self::ReturnCode(code) => Some(code),
        }
    }
}
