//! Runs the examples in `README.md` and `docs/`. "The manual's examples" in `docs/testing.md` gives the convention.

use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use regex::Regex;

use crate::project::{BINARY, Outcome, Project, files_under, repository};

const PREAMBLE: &str = "<!-- preamble\n";

#[derive(Default)]
struct Page {
    path: PathBuf,
    blocks: Vec<Block>,
    inline_code: Vec<String>,
    links: Vec<String>,
    anchors: Vec<String>,
}

struct Block {
    /// The words after the fence.
    words: Vec<String>,
    text: String,
}

impl Page {
    fn all() -> Vec<Self> {
        let paths = files_under("docs").into_iter().chain([repository().join("README.md")]);
        paths.map(|path| Self::read(&path)).collect()
    }

    fn read(path: &Path) -> Self {
        let markdown = std::fs::read_to_string(path).unwrap();
        let mut page = Self { path: path.canonicalize().unwrap(), ..Self::default() };
        let (mut text, mut preamble, mut words) = (String::new(), String::new(), Vec::new());
        for event in Parser::new_ext(&markdown, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::Heading { .. } | Tag::HtmlBlock) => text.clear(),
                Event::Start(Tag::CodeBlock(kind)) => {
                    let info = if let CodeBlockKind::Fenced(info) = &kind { info } else { "" };
                    words = info.split_whitespace().map(String::from).collect();
                    text = std::mem::take(&mut preamble);
                }
                Event::Start(Tag::Link { dest_url, .. }) => page.links.push(dest_url.into_string()),
                Event::Text(more) | Event::Html(more) => text += &more,
                Event::Code(code) => {
                    text += &code;
                    page.inline_code.push(code.into_string());
                }
                Event::End(TagEnd::Heading(_)) => {
                    let kept = text.replace(|it: char| !it.is_alphanumeric() && !" -_".contains(it), "");
                    page.anchors.push(kept.to_lowercase().replace(' ', "-"));
                }
                Event::End(TagEnd::HtmlBlock) => {
                    preamble = text.strip_prefix(PREAMBLE).unwrap_or_default().replace("-->\n", "");
                }
                Event::End(TagEnd::CodeBlock) => page.blocks.push(Block { words: words.clone(), text: text.clone() }),
                _ => {}
            }
        }
        page
    }

    fn name(&self) -> String {
        self.path.file_name().unwrap().display().to_string()
    }

    fn failing_examples(&self) -> Vec<String> {
        let project = Project::with_examples();
        let fenced: Vec<_> = self.blocks.iter().filter(|block| !block.words.is_empty()).collect();
        let mut failures = Vec::new();
        for (at, block) in fenced.iter().enumerate() {
            if let Some(name) = block.file_name() {
                project.write(name, &block.text);
            }
            let shown = fenced.get(at + 1).filter(|next| next.words[0] == "text").map(|next| next.text.as_str());
            let outcome = match block.words[0].as_str() {
                "python" => block.check(&project, "py", shown),
                "r" => block.check(&project, "R", shown),
                "ocaml" => block.check(&project, "ml", shown),
                "whyml" => block.check(&project, "mlw", shown),
                "console" => session(&project, &block.text),
                "toml" => settings(&block.text),
                "json" => serde_json::from_str::<serde_json::Value>(&block.text).map(drop).map_err(|it| it.to_string()),
                _ => Ok(()),
            };
            failures.extend(outcome.err().map(|why| format!("{}:\n{}\n{why}", self.name(), block.text)));
        }
        failures
    }
}

impl Block {
    fn file_name(&self) -> Option<&str> {
        self.words.iter().find_map(|word| word.strip_prefix("file="))
    }

