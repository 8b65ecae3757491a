//! Writes programs from the templates in `studies.txt`.

use regex::{Captures, Regex};

pub struct Variant {
    pub file: String,
    pub program: String,
    /// How many of its choices are not the first.
    pub changes: usize,
}

/// Every program that differs from its template's sound form in at most so many choices.
pub fn variants(most_changes: usize) -> Vec<Variant> {
    let choice = Regex::new("«([^»]*)»").unwrap();
    let (mut start, mut all) = ("", Vec::new());
    for (file, template) in include_str!("studies.txt").split("\n=== ").filter_map(|it| it.split_once('\n')).skip(1) {
        if file.starts_with("start.") {
            start = template;
            continue;
        }
        let changes = |picks: &[usize]| picks.iter().filter(|&&pick| pick > 0).count();
        let mut every = vec![Vec::new()];
        for options in choice.captures_iter(template).map(|it| it[1].split('|').count()) {
            let longer =
                |picks: &Vec<usize>| (0..options).map(|pick| [&picks[..], &[pick]].concat()).collect::<Vec<_>>();
            every = every.iter().flat_map(longer).filter(|picks| changes(picks) <= most_changes).collect();
        }
        for picks in every {
            let mut next = picks.iter();
            let pick = |options: &Captures| options[1].split('|').nth(*next.next().unwrap()).unwrap().to_owned();
            let program = format!("{start}\n{}\n", choice.replace_all(template, pick));
            all.push(Variant { file: file.into(), program, changes: changes(&picks) });
        }
    }
    all
}
