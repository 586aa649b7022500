//! What every kind of page shares: the `site` and `page` variables, and links to other pages.

use serde_json::{Value, json};

use super::context::{Entry, PageContext, SiteContext, WikiPaths};
use super::html;
use super::theme::Theme;
use crate::site::nav::Item;
use crate::site::{Label, Page, Place, Redirect, Site, url};

pub fn site_context<'a>(site: &Site<'a>, theme: &Theme) -> SiteContext<'a> {
    let (config, wiki) = (site.config, &site.wiki);
    let url = |place: &Option<Place>| place.as_ref().map(|place| place.url.clone());
    SiteContext {
        title: &config.title,
        description: config.description.as_deref(),
        language: &config.language,
        base_url: config.base_url.as_deref(),
        theme_version: theme.version_of("assets/").hex()[..8].to_owned(),
        paths: WikiPaths {
            home: url::of_path("index.html", config.urls),
            contents: wiki.contents.url.clone(),
            all_pages: wiki.all_pages.url.clone(),
            verification: wiki.verification.url.clone(),
            tags: url(&wiki.tags),
            recent_changes: url(&wiki.recent_changes),
            feed: url(&wiki.feed),
        },
        extra: &config.extra,
    }
}

pub fn page_context(site: &Site, kind: &'static str, path: &str, title: &Label) -> PageContext {
    let page_url = url::of_path(path, site.config.urls);
    let base_url = site.config.base_url.as_deref();
    // A host serves the 404 page at any depth, so only absolute paths work in it.
    let is_404 = path == "404.html";
    PageContext {
        kind,
        title: title.text.clone(),
        title_html: title.html.clone(),
        description: site.config.description.clone(),
        root: if is_404 {
            base_url.and_then(url::path_of).unwrap_or("/").to_owned()
        } else {
            url::root_from(path)
        },
        canonical: base_url.filter(|_| !is_404).map(|base| url::absolute(base, &page_url)),
        path: page_url,
        has_math: has_math(&title.html),
        breadcrumbs: Vec::new(),
    }
}

/// A link from the page whose URL is `from`.
pub fn entry(from: &str, label: &Label, to: Option<&str>) -> Entry {
    Entry { label_html: label.html.clone(), url: to.map(|to| url::relative(from, to)), ..Entry::default() }
}

pub fn link_to(from: &str, page: &Page) -> Entry {
    entry(from, &page.title, Some(&page.url))
}

pub fn has_math(html: &str) -> bool {
    html.contains("class=\"katex")
}

pub fn entries_have_math<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> bool {
    entries
        .into_iter()
        .any(|entry| has_math(&entry.label_html) || entries_have_math(entry.children.as_slice()))
}

/// The sidebar's tree. It is a script of its own, so that no page grows with the site.
pub fn nav_script(site: &Site) -> Vec<u8> {
    fn rows(items: &[Item], pages: &[Page], math: &mut bool) -> Value {
        let row = |item: &Item| {
            let label = &item.label(pages).html;
            *math |= has_math(label);
            match item.children.as_slice() {
                [] => json!([label, item.url]),
                children => json!([label, item.url, rows(children, pages, math)]),
            }
        };
        items.iter().map(row).collect()
    }
    let mut math = false;
    let items = rows(&site.nav, &site.pages, &mut math);
    format!("globalThis.algonotesNav = {{\"math\":{math},\"items\":{items}}};\n").into_bytes()
}

pub fn redirect_page(site: &Site, redirect: &Redirect) -> Vec<u8> {
    let page = &site.pages[redirect.page];
    let to = url::relative(&url::encode(&redirect.path), &page.url);
    let canonical =
        site.config.base_url.as_deref().map_or_else(|| to.clone(), |base| url::absolute(base, &page.url));
    let [language, title, canonical] =
        [&site.config.language, &page.title.text, &canonical].map(|text| html::escape(text));
    // Opened from disk, a folder's URL shows a list of files.
    let on_disk =
        if to.ends_with('/') { r#" + (location.protocol == "file:" ? "index.html" : "")"# } else { "" };
    // The script keeps the reader's `#anchor`, which a refresh would lose.
    format!(
        "<!doctype html>\n<html lang=\"{language}\">\n<meta charset=\"utf-8\">\n<title>{title}</title>\n\
         <link rel=\"canonical\" href=\"{canonical}\">\n<link rel=\"icon\" href=\"data:,\">\n\
         <meta name=\"robots\" content=\"noindex\">\n<script>location.replace(\"{to}\"{on_disk} + location.hash)</script>\n\
         <meta http-equiv=\"refresh\" content=\"0; url={to}\">\n<p>This page is now <a href=\"{to}\">{title}</a>.</p>\n</html>\n"
    )
    .into_bytes()
}
