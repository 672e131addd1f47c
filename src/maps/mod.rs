//! Maps of a document, with every node linked to its sentences.

pub mod knowledge;
pub mod mind;
pub mod skill;
mod titles;
