//! Docusaurus' `<Tabs>` and `<TabItem>`, and the imports and comments of MDX.

use rustc_hash::FxHashMap;

use super::code::Fence;
use super::{Block, Joins, Label, Line, Parser, Spelling, Tab, push_group};
use crate::diagnostic::Spanned;
use crate::markdown::attributes::quoted;
use crate::markdown::html::{Tag, decode};
use crate::markdown::scan::comment::mdx_length;

pub const TABS: Spelling = Spelling { interrupts: |parser, line| start_tag(parser, line).is_some(), read };

pub const IMPORT: Spelling = Spelling {
    interrupts: |_, _| false,
    read: |parser, line, _| is_import(line).then(|| parser.cursor.advance()),
};

pub const COMMENT: Spelling = Spelling { interrupts: |_, line| line.content() == "{/*", read: read_comment };

/// As a fence, it interrupts a paragraph already.
pub const WRAPPER: Spelling = Spelling { interrupts: |_, _| false, read: read_wrapper };

const ITEM_END: &str = "</TabItem>";
const GROUP_END: &str = "</Tabs>";

fn is_import(line: Line) -> bool {
    let module = line.strip("import ").and_then(|rest| quoted(rest.text.split_once(" from ")?.1));
    module
        .is_some_and(|(name, _)| ["@theme", "@site/", "@docusaurus/"].iter().any(|own| name.starts_with(own)))
}

fn read_comment(parser: &mut Parser, line: Line, _: &mut Vec<Block>) -> Option<()> {
    let start = line.trimmed().position;
    resume_at(parser, start + mdx_length(&parser.source.text[start..])?)
}

/// An `mdx-code-block` fence only keeps formatters away from what it holds, so its two lines are nothing.
fn read_wrapper(parser: &mut Parser, line: Line, _: &mut Vec<Block>) -> Option<()> {
    if parser.mdx_fence.take_if(|fence| fence.is_closed_by(line)).is_none() {
        let (fence, _) = Fence::opening(line).filter(|(_, info)| info.content() == "mdx-code-block")?;
        parser.mdx_fence = Some(fence);
    }
    parser.cursor.advance();
    Some(())
}

/// Goes on at a position on this line or on a later one.
fn resume_at(parser: &mut Parser, position: usize) -> Option<()> {
    let (line, _) = parser.cursor.view(parser.source.index_of(position))?;
    parser.cursor.resume(line.after(position.checked_sub(line.position)?).trimmed());
    Some(())
}

/// It may take several lines.
fn start_tag<'a>(parser: &Parser<'a>, line: Line) -> Option<Tag<'a>> {
    line.strip("<Tab")?;
    let tag = Tag::read(&parser.source.text[line.trimmed().position..])?;
    matches!(tag.name, "Tabs" | "TabItem").then_some(tag)
}

fn read<'a>(parser: &mut Parser<'a>, line: Line<'a>, blocks: &mut Vec<Block>) -> Option<()> {
    let tag = start_tag(parser, line)?;
    resume_at(parser, line.trimmed().position + tag.length)?;
    if tag.name == "Tabs" {
        let inner = parser.inside_until(
            |text| text.starts_with(GROUP_END).then_some(GROUP_END.len()),
            line,
            GROUP_END,
        );
        group(tag, inner, blocks);
        return Some(());
    }
    // With no label, the group may list one for this value.
    let label = match tag.attribute("label") {
        Some(label) => Label::Markdown(Spanned { value: string(label), span: parser.span(line) }),
        None => Label::Plain(string(tag.attribute("value").unwrap_or("Tab"))),
    };
    let inner = match tag.self_closing {
        true => Vec::new(),
        false => {
            parser.inside_until(|text| text.starts_with(ITEM_END).then_some(ITEM_END.len()), line, ITEM_END)
        }
    };
    let tab = Tab { label, selected: tag.attribute("default").is_some(), blocks: inner };
    blocks.push(Block::Tabs { tabs: vec![tab], joins: Joins::Nothing });
    Some(())
}

fn group(tag: Tag, inner: Vec<Block>, blocks: &mut Vec<Block>) {
    let labels = listed_labels(tag.attribute("values").unwrap_or_default());
    let default = tag.attribute("defaultValue").map(string);
    let mut tabs: Vec<Tab> = Vec::new();
    for block in inner {
        match block {
            Block::Tabs { tabs: items, .. } => tabs.extend(items),
            other => tabs.last_mut().map_or(&mut *blocks, |tab| &mut tab.blocks).push(other),
        }
    }
    for tab in &mut tabs {
        if let Label::Plain(value) = &mut tab.label {
            tab.selected |= default.as_ref() == Some(value);
            *value = labels.get(value).unwrap_or(value).clone();
        }
    }
    push_group(blocks, tabs);
}

/// Each value's label in `{[{label: 'C++', value: 'cpp'}]}`.
fn listed_labels(values: &str) -> FxHashMap<String, String> {
    let field = |object: &str, name: &str| Some(quoted(object.split_once(name)?.1.trim_start())?.0);
    values
        .split('}')
        .filter_map(|object| Some((field(object, "value:")?, field(object, "label:")?)))
        .collect()
}

/// An attribute's text, which MDX also writes as `{"text"}`.
fn string(value: &str) -> String {
    value.strip_prefix('{').and_then(quoted).map_or_else(|| decode(value).into_owned(), |(text, _)| text)
}

/// Splits `text</TabItem>` before its end tag.
pub fn split_at_item_end<'a>(parser: &Parser, line: Line<'a>) -> Option<(Line<'a>, Line<'a>)> {
    parser.cursor.is_closer(Line::new(ITEM_END, 0)).then_some(())?;
    let (length, _) = line
        .text
        .match_indices(ITEM_END)
        .find(|(at, _)| *at > 0 && !line.text[at + ITEM_END.len()..].starts_with('`'))?;
    Some((line.until(length), line.after(length)))
}

pub fn is_inside_tabs(parser: &Parser) -> bool {
    parser.cursor.is_innermost_closer(ITEM_END) || parser.cursor.is_innermost_closer(GROUP_END)
}
