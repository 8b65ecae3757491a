//! Makes mutants of the project's own programs.

use std::collections::BTreeMap;

use regex::Regex;
use statproof_numerics::random::Stream;

use crate::project::files_under;

const EXTENSIONS: [&str; 6] = ["py", "ipynb", "R", "Rmd", "ml", "mlw"];
const NUMBERS: [&str; 10] = ["0", "1", "(-1)", "2", "0.0", "1.0", "1e308", "1e-320", "1000", "9223372036854775807"];
const SCRAPS: [&str; 32] = [
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "\"",
    "'",
    "`",
    "```",
    "\\",
    "\n",
    "\r",
    "\t",
    "\0",
    "é",
    "𝛼",
    "\u{feff}",
    "#@ ",
    "(*",
    "(*@",
    "*)",
    "%",
    "r\"(",
    "f\"{",
    "0x",
    "1e",
    ".",
    ",",
    "|>",
    "\\u{",
    "\n```{r}\n",
];

pub struct Mutant {
    pub extension: String,
    pub text: String,
}

pub struct Corpus {
    /// By extension, so that each language is drawn as often.
    programs: BTreeMap<&'static str, Vec<String>>,
    token: Regex,
}

struct Dice(Stream);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        (self.0.uniform() * bound as f64) as usize
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}

impl Corpus {
    pub fn read() -> Self {
        let paths: Vec<_> = ["tests/cases", "examples", "bench/programs"].into_iter().flat_map(files_under).collect();
        let programs = |extension| {
            let paths = paths.iter().filter(|path| path.extension().is_some_and(|it| it == extension));
            (extension, paths.filter_map(|path| std::fs::read_to_string(path).ok()).collect())
        };
        let token = Regex::new(r#"(?s)\d[\d.]*|[\w.]+|"[^"\n]*"|\s+|[-+*/<>=!&|$%]+|."#).unwrap();
        Self { programs: EXTENSIONS.into_iter().map(programs).collect(), token }
    }

    /// A program with only a few of its expected units, which keeps it quick.
    fn draw(&self, dice: &mut Dice, extensions: &[&str]) -> Mutant {
        let extension = dice.pick(extensions);
        let programs = &self.programs[extension];
        let paragraphs: Vec<_> = programs[dice.below(programs.len())].split_inclusive("\n\n").collect();
        let is_unit = |text: &str| {
            text.contains(" expect ") && !text.lines().any(|line| line.starts_with("module") || line == "end")
        };
        let units = paragraphs.iter().filter(|text| is_unit(text)).count();
        let kept = paragraphs.into_iter().filter(|text| !is_unit(text) || dice.below(units) < 3);
        Mutant { extension: extension.into(), text: kept.collect() }
    }

    /// Seldom well formed: for the parsers.
    pub fn damaged(&self, seed: u64) -> Mutant {
        let dice = &mut Dice(Stream::new(seed));
        let Mutant { extension, mut text } = self.draw(dice, &EXTENSIONS);
        for _ in 0..=dice.below(3) {
            let mut stretch = |longest: usize| {
                let start = text.floor_char_boundary(dice.below(text.len()));
                start..text.floor_char_boundary(start + dice.below(longest))
            };
            let (short, long) = (stretch(4), stretch(60));
            match dice.below(8) {
                0 => text.truncate(long.start),
                1 => text.replace_range(long, ""),
                2 => text.replace_range(short, ""),
                3 => text = [&text[..short.start], &text[long], &text[short.end..]].concat(),
                4 => text = self.change(dice, &text),
                _ => text.replace_range(short, dice.pick(&SCRAPS)),
            }
        }
        Mutant { extension, text }
    }

    /// Mostly well formed: for the evaluators.
    pub fn changed(&self, seed: u64) -> Mutant {
        let dice = &mut Dice(Stream::new(seed));
        let Mutant { extension, text } = self.draw(dice, &["py", "py", "py", "R", "R", "Rmd", "ml", "mlw"]);
        Mutant { extension, text: (0..=dice.below(4)).fold(text, |text, _| self.change(dice, &text)) }
    }

    /// Puts a token of the same kind in the place of one, empties a pair of brackets, or drops or repeats a line.
    fn change(&self, dice: &mut Dice, text: &str) -> String {
        let is_code = |token: &&str| !token.trim().is_empty();
        let is_line = dice.below(6) == 0;
        let mut parts: Vec<&str> = match is_line {
            true => text.split_inclusive('\n').collect(),
            false => self.token.find_iter(text).map(|it| it.as_str()).collect(),
        };
        let places: Vec<_> = (0..parts.len()).filter(|&at| is_code(&parts[at])).collect();
        if places.is_empty() {
            return text.into();
        }
        let at = dice.pick(&places);
        let kind = |token: &str| token.chars().next().map(|it| (it.is_ascii_digit(), it.is_alphabetic(), it == '"'));
        match parts[at] {
            line if is_line => parts.splice(at..=at, vec![line; 2 * dice.below(2)]).for_each(drop),
            "(" | "[" | "," => {
                let length = parts[at..].iter().position(|it| [")", "]"].contains(it)).unwrap_or(0);
                parts.drain(at + usize::from(parts[at] != ",").min(length)..at + length);
            }
            ")" | "]" | "{" | "}" | "#" | "@" | ":" => {}
            token if token.starts_with(|it: char| it.is_ascii_digit()) || dice.below(8) == 0 => {
                parts[at] = dice.pick(&NUMBERS)
            }
            token => {
                let is_alike =
                    |other: &&str| kind(other) == kind(token) && is_code(other) && !"()[]{},#@:".contains(other);
                let alike: Vec<_> = parts.iter().copied().filter(is_alike).chain([token]).collect();
                parts[at] = dice.pick(&alike);
            }
        }
        parts.concat()
    }
}
