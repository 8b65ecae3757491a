//! The command line's grammar.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::settings::{Calculus, Solver};

/// Proves that the conclusions of a program's hypothesis tests follow, or says what is missing.
#[derive(Parser)]
#[command(name = "statproof", version)]
#[command(after_help = "Start with `statproof check FILE`: it needs no contract, and runs nothing.\n\n\
    Exit status: 0 fine; 1 something is refuted or falsified, a contract is left unknown, or a run fails;\n\
    2 bad usage or input.")]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Check files and folders, without running them
    Check(Check),
    /// Show a file's claims and how each is derived
    Proof(Proof),
    /// Draft the contract that plain code needs, as a diff
    Annotate(Annotate),
    /// Run a script or a function on real data, asserting its contract
    Run(Run),
    /// Try contracts on generated data, and measure how often a false claim is made
    Test(Test),
    /// Describe a rule, a test or a word of contracts; alone, list the rules and tests
    Explain {
        /// A rule (multiplicity), a test or a library's name for one (scipy.stats.ttest_ind), a word (sampled) or a verdict
        name: Option<String>,
    },
    /// Serve an editor over the Language Server Protocol, on standard input and output
    Lsp {
        #[command(flatten)]
        overrides: Overrides,
        /// Some editors always say this
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// Options that override the settings file.
#[derive(Args, Clone, Copy, Default)]
pub struct Overrides {
    /// The rule set [default: calibrated]
    #[arg(long)]
    pub calculus: Option<Calculus>,
    /// The SMT solver for what computation leaves open [default: auto]
    #[arg(long)]
    pub solver: Option<Solver>,
    /// Also fail on warnings and on conditional units
    #[arg(long)]
    pub strict: bool,
}

#[derive(Args)]
pub struct Check {
    /// Files and folders
    #[arg(default_value = ".", value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// How to print the findings
    #[arg(long, default_value = "text")]
    pub format: CheckFormat,
    #[command(flatten)]
    pub overrides: Overrides,
    /// Apply the `exclude` setting to files that are named here too
    #[arg(long)]
    pub force_exclude: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum CheckFormat {
    Text,
    Json,
    Sarif,
    Github,
}

#[derive(Args)]
pub struct Proof {
    /// A script, notebook or document
    pub file: PathBuf,
    /// Only this function, or `<module>` for the top-level code
    #[arg(long, value_name = "NAME")]
    pub function: Option<String>,
    /// How to print the proof
    #[arg(long, default_value = "text")]
    pub format: ReportFormat,
    /// Write each arithmetic side condition to this folder as an SMT-LIB script
    #[arg(long, value_name = "DIR")]
    pub smtlib: Option<PathBuf>,
    #[command(flatten)]
    pub overrides: Overrides,
}

#[derive(Args)]
pub struct Annotate {
    /// A script, notebook or document
    pub file: PathBuf,
    /// Change the file instead; only comments are added
    #[arg(long)]
    pub write: bool,
}

#[derive(Args)]
pub struct Run {
    /// A script, notebook or document
    pub file: PathBuf,
    /// Call this function instead of running the file as a script
    #[arg(long, value_name = "NAME")]
    pub function: Option<String>,
    /// An argument: JSON (n=3, 'd=[1.5, 2]'), a column (d=weights.csv:grams) or a table (df=trial.csv)
    #[arg(long, value_name = "NAME=VALUE")]
    pub arg: Vec<String>,
    /// A JSON object from parameter names to values
    #[arg(long, value_name = "FILE.json")]
    pub args: Option<PathBuf>,
    /// Stop after this many statements and operations, plus 200 for each cell of data
    #[arg(long, value_name = "N", default_value_t = 100_000_000)]
    pub max_steps: u64,
    /// How to print the report
    #[arg(long, default_value = "text")]
    pub format: ReportFormat,
}

#[derive(Args)]
pub struct Test {
    /// A script, notebook or document
    pub file: PathBuf,
    /// Only this function, or `<module>` for the top-level code
    #[arg(long, value_name = "NAME")]
    pub function: Option<String>,
    /// Studies for each scenario [default: 10000], or cases for a contract with no beliefs [default: 500]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=10_000_000_000))]
    pub replications: Option<u64>,
    /// The size of each sample, where the contract allows it [default: 30, or what its tests need]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=1_000_000))]
    pub n: Option<u32>,
    /// The level at which a p-value counts as a claim
    #[arg(long, value_name = "A", default_value_t = 0.05, value_parser = level)]
    pub alpha: f64,
    /// The same seed gives the same report, on any number of threads
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
    /// How to print the report
    #[arg(long, default_value = "text")]
    pub format: ReportFormat,
}

fn level(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|level| *level > 0.0 && *level < 1.0).ok_or("it must be strictly between 0 and 1")
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ReportFormat {
    Text,
    Json,
    Html,
}