    fn check(&self, project: &Project, extension: &str, shown: Option<&str>) -> Result<(), String> {
        let name = self.file_name().map_or(format!("example.{extension}"), String::from);
        let is_fragment = self.words.iter().any(|word| word == "fragment");
        project.write(&name, if is_fragment { self.text.replace("#@", "#") } else { self.text.clone() });
        let outcome = project.run(&format!("check {name}"));
        let is_clean = outcome.status == Some(0) && !outcome.says("warning[") && !outcome.says("no hypothesis tests");
        match shown {
            _ if is_fragment && outcome.status != Some(2) => Ok(()),
            Some(shown) => prints(&outcome, shown),
            None if is_clean => Ok(()),
            None => Err(outcome.stdout + &outcome.stderr),
        }
    }
}

/// Each line must be in the output, in order. White space is free, and `...` stands for anything.
fn prints(outcome: &Outcome, shown: &str) -> Result<(), String> {
    let output = format!("{}{}", outcome.stdout, outcome.stderr);
    let spaced = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut lines = output.lines().map(spaced);
    for line in shown.lines().map(spaced).filter(|line| !line.is_empty()) {
        let pattern = Regex::new(&format!("^{}$", regex::escape(&line).replace(r"\.\.\.", ".*"))).unwrap();
        if !lines.any(|printed| pattern.is_match(&printed)) {
            return Err(format!("no line `{line}` in:\n{output}"));
        }
    }
    Ok(())
}

fn session(project: &Project, text: &str) -> Result<(), String> {
    format!("\n{text}").split("\n$ ").skip(1).try_for_each(|step| {
        let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
        let script = format!("statproof() {{ \"$0\" \"$@\"; }}; {command}");
        let outcome = Outcome::of(project.command("bash").args(["-c", &script, BINARY]));
        match outcome.status {
            Some(0 | 1) => prints(&outcome, shown),
            _ if outcome.stderr.starts_with("error") && shown.starts_with("error") => prints(&outcome, shown),
            _ => Err(outcome.stderr),
        }
    })
}

fn settings(text: &str) -> Result<(), String> {
    text.parse::<toml::Table>().map_err(|error| error.to_string())?;
    let outcome = Project::new(&[("pyproject.toml", text), ("empty.py", "")]).run("check");
    if outcome.status == Some(0) { Ok(()) } else { Err(outcome.stderr) }
}

#[test]
fn examples_do_what_the_text_says() {
    // The examples of the rules are wrong and right by turns, and have a test of their own.
    let pages = Page::all().into_iter().filter(|page| page.name() != "rules.md");
    let failures: Vec<_> = pages.flat_map(|page| page.failing_examples()).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn commands_and_options_exist() {
    let project = Project::new(&[]);
    let usage = Regex::new(r"(?m)^(?:\$ |- run: )?statproof ([a-z]+)\b([^#>\n]*)").unwrap();
    let option = Regex::new(r"--[a-z-]+").unwrap();
    let mut helps = std::collections::HashMap::new();
    for page in Page::all() {
        let code = page.blocks.iter().map(|block| &block.text).chain(&page.inline_code);
        for found in code.flat_map(|text| usage.captures_iter(text)) {
            let help = helps.entry(found[1].to_owned()).or_insert_with(|| project.run(&format!("help {}", &found[1])));
            let known: Vec<_> = option.find_iter(&help.stdout).map(|it| it.as_str()).collect();
            let exists = help.status == Some(0) && option.find_iter(&found[2]).all(|it| known.contains(&it.as_str()));
            assert!(exists, "{}: {}", page.name(), &found[0]);
        }
    }
    assert!(helps.len() >= 8, "the manual leaves out a command: {:?}", helps.keys());
}

#[test]
fn links_lead_somewhere() {
    let pages = Page::all();
    let mut broken = Vec::new();
    for page in &pages {
        for link in page.links.iter().filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let path =
                if file.is_empty() { Ok(page.path.clone()) } else { page.path.with_file_name(file).canonicalize() };
            let has_anchor = |path| pages.iter().any(|it| it.path == path && it.anchors.iter().any(|it| it == anchor));
            if !path.is_ok_and(|path| anchor.is_empty() || has_anchor(path)) {
                broken.push(format!("{}: {link}", page.name()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
