//! Code blocks, samples and their pictures.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::{Writer, is_blank};
use crate::diagnostic::{Code, Diagnostic};
use crate::markdown::{BlockId, CodeBlock, Node};
use crate::note::checks::{BlockUse, Role, View};
use crate::note::problem::Subject;
use crate::render::html::{push_attribute, push_text};
use crate::render::{highlight, picture};

impl<'a> Writer<'a> {
    pub(super) fn use_of(&self, block: &CodeBlock) -> &'a BlockUse {
        &self.input.note.checks.blocks[block.id]
    }

    /// Writes the neighbouring blocks that `nodes` starts with, and says how many nodes they took.
    /// An output moves up beside its input, but never past prose, which may speak of it.
    pub(super) fn code_blocks(&mut self, nodes: &[Node]) -> usize {
        let taken =
            nodes.iter().take_while(|node| matches!(node, Node::CodeBlock(_)) || is_blank(node)).count();
        let mut waiting = BTreeMap::<BlockId, &CodeBlock>::new();
        for node in &nodes[..taken] {
            if let Node::CodeBlock(block) = node
                && !self.use_of(block).hidden
            {
                waiting.insert(block.id, block);
            }
        }
        while let Some((_, block)) = waiting.pop_first() {
            let output = match self.use_of(block).role {
                Role::Input { output: Some(id) } => waiting.remove(&id),
                _ => None,
            };
            match output {
                Some(output) => self.sample(block, output),
                None => self.block(block, true),
            }
        }
        taken
    }

    fn sample(&mut self, input: &CodeBlock, output: &CodeBlock) {
        let [of_input, of_output] = [input, output].map(|block| self.statuses.mark(Subject::Block(block.id)));
        let share_a_mark = of_input == of_output;
        self.out.push_str("<div class=\"sample\">");
        self.block(input, !share_a_mark);
        self.block(output, !share_a_mark);
        if share_a_mark {
            self.status_line(Subject::Block(output.id));
        }
        self.out.push_str("</div>\n");
    }

    fn block(&mut self, block: &CodeBlock, with_status_line: bool) {
        let usage = self.use_of(block);
        let subject = Subject::Block(block.id);
        let drawing = usage.view.and_then(|view| self.draw(view, block));
        if let (Some(View::Diagram), Some(svg)) = (usage.view, &drawing) {
            return self.diagram(svg, usage.title.as_deref());
        }
        self.out.push_str("<div class=\"code\"");
        if usage.role != Role::Text || self.statuses.is_checked(subject) {
            self.status_attribute(subject);
        }
        self.line_numbering(block, usage);
        self.out.push('>');
        self.block_title(usage);
        match drawing {
            Some(svg) => {
                self.out.push_str("<div class=\"pictured\">");
                self.listing(block, usage);
                self.out.extend(["<div class=\"drawing\">", &svg, "</div></div>"]);
            }
            None => self.listing(block, usage),
        }
        if with_status_line {
            self.status_line(subject);
        }
        self.out.push_str("</div>\n");
    }

    fn draw(&mut self, view: View, block: &CodeBlock) -> Option<String> {
        picture::draw(view, block).map_err(|mistake| self.diagnostics.push(mistake)).ok()
    }

    fn diagram(&mut self, svg: &str, title: Option<&str>) {
        self.out.extend(["<figure class=\"diagram\"><div class=\"drawing\">", svg, "</div>"]);
        if let Some(title) = title {
            self.out.push_str("<figcaption>");
            push_text(&mut self.out, title);
            self.out.push_str("</figcaption>");
        }
        self.out.push_str("</figure>\n");
    }

    /// The stylesheet counts the lines, so that their numbers are no part of the code's text.
    fn line_numbering(&mut self, block: &CodeBlock, usage: &BlockUse) {
        if let Some(first) = usage.numbered_from {
            let before = i64::from(first) - 1;
            let digits = (before + block.code.text.lines().count() as i64).max(1).ilog10() + 1;
            let _ = write!(self.out, " data-numbered style=\"--line:{before};--digits:{digits}\"");
        }
    }

    fn block_title(&mut self, usage: &BlockUse) {
        let by_role = match usage.role {
            Role::Input { .. } => Some("Input"),
            Role::Output => Some("Output"),
            Role::Text | Role::Code => None,
        };
        if let Some(title) = usage.title.as_deref().or(by_role) {
            self.out.push_str("<div class=\"code-title\">");
            push_text(&mut self.out, title);
            self.out.push_str("</div>\n");
        }
    }

    fn listing(&mut self, block: &CodeBlock, usage: &BlockUse) {
        let language = block.language.as_deref().unwrap_or("text");
        self.out.push_str("<pre><code class=\"language-");
        push_attribute(&mut self.out, language);
        self.out.push_str("\">");
        let start = self.out.len();
        if let Err(reason) = highlight::write(language, &block.code.text, &mut self.out) {
            let message = format!("this block is shown without colours: {reason}");
            let help = "name its language `text` to show it plain";
            self.diagnostics
                .push(Diagnostic::new(Code::RenderFailed, block.span.clone(), message).help(help));
        }
        if usage.numbered_from.is_some() || !usage.marked_lines.is_empty() {
            let highlighted = self.out.split_off(start);
            self.lines(&highlighted, usage);
        }
        self.out.push_str("</code></pre>");
    }

    fn lines(&mut self, highlighted: &str, usage: &BlockUse) {
        for (line, number) in highlighted.split_inclusive('\n').zip(1..) {
            let marked = usage.marked_lines.iter().any(|range| range.contains(&number));
            let open = if marked { "<span class=\"line marked\">" } else { "<span class=\"line\">" };
            self.out.extend([open, line, "</span>"]);
        }
    }
}
