//! Identifies which sprite set a creature uses.

use serde::{Deserialize, Serialize};

use super::enemy_appearance::{ModelDefinition, StateInfo};
use super::{EnemyKind, EnemyState, Property};

/// One of the `models` in an enemy's file, serialized by name. Variants that must look alike share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "&str", try_from = "String")]
pub struct Model {
    kind: EnemyKind,
    variant: u8,
}

impl Model {
    /// The usual model of a kind.
    pub const fn of(kind: EnemyKind) -> Self {
        Self { kind, variant: 0 }
    }

    /// The model of a kind's neutral variant. It is the usual one unless the variant has its own.
    pub fn neutral(kind: EnemyKind) -> Self {
        Self { kind, variant: (kind.models().len() > 1).into() }
    }

    /// Whether this is the model of a hidden snare, which the client predicts and remembers.
    pub fn is_hidden_snare(self) -> bool {
        self.variant == 0 && self.kind.has(Property::Snares)
    }

    pub fn kind(self) -> EnemyKind {
        self.kind
    }

    pub fn is_of(self, kind: EnemyKind) -> bool {
        self.kind == kind
    }

    pub fn definition(self) -> &'static ModelDefinition {
        &self.kind.models()[usize::from(self.variant)]
    }

    pub fn state_info(self, state: EnemyState) -> &'static StateInfo {
        self.definition().states.of(state)
    }
}

impl From<Model> for &str {
    fn from(model: Model) -> Self {
        &model.definition().name
    }
}

impl TryFrom<String> for Model {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        let of_kind = |&kind: &EnemyKind| {
            let variant = kind.models().iter().position(|figure| figure.name == name)?;
            Some(Self { kind, variant: variant as u8 })
        };
        EnemyKind::ALL.iter().find_map(of_kind).ok_or("unknown model")
    }
}
