//! Converts between stored types and live types.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use woodlands_core::common::{BoonId, Difficulty, EnemyKind, EnemyState, ItemId, LanternKind, Model};
use woodlands_core::grid::{Direction, Heading, Point, Ratio, Speed, Studs, Ticks, Tile};
use woodlands_core::level::{Look, Prize, Weather};
use woodlands_game::protocol::{Action, NetworkId, Outcome, PlayerId, Status};

/// The error is why a stored value cannot be a live one.
pub type Loaded<T> = Result<T, &'static str>;

pub trait Stored<Live>: Sized {
    fn store(live: &Live) -> Self;
    fn load(self) -> Loaded<Live>;
}

/// Declares stored types. With `= Live` it also generates conversions that match fields and variants by name. If the
/// live type's names change, remove `= Live` and write the conversion by hand.
macro_rules! stored {
    () => {};
    (
        $(#[$meta:meta])* struct $Name:ident $(= $Live:ty)? { $($(#[$of_field:meta])* $field:ident: $Type:ty),* $(,)? }
        $($rest:tt)*
    ) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        $(#[$meta])*
        pub struct $Name { $($(#[$of_field])* pub $field: $Type),* }
        stored!(@struct $Name $($Live)? { $($field)* });
        stored!($($rest)*);
    };
    (@struct $Name:ident { $($field:ident)* }) => {};
    (@struct $Name:ident $Live:ty { $($field:ident)* }) => {
        impl Stored<$Live> for $Name {
            fn store(live: &$Live) -> Self {
                Self { $($field: Stored::store(&live.$field)),* }
            }
            fn load(self) -> Loaded<$Live> {
                type Live = $Live;
                Ok(Live { $($field: self.$field.load()?),* })
            }
        }
    };
    // An older format's enum, which a newer format extends.
    (enum $Name:ident { $($variants:tt)* } $($rest:tt)*) => {
        stored!(@enum $Name { $($variants)* });
        stored!($($rest)*);
    };
    // The newer enum: first the variants that it adds, and then those of the older enum.
    (
        enum $Name:ident = $Live:ty { $($added:tt)* } after $Older:ty
        { $($(#[$of_variant:meta])* $Variant:ident $({ $($field:ident: $Type:ty),* })? $(($value:ident: $Value:ty))?),* $(,)? }
        $($rest:tt)*
    ) => {
        impl From<$Older> for $Name {
            fn from(older: $Older) -> Self {
                type Older = $Older;
                match older {
                    $(Older::$Variant $({ $($field),* })? $(($value))? => Self::$Variant $({ $($field),* })? $(($value))?),*
                }
            }
        }
        stored! {
            enum $Name = $Live { $($added)* $($(#[$of_variant])* $Variant $({ $($field: $Type),* })? $(($value: $Value))?),* }
            $($rest)*
        }
    };
    (
        @enum $Name:ident
        { $($(#[$of_variant:meta])* $Variant:ident $({ $($field:ident: $Type:ty),* })? $(($value:ident: $Value:ty))?),* $(,)? }
    ) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        pub enum $Name { $($(#[$of_variant])* $Variant $({ $($field: $Type),* })? $(($Value))?),* }
    };
    (
        $(#[$meta:meta])* enum $Name:ident = $Live:ty
        {
            $($(#[$of_variant:meta])* $Variant:ident $({ $($(#[$of_field:meta])* $field:ident: $Type:ty),* })?
            $(($($value:ident: $Value:ty),*))?),* $(,)?
        }
        $($rest:tt)*
    ) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        $(#[$meta])*
        pub enum $Name { $($(#[$of_variant])* $Variant $({ $($(#[$of_field])* $field: $Type),* })? $(($($Value),*))?),* }
        impl Stored<$Live> for $Name {
            fn store(live: &$Live) -> Self {
                type Live = $Live;
                match live {
                    $(Live::$Variant $({ $($field),* })? $(($($value),*))? =>
                        Self::$Variant $({ $($field: Stored::store($field)),* })? $(($(Stored::store($value)),*))?),*
                }
            }
            fn load(self) -> Loaded<$Live> {
                type Live = $Live;
                Ok(match self {
                    $(Self::$Variant $({ $($field),* })? $(($($value),*))? =>
                        Live::$Variant $({ $($field: $field.load()?),* })? $(($($value.load()?),*))?),*
                })
            }
        }
        stored!($($rest)*);
    };
}
pub(super) use stored;

macro_rules! stored_as_is {
    ($($Type:ty),*; $($Id:ident($Number:ty)),*) => {
        $(impl Stored<Self> for $Type {
            fn store(live: &Self) -> Self { live.clone() }
            fn load(self) -> Loaded<Self> { Ok(self) }
        })*
        $(impl Stored<$Id> for $Number {
            fn store(live: &$Id) -> Self { live.0 }
            fn load(self) -> Loaded<$Id> { Ok($Id(self)) }
        })*
    };
}

// These are stored as plain numbers, or with the names that levels, scripts and traces use, which never change.
stored_as_is! {
    bool, u8, u16, u32, u64, usize, i32, i64, f64, char, String, Studs, Ticks, Speed, Ratio, Point, Tile, Heading,
    Direction, Action, Outcome, Status, Difficulty, EnemyKind, EnemyState, Model, Look, Prize, Weather,
    LanternKind;
    NetworkId(u32), PlayerId(u32), ItemId(usize), BoonId(usize)
}

impl<S: Stored<L>, L> Stored<Option<L>> for Option<S> {
    fn store(live: &Option<L>) -> Self {
        live.as_ref().map(S::store)
    }
    fn load(self) -> Loaded<Option<L>> {
        self.map(S::load).transpose()
    }
}

// Lists use plain loops. These are compiled for a hundred types, and `collect` is many times as much code for each.
impl<S: Stored<L>, L> Stored<Vec<L>> for Vec<S> {
    fn store(live: &Vec<L>) -> Self {
        let mut stored = Self::with_capacity(live.len());
        for item in live {
            stored.push(S::store(item));
        }
        stored
    }
    fn load(self) -> Loaded<Vec<L>> {
        let mut live = Vec::with_capacity(self.len());
        for item in self {
            live.push(item.load()?);
        }
        Ok(live)
    }
}

impl<S: Stored<L>, L> Stored<[L; 3]> for [S; 3] {
    fn store(live: &[L; 3]) -> Self {
        live.each_ref().map(S::store)
    }
    fn load(self) -> Loaded<[L; 3]> {
        let [first, second, third] = self.map(S::load);
        Ok([first?, second?, third?])
    }
}

impl<S: Stored<L>, L, T: Stored<M>, M> Stored<(L, M)> for (S, T) {
    fn store(live: &(L, M)) -> Self {
        (S::store(&live.0), T::store(&live.1))
    }
    fn load(self) -> Loaded<(L, M)> {
        Ok((self.0.load()?, self.1.load()?))
    }
}

impl<S: Stored<L>, L> Stored<BTreeMap<Tile, L>> for BTreeMap<Tile, S> {
    fn store(live: &BTreeMap<Tile, L>) -> Self {
        live.iter().map(|(&tile, value)| (tile, S::store(value))).collect()
    }
    fn load(self) -> Loaded<BTreeMap<Tile, L>> {
        self.into_iter().map(|(tile, value)| Ok((tile, value.load()?))).collect()
    }
}

impl<S: Stored<L>, L: Ord> Stored<BTreeSet<L>> for Vec<S> {
    fn store(live: &BTreeSet<L>) -> Self {
        live.iter().map(S::store).collect()
    }
    fn load(self) -> Loaded<BTreeSet<L>> {
        let mut live = BTreeSet::new();
        for item in self {
            live.insert(item.load()?);
        }
        Ok(live)
    }
}

impl<S: Stored<L>, L: Ord, T: Stored<M>, M> Stored<BTreeMap<L, M>> for Vec<(S, T)> {
    fn store(live: &BTreeMap<L, M>) -> Self {
        live.iter().map(|(key, value)| (S::store(key), T::store(value))).collect()
    }
    fn load(self) -> Loaded<BTreeMap<L, M>> {
        let mut live = BTreeMap::new();
        for (key, value) in self {
            live.insert(key.load()?, value.load()?);
        }
        Ok(live)
    }
}

impl<S: Stored<L>, L> Stored<Box<L>> for Box<S> {
    fn store(live: &Box<L>) -> Self {
        Self::new(S::store(live))
    }
    fn load(self) -> Loaded<Box<L>> {
        S::load(*self).map(Box::new)
    }
}

impl<S: Stored<L>, L> Stored<Arc<L>> for Box<S> {
    fn store(live: &Arc<L>) -> Self {
        Self::new(S::store(live))
    }
    fn load(self) -> Loaded<Arc<L>> {
        S::load(*self).map(Arc::new)
    }
}
