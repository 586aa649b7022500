//! Lets through the tags, attributes and URLs that are safe, and reports the others.

use std::borrow::Cow;
use std::ops::Range;

use super::{Builder, Lowering, docsify};
use crate::diagnostic::Code;
use crate::markdown::html::{Kind, Tag, decode, is_known_attribute, is_theme_class, known};
use crate::markdown::{Element, Math, Node, Reference, ReferenceKind, Value};

/// More would make setting them quadratic, and no element has use for them.
const MAX_ATTRIBUTES: usize = 64;

impl Lowering<'_> {
    pub(super) fn tag(&mut self, tag: Tag, is_paired: bool, place: Range<usize>, out: &mut Builder) {
        let Some((name, kind)) = known(tag.name).filter(|(_, kind)| *kind != Kind::Wrapper) else {
            // A component such as VitePress' `<Badge text="new" />` has its content there.
            return out.text(&decode(tag.attribute("text").unwrap_or_default()));
        };
        if tag.is_end {
            return if name == "br" {
                out.phrase(Element::new("br").around(Vec::new()))
            } else {
                out.close_html(name)
            };
        }
        let is_checkbox = tag.attribute("type").is_some_and(|kind| kind.eq_ignore_ascii_case("checkbox"));
        let is_active = kind == Kind::Active || name == "input" && !is_checkbox;
        if is_active && !self.allows_unsafe(&format!("`<{name}>`"), &place) {
            return;
        }
        // The page has one of each of these, and the note is inside both.
        let mut element = Element::new(if matches!(name, "article" | "main") { "div" } else { name });
        let attributes =
            tag.attributes().map(|(name, value)| (name.to_ascii_lowercase(), decode(value).into_owned()));
        self.set_attributes(&mut element, attributes, place.clone());
        out.open_html(name, element, is_paired, self.source.span(place));
        if tag.self_closing {
            out.close_html(name);
        }
    }

    pub(super) fn script(
        &mut self,
        tag: Tag,
        content: &str,
        written: &str,
        place: Range<usize>,
        out: &mut Builder,
    ) {
        if let Some(kind) = tag.attribute("type").filter(|kind| kind.starts_with("math/tex")) {
            let (tex, display) = (content.trim().to_owned(), kind.contains("display"));
            out.phrase(Node::Math(Box::new(Math { tex, display, span: self.source.span(place) })));
        } else if self.allows_unsafe(&format!("`<{}>`", tag.name), &place) {
            out.trusted(written);
        }
    }

    /// If not, the author is told that `what` is left out.
    fn allows_unsafe(&mut self, what: &str, place: &Range<usize>) -> bool {
        if !self.options.trusted_html {
            let help = "remove it, or set `html = \"trusted\"` in algonotes.toml if you trust every note";
            self.warn(Code::UnsafeHtml, place.clone(), format!("{what} is left out of the page"), help);
        }
        self.options.trusted_html
    }

    pub(super) fn set_attributes(
        &mut self,
        element: &mut Element,
        attributes: impl IntoIterator<Item = (String, String)>,
        place: Range<usize>,
    ) {
        let is_foreign = known(&element.tag).is_some_and(|(_, kind)| kind == Kind::Foreign);
        for (mut name, mut value) in attributes {
            if matches!(name.as_str(), "class" | "classname") {
                let is_free = |class: &&str| self.options.trusted_html || !is_theme_class(class);
                value = value.split_whitespace().filter(is_free).collect::<Vec<_>>().join(" ");
                name = "class".to_owned();
            }
            let is_kept = match name.as_str() {
                // Only a real run may say that code is verified.
                "markdown" | "data-status" => false,
                "class" => !value.is_empty(),
                // A named picture would replace the property of `document` that has its name.
                "name" => matches!(&*element.tag, "a" | "details") || self.options.trusted_html,
                // MDX's `style={{…}}` is JavaScript.
                "style" if value.starts_with('{') => false,
                "href" | "xlink:href" if is_foreign && value.starts_with('#') => true,
                "href" | "xlink:href" | "src" | "poster" | "srcset" => {
                    self.set_url_attribute(element, &name, value, place.clone());
                    continue;
                }
                "style" if is_intrusive(&value) => self.allows_unsafe("this `style`", &place),
                _ if name.starts_with("on") => self.allows_unsafe(&format!("`{name}`"), &place),
                _ => {
                    is_known_attribute(&name)
                        || self.options.trusted_html
                        || is_foreign && !name.contains(':')
                }
            };
            if is_kept {
                set(element, name.into(), Value::Text(value));
            }
        }
    }

    fn set_url_attribute(&mut self, element: &mut Element, name: &str, value: String, place: Range<usize>) {
        match name {
            // A reference stands for a whole value, so only the first picture of a set is kept.
            "srcset" => {
                let first = value.split_whitespace().next().unwrap_or_default().trim_end_matches(',');
                self.set_url(element, "srcset", first.to_owned(), place);
            }
            "src" => self.set_url(element, "src", value, place),
            "poster" => self.set_url(element, "poster", value, place),
            _ => self.set_url(element, "href", value, place),
        }
    }

    pub(super) fn set_url(
        &mut self,
        element: &mut Element,
        name: &'static str,
        url: String,
        place: Range<usize>,
    ) {
        let kind = if element.tag == "a" { ReferenceKind::Link } else { ReferenceKind::Image };
        let is_picture = matches!(&*element.tag, "img" | "image" | "source" | "video" | "audio");
        match scripting_scheme(&url).filter(|scheme| *scheme != "data:" || !is_picture) {
            Some(scheme) if !self.allows_unsafe(&format!("this `{scheme}` URL"), &place) => {}
            Some(_) => set(element, name.into(), Value::Text(url)),
            None => self.refer(element, name, docsify::without_router(url.trim()).to_owned(), kind, place),
        }
    }

    pub(super) fn refer(
        &mut self,
        element: &mut Element,
        name: &'static str,
        target: String,
        kind: ReferenceKind,
        place: Range<usize>,
    ) {
        set(element, name.into(), Value::Reference(self.document.references.len()));
        self.document.references.push(Reference { target, kind, span: self.source.span(place) });
    }
}

