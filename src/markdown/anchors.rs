//! Numbers a finished tree's blocks, and gives its headings their ids.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::html::is_theme_id;
use super::{Node, Value, walk, walk_mut};

/// GitHub's anchor for a heading with this text.
pub fn slug(text: &str) -> String {
    let kept = |c: &char| c.is_alphanumeric() || is_combining_mark(*c) || matches!(c, '-' | '_' | ' ');
    text.to_lowercase().chars().filter(kept).map(|c| if c == ' ' { '-' } else { c }).collect()
}

fn mkdocs_unicode_slug(text: &str) -> String {
    let kept = |c: &char| c.is_alphanumeric() || c.is_whitespace() || matches!(c, '-' | '_');
    let mut slug = String::new();
    for c in text.chars().filter(kept).collect::<String>().trim().to_lowercase().chars() {
        if c != '-' && !c.is_whitespace() {
            slug.push(c);
        } else if !slug.ends_with('-') {
            slug.push('-');
        }
    }
    slug
}

fn mkdocs_ascii_slug(text: &str) -> String {
    mkdocs_unicode_slug(&text.nfkd().filter(char::is_ascii).collect::<String>())
}

/// The last is the `slugify` of pymdownx, which spells as GitHub does and counts as MkDocs does.
const MKDOCS_SLUGS: [fn(&str) -> String; 3] = [mkdocs_ascii_slug, mkdocs_unicode_slug, slug];

/// Hands out ids, each once.
#[derive(Clone, Default)]
struct Ids {
    taken: FxHashSet<String>,
    repeats: FxHashMap<String, usize>,
}

impl Ids {
    fn unique(&mut self, base: &str, separator: char) -> String {
        let base = &*outside_theme(base);
        let mut id = base.to_owned();
        while id.is_empty() || !self.taken.insert(id.clone()) {
            let repeats = self.repeats.entry(base.to_owned()).or_default();
            *repeats += 1;
            id = format!("{base}{separator}{repeats}");
        }
        id
    }
}

/// The theme's links and scripts rely on its ids.
fn outside_theme(id: &str) -> Cow<'_, str> {
    if is_theme_id(id) { format!("note-{id}").into() } else { id.into() }
}

/// Returns every id in the tree.
pub fn assign(nodes: &mut [Node]) -> Vec<String> {
    let (mut anchors, mut ids) = (Vec::new(), Ids::default());
    let (mut blocks, mut tables, mut claims) = (0.., 0.., 0..);
    // The author's ids come first, then GitHub's, and MkDocs' take what is left.
    walk_mut(nodes, &mut |node| match node {
        Node::CodeBlock(block) => block.id = blocks.next().unwrap_or_default(),
        Node::Table(table) => table.id = tables.next().unwrap_or_default(),
        Node::Claim(claim) => claim.id = claims.next().unwrap_or_default(),
        Node::Heading(heading) if !heading.id.is_empty() => heading.id = ids.unique(&heading.id, '-'),
        Node::Element(element) => {
            for (name, value) in &mut element.attributes {
                if let Value::Text(id) = value
                    && (name == "id" || name == "name" && element.tag == "a")
                {
                    *id = outside_theme(id).into_owned();
                    ids.taken.insert(id.clone());
                    anchors.push(id.clone());
                }
            }
        }
        _ => {}
    });
    let mut mkdocs = MKDOCS_SLUGS.map(|slug| (slug, ids.clone()));
    walk_mut(nodes, &mut |node| {
        if let Node::Heading(heading) = node
            && heading.id.is_empty()
        {
            let text = written_text(&heading.children);
            let base = slug(&text);
            heading.id = ids.unique(if base.is_empty() { "section" } else { &base }, '-');
            heading.aliases = mkdocs.iter_mut().map(|(slug, ids)| ids.unique(&slug(&text), '_')).collect();
        }
    });
    walk_mut(nodes, &mut |node| {
        if let Node::Heading(heading) = node {
            heading.aliases.retain(|alias| ids.taken.insert(alias.clone()));
            anchors.extend(std::iter::once(&heading.id).chain(&heading.aliases).cloned());
        }
    });
    anchors
}

/// Other tools make an anchor from a formula's TeX.
fn written_text(nodes: &[Node]) -> String {
    let mut text = String::new();
    walk(nodes, &mut |node| match node {
        Node::Text(part) | Node::Code(part) => text.push_str(part),
        Node::Math(math) => text.push_str(&math.tex),
        _ => {}
    });
    text.trim().replace('\n', " ")
}
