//! The layers of a plot that run tests: ggpubr's `stat_compare_means` and ggsignif's `geom_signif`.

use statproof_core::Span;

use super::columns::within;
use super::templates::as_function;
use super::{Sugar, binary, call, is_among, steps, text};
use crate::syntax::{Arg, Kind, Node};

fn named<'a>(arguments: &'a [Arg], name: &str) -> Option<&'a Node> {
    arguments.iter().find(|it| it.is_named(name)).map(|it| &it.value)
}

/// The argument of this name, or else the one that stands at its position.
fn argument<'a>(arguments: &'a [Arg], order: &[&str], name: &str) -> Option<&'a Node> {
    let at = order.iter().filter(|it| named(arguments, it).is_none()).position(|it| *it == name);
    named(arguments, name).or_else(|| arguments.iter().filter(|it| it.name.is_none()).nth(at?).map(|it| &it.value))
}

fn aesthetics(arguments: &[Arg]) -> &[Arg] {
    let mapping = arguments.iter().find_map(|it| it.value.as_call().filter(|(name, _)| *name == "aes"));
    mapping.map_or(&[], |(_, mapped)| mapped)
}

/// The layers that are written in one sum with this plot, last first.
fn layers(plot: &Node) -> impl Iterator<Item = &Node> {
    fn split(plot: &Node) -> Option<(&Node, &Node)> {
        if let Kind::Binary(plus, earlier, last) = &*plot.kind {
            (plus == "+").then_some((earlier, last))
        } else {
            None
        }
    }
    std::iter::successors(split(plot), |(earlier, _)| split(earlier)).map(|(_, last)| last)
}

pub fn is_part_of_a_plot(name: &str) -> bool {
    let starts = ["geom_", "stat_", "scale_", "theme", "coord_", "facet_", "element_", "position_", "guide"];
    starts.iter().any(|start| name.starts_with(start)) && name != "stat_pvalue_manual"
        || is_among(
            "ggplot ggboxplot ggviolin ggbarplot ggline ggscatter gghistogram ggqqplot ggpaired xlab ylab xlim ylim",
            name,
        )
}

fn is_facets(layer: &Node) -> bool {
    matches!(layer.as_call(), Some(("facet_wrap" | "facet_grid", _)))
}

impl Sugar {
    /// The `ggplot(...)` or `ggboxplot(...)` that layers have been added to.
    pub(super) fn plot_start<'a>(&'a self, plot: &'a Node) -> Option<&'a Node> {
        match &*plot.kind {
            Kind::Binary(plus, earlier, _) if plus == "+" => self.plot_start(earlier),
            Kind::Symbol(name) => self.known.get(name)?.plot.as_ref(),
            _ => plot.as_call().filter(|(name, _)| name.starts_with("gg")).map(|_| plot),
        }
    }

    /// An aesthetic such as `colour = p < 0.05` shows the reader a comparison in the plot's data.
    pub(super) fn thresholds_drawn(&mut self, span: Span, plot: &Node, layer: &Node) -> Option<Node> {
        let compares =
            |it: &Node| matches!(&*it.kind, Kind::Binary(mark, ..) if ["<", "<=", ">", ">="].contains(&mark.as_str()));
        let own = [plot, layer].into_iter().filter_map(Node::as_call).flat_map(|(_, given)| aesthetics(given));
        let drawn: Vec<&Node> = own.map(|it| &it.value).filter(|it| it.contains(&compares)).collect();
        let (_, given) = self.plot_start(plot).filter(|_| !drawn.is_empty() && !self.has_contracts)?.as_call()?;
        let (data, mut before) = (argument(given, &["data"], "data")?.clone(), Vec::new());
        let data = self.hold(Some(&data).filter(|it| !matches!(it.as_call(), Some(("aes", _))))?, &mut before);
        before.extend(drawn.into_iter().map(|it| call(it.span, "print", [within(&data, it)])));
        Some(steps(span, before, plot.clone()))
    }

