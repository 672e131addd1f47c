//! The only module that knows that JavaScript exists.

mod error;
