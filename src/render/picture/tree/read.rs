//! The ways that judges write a tree down.

use crate::render::picture::edges::{self, EdgeList};
use crate::render::picture::{Line, Misfit, lines};

const MAX_VERTICES: usize = 255;

pub struct Tree {
    pub root: usize,
    /// What stands in each vertex: its value, else its number.
    pub labels: Vec<String>,
    /// Each vertex's number, where its label is a value.
    pub numbers: Vec<String>,
    /// `None` keeps the place of a binary tree's missing child.
    pub children: Vec<Vec<Option<usize>>>,
    /// Of the edge above each vertex.
    pub weights: Vec<Option<String>>,
}

/// Lines after the tree, such as queries, are no part of it.
pub fn tree(text: &str) -> Result<Tree, Misfit> {
    if let Some((list, _)) = text.trim_start().strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        return level_order(list);
    }
    let lines = lines(text);
    let (header, rest) = lines.split_first().ok_or_else(|| Misfit::new("it is empty"))?;
    let Ok(count @ 1..) = header.words[0].parse::<usize>() else {
        return Err(Misfit::at(header.index, "this line does not count its vertices"));
    };
    Misfit::unless_within(count, MAX_VERTICES, "vertices")?;
    let from_edges = |lines: &[Line]| match lines.get(..count - 1) {
        Some(lines) => rooted(edges::read(lines, count)?, lines),
        None => Err(Misfit::at(header.index, format!("fewer than {} edges follow this line", count - 1))),
    };
    let Some((second, after)) = rest.split_first() else { return from_edges(rest) };
    let other_ways = || from_edges(rest).or_else(|misfit| from_parents(second, count).ok_or(misfit));
    if second.words.len() != count {
        return other_ways();
    }
    edges::check_labels(&second.words)?;
    match from_edges(after) {
        Ok(tree) => {
            let labels = second.words.iter().map(|value| value.to_string()).collect();
            // With no edges, nothing says whether vertices count from 0 or from 1.
            Ok(Tree { numbers: if count > 1 { tree.labels } else { Vec::new() }, labels, ..tree })
        }
        Err(misfit) => other_ways().map_err(|other| if count > 3 { misfit } else { other }),
    }
}

/// The root is the first vertex, unless the edges all lead away from another and not to the first.
fn rooted(EdgeList { names, edges }: EdgeList, lines: &[Line]) -> Result<Tree, Misfit> {
    let count = names.len();
    let mut part: Vec<usize> = (0..count).collect();
    for (edge, line) in edges.iter().zip(lines) {
        let (a, b) = (part[edge.from], part[edge.to]);
        if a == b {
            return Err(Misfit::at(line.index, "this edge closes a cycle"));
        }
        part.iter_mut().filter(|part| **part == a).for_each(|part| *part = b);
    }
    let sources: Vec<usize> =
        (0..count).filter(|&vertex| edges.iter().all(|edge| edge.to != vertex)).collect();
    let lead_to_first = (1..count).all(|vertex| edges.iter().any(|edge| edge.from == vertex));
    let root = if sources.len() == 1 && !lead_to_first { sources[0] } else { 0 };
    let mut tree = Tree::bare(root, names);
    let mut stack = vec![(root, root)];
    while let Some((vertex, parent)) = stack.pop() {
        for edge in edges.iter().filter(|edge| edge.from == vertex || edge.to == vertex) {
            let child = edge.from + edge.to - vertex;
            if child != parent {
                tree.children[vertex].push(Some(child));
                tree.weights[child] = edge.label();
                stack.push((child, vertex));
            }
        }
    }
    Ok(tree)
}

/// The parent of each vertex but the first, or of every vertex with -1 or 0 for the root's.
fn from_parents(line: &Line, count: usize) -> Option<Tree> {
    let parents: Vec<i64> = line.words.iter().map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let first = count.checked_sub(parents.len()).filter(|&skipped| skipped <= 1)?;
    let no_parent = if first == 1 || parents.contains(&-1) { -1 } else { 0 };
    let may_count_from =
        |base: &usize| if *base == 0 { no_parent == -1 } else { no_parent == 0 || !parents.contains(&0) };
    [1, 0]
        .into_iter()
        .filter(may_count_from)
        .find_map(|base| numbered_parents(&parents, first + base, no_parent, count))
}

/// `parents` starts with that of the vertex numbered `first`.
fn numbered_parents(parents: &[i64], first: usize, no_parent: i64, count: usize) -> Option<Tree> {
    let children = (first..).zip(parents).filter(|(_, parent)| **parent != no_parent);
    let text: String = children.map(|(child, parent)| format!("{parent} {child}\n")).collect();
    let lines = lines(&text);
    let root = parents.iter().position(|parent| *parent == no_parent).unwrap_or(0);
    let list = edges::read(&lines, count).ok().filter(|list| list.edges.len() == count - 1)?;
    let mut tree = Tree::bare(root, list.names.clone());
    list.edges.iter().for_each(|edge| tree.children[edge.from].push(Some(edge.to)));
    let root_has_parent = list.edges.iter().any(|edge| edge.to == root);
    (!root_has_parent && rooted(list, &lines).is_ok()).then_some(tree)
}

/// A binary tree level by level, as in `[3,9,20,null,null,15,7]`.
fn level_order(list: &str) -> Result<Tree, Misfit> {
    let is_value = |item: &&str| !["null", "None", "nil", "#", ""].contains(item);
    let items: Vec<Option<&str>> = list.split(',').map(|item| Some(item.trim()).filter(is_value)).collect();
    let values: Vec<&str> = items.iter().flatten().copied().collect();
    Misfit::unless_within(values.len(), MAX_VERTICES, "vertices")?;
    edges::check_labels(&values)?;
    items[0].ok_or_else(|| Misfit::new("it has no root"))?;
    let mut tree = Tree::bare(0, values.iter().map(|value| value.to_string()).collect());
    let mut placed = 1;
    for (parent, pair) in
        items[1..].chunks(2).enumerate().filter(|(_, pair)| pair.iter().any(Option::is_some))
    {
        if parent >= placed {
            return Err(Misfit::new(format!("`{}` has no parent", values[placed])));
        }
        for side in 0..2 {
            let child = pair.get(side).copied().flatten().map(|_| placed);
            placed += usize::from(child.is_some());
            tree.children[parent].push(child);
        }
    }
    Ok(tree)
}

impl Tree {
    fn bare(root: usize, labels: Vec<String>) -> Self {
        let count = labels.len();
        Self {
            root,
            labels,
            numbers: Vec::new(),
            children: vec![Vec::new(); count],
            weights: vec![None; count],
        }
    }
}
