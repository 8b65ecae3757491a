//! The rules that findings carry.

macro_rules! rules {
    ($($rule:ident $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Rule { $($rule,)* }

        impl Rule {
            pub const ALL: &[Self] = &[$(Self::$rule,)*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$rule => $name,)* }
            }
        }
    };
}

rules! {
    MissingAssumption "missing-assumption",
    WrongTest "wrong-test",
    VacuousContract "vacuous-contract",
    UntestedClaim "untested-claim",
    DroppedTest "dropped-test",
    Selection "selection",
    Multiplicity "multiplicity",
    WeakConjunction "weak-conjunction",
    OptionalStopping "optional-stopping",
    Retest "retest",
    DataDrivenTail "data-driven-tail",
    Pretest "pretest",
    AcceptsNull "accepts-null",
    NotAPValue "not-a-p-value",
    Pseudoreplication "pseudoreplication",
    BrokenContract "broken-contract",
    MayNotTerminate "may-not-terminate",
    Unsupported "unsupported",
    Approximate "approximate",
    Trusted "trusted",
}
