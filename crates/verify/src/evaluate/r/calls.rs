//! Which of R's own meanings a call has, and else what the catalogue makes of it.

use statproof_catalogue::{Design, Entry, lookup};
use statproof_core::{Span, is_among};
use statproof_logic::term::{Contents, Head, Term};

use crate::evaluate::calls::values;
use crate::evaluate::{Evaluator, Gap, Given};

pub(super) const TABLE_OPTIONS: &str = "stringsAsFactors check.names row.names";
/// Options that take one text, and are often written `c("text")`.
const CHOICES: &[&str] = &["method", "alternative", "p.adjust.method", "p.adj", "adjust"];
/// Functions that need the items of a vector of unknown length.
const READ_ITEMS: &str = "pmin pmax abs ifelse sum rev floor ceiling round trunc as.integer sqrt exp log log2 log10 \
    log1p is.na is.nan %in% is.element";
/// Functions that drop the rows and columns of a matrix.
const FLATTEN: &str = "c as.vector as.numeric as.double as.integer as.list unlist rev sort";

/// Whether this is an option that changes nothing that is followed here. What collects its arguments takes most such
/// names for those of items.
fn is_idle_option(function: &str, option: &str) -> bool {
    match function {
        "list" => false,
        "c" => option == "use.names",
        "data.frame" | "data.table" | "tibble" | "cbind" | "rbind" => is_among(TABLE_OPTIONS, option),
        _ => is_among(TABLE_OPTIONS, option) || is_among("na.rm use.names drop ordered", option),
    }
}

