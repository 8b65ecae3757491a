//! IPython's magics and shell commands.

use super::Masked;
use statproof_core::is_among;

/// They run the rest of their cell once, as Python.
const CELL_WRAPPERS: [&str; 4] = ["time", "capture", "prun", "memit"];
const LOADERS: [&str; 7] = ["run", "load", "store", "reset", "reset_selective", "pylab", "paste"];
const COMMANDS: &str = "matplotlib load_ext reload_ext autoreload aimport config pip conda mamba cd ls pwd env cat \
    mkdir rm cp mv who whos watermark precision xmode pdb autosave history lsmagic pinfo tensorflow_version";

fn first_word(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or("")
}

fn is_command(name: &str) -> bool {
    is_among(COMMANDS, name)
}

/// What a cell magic does to its cell: [`Masked::Wrapper`] where the body is ordinary Python.
pub fn cell_magic(line: &str) -> Option<Masked> {
    Some(match first_word(line.strip_prefix("%%")?) {
        name if CELL_WRAPPERS.contains(&name) => Masked::Wrapper,
        _ => Masked::Foreign,
    })
}

/// What kind of IPython syntax a logical line is, given that it is not Python.
pub fn line_magic(line: &str) -> Option<Masked> {
    if let Some(magic) = line.strip_prefix('%') {
        return Some(match first_word(magic.trim_start_matches('%').trim_start()) {
            name if is_command(name) => Masked::Command,
            name if LOADERS.contains(&name) => Masked::Loader,
            _ => Masked::Magic,
        });
    }
    let is_help = line.starts_with('?') || (line.ends_with('?') && !line.contains([' ', '=']));
    let is_bare_command = is_command(first_word(line)) && !line.contains(['(', '[']) && !line.contains(" =");
    if line.starts_with('!') || is_help || is_bare_command {
        return Some(Masked::Command);
    }
    let (_, value) = line.split_once('=')?;
    value.trim_start().starts_with(['!', '%']).then_some(Masked::Magic)
}
