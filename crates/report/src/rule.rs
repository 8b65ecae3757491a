//! The rules that findings carry. Each has a page in `rules/`.

macro_rules! rules {
    ($($rule:ident $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Rule { $($rule,)* }

        impl Rule {
            pub const ALL: &[Self] = &[$(Self::$rule,)*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$rule => $name,)* }
            }

            /// The rule's page, in Markdown: what it detects, the harm, a wrong and a right example.
            pub fn manual(self) -> &'static str {
                match self { $(Self::$rule => include_str!(concat!("../rules/", $name, ".md")),)* }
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
    ReversedConclusion "reversed-conclusion",
    NotAPValue "not-a-p-value",
    Pseudoreplication "pseudoreplication",
    ObservedPower "observed-power",
    BrokenContract "broken-contract",
    MayNotTerminate "may-not-terminate",
    WeakInvariant "weak-invariant",
    Unsupported "unsupported",
    Approximate "approximate",
    Trusted "trusted",
    OutOfOrder "out-of-order",
}

impl Rule {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|rule| rule.name() == name)
    }

    /// What the rule detects, in one line.
    pub fn summary(self) -> &'static str {
        self.manual().lines().next().unwrap_or_default()
    }
}
