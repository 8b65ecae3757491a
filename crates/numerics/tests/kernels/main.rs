//! The hypothesis tests against recorded references, and on input that has no answer.

mod design;
mod dispatch;
mod golden;
mod lilliefors;
mod properties;
