//! The containers of VitePress and Docusaurus: `::: tip Title`, `:::warning[Title]`, `::: code-group`.

use super::{Block, Frame, Label, Line, Parser, Spelling, Tab, Title, code, mkdocs, push_group};
use crate::markdown::{Fold, attributes};

pub const CONTAINER: Spelling = Spelling { interrupts: |_, line| header(line).is_some(), read };

fn closer(text: &str) -> Option<usize> {
    (text.starts_with(":::") && text.trim_start_matches(':').trim_start().is_empty()).then_some(text.len())
}

fn header(line: Line<'_>) -> Option<(&str, Line<'_>)> {
    let (3.., rest) = line.strip_run(b':') else { return None };
    let rest = rest.trimmed();
    // Pandoc writes `{.tip}` and MyST writes `{tip}`.
    let word = rest.from(rest.text.trim_start_matches(['{', '.']));
    let kind =
        word.text.split([' ', '\t', '[', '{', '}', '#']).next().filter(|kind| mkdocs::is_kind(kind))?;
    let after = word.after(kind.len());
    let after = if rest.text.starts_with('{') { after.from(after.text.split_once('}')?.1) } else { after };
    Some((kind, after.trimmed()))
}

fn read(parser: &mut Parser, line: Line, blocks: &mut Vec<Block>) -> Option<()> {
    let (kind, rest) = header(line)?;
    parser.cursor.advance();
    if matches!(kind, "tabs" | "code-tabs") {
        labelled_tabs(parser, line, blocks);
        return Some(());
    }
    let inner = parser.inside_until(closer, line, ":::");
    match kind.to_lowercase().as_str() {
        "code-group" => code_group(inner, blocks),
        "raw" | "v-pre" => blocks.extend(inner),
        kind => {
            let is_open = rest.content().ends_with("{open}");
            let fold = (kind == "details").then_some(if is_open { Fold::Open } else { Fold::Closed });
            blocks.push(Block::Callout { kind: kind.to_owned(), title: title(rest), fold, blocks: inner });
        }
    }
    Some(())
}

fn title(line: Line) -> Title {
    let text = line.content().trim_end_matches("{open}");
    let text = attributes::trailing_list(text).map_or(text, |(_, start)| &text[..start]).trim_ascii_end();
    match text.strip_prefix('[').and_then(|text| text.strip_suffix(']')) {
        Some(inside) => mkdocs::title(line.after(1).until(inside.len())),
        None => mkdocs::title(line.until(text.len())),
    }
}

fn tab_label(line: Line) -> Option<Line> {
    ["== ", "@tab ", "@tab:active "].into_iter().find_map(|mark| line.strip(mark))
}

/// In `::: tabs`, each `== Label` or `@tab Label` line starts a tab.
fn labelled_tabs(parser: &mut Parser, opening: Line, blocks: &mut Vec<Block>) {
    let up_to_label = Frame::Until(|text| closer(text).or(tab_label(Line::new(text, 0)).map(|_| 0)));
    blocks.extend(parser.inside(up_to_label, opening).blocks);
    let mut tabs = Vec::new();
    while let Some(line) = parser.cursor.line()
        && let Some(label) = tab_label(line)
    {
        parser.cursor.advance();
        let (label, selected) = (parser.label(label), line.strip("@tab:active").is_some());
        tabs.push(Tab { label, selected, blocks: parser.inside(up_to_label, opening).blocks });
    }
    push_group(blocks, tabs);
    parser.move_past(closer, opening, ":::");
}

/// Each fence starts a tab, labelled by its title. Anything else stays with the fence before it.
fn code_group(inner: Vec<Block>, blocks: &mut Vec<Block>) {
    let mut tabs: Vec<Tab> = Vec::new();
    for block in inner {
        match block {
            Block::Code(mut block) => {
                let title = block.flags.iter().position(|flag| flag.name == "title");
                let title =
                    title.and_then(|index| block.flags.remove(index).value).filter(|title| !title.is_empty());
                let label = title.map_or_else(|| code::default_label(&block), Label::Plain);
                tabs.push(Tab { label, selected: false, blocks: vec![Block::Code(block)] });
            }
            Block::Tabs { tabs: flagged, .. } => tabs.extend(flagged),
            other => tabs.last_mut().map_or(&mut *blocks, |tab| &mut tab.blocks).push(other),
        }
    }
    push_group(blocks, tabs);
}
