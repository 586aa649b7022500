//! The Atom feed and the sitemap.

use std::fmt::Write;

use super::wiki::newest_first;
use crate::site::{Page, Place, Site, url};
use crate::source::history::Date;

const MAX_FEED_ENTRIES: usize = 50;
const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"utf-8\"?>";

pub fn atom(site: &Site, base_url: &str, place: &Place) -> Vec<u8> {
    let pages: Vec<&Page> = newest_first(site).filter(|page| !page.private).take(MAX_FEED_ENTRIES).collect();
    let (title, home, own) =
        (xml(&site.config.title), xml(base_url), xml(&url::absolute(base_url, &place.url)));
    let updated = timestamp(pages.first().and_then(|page| page.dates.changed.as_ref()));
    let mut feed = format!(
        "{DECLARATION}\n<feed xmlns=\"http://www.w3.org/2005/Atom\" xml:lang=\"{}\">\n<title>{title}</title>\n\
         <id>{home}</id>\n<link href=\"{home}\"/>\n<link rel=\"self\" href=\"{own}\"/>\n\
         <updated>{updated}</updated>\n<author><name>{title}</name></author>\n",
        xml(&site.config.language)
    );
    feed.extend(site.config.description.iter().map(|text| format!("<subtitle>{}</subtitle>\n", xml(text))));
    for page in pages {
        let (title, link) = (xml(&page.title.text), xml(&url::absolute(base_url, &page.url)));
        let (outline, updated) = (page.outline, timestamp(page.dates.changed.as_ref()));
        write!(
            feed,
            "<entry><title>{title}</title><id>{link}</id><link href=\"{link}\"/><updated>{updated}</updated>"
        )
        .ok();
        feed.extend(
            page.dates.written.iter().map(|date| format!("<published>{}</published>", timestamp(Some(date)))),
        );
        feed.extend(outline.author.iter().map(|name| format!("<author><name>{}</name></author>", xml(name))));
        feed.extend(outline.tags.iter().map(|tag| format!("<category term=\"{}\"/>", xml(tag))));
        feed.extend(outline.description.iter().map(|text| format!("<summary>{}</summary>", xml(text))));
        feed.push_str("</entry>\n");
    }
    (feed + "</feed>\n").into_bytes()
}

pub fn sitemap(site: &Site, base_url: &str) -> Vec<u8> {
    let notes = site.pages.iter().filter(|page| !page.private && page.path != "404.html");
    let notes = notes.map(|page| (&page.url, page.dates.changed.as_ref()));
    let folders = site.root.all();
    let listings =
        folders.iter().flat_map(|folder| &folder.listing).chain(site.tags.values().map(|tag| &tag.place));
    let mut map = format!("{DECLARATION}\n<urlset xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n");
    for (page_url, date) in notes.chain(listings.map(|place| (&place.url, None))) {
        let changed = date.map(|date| format!("<lastmod>{}</lastmod>", date.day)).unwrap_or_default();
        writeln!(map, "<url><loc>{}</loc>{changed}</url>", xml(&url::absolute(base_url, page_url))).ok();
    }
    (map + "</urlset>\n").into_bytes()
}

/// The start of 1970 stands for no date: Atom needs one, and today's would differ from build to build.
fn timestamp(date: Option<&Date>) -> jiff::Timestamp {
    date.and_then(|date| jiff::Timestamp::from_second(date.seconds).ok()).unwrap_or_default()
}

/// XML cannot hold control characters, even escaped.
fn xml(text: &str) -> String {
    quick_xml::escape::escape(
        text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " "),
    )
    .into_owned()
}
