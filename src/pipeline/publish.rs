//! A linked and verified site to its files.

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::artifact::{Artifact, Content, Files, Made, Maker};
use super::load::{Loaded, Loader};
use super::{Pipeline, Request};
use crate::cache::Key;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::measure;
use crate::render::note_page::NotePage;
use crate::render::templates::Templates;
use crate::render::theme::Theme;
use crate::render::{feed, pages, search, wiki};
use crate::site::{Page, Site, Tally};
use crate::verify::{Marks, Verdicts};

pub struct Publisher<'a> {
    pipeline: &'a Pipeline,
    request: &'a Request<'a>,
    site: &'a Site<'a>,
    theme: &'a Theme,
    loader: &'a Loader<'a>,
    templates: Templates<'a>,
    /// A hash of the templates, and of the variables that all of them see.
    frame: Key,
    maker: Maker<'a>,
}

pub struct Published {
    pub artifacts: Vec<Artifact>,
    /// One list for each of the site's pages.
    pub page_diagnostics: Vec<Vec<Diagnostic>>,
    pub diagnostics: Vec<Diagnostic>,
}

impl<'a> Publisher<'a> {
    pub fn new(
        pipeline: &'a Pipeline,
        request: &'a Request,
        site: &'a Site,
        theme: &'a Theme,
        loader: &'a Loader,
    ) -> Self {
        let shared = pages::site_context(site, theme);
        let frame = Key::of(&(&shared, &theme.folder, theme.version_of("templates/")));
        let mut context = tera::Context::new();
        context.insert("site", &shared);
        let maker = Maker { products: &pipeline.products, holds: request.holds };
        Self {
            pipeline,
            request,
            site,
            theme,
            loader,
            templates: Templates::new(theme, context),
            frame,
            maker,
        }
    }

    /// `verdicts` has one entry for each page. Those with `None` are not rendered.
    pub fn publish(&self, loaded: &[Loaded], verdicts: &[Option<Verdicts>]) -> Result<Published> {
        let note_pages = || {
            let pages = self.site.pages.par_iter().zip(verdicts).with_max_len(4);
            let made = pages.map(|(page, verdicts)| match verdicts {
                Some(verdicts) => self.note_page(page, &loaded[page.member], &verdicts.marks),
                None => Ok(Made::default()),
            });
            made.collect::<Result<Vec<Made>>>()
        };
        let rest =
            || rayon::join(|| self.search_index(loaded), || (self.wiki_pages(verdicts), self.other_files()));
        let ((index, (wiki_pages, others)), note_pages) = rayon::join(rest, note_pages);

        let mut published =
            Published { artifacts: others?, page_diagnostics: Vec::new(), diagnostics: Vec::new() };
        for made in note_pages? {
            // A template's fault is the theme's, and is told once and not for every note.
            let (of_theme, of_note) = made
                .diagnostics
                .into_iter()
                .partition::<Vec<_>, _>(|d| d.span.file.within(&self.theme.folder).is_some());
            published.artifacts.extend(made.artifacts);
            published.diagnostics.extend(of_theme);
            published.page_diagnostics.push(of_note);
        }
        for made in wiki_pages?.into_iter().chain([index?]) {
            published.artifacts.extend(made.artifacts);
            published.diagnostics.extend(made.diagnostics);
        }
        // The sort is stable and copies come first, so a file in `static/` takes the place of one of ours.
        published.artifacts.sort_by(|a, b| a.path.cmp(&b.path));
        published.artifacts.dedup_by(|later, first| later.path == first.path);
        published.diagnostics.extend(self.files_that_are_folders(&published.artifacts));
        Ok(published)
    }

    fn note_page(&self, page: &Page, loaded: &Loaded, marks: &Marks) -> Result<Made> {
        let mut about_growth = Vec::new();
        let growth = measure::saved_growth(
            self.request.sources,
            page.source,
            &page.outline.problems,
            &mut about_growth,
        );
        let note_page = NotePage::new(self.site, page, marks, &growth);
        let mut made = self.maker.memo(Key::of(&(self.frame, loaded.key(), &note_page)), |diagnostics| {
            let html = note_page.render(
                self.loader.tree(loaded)?,
                self.loader.typesetter,
                &self.templates,
                diagnostics,
            );
            Ok(page_file(&page.path, html, diagnostics))
        })?;
        made.diagnostics.append(&mut about_growth);
        Ok(made)
    }

