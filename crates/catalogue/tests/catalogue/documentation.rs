use statproof_catalogue::{explain, explained, reference_page};

#[test]
fn the_reference_page_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/tests.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, reference_page()).unwrap();
    }
    let current = std::fs::read_to_string(path).unwrap() == reference_page();
    assert!(current, "docs/tests.md is stale; run UPDATE_DOCS=1 cargo test -p statproof-catalogue");
}

#[test]
fn each_name_has_a_page_of_its_own() {
    let mut seen = std::collections::HashSet::new();
    for (name, _) in explained() {
        assert!(seen.insert(name), "two entries are named {name}");
        assert!(explain(name).unwrap().starts_with(&format!("# {name}\n")));
    }
}

#[test]
fn a_function_name_explains_each_test_that_it_may_be() {
    let page = explain("t.test").unwrap();
    let names: Vec<&str> = page.lines().filter_map(|line| line.strip_prefix("# ")).collect();
    assert_eq!(names, ["ttest_ind", "welch", "ttest_rel", "ttest_1samp"]);
    assert!(explain("welch").unwrap().contains("equal_var=False"));
    assert_eq!(explain("test"), None);
}
