//! Tests that stand in one function and are run by a call in another unit.

use statproof_catalogue::{Bound, bind};
use statproof_core::{Function, Span, written_name};
use statproof_logic::term::{Contents, Head, Tabular, Term};
use statproof_logic::trace::EventKind;

use super::Draft;
use super::grouping::Grouping;
use super::results::{Place, places};
use super::site::Site;
use super::text::{operand, quote};
use crate::context::{Context, File};
use crate::evaluate::{Evaluated, UsageKind};

/// A function that this unit calls, and one test in its body.
pub struct Callee<'a> {
    file: &'a File<'a>,
    unit: &'a Evaluated,
    call: Site<'a>,
    /// In terms of the function's parameters.
    test: Term,
}

impl<'a> Draft<'a> {
    /// Whether a clause beside this call would belong to the unit.
    pub(super) fn owns(&self, site: &Site) -> bool {
        site.function == self.function().map(|function| function.span) && site.has_room
    }

    /// The call in this unit that leads to a test. Only a draft tells one call of a function from another.
    pub(super) fn call_of(&self, event: usize) -> Span {
        let (usages, span) = (&self.context.unit.record.usages, self.event(event).span);
        if !self.context.file.options.drafts
            || self.unit_around(span).is_none_or(|unit| std::ptr::eq(unit, self.context.unit))
        {
            return span;
        }
        let after = usages.iter().skip_while(|usage| usage.kind != UsageKind::Test(event)).skip(1);
        let mut callers = after.take_while(|usage| usage.kind == UsageKind::Caller).map(|usage| usage.span);
        callers.find(|&call| self.owns(&Site::at(self.context.file, call))).unwrap_or(span)
    }

    /// The function that this unit calls by name to run a test.
    pub(super) fn callee_of(&self, event: usize) -> Option<Callee<'a>> {
        let (file, span) = (self.context.file, self.event(event).span);
        let call = Site::at(file, Some(self.call_of(event)).filter(|&call| call != span)?);
        let name = call.callee_name()?;
        let is_named = |function: &Function| written_name(&function.name).rsplit('.').next() == name.rsplit('.').next();
        file.units.iter().filter(|unit| unit.function.as_deref().is_some_and(is_named)).find_map(|unit| {
            let EventKind::Test { test, .. } = unit.trace.history.iter().find(|own| own.span == span)?.kind else {
                return None;
            };
            Some(Callee { file, unit, call: call.clone(), test })
        })
    }
}

impl Callee<'_> {
    pub fn is_left_to_callers(&self) -> bool {
        is_left_to_callers(self.file, self.unit)
    }

    /// Where its result holds the test's p-values.
    pub fn places(&self) -> Vec<Place> {
        let all = places(self.file, self.unit.result);
        all.into_iter().filter(|place| self.file.t.mentions(place.value, self.test)).collect()
    }

    /// The text of each sample, with the call's arguments in place of the parameters.
    pub fn samples(&self, context: &Context) -> Option<Vec<String>> {
        let arguments = self.arguments(context)?;
        Some(context.t.samples(self.test).iter().map(|&sample| context.show_named(sample, &arguments)).collect())
    }

    /// The same for a column and the labels that split it.
    pub fn groups(&self, context: &Context) -> Option<[String; 2]> {
        let (arguments, grouping) = (self.arguments(context)?, Grouping::of(context.t, context.t.samples(self.test))?);
        Some(grouping.show(context, &arguments))
    }

    fn arguments(&self, context: &Context) -> Option<Vec<(Term, String)>> {
        let params = &self.unit.function.as_ref()?.params;
        let signature: Vec<_> = params.iter().map(|param| (written_name(&param.name), param.kind)).collect();
        let given = self.call.arguments?.iter().map(|argument| (argument.name.clone(), &argument.value)).collect();
        let bound = bind(context.language().calls, &signature, given).ok()?.into_iter().zip(params);
        let values = bound
            .map(|(bound, param)| if let Bound::One(value) = bound { Some(value) } else { param.default.as_ref() });
        let text = |value: &statproof_core::Expr| operand(quote(context.file, value.span));
        Some(self.unit.inputs.iter().zip(values).filter_map(|(&input, value)| Some((input, text(value?)))).collect())
    }
}

/// Whether a function returns the p-values of whatever samples each of several calls hands it. A clause in its body
/// would say that they all come from one population.
pub fn is_left_to_callers(file: &File, unit: &Evaluated) -> bool {
    let t = file.t;
    let is_handed_over = |&test: &Term| {
        let samples = t.args(test)[0];
        t.has(samples, Contents::INPUT) && keys(file, unit, samples).is_empty()
    };
    unit.function.as_ref().is_some_and(|function| file.names.calls_of(file.program, function) > 1)
        && !places(file, unit.result).is_empty()
        && t.tests_in(&[unit.result]).iter().any(is_handed_over)
}

/// The parameters that say which data a function takes, such as the name of a column or of a file.
pub fn keys<'a>(file: &File, unit: &'a Evaluated, sample: Term) -> Vec<&'a str> {
    let t = file.t;
    let Some(function) = unit.function.as_deref().filter(|it| file.names.calls_of(file.program, it) > 1) else {
        return Vec::new();
    };
    let mut keys = Vec::new();
    t.walk(&[sample], |part| {
        match t.view(part) {
            (Head::Table(Tabular::Column) | Head::Index, [_, named @ ..]) => keys.extend(named),
            (Head::Equal | Head::Observation(_) | Head::Format, parts) => keys.extend(parts),
            _ => {}
        }
        t.has(part, Contents::INPUT)
    });
    let params = function.params.iter().zip(&unit.inputs);
    params.filter(|(_, input)| keys.contains(*input)).map(|(param, _)| written_name(&param.name)).collect()
}