impl Evaluator<'_> {
    pub(in crate::evaluate) fn call_r(&mut self, name: &str, mut arguments: Vec<Given>, span: Span) -> Term {
        let is_for_runs = is_among(".numbered .key .in_row_order .without .holds .present .roughly", name);
        if let Some(first) = arguments.first().filter(|_| is_for_runs || self.lenient && name == ".renamed") {
            return first.value;
        }
        if self.lenient && name.starts_with(".groups_") {
            return self.call_r("split", arguments, span);
        }
        if name == ".if_else" {
            return self
                .choice_of_labels(&values(&arguments), span)
                .unwrap_or_else(|| self.call_r("ifelse", arguments, span));
        }
        if let (".in_place", [old, new]) = (name, &arguments[..]) {
            self.change_for_callers(old.value, new.value);
            return new.value;
        }
        if name == ".with_id" {
            return self.with_id_column(&values(&arguments), span);
        }
        // What these give differs in kind between `NULL`, a list, a vector and a single value.
        if self.ordinary.is_unit
            && (is_among(READ_ITEMS, name) || is_among("unlist any all", name))
            && let Some(at) = arguments.iter().position(|it| self.is_mixed_choice(it.value))
        {
            return self.each_alternative(arguments[at].value, &mut |this, value| {
                let mut arguments = arguments.clone();
                arguments[at].value = value;
                this.call_r(name, arguments, span)
            });
        }
        self.require_seen_callee(name, &arguments, span);
        self.require_vectors(name, &mut arguments, span);
        self.require_r_arguments(name, &arguments, span);
        self.record.may_overflow |= name == "as.integer";
        self.r.has_data_tables |= !self.lenient && is_among("data.table as.data.table setDT fread", name);
        self.record.has_sink |= name == "sink";
        self.refuse_factors(name, &mut arguments, span);
        self.note_skipping(name, &arguments);
        self.check_names(name, &mut arguments, span);
        let given = values(&arguments);
        let result = self.meaning_of_call(name, arguments.clone(), span);
        self.note_list_made(name, &arguments, result);
        let result = self.sure_count(name, &given, result, span);
        let result = self.count_without_overrun(name, result, span);
        let result = self.with_items_alike(result, Term::NOTHING);
        self.newly_made(result)
    }

    fn meaning_of_call(&mut self, name: &str, mut arguments: Vec<Given>, span: Span) -> Term {
        if let Some(result) = self.prepare_r_call(name, &mut arguments, span) {
            return result;
        }
        // The file is as fixed as one that is named, but each call may choose another.
        if name == "file.choose" {
            return self.apply("r.file.choose", &self.dependencies(&[self.t.int(self.t.serial().into())]));
        }
        // What a package makes of a model rests on the same data as its summary, but has other rows and columns.
        if name == ".analysis_of" {
            arguments.truncate(1);
            return match self.lenient {
                true => self.meaning_of_call(".summary", arguments, span),
                false => self.opaque("this analysis of a model", span, &values(&arguments)),
            };
        }
        if name == ".is_installed" {
            return self.t.truth(self.apply("r.require", &[self.t.int(self.t.serial().into())]));
        }
        if name == ".tidy" && self.lenient {
            arguments.truncate(1);
        }
        // Fitted models come first, as generic functions mean most to them; then the guesses of plain code, which
        // take results of tests where the exact meanings after them would give up. A name that ends like a test's is
        // such a guess only if the catalogue does not have it.
        let is_listed = || name.ends_with("est") && !lookup(&format!("r.{name}")).is_empty();
        let own = (self.r_study(name, &arguments, span))
            .or_else(|| (!is_listed()).then(|| self.r_unlisted_call(name, &arguments, span))?)
            .or_else(|| self.model_function(name, &arguments, span))
            .or_else(|| self.factor_function(name, &arguments, span))
            .or_else(|| self.frame_function(name, &arguments, span))
            .or_else(|| self.reshaping_function(name, &arguments, span))
            .or_else(|| self.sorting_call(&format!("r.{name}"), &arguments, span))
            .or_else(|| self.sequence_function(name, &arguments, span))
            .or_else(|| self.naming_function(name, &arguments, span))
            .or_else(|| self.text_function(name, &arguments, span))
            .or_else(|| self.ordering_function(name, &arguments, span))
            .or_else(|| self.set_function(name, &arguments, span))
            .or_else(|| self.vector_function(name, &arguments, span))
            .or_else(|| (name == "p.adjust").then(|| self.unusual_adjustment(&arguments, span))?);
        let is_matrix = name == "cbind" && !arguments.iter().any(|it| self.is_table(it.value));
        let own = own.map(|own| if is_matrix { self.with_cells_alike(own) } else { own });
        own.inspect(|&own| self.note_attributes(name, &arguments, own, span))
            .unwrap_or_else(|| self.call_in_catalogue(name, &arguments, span))
    }

    /// Brings the arguments into the shapes that the meanings expect. Gives the result where that is settled already.
    fn prepare_r_call(&mut self, name: &str, arguments: &mut Vec<Given>, span: Span) -> Option<Term> {
        let is_on = |it: &Given, option: &str| it.name.as_deref() == Some(option) && it.value != Term::FALSE;
        if arguments.iter().any(|it| is_on(it, "stringsAsFactors")) {
            self.r.reads_factors = true;
            arguments.iter().for_each(|column| self.note_texts_as_factor(column.value));
        }
        if let Some(types) = arguments.iter().find(|it| it.name.as_deref() == Some("col_types")) {
            self.note_column_types(types.value);
        }
        if name == "as.data.frame" && arguments.iter().any(|it| is_on(it, "adjust")) {
            return Some(self.opaque("a table that is adjusted anew", span, &values(arguments)));
        }
        if !self.lenient && name == "data.frame" && matches!(&arguments[..], [only] if is_on(only, "row.names")) {
            return Some(self.opaque("a table that has rows, but no columns", span, &values(arguments)));
        }
        let names_a_column =
            |it: &Given| is_on(it, "row.names") && it.value != Term::NOTHING && self.is_scalar(it.value);
        if !self.lenient && name == "data.frame" && arguments.iter().any(names_a_column) {
            return Some(self.opaque("a table that loses a column to `row.names`", span, &values(arguments)));
        }
        arguments.retain(|argument| !argument.name.as_deref().is_some_and(|option| is_idle_option(name, option)));
        arguments.iter_mut().for_each(|argument| argument.value = self.stacked_rows(argument.value, name));
        let lenient = self.lenient;
        for Given { value, .. } in arguments.iter_mut().filter(|_| lenient) {
            *value = match (name, self.t.items(*value)) {
                ("as.data.frame" | "data.frame" | "rbind", _) => self.table_of_terms(*value, span).unwrap_or(*value),
                // After `nest_by`, a column of tables or models stands for the one in its row.
                (".model" | ".class" | ".tidy" | "glance", Some(&[only])) if !self.t.sort(only).is_number() => only,
                _ => *value,
            };
        }
        for option in arguments.iter_mut().filter(|it| it.name.as_deref().is_some_and(|name| CHOICES.contains(&name))) {
            // All the choices, copied from a help page, mean the first.
            match self.t.items(option.value) {
                Some(all @ &[first, ..]) if self.t.as_text(first).is_some() && (all.len() == 1 || self.lenient) => {
                    option.value = first
                }
                // The choice is one text, so what makes it is one condition.
                _ if self.lenient
                    && let (Head::Apply(name), &[condition, yes, no]) = self.t.view(option.value)
                    && name == "r.ifelse" =>
                {
                    option.value = self.t.choose(self.t.truth(condition), yes, no)
                }
                _ => {}
            }
        }
        if is_among(READ_ITEMS, name) {
            arguments.iter_mut().for_each(|argument| argument.value = self.as_runs(argument.value));
        }
        if matches!(name, "min" | "max" | "pmin" | "pmax") {
            arguments.iter_mut().for_each(|argument| argument.value = self.as_numbers(argument.value));
        }
        match (name, &values(arguments)[..]) {
            (".unfollowed", &[why]) => {
                self.file_gaps.push(Gap { span, why: self.t.as_text(why).unwrap_or_default().to_owned() });
                return Some(Term::NOTHING);
            }
            ("ifelse", given @ &[test, yes, no])
                if !self.lenient
                    && self.is_item_alone(test)
                    && [yes, no].iter().any(|&side| {
                        !self.is_item_alone(side) || self.is_one_item(test) && !self.is_one_item(side)
                    }) =>
            {
                return Some(self.opaque("`ifelse`, which gives only as many items as its test has", span, given));
            }
            ("ifelse", given @ &[_, yes, no]) if self.may_give_codes(yes, no) || self.may_give_codes(no, yes) => {
                return Some(self.opaque("`ifelse` of what may be a factor, which gives its codes", span, given));
            }
            ("cbind" | "rbind", given)
                if !given.iter().any(|&it| self.is_table(it))
                    && given
                        .iter()
                        .any(|&it| self.t.table_of(it).is_some() && self.may_give_codes(it, Term::NOTHING)) =>
            {
                return Some(self.opaque("a matrix of what may be factors, which holds their codes", span, given));
            }
            ("all" | "any" | "sum" | "min" | "max", &[items]) if self.specifying => {
                self.r.several.extend(self.unknown_leaves(items))
            }
            (_, &[counts]) if !self.lenient && is_among(FLATTEN, name) && self.is_two_way_table(counts) => {
                return Some(self.opaque("the cells of a table of counts, as one vector", span, &[counts]));
            }
            // Beside other parts, `paste` and `cbind` pass over one with no items.
            ("paste" | "paste0" | "cbind", given @ [_, _, ..])
                if arguments.iter().all(|it| it.name.as_deref() != Some("collapse"))
                    && given.iter().any(|&part| self.may_be_emptied(part))
                    && !given.iter().all(|&part| self.may_be_emptied(part)) =>
            {
                return Some(self.apply(&format!("r.{name}"), given));
            }
            ("as.matrix" | "asplit", &[table, ..]) => arguments[0].value = self.with_cells_alike(table),
            ("as.numeric" | "as.double", &[texts]) => arguments[0].value = self.read_back(texts),
            ("as.integer", &[labels]) if !self.lenient && self.was_factor(labels) => {
                return Some(self.apply("r.as.integer", &[labels]));
            }
            (".one_row", &[summary]) => {
                let is_longer =
                    |column: &(Term, Term)| self.t.pieces(column.1).is_some() && self.t.length(column.1) != Term::ONE;
                return Some(match self.listed_columns(summary).is_some_and(|all| all.iter().any(is_longer)) {
                    true => self.opaque(
                        "a summary of several rows, which stays grouped unless `.groups` is \"drop\"",
                        span,
                        &[summary],
                    ),
                    false => summary,
                });
            }
            (".callee", _) => return Some(Term::NOTHING),
            (".position", &[at]) => return Some(self.position(at, span)),
            (".layer", given) => return Some(self.unknown_call("a part of a plot", given, span)),
            ("pchisq", _) => return self.tail_of_unlisted(arguments),
            ("chisq.test", &[table, ..])
                if self.lenient
                    && let Some(columns) = self.listed_columns(table) =>
            {
                let lines: Vec<Term> = columns.iter().map(|column| column.1).collect();
                arguments[0].value = self.t.sequence(statproof_core::SequenceKind::Array, &lines)
            }
            ("ks.test", &[_, cdf, ..]) if let Head::Library(path) = self.t.head(cdf) => {
                arguments[1].value = self.t.text(path.trim_start_matches("r."))
            }
            ("%in%" | "is.element" | "setdiff" | "factor", &[labels, levels, ..]) => {
                self.note_levels(labels, levels, span)
            }
            _ => {}
        }
        None
    }

    /// `chisq.test` tests one row of counts for equal shares, not for independence: typed-in ones, or those of one factor.
    fn is_one_row_of_counts(&self, arguments: &[Given]) -> bool {
        let [counts, options @ ..] = arguments else { return false };
        let (t, counts) = (self.t, self.resolve(counts.value));
        let written = t.items(counts).filter(|all| all.iter().all(|&it| t.as_number(it).is_some())).map(<[Term]>::len);
        options.iter().all(|it| it.name.as_deref().is_some_and(|name| name != "y"))
            && (matches!(t.as_tabular(statproof_logic::term::Tabular::Counts, counts), Some([_]))
                || written.or(self.typed_in_values(counts).map(|all| all.len())) > Some(1))
    }

    fn note_attributes(&mut self, name: &str, arguments: &[Given], result: Term, span: Span) {
        match name {
            "cbind" if arguments.iter().any(|it| self.is_table(it.value)) => {}
            "cbind" | "as.matrix" => _ = self.r.matrices.insert(result),
            ".summary" | ".anova"
                if arguments.len() <= 2
                    && (!self.t.has(result, Contents::TEST) || *self.t.head(result) == Head::If) =>
            {
                self.note_table_of_model(arguments[0].value, span)
            }
            "tibble" | "as_tibble" | "data.table" | "as.data.table" | "setDT" => _ = self.r.tibbles.insert(result),
            "order" if let Some(by_keys) = self.ordering_function(name, arguments, span) => {
                self.r.orders.insert(self.resolve(result), by_keys);
            }
            _ => {}
        }
    }

    fn call_in_catalogue(&mut self, name: &str, arguments: &[Given], span: Span) -> Term {
        let (tests, evaluated) = (self.trace.history.len(), self.for_catalogue(name, arguments.to_vec(), span));
        let path = format!("r.{name}");
        let result = if name == "chisq.test" && self.is_one_row_of_counts(arguments) {
            let mut entries = lookup(&path);
            entries.retain(|entry| matches!(entry, Entry::Test(test, _) if test.design == Design::Counts));
            self.call_catalogue(&entries, &path, evaluated, span)
        } else {
            self.call_listed(&path, evaluated, span)
        };
        let result = self.without_guessed_signs(result, span);
        let has_failed = self.trace.history.len() == tests && matches!(self.t.head(result), Head::Opaque(_));
        let result = has_failed.then(|| self.misfitted_test(name, arguments, span)).flatten().unwrap_or(result);
        let named = arguments.first().filter(|_| self.lenient || !matches!(name, "as.integer" | "as.character"));
        named.map_or(result, |first| self.named_like(first.value, result))
    }

    /// `p.adjust` of one p-value, with no method, or with a number of tests.
    fn unusual_adjustment(&mut self, arguments: &[Given], span: Span) -> Option<Term> {
        let t = self.t;
        let &[p, method, n] = &self.in_order(arguments, &["p", "method", "n"])?[..] else { return None };
        // One p-value has nothing to be adjusted for.
        let is_alone = self.is_scalar(p) || t.items(p).is_some_and(|all| all.len() == 1 && self.is_scalar(all[0]));
        if t.as_text(method) == Some("none") || is_alone && n == Term::NOTHING {
            return Some(self.named_like(p, p));
        }
        // Told of more tests, every method multiplies a single p-value by their number, or by more.
        if is_alone && t.as_text(method) != Some("BY") {
            return Some(t.least(&[t.multiply(self.r_operand(p, span), n), Term::ONE]));
        }
        (n != Term::NOTHING && (self.lenient || n == self.r_length(p))).then_some(())?;
        let passed = [p, method].into_iter().filter(|&it| it != Term::NOTHING).map(Given::from).collect();
        Some(self.call_listed("r.p.adjust", passed, span))
    }
}
