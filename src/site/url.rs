//! Where pages go in the output folder, and how one page names another.

use std::borrow::Cow;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::config::UrlStyle;
use crate::paths;

const INDEX: &str = "index.html";
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'_').remove(b'.').remove(b'~');

/// Whether this note is its folder's page.
pub fn is_index(name: &str) -> bool {
    let stem = paths::without_extension(paths::file_name(name));
    stem.eq_ignore_ascii_case("index") || stem.eq_ignore_ascii_case("readme")
}

/// The output path of the note at `name` in the content folder.
pub fn page_path(name: &str, style: UrlStyle) -> String {
    let stem = paths::without_extension(name);
    match style {
        _ if is_index(name) => index_path(paths::parent(name)),
        // Hosts look for this page by its file name.
        UrlStyle::Directory if stem != "404" => index_path(stem),
        _ => format!("{stem}.html"),
    }
}

pub fn index_path(folder: &str) -> String {
    if folder.is_empty() { INDEX.to_owned() } else { format!("{folder}/{INDEX}") }
}

/// The URL of an output path, from the site root.
pub fn of_path(path: &str, style: UrlStyle) -> String {
    let url = encode(path);
    match style {
        UrlStyle::Directory if path == INDEX => "./".to_owned(),
        UrlStyle::Directory if paths::file_name(path) == INDEX => url[..url.len() - INDEX.len()].to_owned(),
        _ => url,
    }
}

/// Leads from the page at `path` to the site root.
pub fn root_from(path: &str) -> String {
    "../".repeat(path.matches('/').count())
}

/// Makes `url`, which starts at the site root, start at the page whose URL is `from`.
pub fn relative(from: &str, url: &str) -> String {
    if is_external(url) {
        return url.to_owned();
    }
    let (mut from, mut url) = (from.trim_start_matches("./"), url.trim_start_matches("./"));
    while let (Some((a, from_rest)), Some((b, url_rest))) = (from.split_once('/'), url.split_once('/'))
        && a == b
    {
        (from, url) = (from_rest, url_rest);
    }
    let relative = root_from(from) + url;
    if relative.is_empty() { "./".to_owned() } else { relative }
}

/// The one public address of the page at `url`.
pub fn absolute(base_url: &str, url: &str) -> String {
    let folder = url.strip_suffix(INDEX).filter(|folder| folder.is_empty() || folder.ends_with('/'));
    format!("{base_url}{}", folder.unwrap_or(url).trim_start_matches("./"))
}

/// The path of an absolute URL, from its first `/`.
pub fn path_of(url: &str) -> Option<&str> {
    let (_, rest) = url.split_once("//")?;
    Some(rest.find('/').map_or("/", |slash| &rest[slash..]))
}

pub fn is_external(target: &str) -> bool {
    let is_scheme = |scheme: &str| {
        scheme.len() > 1
            && scheme.starts_with(|c: char| c.is_ascii_alphabetic())
            && scheme.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
    };
    target.starts_with("//") || target.split_once(':').is_some_and(|(scheme, _)| is_scheme(scheme))
}

pub fn is_web(target: &str) -> bool {
    let scheme = target.split_once("://").map_or("", |(scheme, _)| scheme);
    scheme.eq_ignore_ascii_case("http") || scheme.eq_ignore_ascii_case("https")
}

pub fn encode(path: &str) -> String {
    utf8_percent_encode(path, ESCAPED).to_string()
}

pub fn decode(url: &str) -> Cow<'_, str> {
    percent_decode_str(url).decode_utf8().unwrap_or(Cow::Borrowed(url))
}

/// macOS saves `é` as two characters, and keyboards type it as one.
pub fn composed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() || is_nfc(name) { name.into() } else { name.nfc().collect::<String>().into() }
}

/// What a file system that ignores letter case sees.
pub fn folded(name: &str) -> String {
    composed(name).to_lowercase()
}
