//! Tab groups and boxes.

use std::mem;

use super::{Writer, is_blank};
use crate::markdown::{Callout, Fold, Node, Tab};

impl Writer<'_> {
    /// Each label stands right before its panel, so the group reads rightly with no script, in print and in a feed.
    pub(super) fn tabs(&mut self, tabs: &[Tab]) {
        let shown: Vec<&Tab> = tabs.iter().filter(|tab| !self.holds_only_hidden(&tab.children)).collect();
        if shown.is_empty() {
            return;
        }
        let selected = shown.iter().position(|tab| tab.selected).unwrap_or(0);
        let was_inside = mem::replace(&mut self.inside_tab, true);
        self.out.push_str("<div class=\"tabs\">");
        for (index, tab) in shown.iter().enumerate() {
            let open = if index == selected {
                "<div class=\"tab-label selected\">"
            } else {
                "<div class=\"tab-label\">"
            };
            self.wrap(open, &tab.label, "</div>\n");
            self.wrap("<div class=\"tab-panel\">", &tab.children, "</div>");
        }
        self.out.push_str("</div>\n");
        self.inside_tab = was_inside;
    }

    fn holds_only_hidden(&self, nodes: &[Node]) -> bool {
        let mut content = nodes.iter().filter(|node| !is_blank(node)).peekable();
        content.peek().is_some()
            && content.all(|node| match node {
                Node::CodeBlock(block) => self.use_of(block).hidden,
                Node::Tabs(tabs) => tabs.iter().all(|tab| self.holds_only_hidden(&tab.children)),
                _ => false,
            })
    }

    pub(super) fn callout(&mut self, callout: &Callout) {
        let (open, open_title, close_title, close) = match callout.fold {
            None => ("<div", "<p class=\"box-title\">", "</p>\n", "</div>\n"),
            Some(_) => ("<details", "<summary class=\"box-title\">", "</summary>\n", "</details>\n"),
        };
        self.out.extend([open, " class=\"box\""]);
        self.attribute("data-kind", &callout.kind);
        self.out.push_str(if callout.fold == Some(Fold::Open) { " open>" } else { ">" });
        if !callout.title.is_empty() {
            self.wrap(open_title, &callout.title, close_title);
        }
        self.nodes(&callout.children);
        self.out.push_str(close);
    }
}
