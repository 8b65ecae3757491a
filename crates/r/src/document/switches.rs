//! Chunks that a parameter or a variable turns off.

use super::truth;

/// Whether `params$name`, or a variable, is false by the last line above that sets it.
pub fn is_off(switch: &str, above: &str) -> bool {
    let (name, marks) = switch.strip_prefix("params$").map_or((switch, &["<-", "="][..]), |name| (name, &[":"]));
    let value = |line: &str| {
        let rest = line.trim_start().strip_prefix(name)?.trim_start();
        let value = marks.iter().find_map(|mark| rest.strip_prefix(mark))?;
        Some(truth(value.split('#').next()?.trim()))
    };
    truth(switch).is_none() && above.lines().rev().take(MAX_LINES).find_map(value) == Some(Some(false))
}

/// Each chunk with a switch searches the lines above it.
const MAX_LINES: usize = 5_000;
