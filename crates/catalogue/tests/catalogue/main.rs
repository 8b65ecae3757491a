//! The catalogue, through its public interface.

mod documentation;
mod lookups;
mod signatures;
