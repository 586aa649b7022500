//! One note's page.

use serde::Serialize;

use super::body;
use super::context::{Entry, NoteContext, PageContext};
use super::math::Typesetter;
use super::pages::{entries_have_math, entry, link_to, page_context};
use super::templates::Templates;
use crate::diagnostic::Diagnostic;
use crate::measure::Growth;
use crate::note::Note;
use crate::site::{Label, Link, Page, Site, Tally, summary, url};
use crate::verify::Marks;

/// Keeps a much-cited note's page from growing with the site.
const MAX_BACKLINKS: usize = 20;

/// All that the page depends on but the note's own text and the theme. Its hash keys the page in the cache.
#[derive(Serialize)]
pub struct NotePage<'a> {
    page: PageContext,
    note: NoteContext,
    links: &'a [Link],
    marks: &'a Marks,
    growth: &'a [Growth],
    title_heading: Option<usize>,
    gives_nav: bool,
}

impl<'a> NotePage<'a> {
    pub fn new(site: &Site, page: &'a Page, marks: &'a Marks, growth: &'a [Growth]) -> Self {
        let from = &page.url;
        let link = |index: &usize| link_to(from, &site.pages[*index]);
        let tag = |name: &String| {
            entry(from, &Label::plain(name), site.tags.get(&url::folded(name)).map(|tag| &*tag.place.url))
        };
        let written = page.dates.written.as_ref().map(|date| date.day.clone());
        let note = NoteContext {
            author: page.outline.author.clone(),
            updated: page
                .dates
                .changed
                .as_ref()
                .map(|date| date.day.clone())
                .filter(|day| Some(day) > written.as_ref()),
            date: written,
            tags: page.outline.tags.iter().map(tag).collect(),
            edit_url: site
                .config
                .edit_url
                .as_ref()
                .map(|pattern| pattern.replace("{path}", &url::encode(page.name))),
            previous: page.previous.as_ref().map(link),
            next: page.next.as_ref().map(link),
            backlinks: page.backlinks.iter().take(MAX_BACKLINKS).map(link).collect(),
            more_backlinks: page.backlinks.len().saturating_sub(MAX_BACKLINKS),
            tally: Tally::of(page.outline, marks),
            private: page.private,
            ..NoteContext::default()
        };
        let mut context = page_context(site, "note", &page.path, &page.title);
        context.description = page.outline.description.clone().or(context.description);
        context.breadcrumbs =
            page.breadcrumbs.iter().map(|(label, to)| entry(from, label, to.as_deref())).collect();
        let labels =
            context.breadcrumbs.iter().chain(&note.previous).chain(&note.next).chain(&note.backlinks);
        context.has_math |= entries_have_math(labels);
        let (title_heading, gives_nav) = (page.outline.title_heading, !page.outline.summary.is_empty());
        Self { page: context, note, links: &page.links, marks, growth, title_heading, gives_nav }
    }

    pub fn render(
        mut self,
        mut note: Note,
        typesetter: &Typesetter,
        templates: &Templates,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Vec<u8>, Diagnostic> {
        if self.gives_nav {
            let after_title = self.title_heading.map_or(0, |index| index + 1);
            let mut entries = note.document.nodes.split_off(after_title);
            summary::drop_private_entries(&mut entries, self.links);
            note.document.nodes.append(&mut entries);
        }
        let Self { links, marks, growth, title_heading, .. } = self;
        let mut body =
            body::render(&body::Input { note: &note, links, marks, growth, typesetter, title_heading });
        diagnostics.append(&mut body.diagnostics);

        let size = body.html.len() + body.toc.len() * 100 + 8000;
        let keys = note.front_matter;
        let problems = std::iter::once(&keys.problem).chain(keys.problems.iter().map(|(_, problem)| problem));
        self.page.has_math |= body.has_math;
        let note = NoteContext {
            heading_html: body.heading.unwrap_or_else(|| format!("<h1>{}</h1>", self.page.title_html)),
            body_html: body.html,
            toc: body.toc,
            sources: problems.filter_map(|problem| problem.source.as_deref()).map(source_entry).collect(),
            extra: keys.extra,
            ..self.note
        };
        let mut context = tera::Context::new();
        context.insert("page", &self.page);
        context.insert("note", &note);
        templates.render("note.html", &context, size)
    }
}

fn source_entry(source: &str) -> Entry {
    let address =
        source.split_once("://").filter(|_| url::is_web(source) && !source.contains(char::is_whitespace));
    let label = address.map_or(source, |(_, rest)| rest.trim_start_matches("www.").trim_end_matches('/'));
    Entry {
        label_html: Label::plain(label).html,
        url: address.map(|_| source.to_owned()),
        ..Entry::default()
    }
}
