//! DOT as nodes and edges. The reader in layout-rs refuses `a -> {b c}` and names outside ASCII,
//! and gives no line for a mistake.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::tokens::{Token, tokens};
use crate::render::picture::Misfit;

const MAX_NODES: usize = 100;
const MAX_EDGES: usize = 200;
const MAX_DEPTH: usize = 16;
const MAX_LABEL_BYTES: usize = 400;

/// Those that change a drawing. Keeping no others bounds what each node and edge inherits.
#[rustfmt::skip]
const ATTRIBUTES: [&str; 14] = [
    "label", "xlabel", "headlabel", "taillabel", "shape", "style", "color", "fillcolor", "fontcolor", "penwidth",
    "dir", "arrowhead", "peripheries", "rankdir",
];

#[derive(Clone, Debug, Default)]
pub struct Attributes(BTreeMap<&'static str, Rc<str>>);

impl Attributes {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(|value| &**value)
    }

    pub fn has_style(&self, style: &str) -> bool {
        self.get("style").is_some_and(|styles| styles.split(',').any(|one| one.trim() == style))
    }

    fn add(&mut self, other: &Self) {
        self.0.extend(other.0.clone());
    }
}

#[derive(Default)]
pub struct Diagram {
    pub directed: bool,
    pub attributes: Attributes,
    pub nodes: Vec<(String, Attributes)>,
    pub edges: Vec<(End, End, Attributes)>,
    /// The subgraphs named `cluster…`, inner ones first.
    pub clusters: Vec<(BTreeSet<usize>, Attributes)>,
}

/// A node's index, and a port of it.
pub type End = (usize, Option<String>);

#[derive(Clone, Default)]
struct Scope {
    graph: Attributes,
    node: Attributes,
    edge: Attributes,
    members: BTreeSet<usize>,
    depth: usize,
}

struct Reader {
    tokens: Vec<(Token, usize)>,
    next: usize,
    strict: bool,
    diagram: Diagram,
}

pub fn diagram(text: &str) -> Result<Diagram, Misfit> {
    let mut reader = Reader { tokens: tokens(text)?, next: 0, strict: false, diagram: Diagram::default() };
    reader.strict = reader.keyword("strict");
    reader.diagram.directed = reader.keyword("digraph");
    if !reader.diagram.directed && !reader.keyword("graph") {
        return Err(reader.expected("`graph` or `digraph`"));
    }
    reader.name();
    reader.diagram.attributes = reader.body(Scope::default())?.graph;
    if reader.peek().is_some() { Err(reader.expected("nothing after the graph")) } else { Ok(reader.diagram) }
}

impl Reader {
    fn peek(&self) -> Option<&Token> {
        self.tokens.get(self.next).map(|(token, _)| token)
    }

    fn skip_if(&mut self, matches: impl FnOnce(&Token) -> bool) -> bool {
        let found = self.peek().is_some_and(matches);
        self.next += usize::from(found);
        found
    }

    fn mark(&mut self, mark: char) -> bool {
        self.skip_if(|token| *token == Token::Mark(mark))
    }

    fn keyword(&mut self, keyword: &str) -> bool {
        self.skip_if(|token| matches!(token, Token::Word(word) if word.eq_ignore_ascii_case(keyword)))
    }

    fn name(&mut self) -> Option<String> {
        let (Token::Word(name) | Token::Quoted(name)) = self.peek()?.clone() else { return None };
        self.next += 1;
        Some(name)
    }

    fn text(&mut self, what: &str) -> Result<String, Misfit> {
        let text = self.name().ok_or_else(|| self.expected(what))?;
        Misfit::unless_within(text.len(), MAX_LABEL_BYTES, "bytes in a label").map(|()| text)
    }

    fn expected(&self, what: &str) -> Misfit {
        let line = self.tokens.get(self.next).or(self.tokens.last()).map(|(_, line)| *line);
        Misfit { line, ..Misfit::new(format!("expected {what}")) }
    }

    fn body(&mut self, mut scope: Scope) -> Result<Scope, Misfit> {
        Misfit::unless_within(scope.depth, MAX_DEPTH, "nested subgraphs")?;
        if !self.mark('{') {
            return Err(self.expected("`{`"));
        }
        while !self.mark('}') {
            if !self.mark(';') {
                self.statement(&mut scope)?;
            }
        }
        Ok(scope)
    }

