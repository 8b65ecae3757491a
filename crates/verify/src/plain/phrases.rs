//! Looks for phrases in texts and in names.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

/// A list of phrases, ready to be searched for. An automaton would take longer to build than a file takes to check.
struct Phrases {
    /// Sorted, and none is the start of another.
    list: Vec<&'static [u8]>,
    /// How many bytes every phrase has, up to four, and a filter on the values that they take.
    width: usize,
    starts: [u64; 64],
}

impl Phrases {
    fn new(phrases: &'static str) -> Self {
        let mut list: Vec<_> = phrases.split('|').map(str::as_bytes).collect();
        list.sort_unstable();
        list.dedup_by(|longer, shorter| longer.starts_with(shorter));
        let width = list.iter().map(|phrase| phrase.len()).fold(4, usize::min);
        let mut starts = [0; 64];
        for phrase in &list {
            let slot = slot(phrase[..width].iter().fold(0, |bytes, &byte| bytes << 8 | u32::from(byte)), width);
            starts[slot / 64] |= 1 << (slot % 64);
        }
        Self { list, width, starts }
    }

    fn occur_in(&self, text: &[u8]) -> bool {
        let mut latest = 0;
        text.iter().zip(1..).any(|(&byte, end): (_, usize)| {
            latest = latest << 8 | u32::from(byte);
            let slot = slot(latest, self.width);
            self.starts[slot / 64] >> (slot % 64) & 1 == 1 && self.start(&text[end.saturating_sub(self.width)..])
        })
    }

    fn start(&self, text: &[u8]) -> bool {
        let not_after = &self.list[..self.list.partition_point(|&phrase| phrase <= text)];
        not_after.last().is_some_and(|phrase| text.starts_with(phrase))
    }
}

/// A hash, below 4,096, of the last `width` of these bytes.
fn slot(bytes: u32, width: usize) -> usize {
    ((u64::from(bytes) << (64 - 8 * width) >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 52) as usize
}

/// Whether the text holds one of the phrases, which are separated by `|`.
pub fn has(text: &str, phrases: &'static str) -> bool {
    thread_local! {
        static READY: RefCell<FxHashMap<*const str, Box<Phrases>>> = RefCell::default();
    }
    READY.with_borrow_mut(|ready| {
        ready.entry(phrases).or_insert_with(|| Phrases::new(phrases).into()).occur_in(text.as_bytes())
    })
}

/// In lower case, with one space between words and one at each end.
pub fn words(text: &str) -> String {
    split(text, |_, _| false)
}

/// The words of an identifier or a column's name, split at capitals and digits too.
pub fn name_words(name: &str) -> String {
    split(name, |last, next| {
        !(last.is_ascii_lowercase() && next.is_ascii_lowercase())
            && (next.is_uppercase() && last.is_lowercase() || next.is_numeric() != last.is_numeric())
    })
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
