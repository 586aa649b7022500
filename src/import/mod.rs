//! Turns MediaWiki pages and Competitive Companion files into notes.
//!
//! ```text
//! input      reads a file, and tells its format
//! export     an XML export to pages
//! wiki       gives each page its note, and each link its target
//! wikitext   a page's markup to a tree
//! write      that tree to Markdown
//! companion  a problem to a note
//! ```

mod companion;
mod export;
mod input;
mod links;
mod note;
mod page;
mod title;
mod wiki;
mod wikitext;
mod write;

use std::path::PathBuf;

use anyhow::Result;
use rayon::prelude::*;

use crate::config::Config;
use crate::diagnostic::{Code, Diagnostic};
use crate::paths::SourcePath;
use crate::scaffold::Shelf;
use input::{Format, Input};
use note::{Names, NewNote};
use page::{Page, Pages};
use wiki::Wiki;

#[derive(Default)]
pub struct Imported {
    pub written: Vec<SourcePath>,
    /// How many of those are private.
    pub private: usize,
    /// Notes that were there already, with the very same text.
    pub unchanged: usize,
    pub diagnostics: Vec<Diagnostic>,
}

/// Links resolve among all the `files`. One that cannot be read holds up no other.
pub fn run(config: &Config, files: &[PathBuf]) -> Result<Imported> {
    let mut diagnostics = Vec::new();
    let mut inputs = Vec::new();
    for file in files {
        inputs.extend(Input::read(&config.root, file)?.map_err(|fault| diagnostics.push(fault)));
    }
    let shelf = Shelf::open(config)?;
    let mut names = Names::new(&shelf);
    let (mut pages, mut problems) = (Pages::default(), Vec::new());
    for input in &inputs {
        let read = match input.format() {
            Format::Wikitext => {
                pages.list.push(Page::of_file(input));
                Ok(())
            }
            Format::Export => export::read(input, &mut pages),
            Format::Companion => companion::notes(input, &mut names).map(|notes| problems.extend(notes)),
        };
        diagnostics.extend(read.err());
    }
    let wiki = Wiki::plan(pages, &mut names, &mut diagnostics);
    let notes = wiki.notes().chain(problems.into_par_iter().map(Ok));
    let each: Vec<_> = notes.map(|note| store(note, &shelf)).collect::<Result<_>>()?;
    let mut imported = Imported { diagnostics, ..Imported::default() };
    for one in each {
        imported.written.extend(one.written);
        imported.private += one.private;
        imported.unchanged += one.unchanged;
        imported.diagnostics.extend(one.diagnostics);
    }
    imported.diagnostics.sort();
    Ok(imported)
}

fn store(note: Result<NewNote, Diagnostic>, shelf: &Shelf) -> Result<Imported> {
    let refused = |fault| Imported { diagnostics: vec![fault], ..Imported::default() };
    let note = match note {
        Ok(note) => note,
        Err(fault) => return Ok(refused(fault)),
    };
    Ok(match shelf.add(&note.name, &note.text)? {
        None => Imported {
            written: vec![shelf.path(&note.name)],
            private: usize::from(note.private),
            unchanged: 0,
            diagnostics: note.remarks,
        },
        Some(holder) if shelf.read(&holder) == Some(note.text) => {
            Imported { unchanged: 1, ..Imported::default() }
        }
        Some(holder) => {
            let message = format!("{} already exists, so this is not imported", shelf.path(&holder));
            refused(
                Diagnostic::new(Code::BadImport, note.origin, message)
                    .help("move that note away, and import again"),
            )
        }
    })
}
