//! Machine-checked properties of the kernels. `docs/proofs.md` gives each one's bound and method.
//!
//! Every proof also runs against a planted fault and must fail there, which shows that its premises can be met and
//! that its claim says something. Slow proofs are `#[ignore]`d.

mod corrections;
mod enumeration;
mod exact;
mod floats;
mod indices;
mod resampling;
mod smt;
mod streaming;
mod vectors;
