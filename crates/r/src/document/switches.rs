//! Chunks that a parameter or a variable turns off.

use super::truth;

/// Whether `params$name`, or a variable, is false by the last line above that sets it.
pub fn is_off(switch: &str, above: &str) -> bool {
    truth(switch).is_none()
        && above.lines().rev().take(MAX_LINES).find_map(|line| set_by(line, switch)) == Some(Some(false))
}

/// Whether one line alone sets the switch, to true or false: above this place, and under no condition.
pub fn is_constant(switch: &str, source: &str, place: usize) -> bool {
    let name = switch.strip_prefix("params$").unwrap_or(switch);
    let may_set = |line: &&str| {
        let follows = |(at, _): (usize, &str)| line[at + name.len()..].trim_start();
        let is_assignment = |rest: &str| {
            rest.starts_with("<-") || rest.starts_with("<<-") || rest.starts_with('=') && !rest.starts_with("==")
        };
        set_by(line, switch).is_some() || line.match_indices(name).map(follows).any(is_assignment)
    };
    let mut lines = source[..place].lines().filter(may_set);
    let (Some(line), None) = (lines.next(), lines.next()) else { return false };
    set_by(line, switch).flatten().is_some() && (name != switch || line.starts_with(name))
}

/// What this line sets a switch to, if it sets it; that may be no constant.
fn set_by(line: &str, switch: &str) -> Option<Option<bool>> {
    let (name, marks) = switch.strip_prefix("params$").map_or((switch, &["<-", "="][..]), |name| (name, &[":"]));
    let rest = line.trim_start().strip_prefix(name)?.trim_start();
    let value = marks.iter().find_map(|mark| rest.strip_prefix(mark))?;
    Some(truth(value.split('#').next()?.trim()))
}

/// Each chunk with a switch searches the lines above it.
const MAX_LINES: usize = 5_000;