/// A later value replaces an earlier one, but classes add up.
fn set(element: &mut Element, name: Cow<'static, str>, value: Value) {
    let has_room = element.attributes.len() < MAX_ATTRIBUTES;
    match (element.attributes.iter_mut().find(|(known, _)| *known == name), value) {
        (Some((_, Value::Text(classes))), Value::Text(class)) if name == "class" => {
            classes.extend([" ", &class])
        }
        (Some((_, earlier)), value) => *earlier = value,
        (None, value) if has_room => element.attributes.push((name, value)),
        (None, _) => {}
    }
}

/// A browser skips white space and control characters in a scheme.
fn scripting_scheme(url: &str) -> Option<&'static str> {
    let letters = url.chars().filter(|c| !c.is_whitespace() && !c.is_control());
    let start: String = letters.take("javascript:".len()).map(|c| c.to_ascii_lowercase()).collect();
    ["javascript:", "vbscript:", "data:"].into_iter().find(|scheme| start.starts_with(scheme))
}

/// Whether a `style` could load a file that no one checks, or cover the page around the note.
fn is_intrusive(style: &str) -> bool {
    let style: String = style.chars().filter(|c| !c.is_whitespace() && !"\"'".contains(*c)).collect();
    let style = style.to_ascii_lowercase().replace("url(#", "");
    let is_placed = |rule: &str| {
        rule.strip_prefix("position:").is_some_and(|value| {
            !["relative", "static", "absolute"].iter().any(|safe| value.starts_with(safe))
        })
    };
    ["url(", "image-set(", "expression(", "\\", "/*"].iter().any(|mark| style.contains(mark))
        || style.split(';').any(is_placed)
}
