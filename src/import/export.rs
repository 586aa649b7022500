//! MediaWiki's XML exports, from `Special:Export` or `dumpBackup.php`.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::input::Input;
use super::page::{Page, Pages, Revision, Text};
use crate::diagnostic::Diagnostic;
use crate::site::url;

type Read<T = ()> = Result<T, Diagnostic>;

/// Adds all of the file's pages, or none.
pub fn read<'a>(input: &'a Input, pages: &mut Pages<'a>) -> Read {
    let mut xml = Xml { input, reader: Reader::from_str(&input.text) };
    xml.reader.config_mut().expand_empty_elements = true;
    if xml.root()?.is_none_or(|root| name(&root) != "mediawiki") {
        let fault = input.fault(0..1, "this XML is no MediaWiki export");
        return Err(fault.help("make one with Special:Export or dumpBackup.php"));
    }
    let mut found = Vec::new();
    // Exports that were joined end to end have several roots.
    loop {
        while let Some(element) = xml.child()? {
            match name(&element) {
                "siteinfo" => xml.site_info(pages)?,
                "page" => found.push(xml.page()?),
                _ => xml.skip(&element)?,
            }
        }
        if xml.root()?.is_none() {
            pages.list.append(&mut found);
            return Ok(());
        }
    }
}

struct Xml<'a> {
    input: &'a Input,
    reader: Reader<&'a [u8]>,
}

impl<'a> Xml<'a> {
    fn site_info(&mut self, pages: &mut Pages) -> Read {
        while let Some(element) = self.child()? {
            match name(&element) {
                "base" => pages.home_title = home_title(&self.text()?.value),
                "namespaces" => {
                    while let Some(namespace) = self.child()? {
                        let key = attribute(&namespace, "key").and_then(|key| key.parse().ok());
                        pages.namespaces.add(&self.text()?.value, key);
                    }
                }
                _ => self.skip(&element)?,
            }
        }
        Ok(())
    }

    fn page(&mut self) -> Read<Page<'a>> {
        let title = Text::at("", self.position());
        let mut page =
            Page { input: self.input, title, revision: Revision::default(), created: None, redirects: false };
        while let Some(element) = self.child()? {
            match name(&element) {
                "title" => page.title = self.text()?,
                "revision" => {
                    let revision = self.revision()?;
                    page.created = page.created.into_iter().chain(revision.time).min();
                    if revision.time >= page.revision.time {
                        page.revision = revision;
                    }
                }
                other => {
                    page.redirects |= other == "redirect";
                    self.skip(&element)?;
                }
            }
        }
        Ok(page)
    }

    fn revision(&mut self) -> Read<Revision> {
        let mut revision = Revision::default();
        while let Some(element) = self.child()? {
            match name(&element) {
                "timestamp" => revision.time = self.text()?.value.trim().parse().ok(),
                "model" => revision.is_code = self.text()?.value.trim() != "wikitext",
                "text" => {
                    let has_bytes = attribute(&element, "bytes").is_some_and(|bytes| bytes != "0");
                    let is_withheld = has_bytes || attribute(&element, "deleted").is_some();
                    revision.text = Some(self.text()?).filter(|text| !(text.value.is_empty() && is_withheld));
                }
                _ => self.skip(&element)?,
            }
        }
        Ok(revision)
    }

    fn root(&mut self) -> Read<Option<BytesStart<'a>>> {
        loop {
            match self.reader.read_event().map_err(|error| self.malformed(error))? {
                Event::Start(root) => return Ok(Some(root)),
                Event::Eof => return Ok(None),
                _ => {}
            }
        }
    }

    /// The next element inside the open one, or `None` at its end.
    fn child(&mut self) -> Read<Option<BytesStart<'a>>> {
        loop {
            match self.event()? {
                Event::Start(child) => return Ok(Some(child)),
                Event::End(_) => return Ok(None),
                _ => {}
            }
        }
    }

    fn skip(&mut self, element: &BytesStart) -> Read {
        self.reader.read_to_end(element.name()).map(drop).map_err(|error| self.malformed(error))
    }

    /// The text of the open element. Only XML's own entities count, so none can read a file or grow.
    fn text(&mut self) -> Read<Text> {
        let mut text = Text::at("", self.position());
        loop {
            let start = self.position();
            let event = self.event()?;
            let (place, raw) = (start..self.position(), &self.input.text[start..self.position()]);
            match event {
                Event::Text(_) => text.push(raw, start),
                Event::CData(data) => text.push(&data.xml10_content(), start + "<![CDATA[".len()),
                Event::GeneralRef(_) => match quick_xml::escape::unescape(raw) {
                    Ok(character) => text.push(character.trim_matches('\r'), start),
                    Err(_) => return Err(self.damaged(place, &format!("XML has no entity `{raw}`"))),
                },
                Event::Start(_) => return Err(self.damaged(place, "a `<` in a page must be written `&lt;`")),
                Event::End(_) => return Ok(text),
                _ => {}
            }
        }
    }

    /// Inside the root.
    fn event(&mut self) -> Read<Event<'a>> {
        match self.reader.read_event().map_err(|error| self.malformed(error))? {
            Event::Eof => {
                let end = self.input.text.trim_end().len();
                Err(self.damaged(end..end, "it ends before `</mediawiki>`"))
            }
            event => Ok(event),
        }
    }

    fn position(&self) -> usize {
        self.reader.buffer_position() as usize
    }

    fn malformed(&self, error: quick_xml::Error) -> Diagnostic {
        let at = self.reader.error_position() as usize;
        self.damaged(at..at + 1, &error.to_string())
    }

    fn damaged(&self, place: std::ops::Range<usize>, reason: &str) -> Diagnostic {
        let fault = self.input.fault(place, format!("this export is damaged: {reason}"));
        fault.help("export the pages again; none of this file's was imported")
    }
}

fn name<'e>(element: &'e BytesStart) -> &'e str {
    element.local_name().into_inner()
}

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    Some(element.try_get_attribute(name).ok()??.value.into_owned())
}

/// From the main page's URL, which ends with `/Title` or `?title=Title`.
fn home_title(base: &str) -> Option<String> {
    base.trim()
        .rsplit(['/', '='])
        .next()
        .filter(|title| !title.is_empty())
        .map(|title| url::decode(title).into_owned())
}
