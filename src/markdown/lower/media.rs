//! Obsidian's links and embedded files, and the size in a picture's description.

use std::ops::Range;

use super::Lowering;
use crate::markdown::scan::wikilink::WikiLink;
use crate::markdown::{Element, Node, ReferenceKind, parse_label};

/// The element for each kind of file that `![[name]]` shows in place.
const MEDIA: [(&str, &[&str]); 3] = [
    ("img", &["avif", "bmp", "gif", "jpeg", "jpg", "png", "svg", "webp"]),
    ("video", &["mkv", "mov", "mp4", "ogv", "webm"]),
    ("audio", &["flac", "m4a", "mp3", "ogg", "wav"]),
];

impl Lowering<'_> {
    pub(super) fn wiki_link(&mut self, link: &WikiLink, place: Range<usize>) -> Node {
        let extension =
            link.target.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).unwrap_or_default();
        let media =
            MEDIA.iter().find(|(_, extensions)| link.embeds && extensions.contains(&extension.as_str()));
        let Some((tag, _)) = media else {
            let label = match link.label {
                Some(label) => parse_label(label, &self.source.span(place.clone())),
                None => vec![Node::Text(link.target.trim_start_matches('#').replace('#', " > "))],
            };
            let mut element = Element::new("a");
            self.refer(&mut element, "href", link.target.to_owned(), ReferenceKind::WikiLink, place);
            return element.around(label);
        };
        let mut element = Element::new(*tag);
        self.refer(&mut element, "src", link.target.to_owned(), ReferenceKind::WikiImage, place);
        let name = crate::paths::without_extension(crate::paths::file_name(link.target));
        match link.label {
            _ if *tag != "img" => element.with("controls", "").around(Vec::new()),
            Some(size) if size.chars().all(|c| c.is_ascii_digit() || c == 'x') => {
                described(element, &format!("{name}|{size}"))
            }
            label => described(element, label.unwrap_or(name)),
        }
    }
}

/// Obsidian ends a picture's description with its size: `Tree|300` or `Tree|300x200`.
pub fn described(mut image: Element, description: &str) -> Node {
    let is_number = |text: &str| text.parse::<u32>().is_ok();
    let sized = description.rsplit_once('|').and_then(|(text, size)| {
        let (width, height) = size.trim().split_once('x').unwrap_or((size.trim(), ""));
        (is_number(width) && (height.is_empty() || is_number(height))).then_some((text, width, height))
    });
    let (text, width, height) = sized.unwrap_or((description, "", ""));
    for (name, size) in
        [("width", width), ("height", height)].into_iter().filter(|(_, size)| !size.is_empty())
    {
        image = image.with(name, size);
    }
    image.with("alt", text.trim()).around(Vec::new())
}
