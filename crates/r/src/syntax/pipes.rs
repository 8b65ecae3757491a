//! Turns both pipes into ordinary calls.

use compact_str::format_compact;

use super::{Arg, Kind, Node};

pub fn pipe(operator: &str, input: Node, step: Node) -> Kind {
    let span = input.span.to(step.span);
    // `x %<>% f() %>% g()` assigns what the whole chain gives.
    if let Kind::Binary(arrow, target, value) = &*input.kind
        && arrow == "<-"
    {
        return Kind::Binary(arrow.clone(), target.clone(), Node::new(span, pipe(operator, value.clone(), step)));
    }
    match operator {
        "|>" => call("_", input, step),
        "%<>%" => Kind::Binary("<-".into(), input.clone(), Node::new(span, call(".", input, step))),
        "%$%" => (*Node::library_call(span, "with", [input, step]).kind).clone(),
        "%T>%" => {
            let kept = kept_name(&input, &step);
            let effect = Node::new(span, call(".", kept.clone(), step));
            Kind::Steps(vec![Node::assignment(kept.clone(), input), effect, kept])
        }
        _ => call(".", input, step),
    }
}

fn kept_name(input: &Node, step: &Node) -> Node {
    Node::symbol(input.span, format_compact!("piped#{}", step.span.start))
}

fn call(placeholder: &str, input: Node, step: Node) -> Kind {
    let step = match &*step.kind {
        Kind::Symbol(_) | Kind::Exported(..) | Kind::Parenthesised(_) | Kind::Function(..) => {
            return Kind::Call(step, vec![Arg::positional(input)]);
        }
        // What the braces assign or return stays inside them.
        Kind::Braces(_) if crate::sugar::acts_on_its_frame(&step) => {
            let dot = Arg { name: Some(placeholder.into()), value: Node::new(step.span, Kind::Empty) };
            return Kind::Call(Node::new(step.span, Kind::Function(vec![dot], step)), vec![Arg::positional(input)]);
        }
        Kind::Call(callee, arguments) if !arguments.iter().any(|it| it.value.is_symbol(placeholder)) => {
            let first = Arg::positional(Node::symbol(input.span, placeholder));
            Node::new(step.span, Kind::Call(callee.clone(), [&[first], &arguments[..]].concat()))
        }
        _ => step,
    };
    let is_argument = matches!(&*step.kind, Kind::Call(_, all) if all.iter().any(|it| it.value.is_symbol(placeholder)));
    if input.as_symbol().is_some() || (is_argument && uses(&step, placeholder) == 1) {
        return (*fill(&step, placeholder, &input).kind).clone();
    }
    let kept = kept_name(&input, &step);
    Kind::Steps(vec![Node::assignment(kept.clone(), input), fill(&step, placeholder, &kept)])
}

/// Whether a dot inside `child` means something else than the piped value. `.$y ~ .$g` reads the piped table,
/// unlike `y ~ .`, purrr's `~ .$y` and dplyr's `do(f(.))`.
fn has_own_dot(parent: &Node, child: &Node) -> bool {
    let is_dot = |node: &Node| node.is_symbol(".");
    match (&*child.kind, parent.as_call()) {
        (Kind::Binary(tilde, response, _), _) if tilde == "~" => is_dot(response) || !response.contains(&is_dot),
        (_, Some(("do", _))) => !is_dot(child),
        (_, Some(("funs", _))) => true,
        _ => child.is_formula(),
    }
}

/// How often the piped value is read.
fn uses(node: &Node, placeholder: &str) -> usize {
    let mut count = usize::from(node.is_symbol(placeholder));
    node.for_each_child(|child| count += if has_own_dot(node, child) { 0 } else { uses(child, placeholder) });
    count
}

fn fill(node: &Node, placeholder: &str, value: &Node) -> Node {
    if node.is_symbol(placeholder) {
        return value.clone();
    }
    node.map_children(|child| if has_own_dot(node, child) { child.clone() } else { fill(child, placeholder, value) })
}
