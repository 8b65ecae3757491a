//! Finds the code that runs when an R Markdown or Quarto document is rendered.

mod effects;
pub(crate) mod reticulate;
mod switches;

use statproof_core::Span;

use crate::sugar::Bindings;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    R,
    Python,
}

/// A fenced chunk without its fences, or inline code without its backticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chunk {
    pub engine: Engine,
    pub code: Span,
}

/// Spans in the programs of a document are ranges of the document itself.
#[derive(Debug)]
pub struct Document<'a> {
    source: &'a str,
    /// Only the code that runs, in order.
    pub chunks: Vec<Chunk>,
    /// The documents that are rendered as parts of this one, each with the line that names it.
    pub children: Vec<(Span, &'a str)>,
    /// The places where other code may run, or this code may not, each with the reason.
    doubts: Vec<(Span, &'static str)>,
    /// The options of chunks that are written in R.
    options: Vec<(Span, &'a str)>,
    labels: Vec<Label<'a>>,
}

#[derive(Debug)]
struct Label<'a> {
    name: &'a str,
    place: Span,
    has_code: bool,
}

struct OpenChunk<'a> {
    label: Label<'a>,
    engine: Option<Engine>,
    ticks: usize,
    start: usize,
    runs: bool,
    /// Whether only `#|` lines have come so far.
    takes_options: bool,
}

/// With these options a chunk runs code that does not stand in it.
const BRING_CODE: [&str; 6] = ["child", "file", "code", "ref.label", "opts.label", "engine"];
const OTHER_CODE: &str = "code that stands elsewhere runs here";
const GOES_ON: &str = "the document goes on after an error in this chunk";
const MAY_NOT_RUN: &str = "whether this chunk runs is decided when the document is rendered";

impl<'a> Document<'a> {
    pub fn read(source: &'a str) -> Self {
        let mut document = Self {
            source,
            chunks: Vec::new(),
            children: Vec::new(),
            doubts: Vec::new(),
            options: Vec::new(),
            labels: Vec::new(),
        };
        let mut runs_by_default = !front_matter_turns_eval_off(source);
        let mut open: Option<OpenChunk> = None;
        let mut end = 0;
        // Like knitr, this goes by lines and knows no Markdown: a chunk inside an HTML comment still runs.
        for line in source.split_inclusive('\n') {
            let start = end;
            end += line.len();
            let text = line.trim_start_matches([' ', '\t', '>', '\u{feff}']).trim_end();
            let place = Span::new(start, start + line.trim_end().len());
            let ticks = text.bytes().take_while(|&b| b == b'`').count();
            let header = chunk_header(&text[ticks..]).filter(|_| ticks >= 3);
            let is_fence = header.is_some() || ticks == text.len();
            if let Some(chunk) = open.take_if(|chunk| is_fence && ticks >= chunk.ticks) {
                document.close(chunk, start, &mut runs_by_default);
            }
            match (&mut open, header) {
                (None, Some((engine, options))) => {
                    let is_off = option(options, "eval", '=').is_some_and(|it| switches::is_off(it, &source[..start]));
                    let runs = setting(options, "eval", '=').unwrap_or(runs_by_default) && !is_off;
                    let child = option(options, "child", '=').filter(|_| runs).and_then(effects::quoted);
                    document.children.extend(child.map(|path| (place, path)));
                    let label = Label { name: label_in(options), place, has_code: false };
                    document.options.push((place, split_label(options).1));
                    open = Some(OpenChunk {
                        label,
                        engine: engine_named(engine),
                        ticks,
                        start: end,
                        runs,
                        takes_options: true,
                    });
                    document.doubts.extend(doubt(options, '=').map(|why| (place, why)));
                }
                (None, None) => {
                    document.doubts.extend(text.starts_with("{{< include").then_some((place, OTHER_CODE)));
                    let included = text.strip_prefix("{{< include").and_then(|rest| rest.strip_suffix(">}}"));
                    document.children.extend(included.map(|path| (place, path.trim())));
                    document.read_inline(line, start)
                }
                (Some(chunk), _) => {
                    chunk.takes_options &= option_line(text).is_some();
                    chunk.label.has_code |= !chunk.takes_options && !text.is_empty();
                    let is_reference = text.starts_with("<<") && text.ends_with(">>");
                    document.doubts.extend(is_reference.then_some((place, OTHER_CODE)));
                    if let Some(option) = option_line(text).filter(|_| chunk.takes_options) {
                        chunk.label.name = named_label(option).unwrap_or(chunk.label.name);
                        document.options.extend(effects::code_in(option).map(|code| (place, code)));
                        document.doubts.extend(doubt(option, ':').or(doubt(option, '=')).map(|why| (place, why)));
                        chunk.runs =
                            setting(option, "eval", ':').or(setting(option, "eval", '=')).unwrap_or(chunk.runs);
                        let switch = effects::code_in(option).filter(|_| option.trim_start().starts_with("eval:"));
                        chunk.runs &= !switch.is_some_and(|it| switches::is_off(it, &source[..start]));
                    }
                }
            }
        }
        if let Some(chunk) = open {
            document.close(chunk, end, &mut runs_by_default);
        }
        document
    }