    fn wiki_pages(&self, verdicts: &[Option<Verdicts>]) -> Result<Vec<Made>> {
        let tally = |(page, verdicts): (&Page, &Option<Verdicts>)| {
            verdicts.as_ref().map(|verdicts| Tally::of(page.outline, &verdicts.marks)).unwrap_or_default()
        };
        let tallies: Vec<Tally> = self.site.pages.iter().zip(verdicts).map(tally).collect();
        let made = wiki::plans(self.site, &tallies).into_par_iter().map(|plan| {
            let page = plan();
            self.maker.memo(Key::of(&(self.frame, &page)), |diagnostics| {
                Ok(page_file(&page.place.path, page.render(&self.templates), diagnostics))
            })
        });
        made.collect()
    }

    fn search_index(&self, loaded: &[Loaded]) -> Result<Made> {
        if !self.request.search {
            return Ok(Made::default());
        }
        // A note that gives the navigation only repeats titles, and may name private notes.
        let pages: Vec<&Page> = self
            .site
            .pages
            .iter()
            .filter(|page| page.outline.summary.is_empty() && page.path != "404.html")
            .collect();
        let inputs: Vec<_> =
            pages.iter().map(|page| (loaded[page.member].key(), &page.url, &page.title.text)).collect();
        let known = &self.pipeline.search_entries;
        known.keep(inputs.iter().map(|(key, ..)| *key));
        self.maker.memo(Key::of(&("search", inputs)), |_| {
            let entry = |page: &&Page| {
                let note = &loaded[page.member];
                known.get(note.key()).map(Ok).unwrap_or_else(|| {
                    let entry = search::entry(&self.loader.tree(note)?);
                    known.insert(note.key(), &entry);
                    Ok(entry)
                })
            };
            let entries = pages.par_iter().map(entry).collect::<Result<Vec<_>>>()?;
            let indexed = pages.iter().zip(&entries);
            let indexed = indexed.map(|(page, entry)| search::Page {
                url: &page.url,
                title: &page.title.text,
                tags: &page.outline.tags,
                entry,
            });
            Ok(search::files(&indexed.collect::<Vec<_>>()))
        })
    }

    /// Copies first, then the files that cost less to make than to look up.
    fn other_files(&self) -> Result<Vec<Artifact>> {
        let site = self.site;
        let copies = site.copies.par_iter().map(|file| {
            let on_disk = self.request.sources.on_disk(&file.path);
            let key = self
                .pipeline
                .stamps
                .of_bytes(&on_disk)
                .with_context(|| format!("cannot read {}", file.path))?;
            Ok(self.maker.artifact(file.name.clone(), key, Content::File(on_disk)))
        });
        let mut artifacts = copies.collect::<Result<Vec<_>>>()?;

        let mut files = self.theme.assets();
        files.push(("assets/nav.js".into(), pages::nav_script(site)));
        files.extend(
            site.redirects
                .iter()
                .map(|redirect| (redirect.path.clone(), pages::redirect_page(site, redirect))),
        );
        if let Some(base_url) = &site.config.base_url {
            files.extend(
                site.wiki.feed.iter().map(|place| (place.path.clone(), feed::atom(site, base_url, place))),
            );
            files.extend(
                site.wiki.sitemap.iter().map(|place| (place.path.clone(), feed::sitemap(site, base_url))),
            );
        }
        artifacts.extend(self.maker.artifacts(files));
        Ok(artifacts)
    }

    /// One name cannot be both a file and a folder. `artifacts` are in order of path.
    fn files_that_are_folders(&self, artifacts: &[Artifact]) -> Vec<Diagnostic> {
        let site = self.site;
        let copies = site.copies.iter().map(|file| (&file.name, &file.path));
        let redirects =
            site.redirects.iter().map(|redirect| (&redirect.path, site.pages[redirect.page].source));
        let files = site.pages.iter().map(|page| (&page.path, page.source)).chain(copies).chain(redirects);
        let clashes = files.filter_map(|(path, source)| {
            let folder = format!("{path}/");
            let inside = &artifacts.get(artifacts.partition_point(|artifact| artifact.path < folder))?.path;
            let message =
                || format!("this file becomes `{path}`, which must also be the folder of `{inside}`");
            inside.starts_with(&folder).then(|| {
                Diagnostic::new(Code::DuplicateUrl, Span::file(source), message()).help("rename one of them")
            })
        });
        clashes.collect()
    }
}

fn page_file(path: &str, html: Result<Vec<u8>, Diagnostic>, diagnostics: &mut Vec<Diagnostic>) -> Files {
    Files::from_iter(html.map(|html| (path.to_owned(), html)).map_err(|fault| diagnostics.push(fault)))
}
