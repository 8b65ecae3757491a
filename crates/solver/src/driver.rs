//! What is particular to each solver, and where it is installed.

use std::path::PathBuf;
use std::sync::OnceLock;

use crate::Effort;

pub struct Driver {
    pub name: &'static str,
    pub install: &'static str,
    /// The command line, given the effort and its time limit in milliseconds.
    pub arguments: fn(Effort, u128) -> String,
    found: OnceLock<Option<Installed>>,
}

pub struct Installed {
    pub driver: &'static Driver,
    pub path: PathBuf,
    /// Changes whenever the program does. Asking it for its version would cost more than a whole cached check.
    pub build: String,
}

pub static Z3: Driver = Driver {
    name: "z3",
    install: "`pip install z3-solver`",
    arguments: |effort, limit| {
        format!("-in -t:{limit} -memory:4000 auto_config=false smt.mbqi={}", effort == Effort::Thorough)
    },
    found: OnceLock::new(),
};

pub static CVC5: Driver = Driver {
    name: "cvc5",
    install: "`apt install cvc5`",
    arguments: |effort, limit| {
        let search = match effort {
            Effort::Quick => "--produce-models --inst-max-rounds=12",
            Effort::Thorough => "--full-saturate-quant --nl-ext-tplanes",
        };
        format!("--lang=smt2 --incremental --quiet --force-logic=ALL --tlimit-per={limit} {search}")
    },
    found: OnceLock::new(),
};

impl Driver {
    /// A solver beside our own program, where Python's installers put it, comes before one on the `PATH`.
    pub fn installed(&'static self) -> Option<&'static Installed> {
        let find = || {
            let beside = std::env::current_exe().ok().and_then(|own| which::which(own.with_file_name(self.name)).ok());
            let path = beside.or_else(|| which::which(self.name).ok())?;
            let file = path.metadata().ok()?;
            let build = format!("{:?} {} {:?}", path.canonicalize().ok()?, file.len(), file.modified().ok()?);
            Some(Installed { driver: self, path, build })
        };
        self.found.get_or_init(find).as_ref()
    }
}