    /// The places where other code may run, or this code may not, in a program that binds these names.
    pub(crate) fn doubts(&self, bindings: &Bindings) -> Vec<(Span, &'static str)> {
        let has_effects = self.source.contains("<<-");
        let options = self.options.iter().filter_map(|&(place, options)| {
            let is_variable = |key| option(options, key, '=').is_some_and(|value| bindings.is_assigned(value));
            let why = match () {
                _ if is_variable("eval") || is_variable("error") => MAY_NOT_RUN,
                _ if effects::options_assign(options, bindings, has_effects) => "an option of this chunk may assign",
                _ if effects::options_test(options, bindings) => "an option of this chunk may run a test",
                _ => return None,
            };
            Some((place, why))
        });
        // knitr fills an empty chunk with the code that has its label.
        let is_taken = |name: &str| !name.is_empty() && self.labels.iter().any(|it| it.has_code && it.name == name);
        let reused = self.labels.iter().filter(|it| !it.has_code && is_taken(it.name)).map(|it| (it.place, OTHER_CODE));
        self.doubts.iter().copied().chain(options).chain(reused).collect()
    }

    /// The first place where rendering may run other code than `chunks` and the children that are named at `followed`.
    pub fn obstacle_to_running(&self, followed: &[Span]) -> Option<(Span, &'static str)> {
        let (bindings, default) = crate::lower::bindings_and_undecided_default(self.source, &self.code(Engine::R));
        let is_decided = |place: Span| {
            let line = place.text(self.source);
            let header = chunk_header(line.trim_start_matches([' ', '\t', '>', '`'])).map(|it| it.1);
            let switch = option(header.unwrap_or(line), "eval", '=').or_else(|| effects::code_in(line));
            switch.is_some_and(|switch| switches::is_constant(switch, self.source, place.start as usize))
        };
        let is_child_off =
            |place: Span| setting(place.text(self.source).trim_end_matches('}'), "eval", '=') == Some(false);
        let stands = |&(place, why): &(Span, &str)| match why {
            MAY_NOT_RUN => !is_decided(place),
            OTHER_CODE => {
                let is_switched = option(place.text(self.source).trim_end_matches('}'), "eval", '=')
                    .is_some_and(|it| truth(it).is_none());
                !is_child_off(place) && (!followed.contains(&place) || is_switched && !is_decided(place))
            }
            // A run stops at an error, and says so.
            _ => why != GOES_ON,
        };
        self.doubts(&bindings).into_iter().find(stands).or(default.map(|place| (place, MAY_NOT_RUN)))
    }

    fn close(&mut self, chunk: OpenChunk<'a>, end: usize, runs_by_default: &mut bool) {
        self.labels.push(chunk.label);
        let Some(engine) = chunk.engine.filter(|_| chunk.runs) else { return };
        let code = Span::new(chunk.start, end);
        self.chunks.push(Chunk { engine, code });
        if engine == Engine::R {
            *runs_by_default = crate::lower::chunk_default(code.text(self.source), "eval").unwrap_or(*runs_by_default);
        }
    }

    fn read_inline(&mut self, line: &str, offset: usize) {
        let mut from = 0;
        while let Some(tick) = line[from..].find('`') {
            from += tick + 1;
            let openings = [("r ", Engine::R), ("{r} ", Engine::R), ("{python} ", Engine::Python)];
            let opening = openings.into_iter().find(|(opening, _)| line[from..].starts_with(opening));
            if let Some((opening, engine)) = opening.filter(|_| !line[..from].ends_with("``")) {
                let Some(length) = line[from..].find('`') else {
                    let place = Span::new(offset + from, offset + line.trim_end().len().max(from));
                    return self.doubts.push((place, "inline code that goes on in the next line is not read"));
                };
                let code = Span::new(offset + from + opening.len(), offset + from + length);
                self.chunks.push(Chunk { engine, code });
                from += length + 1;
            }
        }
    }

