//! Headings, and the table of contents that they make.

use std::mem;

use super::{Writer, inline};
use crate::markdown::Heading;
use crate::render::context::TocEntry;

const TAGS: [&str; 6] = ["h1", "h2", "h3", "h4", "h5", "h6"];

#[derive(Default)]
pub struct Outline {
    pub entries: Vec<TocEntry>,
    /// The levels of the sections around the next heading. A skipped level adds no depth.
    open_levels: Vec<u8>,
}

impl Outline {
    fn add(&mut self, heading: &Heading, label_html: String) {
        self.open_levels.retain(|level| *level < heading.level);
        self.entries.push(TocEntry {
            depth: self.open_levels.len() as u8,
            id: heading.id.clone(),
            label_html,
        });
        self.open_levels.push(heading.level);
    }
}

impl Writer<'_> {
    pub(super) fn title(&mut self, heading: &Heading) -> String {
        let page = mem::take(&mut self.out);
        self.heading_as("h1", heading);
        mem::replace(&mut self.out, page)
    }

    pub(super) fn heading(&mut self, heading: &Heading) {
        self.heading_as(TAGS[usize::from(heading.level.clamp(1, 6)) - 1], heading);
        // Tabs are alternatives, so their headings would repeat in the outline.
        if self.inside_tab || heading.id.is_empty() {
            return;
        }
        let label = match &heading.toc_label {
            Some(label) => inline::label(label, &mut self.math, &mut self.diagnostics),
            // Any mistake in it was reported with the heading itself.
            None => inline::label(&heading.children, &mut self.math, &mut Vec::new()),
        };
        self.has_math |= label.contains("class=\"katex");
        if !label.trim().is_empty() {
            self.outline.add(heading, label);
        }
    }

    fn heading_as(&mut self, tag: &str, heading: &Heading) {
        self.out.extend(["<", tag]);
        if !heading.id.is_empty() {
            self.attribute("id", &heading.id);
        }
        if !heading.classes.is_empty() {
            self.attribute("class", &heading.classes.join(" "));
        }
        self.out.push('>');
        for alias in &heading.aliases {
            self.out.push_str("<span");
            self.attribute("id", alias);
            self.out.push_str("></span>");
        }
        self.nodes(&heading.children);
        self.out.extend(["</", tag, ">\n"]);
    }
}
