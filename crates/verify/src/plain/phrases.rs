//! Looks for phrases in texts and in names.

use std::cell::RefCell;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use rustc_hash::FxHashMap;

thread_local! {
    /// Each list of phrases is compiled when it is first used, and known by its address and length after that.
    static MATCHERS: RefCell<FxHashMap<(*const u8, usize), AhoCorasick>> = RefCell::default();
}

/// Whether the text holds one of the phrases, which are separated by `|`.
pub fn has(text: &str, phrases: &'static str) -> bool {
    let compile = || {
        let mut builder = AhoCorasick::builder();
        builder.kind(Some(AhoCorasickKind::NoncontiguousNFA)).prefilter(false).dense_depth(2);
        builder.build(phrases.split('|')).expect("the lists are short")
    };
    MATCHERS.with_borrow_mut(|all| all.entry((phrases.as_ptr(), phrases.len())).or_insert_with(compile).is_match(text))
}

/// In lower case, with one space between words and one at each end.
pub fn words(text: &str) -> String {
    split(text, |_, _| false)
}

/// The words of an identifier or a column's name, split at capitals and digits too.
pub fn name_words(name: &str) -> String {
    split(name, |last, next| next.is_uppercase() && last.is_lowercase() || next.is_numeric() != last.is_numeric())
}

fn split(text: &str, starts_word: impl Fn(char, char) -> bool) -> String {
    let mut words = String::with_capacity(text.len() + 8);
    let mut last = ' ';
    for (at, c) in text.char_indices() {
        if c.is_alphanumeric() {
            if last == ' ' || starts_word(last, c) {
                words.push(' ');
            }
            if c.is_ascii() {
                words.push(c.to_ascii_lowercase())
            } else {
                words.extend(c.to_lowercase())
            }
            last = c;
        } else if matches!((last, c), ('n' | 'N', '\'' | '’')) && text[at + c.len_utf8()..].starts_with(['t', 'T']) {
            // "don't" is "do not".
            words.pop();
            words.push_str(" no");
        } else {
            last = ' ';
        }
    }
    words + " "
}
