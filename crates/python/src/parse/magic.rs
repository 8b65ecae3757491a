//! IPython's magics and shell commands.

use ruff_python_ast::Expr;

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

/// The module whose names `%run helpers.py` brings in.
pub fn run_script(line: &str) -> Option<String> {
    let path = line.strip_prefix("%run ")?.trim().trim_start_matches("-i ").trim_start_matches("./");
    let path = path.strip_suffix(".py").or(path.strip_suffix(".ipynb"))?;
    path.chars().all(|c| c.is_alphanumeric() || "_/".contains(c)).then(|| path.replace('/', "."))
}

/// Whether an attribute is one of those through which IPython's shell runs code or reaches the variables.
fn is_of_the_shell(expr: &Expr) -> bool {
    let Expr::Attribute(field) = expr else { return false };
    let is_shell =
        matches!(&*field.value, Expr::Call(call) if call.func.as_name_expr().is_some_and(|it| it.id == "get_ipython"));
    is_among("run_line_magic run_cell_magic run_cell user_ns user_global_ns", &field.attr)
        || is_shell && is_among("magic ex ev push reset del_var safe_execfile", &field.attr)
}

/// Whether a use of IPython's shell may rebind a name. `None` for any other expression.
pub fn may_rebind(expr: &Expr) -> Option<bool> {
    let Expr::Call(call) = expr else { return is_of_the_shell(expr).then_some(true) };
    let is_magic = call.func.as_attribute_expr().is_some_and(|it| is_among("run_line_magic magic", &it.attr));
    let first = call.arguments.args.first().and_then(Expr::as_string_literal_expr);
    let is_idle = is_magic && first.is_some_and(|it| is_command(first_word(it.value.to_str().trim_start_matches('%'))));
    is_of_the_shell(&call.func).then_some(!is_idle)
}
