//! The trusted part of the verifier. It knows no source language and searches for nothing.
//!
//! [`term`] holds shared, normalised terms; [`arithmetic`] decides linear arithmetic over them; [`theory`] says
//! what one unit's assumptions and tests mean; [`kernel`] replays proofs, and alone makes a [`kernel::Verified`].

pub mod arithmetic;
pub mod kernel;
pub mod smt;
pub mod term;
pub mod theory;
pub mod trace;
