//! How friends look.
