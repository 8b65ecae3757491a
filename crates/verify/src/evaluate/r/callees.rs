//! Functions that R finds by a name. One whose name is computed may be `<-` or `assign`, or run a test unseen.

use statproof_core::{Span, is_among};
use statproof_logic::term::{Head, Term};

use crate::evaluate::library::is_reflective;
use crate::evaluate::names::NOT_KNOWN_HERE;
use crate::evaluate::{Evaluator, Gap, Given};
use crate::test_names::is_test_name;

/// These take a function, or its name, as their first argument.
const FINDERS: &str = ".callee match.fun do.call Map mapply exec invoke get get0 mget getFunction getAnywhere dynGet";

pub(in crate::evaluate) fn finds_functions(path: &str) -> bool {
    path.strip_prefix("r.").is_some_and(|name| is_among(FINDERS, name))
}

fn makes_functions(name: &str) -> bool {
    let name = name.rsplit("::").next().unwrap_or(name);
    is_among("ecdf approxfun splinefun stepfun colorRampPalette Negate compose partial", name)
}

impl Evaluator<'_> {
    pub(super) fn require_seen_callee(&mut self, finder: &str, arguments: &[Given], span: Span) {
        if self.lenient || !is_among(FINDERS, finder) {
            return;
        }
        let given = arguments.iter().find(|it| it.name.is_none()).or(arguments.first());
        if given.is_some_and(|callee| !self.is_seen_callee(callee.value)) {
            let why = "the function that this name stands for may assign to any variable, or run a test".to_owned();
            self.file_gaps.push(Gap { span, why });
        }
    }

    fn is_seen_callee(&self, callee: Term) -> bool {
        match self.t.view(callee) {
            (Head::If, &[_, a, b]) => self.is_seen_callee(a) && self.is_seen_callee(b),
            (Head::Text(name), _) => self.names_a_harmless_function(name),
            // A parameter is judged at each call. R passes over a variable that holds a number.
            (Head::Closure(_) | Head::Library(_) | Head::Symbol(_), _) => true,
            // A name that the program never binds is a package's function.
            (Head::Opaque(origin), []) => origin.what.ends_with(NOT_KNOWN_HERE),
            (Head::Opaque(origin), given) if origin.function().is_some_and(makes_functions) => {
                given.iter().all(|&it| self.t.as_text(it).is_none() || self.is_seen_callee(it))
            }
            _ if let Some(names) = self.t.items(callee) => names.iter().all(|&name| self.is_seen_callee(name)),
            _ => self.t.sort(callee).is_number(),
        }
    }

    fn names_a_harmless_function(&self, name: &str) -> bool {
        let is_word = name.chars().all(|c| c.is_alphanumeric() || c == '.' || c == '_') && name != "for";
        let is_own =
            self.bound_value(name).is_some_and(|it| matches!(self.t.head(it), Head::Closure(_) | Head::Library(_)));
        (is_word || is_among("+ - * / ^ [ [[", name))
            && !(is_own || is_among(FINDERS, name) || is_reflective(&format!("r.{name}")) || is_test_name(name))
    }
}
