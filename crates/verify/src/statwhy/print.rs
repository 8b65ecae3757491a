//! Writes the dialect's values as a contract would, in the analyst's own names.

use statproof_catalogue::Design;
use statproof_core::{SequenceKind, written_name};
use statproof_logic::term::{Head, Term};

use crate::context::Context;

/// Longer text is cut short; a shared term could otherwise unfold without end.
const MAX_LENGTH: usize = 4_000;

impl Context<'_> {
    pub(super) fn print(&self, term: Term) -> String {
        let mut text = String::new();
        self.write(term, false, &mut text);
        text
    }

    /// As an argument: in parentheses unless it is one word.
    fn operand(&self, term: Term) -> String {
        let mut text = String::new();
        self.write(term, true, &mut text);
        text
    }

    fn write(&self, term: Term, enclose: bool, out: &mut String) {
        if out.len() > MAX_LENGTH {
            return out.extend((!out.ends_with("...")).then_some("..."));
        }
        let t = self.t;
        // Hypotheses are spelled out down to their distributions and parameters.
        let keeps_label = |name: &str| name.ends_with('D') || name == "Param";
        match t.view(term) {
            (Head::Symbol(symbol), _) => *out += written_name(&symbol.name),
            (Head::Construct(name), []) => *out += name,
            (Head::Text(text), _) => *out += &format!("{:?}", text.as_str()),
            (Head::Number(value), _) if !value.is_negative() => {
                *out += &format!("{value}{}", if value.is_integer() { ".0" } else { "" });
            }
            (head, _)
                if let Some(label) = self.file.labels.get(&term)
                    && !matches!(head, Head::Construct(name) if !keeps_label(name))
                    && !matches!(head, Head::Sum(_) | Head::Least | Head::Greatest | Head::Index | Head::Field(_)) =>
            {
                *out += written_name(label);
            }
            (Head::Field(name), &[whole]) => *out += &format!("{}.{name}", self.operand(whole)),
            (Head::Index, &[whole, at]) if let Some(at) = t.as_int(at) => {
                *out += &format!("{}[{at}]", self.operand(whole))
            }
            (Head::Sequence(SequenceKind::Chain), []) => *out += "Nil",
            _ if enclose => {
                out.push('(');
                self.compound(term, out);
                out.push(')');
            }
            _ => self.compound(term, out),
        }
    }

    fn compound(&self, term: Term, out: &mut String) {
        let t = self.t;
        match t.view(term) {
            (Head::Construct(name), &[formula]) if name == "|=" => {
                *out += "(World !st interp) |= ";
                self.write(formula, false, out);
            }
            (Head::Construct(name), &[number])
                if name == "Real"
                    && let (Head::Construct(inner), &[value]) = t.view(number)
                    && inner == "Const" =>
            {
                self.application("const_term", &[value], out);
            }
            (Head::Construct(name), &[left, right]) if name == "Disj" || name == "Conj" => {
                self.write(left, t.head(left) != t.head(term), out);
                *out += if name == "Disj" { " $|| " } else { " $&& " };
                self.write(right, true, out);
            }
            (Head::Construct(name), &[left, right]) if !name.starts_with(char::is_alphabetic) => {
                self.write(left, false, out);
                *out += &format!(" {name} ");
                self.write(right, false, out);
            }
            (Head::Construct(name), arguments) => self.application(name, arguments, out),
            (Head::Sequence(_), items) => self.nested("Cons", items, "Nil", out),
            (head @ (Head::Least | Head::Greatest), [items @ .., last]) => {
                self.nested(if *head == Head::Least { "min" } else { "max" }, items, &self.operand(*last), out);
            }
            (Head::Number(value), _) => *out += &format!("-{}", self.print(t.number(value.abs()))),
            (Head::Sum(_), _) => {
                let linear = t.linear(term);
                let addends = linear.addends.iter().map(|(addend, weight)| match weight.is_one() {
                    true => self.print(*addend),
                    false => format!("{} *. {}", self.operand(t.number(weight.clone())), self.print(*addend)),
                });
                let constant = (!linear.constant.is_zero()).then(|| self.operand(t.number(linear.constant.clone())));
                *out += &addends.chain(constant).collect::<Vec<_>>().join(" +. ");
            }
            (Head::PValue(_, at), &[test]) if let Some(&event) = self.theory.events_of(test).first() => {
                let call = self.quote(self.theory.trace.history[event].span);
                let is_item = matches!(t.entry(test).design, Design::AllPairs | Design::AgainstControl);
                *out += &if is_item { format!("({call})[{at}]") } else { call };
            }
            (Head::PValue(..), _) => *out += "...",
            _ => *out += &self.show(term),
        }
    }

    fn application(&self, name: &str, arguments: &[Term], out: &mut String) {
        *out += name;
        for &argument in arguments {
            out.push(' ');
            self.write(argument, true, out);
        }
    }

    /// `f a (f b last)`
    fn nested(&self, function: &str, items: &[Term], last: &str, out: &mut String) {
        for (at, &item) in items.iter().enumerate() {
            *out += if at > 0 { "(" } else { "" };
            self.application(function, &[item], out);
            out.push(' ');
        }
        *out += last;
        *out += &")".repeat(items.len().saturating_sub(1));
    }
}
