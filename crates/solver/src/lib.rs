//! Z3 and cvc5 over SMT-LIB. A process is started when a question first needs it, and serves its thread from then on.

mod cache;
mod driver;
mod process;

use std::cell::RefCell;

use driver::{CVC5, Driver, Installed, Z3};
use process::Process;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Solver {
    /// Z3, and cvc5 for what Z3 leaves or where it is missing.
    #[default]
    Auto,
    Z3,
    Cvc5,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// It is missing, crashed or ran out of time; the text says which.
    Failed(String),
}

#[derive(Clone, Debug)]
pub struct Response {
    pub reply: Reply,
    pub solver: &'static str,
    pub cached: bool,
}

thread_local! {
    static IDLE: RefCell<Vec<(&'static str, Effort, Process)>> = const { RefCell::new(Vec::new()) };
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

    /// An earlier finding that the script is unsatisfiable. Starts no process.
    pub fn recall(self, script: &str) -> Option<Response> {
        let proved =
            self.installed().ok()?.into_iter().find(|x| cache::recall(x, script) == Some(Reply::Unsatisfiable));
        proved.map(|by| Response { reply: Reply::Unsatisfiable, solver: by.driver.name, cached: true })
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

    /// Whether the script is unsatisfiable, where any other answer is worth remembering too.
    pub fn contradicts(self, script: &str) -> bool {
        let Ok(installed) = self.installed() else { return false };
        let reply = cache::recall(installed[0], script).unwrap_or_else(|| {
            let reply = installed[0].ask(script, Effort::Quick).reply;
            if reply != Reply::Unsatisfiable {
                cache::remember(installed[0], script, &Reply::Open);
            }
            reply
        });
        reply == Reply::Unsatisfiable
    }
}

impl Installed {
    fn ask(&self, script: &str, effort: Effort) -> Response {
        let question = format!("(push 1)\n{script}(check-sat)\n(pop 1)\n");
        let started = std::time::Instant::now();
        let name = self.driver.name;
        let reply = match self.with_process(effort, |process| process.exchange(question)) {
            Ok(output) if output == "unsat" => Reply::Unsatisfiable,
            Ok(output) if output == "unknown" && started.elapsed() >= effort.limit() => {
                Reply::Failed(effort.late(name))
            }
            Ok(output) if output == "sat" || output == "unknown" => Reply::Open,
            Ok(output) => Reply::Failed(format!("`{name}` answered: {}", output.lines().next().unwrap_or("nothing"))),
            Err(why) => Reply::Failed(why),
        };
        if reply == Reply::Unsatisfiable {
            cache::remember(self, script, &reply);
        }
        Response { reply, solver: name, cached: false }
    }

    /// A process that has failed once is not used again.
    fn with_process(
        &self,
        effort: Effort,
        work: impl FnOnce(&mut Process) -> Result<String, String>,
    ) -> Result<String, String> {
        let name = self.driver.name;
        let idle = IDLE.with_borrow_mut(|idle| idle.extract_if(.., |x| x.0 == name && x.1 == effort).next());
        let mut process = idle.map_or_else(|| Process::start(self, effort), |idle| Ok(idle.2))?;
        let output = work(&mut process)?;
        IDLE.with_borrow_mut(|idle| idle.push((name, effort, process)));
        Ok(output)
    }
}

impl Effort {
    fn limit(self) -> std::time::Duration {
        std::time::Duration::from_millis(if self == Self::Quick { 2_000 } else { 5_000 })
    }

    fn late(self, solver: &str) -> String {
        format!("`{solver}` timed out after {} s", self.limit().as_secs_f64())
    }
}

fn number(value: &lexpr::Value) -> Option<f64> {
    let Some(parts) = value.to_ref_vec() else { return value.as_f64() };
    match (parts.first()?.as_symbol()?, &parts[1..]) {
        ("-", [x]) => Some(-number(x)?),
        ("/", [a, b]) => Some(number(a)? / number(b)?),
        _ => None,
    }
}