    /// Where the code of one engine stands.
    pub fn code(&self, engine: Engine) -> Vec<Span> {
        self.chunks.iter().filter(|chunk| chunk.engine == engine).map(|chunk| chunk.code).collect()
    }
}

/// What follows `#|`, or the same after SQL's mark for comments.
fn option_line(text: &str) -> Option<&str> {
    text.strip_prefix("#|").or_else(|| text.strip_prefix("--|"))
}

fn named_label(options: &str) -> Option<&str> {
    option(options, "label", '=').or_else(|| option(options, "label", ':')).map(|it| it.trim_matches(['"', '\'']))
}

/// The options of a header start with its label, if that has no name.
fn split_label(options: &str) -> (&str, &str) {
    let options = options.trim_start_matches([' ', ',']);
    let (first, rest) = options.split_once(',').unwrap_or((options, ""));
    if first.contains('=') { ("", options) } else { (first.trim().trim_matches(['"', '\'']), rest) }
}

fn label_in(options: &str) -> &str {
    named_label(options).unwrap_or(split_label(options).0)
}

fn engine_named(name: &str) -> Option<Engine> {
    match name {
        "r" | "R" => Some(Engine::R),
        "python" => Some(Engine::Python),
        _ => None,
    }
}

/// The engine and the options of `{r label, option = value}`.
fn chunk_header(text: &str) -> Option<(&str, &str)> {
    let inside = text.trim_start().strip_prefix('{')?.strip_suffix('}')?;
    let (engine, options) = inside.split_at(inside.find([' ', ',']).unwrap_or(inside.len()));
    (!engine.is_empty() && engine.chars().all(|c| c.is_alphanumeric() || c == '_')).then_some((engine, options))
}

/// What an option is set to, as it is written.
fn option<'a>(options: &'a str, key: &str, separator: char) -> Option<&'a str> {
    let mut quote = None;
    let divides = |c: char| {
        quote = if quote == Some(c) { None } else { quote.or("\"'".contains(c).then_some(c)) };
        c == ',' && quote.is_none()
    };
    options.split(divides).find_map(|option| {
        let (name, value) = option.split_once(separator)?;
        let is_key = name
            .split_whitespace()
            .next_back()
            .is_some_and(|name| name.trim_matches(['"', '\'', '`']).replace('-', ".") == key);
        is_key.then(|| value.split('#').next().unwrap_or(value).trim())
    })
}

fn truth(value: &str) -> Option<bool> {
    match value {
        "FALSE" | "F" | "false" | "False" | "no" | "off" => Some(false),
        "TRUE" | "T" | "true" | "True" | "yes" | "on" => Some(true),
        _ => None,
    }
}

/// Whether `key` is on. A value that is no constant may be true.
fn setting(options: &str, key: &str, separator: char) -> Option<bool> {
    option(options, key, separator).map(|value| truth(value).unwrap_or(true))
}

fn doubt(options: &str, separator: char) -> Option<&'static str> {
    let given = |key: &str| option(options, key, separator);
    match () {
        _ if BRING_CODE.iter().any(|key| given(key).is_some()) => Some(OTHER_CODE),
        _ if given("output.var").is_some() => Some("this chunk assigns to a variable of R"),
        _ if given("eval").is_some_and(|value| truth(value).is_none()) => Some(MAY_NOT_RUN),
        _ if setting(options, "error", separator) == Some(true) => Some(GOES_ON),
        _ => None,
    }
}

/// Quarto's `execute: eval: false`, and the same under `knitr: opts_chunk:`.
fn front_matter_turns_eval_off(source: &str) -> bool {
    let mut lines = source.trim_start_matches('\u{feff}').lines().map(str::trim_end);
    if lines.next() != Some("---") {
        return false;
    }
    let mut section = "";
    lines.take_while(|line| *line != "---").any(|line| {
        if !line.starts_with([' ', '\t']) {
            section = line;
        }
        matches!(section, "execute:" | "knitr:") && setting(line, "eval", ':') == Some(false)
    })
}
