//! What is particular to each solver, and where it is installed.

use std::io::Read;
use std::path::PathBuf;
use std::sync::OnceLock;

use crate::{Effort, Reply};

pub struct Driver {
    pub name: &'static str,
    pub install: &'static str,
    /// The command line, given the effort and the clock's limit in milliseconds. It limits the work in the solver's own
    /// units, which do not depend on how busy the machine is.
    pub arguments: fn(Effort, u128) -> String,
    found: OnceLock<Option<Installed>>,
}

pub struct Installed {
    pub driver: &'static Driver,
    pub path: PathBuf,
    /// Changes whenever the file does.
    pub file: String,
    pub size: u64,
    /// What it says its version is, or why it does not answer.
    pub version: OnceLock<Result<String, Reply>>,
}

pub static Z3: Driver = Driver {
    name: "z3",
    install: "`pip install z3-solver`",
    arguments: |effort, limit| {
        let search = match effort {
            Effort::Quick => "rlimit=1000000 smt.mbqi=false",
            Effort::Thorough => "rlimit=10000000 smt.mbqi=true",
        };
        format!("-in -t:{limit} -memory:4000 auto_config=false {search}")
    },
    found: OnceLock::new(),
};

pub static CVC5: Driver = Driver {
    name: "cvc5",
    install: "`apt install cvc5`",
    arguments: |effort, limit| {
        let search = match effort {
            Effort::Quick => "--rlimit-per=200000 --produce-models --inst-max-rounds=12",
            Effort::Thorough => "--rlimit-per=500000 --full-saturate-quant --nl-ext-tplanes",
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
            let about = path.metadata().ok()?;
            let file = format!("{:?} {} {:?}", path.canonicalize().ok()?, about.len(), about.modified().ok()?);
            Some(Installed { driver: self, path, file, size: about.len(), version: OnceLock::new() })
        };
        self.found.get_or_init(find).as_ref()
    }
}

impl Installed {
    /// A script can stay the same while the program that it starts is replaced.
    pub fn is_script(&self) -> bool {
        let mut start = [0; 2];
        std::fs::File::open(&self.path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *b"#!"
    }
}