    pub(super) fn comparison_layer(&mut self, span: Span, plot: &Node, layer: &Node) -> Option<Node> {
        let (name, options) = layer.as_call()?;
        // Facets that come after the layer that tests apply to it too.
        if is_facets(layer)
            && let Kind::Binary(plus, earlier, last) = &*plot.kind
            && plus == "+"
            && layers(plot).any(|it| matches!(it.as_call(), Some(("stat_compare_means", _))))
        {
            let faceted = Node { span: plot.span, ..binary("+", earlier.clone(), layer.clone()) };
            return Some(Node { span, ..binary("+", faceted, last.clone()) }).filter(|_| !is_facets(last));
        }
        let shows_adjusted = || named(options, "label").and_then(Node::as_name).is_some_and(|it| it.contains("adj"));
        let tests_each_pair = name == "geom_pwc" && !shows_adjusted();
        (tests_each_pair || matches!(name, "stat_compare_means" | "geom_signif" | "stat_signif")).then_some(())?;
        // Cut-points of the analyst's own may be a correction.
        let divides = |it: &Node| matches!(&*it.kind, Kind::Binary(mark, ..) if mark == "/");
        if named(options, "annotations").is_some()
            || named(options, "symnum.args")
                .or(named(options, "map_signif_level"))
                .is_some_and(|it| it.contains(&divides))
        {
            return None;
        }
        let (at, start) = (layer.span, self.plot_start(plot).cloned());
        let (maker, given) = start.as_ref().and_then(Node::as_call).unwrap_or(("ggplot", &[]));
        let unknown = |what: &str| call(at, ".opaque", [text(at, what)]);
        let mut before = Vec::new();
        let data = argument(given, &["data"], "data").filter(|it| it.as_call().is_none_or(|(name, _)| name != "aes"));
        let data = self.hold(&data.cloned().unwrap_or_else(|| unknown("the data of this plot")), &mut before);
        let mapping = |name: &str| {
            let of_layers = layers(plot).filter_map(Node::as_call).map(|(_, own)| own);
            [given].into_iter().chain(of_layers).find_map(|own| argument(aesthetics(own), &["x", "y"], name))
        };
        let mapped = |name: &str| match maker {
            "ggplot" => mapping(name).map(|it| within(&data, it)),
            _ => argument(given, &["data", "x", "y"], name)
                .map(|it| Node::new(it.span, Kind::Extract(data.clone(), vec![Arg::positional(it.clone())]))),
        };
        let [mut x, y] = ["x", "y"].map(|name| mapped(name).unwrap_or_else(|| unknown("an axis of this plot")));
        let shows_stars = options
            .iter()
            .any(|it| it.value.contains(&|it| it.as_name().is_some_and(|name| name.contains("p.signif"))));
        let facets = layers(plot).filter(|it| is_facets(it)).find_map(|it| {
            let mut names = Vec::new();
            it.as_call()?.1.first()?.value.walk(&mut |part| names.extend(part.as_symbol().map(|_| part)));
            names.into_iter().rfind(|name| !name.is_symbol(".")).map(|name| within(&data, name))
        });
        let facets = facets.or_else(|| mapped("facet.by"));
        let colours = ["fill", "colour", "color"].into_iter().filter_map(|name| named(aesthetics(given), name));
        let colours = colours.rev().find(|it| it.as_symbol() != mapping("x").and_then(Node::as_symbol));
        let mut panels = None;
        let (drawn, compared) = match (
            named(options, "comparisons"),
            named(options, "ref.group"),
            named(aesthetics(options), "group").or(colours),
        ) {
            (Some(pairs), ..) => {
                panels = facets;
                (".brackets", pairs.clone())
            }
            (_, None, _) if tests_each_pair => (".brackets", call(at, ".pairs_of_levels", [x.clone()])),
            (_, Some(reference), _) => (".against_reference", reference.clone()),
            (.., Some(group)) if shows_stars => (".at_each_level", within(&data, group)),
            _ if shows_stars && let Some(facets) = facets => (".at_each_level", std::mem::replace(&mut x, facets)),
            _ if shows_stars => (".across_levels", Node::new(at, Kind::Bool(true))),
            _ if maker == "ggpaired" && named(options, "paired").is_none()
                || named(options, "method").and_then(Node::as_name).is_some_and(|it| it == "t.test") =>
            {
                (".two_levels", Node::new(at, Kind::Bool(true)))
            }
            _ => return None,
        };
        let method = named(options, "method")
            .or(named(options, "test"))
            .filter(|_| !tests_each_pair)
            .cloned()
            .unwrap_or(text(at, "wilcox.test"));
        let method = Node { span: at, ..as_function(&method, false) };
        let paired = named(options, "paired").cloned().unwrap_or(Node::new(at, Kind::Bool(false)));
        let drawn = if panels.is_some() { ".brackets_in_panels" } else { drawn };
        before.push(call(at, drawn, [x, y, compared, method, paired].into_iter().chain(panels)));
        Some(steps(span, before, plot.clone()))
    }
}
