use statproof_catalogue::{Entry, Literal, Operation, Row, Slot, bind, entries, lookup};
use statproof_core::{Calls, ParamKind};

fn names(path: &str) -> Vec<&'static str> {
    let name = |entry| match entry {
        Entry::Test(test, _) => Some(test.name),
        Entry::Procedure(procedure, _) => Some(procedure.name),
        Entry::Function(_) => None,
    };
    lookup(path).into_iter().filter_map(name).collect()
}

/// The operation of a call with this many positional arguments and these named ones.
fn operation(path: &str, positional: usize, named: &[&str]) -> Option<Operation> {
    lookup(path).into_iter().find_map(|entry| {
        let Entry::Function(row) = entry else { return None };
        let params: Vec<_> = row.params().iter().map(|&(name, kind, _)| (name, kind)).collect();
        let arguments = (0..positional).map(|_| (None, ())).chain(named.iter().map(|&name| (Some(name.into()), ())));
        bind(Calls::Exact, &params, arguments.collect()).ok().map(|_| row.operation)
    })
}

#[test]
fn every_import_route_reaches_the_same_entries() {
    for (route, home) in [
        ("scipy.stats.stats.ttest_ind", "scipy.stats.ttest_ind"),
        ("scipy.stats.contingency.chi2_contingency", "scipy.stats.chi2_contingency"),
        ("statsmodels.api.stats.ttest_ind", "statsmodels.stats.weightstats.ttest_ind"),
        ("statsmodels.stats.api.proportions_ztest", "statsmodels.stats.proportion.proportions_ztest"),
        ("statsmodels.sandbox.stats.multicomp.multipletests", "statsmodels.stats.multitest.multipletests"),
        ("statsmodels.api.stats.multicomp.pairwise_tukeyhsd", "statsmodels.stats.multicomp.pairwise_tukeyhsd"),
        ("pingouin.parametric.ttest", "pingouin.ttest"),
    ] {
        assert!(!names(home).is_empty(), "{home}");
        assert_eq!(names(route), names(home), "{route}");
    }
    assert!(lookup("mine.stats.ttest_ind").is_empty());
}

#[test]
fn calls_that_change_an_argument_are_never_harmless() {
    for (path, positional, named) in [
        ("numpy.mean", 1, &["out"][..]),
        ("numpy.mean", 4, &[]),
        ("numpy.median", 1, &["overwrite_input"]),
        ("numpy.percentile", 4, &[]),
        ("numpy.sqrt", 2, &[]),
        ("numpy.minimum", 3, &[]),
        ("numpy.clip", 4, &[]),
        ("numpy.nan_to_num", 1, &["copy"]),
        ("numpy.concatenate", 3, &[]),
        ("numpy.random.shuffle", 1, &[]),
        ("random.shuffle", 1, &[]),
        ("method.sort", 1, &[]),
        ("method.standard_normal", 1, &["out"]),
        ("method.dropna", 1, &["inplace"]),
        ("method.replace", 3, &["inplace"]),
        ("method.clip", 2, &["inplace"]),
    ] {
        let found = operation(path, positional, named);
        assert!(
            matches!(found, None | Some(Operation::Mutate | Operation::Table(_))),
            "{path} with {positional} and {named:?} is {found:?}"
        );
    }
    assert_eq!(operation("numpy.mean", 1, &["axis"]), Some(Operation::Pure));
}

#[test]
fn a_prefix_covers_a_whole_library_and_no_other() {
    assert_eq!(operation("matplotlib.pyplot.hist", 1, &["bins"]), Some(Operation::Output));
    assert_eq!(operation("matplotlib_extras.hist", 1, &[]), None);
}

#[test]
fn signatures_parse() {
    let row = Row { paths: &[], signature: "a, n=2, *, key=None, how='any', **rest", operation: Operation::Pure };
    let expected = [
        ("a", ParamKind::Either, None),
        ("n", ParamKind::Either, Some(Literal::Number("2"))),
        ("key", ParamKind::ByName, Some(Literal::Nothing)),
        ("how", ParamKind::ByName, Some(Literal::Text("any"))),
        ("rest", ParamKind::NamedRest, None),
    ];
    assert_eq!(*row.params(), expected);
}

#[test]
fn selectors_and_default_words_belong_to_their_spelling() {
    for (paths, entry) in entries() {
        let (Entry::Test(_, spelling) | Entry::Procedure(_, spelling)) = entry else { continue };
        for (name, _) in spelling.when {
            assert!(spelling.params.iter().any(|param| param.name == *name), "{paths:?} has no {name}");
        }
        for param in spelling.params {
            let Some(Literal::Text(default)) = param.default else { continue };
            match param.slot {
                Slot::Tail(words) => assert!(words.iter().any(|(word, _)| *word == default), "{paths:?}"),
                Slot::Adjust(words) => assert!(words.iter().any(|(word, _)| *word == default), "{paths:?}"),
                _ => {}
            }
        }
    }
}
