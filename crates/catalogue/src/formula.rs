//! Model formulas, in the part of their notation that patsy and R share.

/// A formula with more terms than this is not read.
const MAX_TERMS: usize = 256;
/// Functions that make a variable categorical.
const CATEGORICAL: &[&str] = &["C", "factor", "as.factor"];
/// Other functions that a formula may call. Each gives one column.
const FUNCTIONS: &[&str] = &[
    "I",
    "Treatment",
    "Sum",
    "Error",
    "log",
    "log2",
    "log10",
    "log1p",
    "sqrt",
    "exp",
    "scale",
    "np.log",
    "np.log2",
    "np.log10",
    "np.log1p",
    "np.sqrt",
    "np.exp",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    pub response: String,
    /// Each is the factors of an interaction. Main effects come first, then pairs, and so on.
    pub terms: Vec<Vec<String>>,
    pub intercept: bool,
    /// What R's `Error(...)` holds.
    pub strata: Option<String>,
}

impl Formula {
    /// `None` for anything beyond `+`, `*`, `:`, `- 1`, `0` and a few well-known functions.
    pub fn parse(text: &str) -> Option<Self> {
        let [response, right] = parts(text, '~')[..] else { return None };
        let mut formula = Self { response: response.to_owned(), terms: Vec::new(), intercept: true, strata: None };
        (!variables(response)?.is_empty()).then_some(())?;
        let summands = match parts(right, '-')[..] {
            [all] => all,
            [kept, "1"] => {
                formula.intercept = false;
                kept
            }
            _ => return None,
        };
        for summand in parts(summands, '+') {
            match summand {
                "1" => {}
                "0" => formula.intercept = false,
                _ if let Some(strata) = argument_of("Error", summand) => formula.strata = Some(nested(strata)),
                _ => formula.add_crossed(summand)?,
            }
        }
        formula.terms.sort_by_key(Vec::len);
        Some(formula)
    }

    /// How R writes statsmodels' `AnovaRM`.
    pub fn of_repeated_measures(response: &str, subject: &str, within: &[&str]) -> String {
        let within = within.join(" * ");
        format!("{response} ~ {within} + Error({subject}/({within}))")
    }

    fn add_crossed(&mut self, summand: &str) -> Option<()> {
        let mut crossed: Vec<Vec<String>> = Vec::new();
        for term in parts(summand, '*') {
            let factors: Vec<String> = parts(term, ':').into_iter().map(String::from).collect();
            factors.iter().all(|factor| is_factor(factor)).then_some(())?;
            let joined: Vec<_> = crossed.iter().map(|earlier| [&earlier[..], &factors].concat()).collect();
            crossed.extend([factors].into_iter().chain(joined));
            (crossed.len() + self.terms.len() <= MAX_TERMS).then_some(())?;
        }
        for term in crossed {
            let is_same = |other: &Vec<String>| other.len() == term.len() && term.iter().all(|it| other.contains(it));
            if !self.terms.iter().any(is_same) {
                self.terms.push(term);
            }
        }
        Some(())
    }

    /// The variable that names the subjects in `Error(...)`.
    pub fn subjects(&self) -> Option<&str> {
        let first = parts(self.strata.as_ref()?, '/')[0];
        Some(categorical(first).unwrap_or(first))
    }

    /// The variables that `Error(...)` says vary within the subjects.
    pub fn within(&self) -> Vec<&str> {
        let inner = self.strata.iter().flat_map(|strata| parts(strata, '/').into_iter().skip(1));
        inner.flat_map(|factors| variables(factors).unwrap_or_default()).collect()
    }

    /// The variables on the right side.
    pub fn predictors(&self) -> Vec<&str> {
        let factors = self.terms.iter().flatten().chain(&self.strata);
        let mut names: Vec<&str> = factors.flat_map(|factor| variables(factor).unwrap_or_default()).collect();
        names.sort_unstable();
        names.dedup();
        names
    }
}

/// `id + id:time` as `id/time`, which stands for it.
fn nested(strata: &str) -> String {
    match parts(strata, '+')[..] {
        [subjects, inner]
            if let [own, condition] = parts(inner, ':')[..]
                && own == subjects =>
        {
            format!("{subjects}/{condition}")
        }
        _ => strata.to_owned(),
    }
}

/// The variable of `C(x)` or `factor(x)`.
pub fn categorical(factor: &str) -> Option<&str> {
    CATEGORICAL.iter().find_map(|function| argument_of(function, factor))
}

/// The names in an expression; `None` if it calls a function that is not known.
pub fn variables(expression: &str) -> Option<Vec<&str>> {
    let mut names = Vec::new();
    for mut rest in expression.split(['"', '\'']).step_by(2) {
        while let Some(start) = rest.find(is_name_letter) {
            let end = rest[start..].find(|letter| !is_name_letter(letter)).map_or(rest.len(), |size| start + size);
            let name = &rest[start..end];
            rest = rest[end..].trim_start();
            match rest.chars().next() {
                Some('(') if !FUNCTIONS.contains(&name) && !CATEGORICAL.contains(&name) => return None,
                Some('(') => {}
                Some('=') if !rest.starts_with("==") => {}
                _ if name == "." => return None,
                _ if name.starts_with(|letter: char| letter.is_ascii_digit()) => {}
                _ => names.push(name),
            }
        }
    }
    Some(names)
}

/// Every word that may be a name, also in quotes or as a function, for a formula that is not otherwise read.
pub fn words(text: &str) -> Vec<&str> {
    let all = text.split(|letter| !is_name_letter(letter));
    all.filter(|word| word.starts_with(|letter: char| letter.is_alphabetic() || letter == '_')).collect()
}

fn is_name_letter(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '.' | '$')
}

/// A name, or one call.
fn is_factor(text: &str) -> bool {
    let name = text.split('(').next().unwrap_or_default();
    name.chars().all(is_name_letter)
        && (name == text || argument_of(name, text).is_some())
        && variables(text).is_some_and(|names| !names.is_empty() && !name.is_empty())
}

fn argument_of<'a>(function: &str, text: &'a str) -> Option<&'a str> {
    let inner = text.strip_prefix(function)?.strip_prefix('(')?.strip_suffix(')')?;
    let depth =
        |open: i32, letter| Some(open + i32::from(letter == '(') - i32::from(letter == ')')).filter(|&x| x >= 0);
    inner.chars().try_fold(0, depth).map(|_| inner.trim())
}

/// Splits at a mark wherever it is outside brackets.
fn parts(text: &str, mark: char) -> Vec<&str> {
    let mut depth = 0;
    let splits = |letter: char| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth == 0 && letter == mark
    };
    text.split(splits).map(str::trim).collect()
}
