//! Each test hands source text to the front end, and compares an outline of the result or the errors.

mod contracts;
mod meaning;
mod notebooks;
mod outline;
mod recovery;
