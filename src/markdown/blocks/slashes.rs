//! The blocks of pymdownx: `/// note | Title`, `/// tab | C++` and `/// details`, each up to `///`.

use super::{Block, CODE_INDENT, Joins, Line, Parser, Spelling, Tab, mkdocs, push_tab};
use crate::markdown::Fold;

pub const BLOCK: Spelling = Spelling { interrupts: |_, line| header(line).is_some(), read };

/// Any other line, such as `Input: 5`, is content.
const OPTIONS: [&str; 6] = ["attrs", "markdown", "new", "open", "select", "type"];

fn closer(text: &str) -> Option<usize> {
    (text.starts_with("///") && text.trim_start_matches('/').trim().is_empty()).then_some(text.len())
}

/// The kind and the title. A doc comment such as `/// Returns the sum` is no header.
fn header(line: Line<'_>) -> Option<(&str, Line<'_>)> {
    let (3.., rest) = line.strip_run(b'/') else { return None };
    let rest = rest.trimmed();
    let kind = rest.text.split([' ', '\t', '|']).next().filter(|kind| mkdocs::is_kind(kind))?;
    let after = rest.after(kind.len());
    let title = if after.is_blank() { after } else { after.strip("|")? };
    kind.starts_with(|c: char| c.is_ascii_lowercase()).then_some((kind, title))
}

/// The indented `key: value` lines right below the header.
fn read_options<'a>(parser: &mut Parser<'a>) -> Vec<(&'a str, &'a str)> {
    let option = |line: Line<'a>| {
        let (key, value) = line.content().split_once(':')?;
        (line.indent() >= CODE_INDENT && OPTIONS.contains(&key)).then(|| (key, value.trim()))
    };
    let options: Vec<_> = parser.cursor.lines().map_while(option).collect();
    parser.cursor.move_to(parser.cursor.index + options.len());
    options
}

fn read(parser: &mut Parser, line: Line, blocks: &mut Vec<Block>) -> Option<()> {
    let (kind, title) = header(line)?;
    parser.cursor.advance();
    let options = read_options(parser);
    let option = |wanted| options.iter().find(|(key, _)| *key == wanted).map(|(_, value)| *value);
    let is_on = |key| option(key).is_some_and(|value| value.eq_ignore_ascii_case("true"));
    let inner = parser.inside_until(closer, line, "///");
    match kind {
        "tab" => {
            let tab = Tab { label: parser.label(title), selected: is_on("select"), blocks: inner };
            push_tab(blocks, tab, Joins::MkDocs, is_on("new"));
        }
        "caption" | "figure-caption" | "table-caption" | "define" | "html" => blocks.extend(inner),
        _ => blocks.push(Block::Callout {
            kind: option("type").unwrap_or(kind).to_lowercase(),
            title: mkdocs::title(title),
            fold: (kind == "details").then_some(if is_on("open") { Fold::Open } else { Fold::Closed }),
            blocks: inner,
        }),
    }
    Some(())
}
