//! `++ctrl+c++`, but not `i++` or `C++`.

use crate::markdown::language::capitalized;
use crate::markdown::{Element, Node};

/// What stands between the marks that open at `at`, and where they end.
pub fn read(text: &str, at: usize) -> Option<(&str, usize)> {
    let inside = text[at..].strip_prefix("++")?;
    if super::follows_word(text, at) || text[..at].ends_with(['+', ']', ')', '{']) {
        return None;
    }
    let mut rest = inside;
    loop {
        let after_key = match rest.strip_prefix('"') {
            Some(quoted) => quoted[quoted.find(['"', '+', '\n'])?..].strip_prefix('"')?,
            None => rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '-'),
        };
        rest = after_key.strip_prefix('+').filter(|_| after_key.len() < rest.len())?;
        if let Some(after) = rest.strip_prefix('+') {
            let keys = &inside[..inside.len() - after_key.len()];
            let runs_on = after.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '+');
            return (!runs_on).then_some((keys, text.len() - after.len()));
        }
    }
}

pub fn node(keys: &str) -> Node {
    let mut children = Vec::new();
    for key in keys.split('+') {
        let label = match key.strip_prefix('"') {
            Some(quoted) => quoted.trim_end_matches('"').to_owned(),
            None => key.split('-').map(capitalized).collect::<Vec<_>>().join(" "),
        };
        children.extend([Element::new("kbd").around(vec![Node::Text(label)]), Node::Text("+".to_owned())]);
    }
    children.pop();
    Element::new("span").with("class", "keys").around(children)
}
