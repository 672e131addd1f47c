//! Maps of a document, with every node linked to its sentences.

pub mod mind;
