//! DOT's attributes as labels, shapes and colours that suit both colour schemes.

use layout::core::color::Color;

use super::read::Attributes;
use crate::render::picture::Point;
use crate::render::picture::svg::{Svg, Text, text_size};

pub const FONT_SIZE: f64 = 14.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Ellipse,
    Circle,
    Box,
    Diamond,
    Dot,
    /// Only its label.
    Bare,
    Record,
}

impl Shape {
    pub fn of(attributes: &Attributes) -> Self {
        match attributes.get("shape").unwrap_or_default().to_lowercase().as_str() {
            "" | "ellipse" | "oval" | "egg" => Self::Ellipse,
            "circle" | "doublecircle" | "mcircle" => Self::Circle,
            "diamond" | "mdiamond" => Self::Diamond,
            "point" => Self::Dot,
            "none" | "plain" | "plaintext" => Self::Bare,
            "record" | "mrecord" => Self::Record,
            _ => Self::Box,
        }
    }

    pub fn size(self, label: &str) -> Point {
        let text = text_size(label, FONT_SIZE);
        let least = Point::new(34.0, 34.0);
        match self {
            Self::Ellipse => Point::new(text.x * 1.15 + 16.0, text.y * 1.35 + 10.0).max(least),
            Self::Circle => Point::new(1.0, 1.0) * (text.length() + 8.0).max(least.x),
            Self::Box | Self::Record => (text + Point::new(20.0, 14.0)).max(least),
            Self::Diamond => (text * 1.7 + Point::new(26.0, 20.0)).max(least),
            Self::Dot => Point::new(8.0, 8.0),
            Self::Bare => text + Point::new(8.0, 8.0),
        }
    }
}

/// The text that these attributes give, one a line. `\N` stands for `name`.
pub fn label(attributes: &Attributes, keys: &[&str], name: Option<&str>) -> String {
    label_with(attributes, keys, name, |escaped| escaped)
}

/// As [`label`]. `literal` gives what stands for a character that was escaped.
pub fn label_with(
    attributes: &Attributes,
    keys: &[&str],
    name: Option<&str>,
    literal: fn(char) -> char,
) -> String {
    let written = keys.iter().filter_map(|&key| attributes.get(key).or(name.filter(|_| key == "label")));
    let written = written.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n");
    let mut text = String::new();
    let mut chars = written.chars();
    while let Some(c) = chars.next() {
        match if c == '\\' { chars.next() } else { None } {
            None => text.push(c),
            Some('n' | 'l' | 'r') => text.push('\n'),
            Some('N') => text.push_str(name.unwrap_or_default()),
            Some(escaped) => text.push(literal(escaped)),
        }
    }
    html_escape::decode_html_entities(text.trim_end()).into_owned()
}

/// An author's colour as `#rrggbbaa`, so that none of the author's text reaches a style.
fn colour(attributes: &Attributes, key: &str) -> Option<String> {
    let name = attributes.get(key)?.split([':', ';']).next()?.to_lowercase();
    match name.strip_prefix('#') {
        Some(hex) if hex.len() == 3 => {
            Color::from_name(&hex.chars().fold("#".to_owned(), |all, c| format!("{all}{c}{c}")))
        }
        _ if name == "transparent" || name == "none" => Some(Color::transparent()),
        _ => Color::from_name(&name).or_else(|| Color::from_name(name.trim_end_matches(char::is_numeric))),
    }
    .map(|colour| colour.to_web_color())
}

/// A colour for lines and text, drawn toward the page's text colour so that it shows on any background.
pub fn ink(attributes: &Attributes, key: &str, otherwise: &str) -> String {
    match colour(attributes, key) {
        None => otherwise.to_owned(),
        Some(colour) if colour == "#000000ff" => "currentColor".to_owned(),
        Some(colour) if colour.ends_with("00") => "none".to_owned(),
        Some(colour) => format!("color-mix(in srgb,{colour} 70%,currentColor)"),
    }
}

pub fn stroke(attributes: &Attributes, otherwise: &str) -> String {
    let width =
        attributes.get("penwidth").and_then(|width| width.parse::<f64>().ok()).filter(|w| w.is_finite());
    let width = width.unwrap_or(if attributes.has_style("bold") { 2.0 } else { 1.0 }).clamp(0.0, 5.0) * 1.5;
    let dashes = [("dashed", ";stroke-dasharray:6 4"), ("dotted", ";stroke-dasharray:1.5 3.5")];
    let dashes =
        dashes.iter().find(|(style, _)| attributes.has_style(style)).map_or("", |(_, dashes)| dashes);
    format!("stroke:{};stroke-width:{width:.1}{dashes}", ink(attributes, "color", otherwise))
}

/// The styles of a node's shape and of its text. A fill is a tint, so that the page's text reads on it,
/// unless the author chose the text's colour too.
pub fn paint(attributes: &Attributes) -> (String, String) {
    let is_filled = attributes.has_style("filled");
    let fill = colour(attributes, "fillcolor").or_else(|| colour(attributes, "color").filter(|_| is_filled));
    let tint = |colour: &str, share: u8| format!("color-mix(in srgb,{colour} {share}%,var(--background))");
    let has_own_colour = fill.is_some() || attributes.get("color").is_some();
    let (fill, text) = match (fill, colour(attributes, "fontcolor")) {
        (Some(fill), Some(text)) => (fill, text),
        (fill, _) => {
            let plain = if has_own_colour {
                tint("currentColor", 0)
            } else {
                tint("var(--accent)", if is_filled { 35 } else { 12 })
            };
            (fill.map_or(plain, |fill| tint(&fill, 40)), ink(attributes, "fontcolor", "currentColor"))
        }
    };
    let outline = stroke(attributes, if has_own_colour { "var(--muted)" } else { "var(--accent)" });
    (format!("fill:{fill};{outline}"), format!("fill:{text}"))
}

pub fn is_double(attributes: &Attributes) -> bool {
    attributes.get("shape") == Some("doublecircle") || attributes.get("peripheries") == Some("2")
}

pub fn draw_node(svg: &mut Svg, centre: Point, size: Point, label: &str, attributes: &Attributes) {
    let (shape, (style, text_style)) = (Shape::of(attributes), paint(attributes));
    let rings = [size, size - Point::new(8.0, 8.0)];
    for size in rings.into_iter().take(1 + usize::from(is_double(attributes))) {
        let (across, down) = (Point::new(size.x / 2.0, 0.0), Point::new(0.0, size.y / 2.0));
        match shape {
            Shape::Ellipse | Shape::Circle => svg.ellipse(centre, size, &style),
            Shape::Box | Shape::Record => {
                svg.rectangle(centre, size, if attributes.has_style("rounded") { 10.0 } else { 3.0 }, &style);
            }
            Shape::Diamond => {
                svg.polygon(&[centre - across, centre - down, centre + across, centre + down], &style)
            }
            Shape::Dot => {
                return svg.ellipse(
                    centre,
                    size,
                    &format!("fill:{}", ink(attributes, "color", "var(--muted)")),
                );
            }
            Shape::Bare => {}
        }
    }
    svg.text(centre, label, Text::new(FONT_SIZE, &text_style));
}
