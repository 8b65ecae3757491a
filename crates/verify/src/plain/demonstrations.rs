//! One round of a simulation, shown on its own before the loop that repeats it.

use super::Study;

impl Study<'_> {
    /// Tests of generated data are part of a simulation where the same calls are also made in one.
    pub(super) fn mark_demonstrations(&mut self) {
        let simulated: rustc_hash::FxHashSet<&str> =
            self.runs.iter().filter(|run| run.is_simulated).map(|run| run.event.span.text(self.source)).collect();
        for at in 0..self.runs.len() {
            let run = &self.runs[at];
            let is_repeated = run.usage.loops.is_empty() && simulated.contains(run.event.span.text(self.source));
            self.runs[at].is_simulated |= is_repeated && self.is_generated(&self.runs[at]);
        }
    }

    /// Whether nothing but random draws went into its samples.
    fn is_generated(&self, run: &super::Run) -> bool {
        let reads = self.t.has(self.t.tuple(&run.samples), statproof_logic::term::Contents::TABLE);
        !reads && self.draws_since(run, 0)
    }
}