    fn statement(&mut self, scope: &mut Scope) -> Result<(), Misfit> {
        for (keyword, defaults) in
            [("graph", &mut scope.graph), ("node", &mut scope.node), ("edge", &mut scope.edge)]
        {
            if self.keyword(keyword) {
                defaults.add(&self.attribute_lists()?);
                return Ok(());
            }
        }
        if matches!(self.tokens.get(self.next + 1), Some((Token::Mark('='), _))) {
            return self.attribute(&mut scope.graph);
        }
        let mut groups = vec![self.ends(scope)?];
        while self.skip_if(|token| *token == Token::Link) {
            groups.push(self.ends(scope)?);
        }
        let own = self.attribute_lists()?;
        if let [nodes] = &groups[..] {
            nodes.iter().for_each(|(node, _)| self.diagram.nodes[*node].1.add(&own));
        }
        let mut attributes = scope.edge.clone();
        attributes.add(&own);
        for pair in groups.windows(2) {
            for (from, to) in pair[0].iter().flat_map(|from| pair[1].iter().map(move |to| (from, to))) {
                self.add_edge(from, to, &attributes)?;
            }
        }
        Ok(())
    }

    fn add_edge(&mut self, from: &End, to: &End, attributes: &Attributes) -> Result<(), Misfit> {
        let Diagram { edges, directed, .. } = &mut self.diagram;
        let is_same = |a: usize, b: usize| (a, b) == (from.0, to.0) || !*directed && (b, a) == (from.0, to.0);
        match edges.iter_mut().find(|(a, b, _)| self.strict && is_same(a.0, b.0)) {
            Some((.., known)) => known.add(attributes),
            None => edges.push((from.clone(), to.clone(), attributes.clone())),
        }
        Misfit::unless_within(edges.len(), MAX_EDGES, "edges")
    }

    /// A subgraph's nodes, or nodes with commas between them.
    fn ends(&mut self, scope: &mut Scope) -> Result<Vec<End>, Misfit> {
        let name = self.keyword("subgraph").then(|| self.name().unwrap_or_default());
        if name.is_some() || self.peek() == Some(&Token::Mark('{')) {
            let (node, edge) = (scope.node.clone(), scope.edge.clone());
            let inner = self.body(Scope { node, edge, depth: scope.depth + 1, ..Scope::default() })?;
            scope.members.extend(&inner.members);
            if name.is_some_and(|name| name.starts_with("cluster")) && !inner.members.is_empty() {
                self.diagram.clusters.push((inner.members.clone(), inner.graph));
                Misfit::unless_within(self.diagram.clusters.len(), MAX_NODES, "clusters")?;
            }
            return Ok(inner.members.into_iter().map(|node| (node, None)).collect());
        }
        let mut ends = vec![self.node(scope)?];
        while self.mark(',') {
            ends.push(self.node(scope)?);
            Misfit::unless_within(ends.len(), MAX_NODES, "nodes")?;
        }
        Ok(ends)
    }

    fn node(&mut self, scope: &mut Scope) -> Result<End, Misfit> {
        let name = self.text(if self.peek().is_some() { "a node's name" } else { "`}`" })?;
        let mut port = None;
        while self.mark(':') {
            port.get_or_insert(self.text("a port's name")?);
        }
        let nodes = &mut self.diagram.nodes;
        let index = nodes.iter().position(|(known, _)| *known == name).unwrap_or(nodes.len());
        if index == nodes.len() {
            nodes.push((name, scope.node.clone()));
        }
        scope.members.insert(index);
        Misfit::unless_within(nodes.len(), MAX_NODES, "nodes").map(|()| (index, port))
    }

    fn attribute_lists(&mut self) -> Result<Attributes, Misfit> {
        let mut attributes = Attributes::default();
        while self.mark('[') {
            while !self.mark(']') {
                if !self.mark(',') && !self.mark(';') {
                    self.attribute(&mut attributes)?;
                }
            }
        }
        Ok(attributes)
    }

    fn attribute(&mut self, attributes: &mut Attributes) -> Result<(), Misfit> {
        let name = self.text("an attribute or `]`")?;
        if !self.mark('=') {
            return Err(self.expected("`=`"));
        }
        let value = self.text("a value")?;
        attributes
            .0
            .extend(ATTRIBUTES.into_iter().find(|known| *known == name).map(|name| (name, value.into())));
        Ok(())
    }
}
