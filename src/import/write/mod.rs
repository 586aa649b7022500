//! Writes Markdown that is clean to read, and that algonotes reads as it was meant.

mod escape;
mod inline;
mod table;

use super::wikitext::tree::{Article, Block, Code, Inline, Tab};
use escape::Place;
pub use escape::fence;

pub fn body(article: &Article) -> String {
    let footnote = |(text, number): (&Vec<Block>, usize)| {
        let text = blocks(text);
        indent(&format!("[^{number}]: "), "    ", if text.is_empty() { "&nbsp;" } else { &text })
    };
    let parts = [blocks(&article.blocks)].into_iter().chain(article.footnotes.iter().zip(1..).map(footnote));
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// A title, which is inline Markdown in front matter.
pub fn title(inlines: &[Inline]) -> String {
    inline::line(inlines, Place { in_label: true, mid_line: true, ..Place::default() })
}

fn blocks(blocks: &[Block]) -> String {
    sequence(blocks, false)
}

fn sequence(blocks: &[Block], in_item: bool) -> String {
    let mut markdown = String::new();
    let mut previous: Option<(&Block, bool)> = None;
    for next in blocks {
        // Neighbours of one kind would run together, unless the second is spelled another way.
        let respell = match (previous, next) {
            (Some((Block::List { .. }, respelled)), Block::List { .. }) => !respelled,
            (Some((Block::Tabs(_), _)), Block::Tabs(_)) => true,
            _ => false,
        };
        let text = block(next, respell);
        if text.is_empty() {
            continue;
        }
        markdown += match (previous, next) {
            (None, _) => "",
            (Some((Block::Html(_), _)), Block::Html(_)) => "\n",
            (Some((Block::Paragraph(_), _)), Block::List { .. }) if in_item && !markdown.ends_with('>') => {
                "\n"
            }
            _ => "\n\n",
        };
        markdown += &text;
        previous = Some((next, respell));
    }
    markdown
}

/// Empty if the block shows nothing.
fn block(block: &Block, respell: bool) -> String {
    match block {
        Block::Paragraph(inlines) => inline::line(inlines, Place::default()),
        Block::Heading(level, title) => {
            let title = inline::line(title, Place { in_heading: true, mid_line: true, ..Place::default() });
            indent(&format!("{} ", "#".repeat(*level)), "", &title)
        }
        Block::Rule => "***".into(),
        Block::Code(code) => listing(code, ""),
        Block::Math(tex) => display_math(tex),
        Block::List { numbered, items } => list(items, *numbered, respell),
        Block::Definition { term, details } => definition(inline::line(term, Place::default()), details),
        Block::Quote(inside) => indent("> ", "> ", &blocks(inside)),
        Block::Table(rows) => table::table(rows),
        Block::Tabs(group) => tabs(group, respell),
        Block::Html(tag) => tag.clone(),
        Block::Comment(text) => comment(text.trim()),
    }
}

/// Puts `first` before the first line, and `rest` before the others.
fn indent(first: &str, rest: &str, text: &str) -> String {
    let mut indented = String::new();
    for (index, line) in text.lines().enumerate() {
        let (gap, prefix) = if index == 0 { ("", first) } else { ("\n", rest) };
        indented.extend([gap, if line.is_empty() { prefix.trim_end() } else { prefix }, line]);
    }
    indented
}

fn definition(term: String, details: &[Vec<Block>]) -> String {
    let details = details.iter().map(|detail| blocks(detail)).filter(|detail| !detail.is_empty());
    // With nothing above it, or only HTML, a colon is just text.
    if term.is_empty() || term.starts_with('<') && term.ends_with('>') {
        let quote = indent("> ", "> ", &details.collect::<Vec<_>>().join("\n\n"));
        return format!("{term}\n\n{quote}").trim().to_owned();
    }
    [term]
        .into_iter()
        .chain(details.map(|detail| indent(":   ", "    ", &detail)))
        .collect::<Vec<_>>()
        .join("\n")
}

fn listing(code: &Code, more_flags: &str) -> String {
    let text = code.text.trim_end();
    let blank_lines = text[..text.len() - text.trim_start().len()].rfind('\n').map_or(0, |end| end + 1);
    let language = if code.language.is_empty() { "text" } else { &code.language };
    if text.is_empty() {
        String::new()
    } else {
        fence(&format!("{language}{more_flags}{}", code.flags), &text[blank_lines..])
    }
}

fn display_math(tex: &str) -> String {
    let tex = tex.replace('\u{a0}', " ");
    let lines: Vec<&str> = tex.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let opens_block =
        |line: &&str| ["#", "<", ":::", "!!!", "???", "==="].iter().any(|mark| line.starts_with(mark));
    match lines.join("\n") {
        tex if tex.is_empty() => tex,
        // Between dollars, these would start a block or an include.
        tex if lines.iter().any(opens_block) || tex.contains("~~~") || tex.contains("8<-") => {
            fence("math", &tex)
        }
        tex => format!("$$\n{tex}\n$$"),
    }
}

fn list(items: &[Vec<Block>], numbered: bool, respell: bool) -> String {
    // An empty item still takes up a number.
    let shown = |item: String| if item.is_empty() { numbered.then(|| "&nbsp;".into()) } else { Some(item) };
    let items = items.iter().map(|item| sequence(item, true)).filter_map(shown);
    let with_marker = |(item, number): (String, usize)| {
        let marker = match (numbered, respell) {
            (true, false) => format!("{number}. "),
            (true, true) => format!("{number}) "),
            (false, false) => "- ".into(),
            (false, true) => "+ ".into(),
        };
        indent(&marker, &" ".repeat(marker.len()), &item)
    };
    items.zip(1..).map(with_marker).collect::<Vec<_>>().join("\n")
}

/// Tabs of nothing but code become `tab` fences.
fn tabs(tabs: &[Tab], after_tabs: bool) -> String {
    let as_fence = |tab: &Tab| match (title(&tab.label), &tab.blocks[..]) {
        (label, [Block::Code(code)]) if !after_tabs && !label.contains(['"', '`', '\\', '{', '}']) => {
            Some(listing(code, &format!(" tab=\"{label}\""))).filter(|fence| !fence.is_empty())
        }
        _ => None,
    };
    let as_section = |(index, tab): (usize, &Tab)| {
        let opener = if after_tabs && index == 0 { "===!" } else { "===" };
        let body = Some(blocks(&tab.blocks)).filter(|body| !body.is_empty()).unwrap_or("&nbsp;".into());
        format!("{opener} \"{}\"\n\n{}", title(&tab.label), indent("    ", "    ", &body))
    };
    let fences: Option<Vec<_>> = tabs.iter().map(as_fence).collect();
    fences.unwrap_or_else(|| tabs.iter().enumerate().map(as_section).collect()).join("\n\n")
}

fn comment(text: &str) -> String {
    let is_directive =
        ["samples", "output", "tabs:", "tab:"].iter().any(|word| text.to_lowercase().starts_with(word));
    let text = text.replace("--", "- -");
    if text.is_empty() {
        text
    } else {
        format!("<!-- {}{text} -->", if is_directive { "Comment: " } else { "" })
    }
}
