//! docsify's tabs: headings or `<!-- tab:Label -->` between `<!-- tabs:start -->` and `<!-- tabs:end -->`.
//! Also its boxes of one paragraph, `!> Important` and `?> Tip`.

use super::{Block, Label, Line, Parser, Spelling, Tab, Title, paragraph, push_group};
use crate::diagnostic::Spanned;

/// As a comment, it interrupts a paragraph already.
pub const TABS: Spelling = Spelling { interrupts: |_, _| false, read };

pub const HINT: Spelling = Spelling { interrupts: |_, _| false, read: read_hint };

const END: &str = "<!-- tabs:end -->";
/// Given to `<!-- tab:Label -->`, which no real heading has.
const COMMENT_LEVEL: u8 = 0;

/// The length of the comment that starts `text`, if it holds just `word`.
fn comment_length(text: &str, word: &str) -> Option<usize> {
    let rest = text.strip_prefix("<!--")?.trim_ascii_start().strip_prefix(word)?;
    Some(text.len() - rest.trim_ascii_start().strip_prefix("-->")?.len())
}

fn read<'a>(parser: &mut Parser<'a>, line: Line<'a>, blocks: &mut Vec<Block>) -> Option<()> {
    let line = line.trimmed();
    let Some(length) = comment_length(line.text, "tabs:start") else {
        return read_label(parser, line, blocks);
    };
    parser.cursor.resume(line.after(length));
    let inner = parser.inside_until(|text| comment_length(text, "tabs:end"), line, END);
    let mut tabs: Vec<Tab> = Vec::new();
    // The first heading shows how the labels are written. Headings of another look are content.
    let mut look = None;
    for block in inner {
        if let Block::Heading { level, text, place } = &block {
            let bold = ["**", "__"].iter().find_map(|mark| text.text.strip_prefix(mark)?.strip_suffix(mark));
            let (first_level, first_is_bold) = *look.get_or_insert((*level, bold.is_some()));
            if *level == COMMENT_LEVEL || *level == first_level && (bold.is_some() || !first_is_bold) {
                let value = bold.unwrap_or(&text.text).to_owned();
                let label = Label::Markdown(Spanned { value, span: parser.source.span(place.clone()) });
                tabs.push(Tab { label, selected: false, blocks: Vec::new() });
                continue;
            }
        }
        tabs.last_mut().map_or(&mut *blocks, |tab| &mut tab.blocks).push(block);
    }
    push_group(blocks, tabs);
    Some(())
}

fn read_hint<'a>(parser: &mut Parser<'a>, line: Line<'a>, blocks: &mut Vec<Block>) -> Option<()> {
    let marks = [("!> ", "important"), ("?> ", "tip")];
    let (text, kind) = marks.into_iter().find_map(|(mark, kind)| Some((line.strip(mark)?, kind)))?;
    let mut inner = Vec::new();
    paragraph::read(parser, Some(text).filter(|text| !text.is_blank())?, &mut inner);
    blocks.push(Block::Callout { kind: kind.to_owned(), title: Title::Default, fold: None, blocks: inner });
    Some(())
}

fn read_label<'a>(parser: &mut Parser<'a>, line: Line<'a>, blocks: &mut Vec<Block>) -> Option<()> {
    let inside = line.strip("<!--")?.strip("tab:").filter(|_| parser.cursor.is_innermost_closer(END))?;
    let length = inside.text.find("-->")?;
    blocks.push(Block::Heading {
        level: COMMENT_LEVEL,
        text: inside.until(length).run(),
        place: line.range(),
    });
    parser.cursor.resume(inside.after(length + "-->".len()));
    Some(())
}
