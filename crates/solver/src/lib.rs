//! Z3 and cvc5 over SMT-LIB. A process is started when a question first needs it, and serves its thread from then on.

mod cache;
mod driver;
mod process;

use std::cell::RefCell;
use std::collections::HashMap;
use std::time::{Duration, Instant};

use driver::{CVC5, Driver, Installed, Z3};
use process::Process;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Solver {
    /// Z3, and cvc5 for what Z3 leaves or where it is missing
    #[default]
    Auto,
    Z3,
    Cvc5,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effort {
    /// Instantiates quantifiers only with terms that match them, and gives up soon.
    Quick,
    Thorough,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    Unsatisfiable,
    /// The solver finished without finding a contradiction.
    Open,
    /// It reached its limit on work or on time.
    Spent(String),
    /// It is missing, crashed or gave an error; the text says which.
    Failed(String),
}

#[derive(Clone, Debug)]
pub struct Response {
    pub reply: Reply,
    pub solver: &'static str,
    pub cached: bool,
}

const UNSATISFIABLE: &str = "unsat";

thread_local! {
    static IDLE: RefCell<Vec<(&'static str, Effort, Process)>> = const { RefCell::new(Vec::new()) };
    /// Answers that are no proof. Another run tries again, but an editor asks the same questions after each edit.
    static UNPROVED: RefCell<HashMap<(&'static str, Effort, blake3::Hash), Reply>> = RefCell::default();
}

impl Solver {
    fn installed(self) -> Result<Vec<&'static Installed>, String> {
        let wanted: &[&Driver] = match self {
            Self::Auto => &[&Z3, &CVC5],
            Self::Z3 => &[&Z3],
            Self::Cvc5 => &[&CVC5],
            Self::None => return Err("it needs a solver, and `--solver none` allows none".into()),
        };
        let found: Vec<_> = wanted.iter().filter_map(|driver| driver.installed()).collect();
        let missing = || format!("it needs a solver, and `{}` is not installed: {}", wanted[0].name, wanted[0].install);
        if found.is_empty() { Err(missing()) } else { Ok(found) }
    }

    pub fn is_available(self) -> bool {
        self.installed().is_ok()
    }

    /// Whether the declarations and assertions of `script` contradict one another. The names of its sorts begin with `$`.
    pub fn ask(self, script: &str, effort: Effort) -> Response {
        let installed = match self.installed() {
            Ok(installed) => installed,
            Err(why) => return Response { reply: Reply::Failed(why), solver: "", cached: false },
        };
        let mut response = installed[0].ask(script, effort);
        if let (Effort::Thorough, Some(other)) = (effort, installed.get(1))
            && response.reply != Reply::Unsatisfiable
        {
            response = Some(other.ask(script, effort)).filter(|x| x.reply == Reply::Unsatisfiable).unwrap_or(response);
        }
        response
    }

    /// An earlier finding that the script is unsatisfiable.
    pub fn recall(self, script: &str) -> Option<Response> {
        let mut installed = self.installed().ok()?.into_iter();
        // The second solver is not started just to learn its version.
        let first = installed.next();
        let mut known = first.into_iter().chain(installed.filter(|other| other.noted_version().is_some()));
        let proved = known.find(|solver| solver.recall(script).as_deref() == Some(UNSATISFIABLE));
        proved.map(|by| Response { reply: Reply::Unsatisfiable, solver: by.driver.name, cached: true })
    }

    pub fn was_left_open(self, script: &str) -> bool {
        self.installed().is_ok_and(|installed| installed[0].recall(script).is_some())
    }

    /// Values of these numeric terms that seem to satisfy the script. They are a hint, to be confirmed.
    pub fn example(self, script: &str, terms: &[String]) -> Option<Vec<f64>> {
        let exchange = |process: &mut Process| {
            process.exchange(format!("(push 1)\n{script}(check-sat)\n"))?;
            let values = process.exchange(format!("(get-value ({}))\n", terms.join(" ")))?;
            process.exchange("(pop 1)\n".into()).map(|_| values)
        };
        let values = lexpr::from_str(&self.installed().ok()?[0].with_process(Effort::Quick, exchange).ok()?).ok()?;
        values.list_iter()?.map(|pair| number(pair.get(1)?)).collect()
    }

    /// Whether the script is unsatisfiable. Any earlier answer stands.
    pub fn contradicts(self, script: &str) -> bool {
        let Ok(installed) = self.installed() else { return false };
        let earlier = installed[0].recall(script).map(|answer| answer == UNSATISFIABLE);
        earlier.unwrap_or_else(|| installed[0].ask(script, Effort::Quick).reply == Reply::Unsatisfiable)
    }
}

impl Installed {
    /// What this very file said when it was last asked. Asking costs more than a whole cached check.
    fn noted_version(&self) -> Option<String> {
        cache::recall(&[&self.file])
    }

    fn version(&self) -> Result<&str, Reply> {
        let ask = || {
            let version = self.with_process(Effort::Quick, Process::version)?;
            cache::remember(&[&self.file], &version);
            Ok(version)
        };
        let version =
            self.version.get_or_init(|| self.noted_version().filter(|_| !self.is_script()).map_or_else(ask, Ok));
        version.as_deref().map_err(Reply::clone)
    }

    /// Its name and version, and its size to tell builds of one version apart.
    fn build(&self) -> Option<String> {
        Some(format!("{} {} {}", self.driver.name, self.version().ok()?, self.size))
    }

    fn recall(&self, script: &str) -> Option<String> {
        cache::recall(&[&self.build()?, script])
    }

    fn remember(&self, script: &str, answer: &str) {
        if let Some(build) = self.build() {
            cache::remember(&[&build, script], answer);
        }
    }

    fn ask(&self, script: &str, effort: Effort) -> Response {
        let name = self.driver.name;
        let question = (name, effort, blake3::hash(script.as_bytes()));
        if let Some(reply) = UNPROVED.with_borrow(|known| known.get(&question).cloned()) {
            return Response { reply, solver: name, cached: true };
        }
        let exchange = |process: &mut Process| {
            let started = Instant::now();
            let output = process.exchange(format!("(push 1)\n{script}(check-sat)\n"))?;
            let is_late = started.elapsed() >= effort.limit();
            let why = if output == "unknown" { "(get-info :reason-unknown)\n" } else { "" };
            let why = process.exchange(format!("{why}(pop 1)\n"))?;
            Ok(match output.as_str() {
                UNSATISFIABLE => Reply::Unsatisfiable,
                "unknown" if is_late => effort.late(name),
                "unknown" if why.contains("resource") || why.contains("canceled") => spent(name),
                "sat" | "unknown" => Reply::Open,
                _ => Reply::Failed(format!("`{name}` answered: {}", output.lines().next().unwrap_or("nothing"))),
            })
        };
        // One that cannot even say its version is asked nothing more.
        let reply = self.version().and_then(|_| self.with_process(effort, exchange)).unwrap_or_else(|failure| failure);
        if reply == Reply::Unsatisfiable {
            self.remember(script, UNSATISFIABLE);
        } else if matches!(reply, Reply::Open | Reply::Spent(_)) {
            self.remember(script, "open");
            UNPROVED.with_borrow_mut(|known| known.insert(question, reply.clone()));
        }
        Response { reply, solver: name, cached: false }
    }

    /// A process that has failed once is not used again.
    fn with_process<T>(&self, effort: Effort, work: impl FnOnce(&mut Process) -> Result<T, Reply>) -> Result<T, Reply> {
        let name = self.driver.name;
        let idle = IDLE.with_borrow_mut(|idle| idle.extract_if(.., |x| x.0 == name && x.1 == effort).next());
        let mut process = idle.map_or_else(|| Process::start(self, effort), |idle| Ok(idle.2))?;
        let output = work(&mut process)?;
        IDLE.with_borrow_mut(|idle| idle.push((name, effort, process)));
        Ok(output)
    }
}

impl Effort {
    /// The clock is a backstop, for work that a solver does not count.
    fn limit(self) -> Duration {
        Duration::from_secs(if self == Self::Quick { 4 } else { 10 })
    }

    fn late(self, solver: &str) -> Reply {
        Reply::Spent(format!("`{solver}` timed out after {} s", self.limit().as_secs_f64()))
    }
}

fn spent(solver: &str) -> Reply {
    Reply::Spent(format!("`{solver}` timed out: it reached its limit on work"))
}

fn number(value: &lexpr::Value) -> Option<f64> {
    let Some(parts) = value.to_ref_vec() else { return value.as_f64() };
    match (parts.first()?.as_symbol()?, &parts[1..]) {
        ("-", [x]) => Some(-number(x)?),
        ("/", [a, b]) => Some(number(a)? / number(b)?),
        _ => None,
    }
}
