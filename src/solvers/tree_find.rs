//! Tells for each given value whether a tree holds it

use std::collections::HashSet;

use super::shared::input::Numbers;

const MAX_NODES: usize = 2_000_000;

pub fn solve(input: &str) -> Result<String, String> {
    let mut numbers = Numbers::new(input);
    let n = numbers.size("n", 1..=MAX_NODES)?;
    let values = (0..n).map(|_| numbers.integer("a node's value")).collect::<Result<HashSet<_>, _>>()?;
    // Once every node is known to hang from the root, a search would find exactly these values.
    check_reachable(&read_children(&mut numbers, n)?)?;
    let mut output = String::new();
    while numbers.has_more() {
        output +=
            if values.contains(&numbers.integer("a value to look for")?) { "true\n" } else { "false\n" };
    }
    Ok(output)
}

fn read_children(numbers: &mut Numbers, n: usize) -> Result<Vec<Vec<usize>>, String> {
    let mut children = vec![Vec::new(); n];
    let mut has_parent = vec![false; n];
    for _ in 1..n {
        let parent = numbers.size("a parent", 0..=n - 1)?;
        let child = numbers.size("a child", 1..=n - 1)?;
        if std::mem::replace(&mut has_parent[child], true) {
            return Err(numbers.at_line(&format!("node {child} has a parent already")));
        }
        children[parent].push(child);
    }
    Ok(children)
}

/// Keeps its own stack, since a tree may be one long chain.
fn check_reachable(children: &[Vec<usize>]) -> Result<(), String> {
    let mut reached = vec![false; children.len()];
    let mut stack = vec![0];
    while let Some(node) = stack.pop() {
        reached[node] = true;
        stack.extend(&children[node]);
    }
    match reached.iter().position(|reached| !reached) {
        Some(node) => Err(format!("the edges form a cycle, so node {node} does not hang from the root 0")),
        None => Ok(()),
    }
}
