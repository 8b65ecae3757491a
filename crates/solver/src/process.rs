//! One running solver. A thread of its own talks to it, so that a solver that hangs cannot hang us.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use crate::driver::Installed;
use crate::{Effort, Reply};

const END: &str = "end of the answer";
/// How long past its own time limit a solver is waited for.
const GRACE: Duration = Duration::from_secs(2);

pub struct Process {
    name: &'static str,
    effort: Effort,
    child: Child,
    scopes: usize,
    commands: Sender<String>,
    answers: Receiver<String>,
}

impl Process {
    pub fn start(solver: &Installed, effort: Effort) -> Result<Self, Reply> {
        let name = solver.driver.name;
        let mut child = Command::new(&solver.path)
            .args((solver.driver.arguments)(effort, effort.limit().as_millis()).split(' '))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map_err(|error| Reply::Failed(format!("`{name}` could not be started: {error}")))?;
        let (mut input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let ((commands, waiting), (answered, answers)) = (channel::<String>(), channel());
        std::thread::spawn(move || -> Option<()> {
            let mut lines = BufReader::new(output).lines();
            loop {
                input.write_all(format!("{}(echo \"{END}\")\n", waiting.recv().ok()?).as_bytes()).ok()?;
                let mut answer = Vec::new();
                while let Some(line) = Some(lines.next()?.ok()?).filter(|line| !line.contains(END)) {
                    answer.push(line);
                }
                answered.send(answer.join("\n")).ok()?;
            }
        });
        Ok(Self { name, effort, child, scopes: 0, commands, answers })
    }

    pub fn version(&mut self) -> Result<String, Reply> {
        self.exchange("(get-info :version)\n".into())
    }

    /// What the solver prints for these commands. After an error it may have skipped one, so nothing else counts.
    pub fn exchange(&mut self, commands: String) -> Result<String, Reply> {
        let name = self.name;
        // Z3 4.8 confuses a data type with an earlier one of its name, even after a `pop`.
        self.scopes += usize::from(commands.starts_with("(push"));
        let commands = commands.replace('$', &format!("S{}.", self.scopes));
        // If the thread has ended, receiving says so.
        let _ = self.commands.send(commands);
        match self.answers.recv_timeout(self.effort.limit() + GRACE) {
            Ok(answer) => match answer.lines().find(|line| line.starts_with("(error")) {
                Some(error) if error.contains("canceled") || error.contains("resource") => Err(crate::spent(name)),
                Some(error) => Err(Reply::Failed(format!("`{name}` answered: {error}"))),
                None => Ok(answer),
            },
            Err(RecvTimeoutError::Timeout) => Err(self.effort.late(name)),
            Err(RecvTimeoutError::Disconnected) => Err(Reply::Failed(format!("`{name}` crashed"))),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
