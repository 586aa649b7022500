//! An SVG that grows to hold what is drawn in it. It uses no ids, so any number can share a page.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::point::{Point, bounds, rounded};
use crate::render::html;

const MARGIN: f64 = 4.0;
/// A picture shrinks to fit the page while its labels can be read, and then scrolls.
const LEAST_SCALE: f64 = 0.55;
pub const ARROW_LENGTH: f64 = 10.0;

#[derive(Default)]
pub struct Svg {
    body: String,
    corners: Option<(Point, Point)>,
}

/// How a label is set. Styles here and below are CSS that we wrote, never a user's text.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub size: f64,
    pub style: &'a str,
    /// The share of its width that lies left of its place: 0, 0.5 or 1.
    pub anchor: f64,
}

impl<'a> Text<'a> {
    pub const fn new(size: f64, style: &'a str) -> Self {
        Self { size, style, anchor: 0.5 }
    }
}

/// A generous guess, since the page's font is not known here.
pub fn text_width(text: &str, size: f64) -> f64 {
    let width = |line: &str| {
        let broad = line.chars().filter(|c| c.is_uppercase() || "mw@%".contains(*c)).count();
        (line.width() as f64 * 0.62 + broad as f64 * 0.2) * size
    };
    text.lines().map(width).fold(0.0, f64::max)
}

/// The room that a label of one or more lines takes.
pub fn text_size(text: &str, size: f64) -> Point {
    Point::new(text_width(text, size), text.lines().count() as f64 * size * 1.25)
}

impl Svg {
    /// Makes room for a box with this centre and size.
    pub fn reserve(&mut self, centre: Point, size: Point) {
        let known = self.corners.into_iter().flat_map(|(min, max)| [min, max]);
        self.corners = Some(bounds(known.chain([centre - size * 0.5, centre + size * 0.5])));
    }

    pub fn corners(&self) -> (Point, Point) {
        self.corners.unwrap_or_default()
    }

    /// The caller reserves its room.
    pub fn path(&mut self, data: &str, style: &str) {
        if !data.is_empty() {
            write!(self.body, r#"<path d="{data}" style="{style}"/>"#).ok();
        }
    }

    pub fn polyline(&mut self, points: &[Point], style: &str) {
        self.through(points, "", &format!("fill:none;{style}"));
    }

    pub fn polygon(&mut self, points: &[Point], style: &str) {
        self.through(points, "Z", style);
    }

    fn through(&mut self, points: &[Point], ending: &str, style: &str) {
        points.iter().for_each(|&point| self.reserve(point, Point::default()));
        let points: Vec<String> = points.iter().map(Point::to_string).collect();
        self.path(&format!("M{}{ending}", points.join("L")), style);
    }

    /// Cubic curves: a start, then two controls and an end for each.
    pub fn curve(&mut self, points: &[Point], style: &str) {
        let mut data = format!("M{}", points[0]);
        for piece in points.windows(4).step_by(3) {
            write!(data, "C{} {} {}", piece[1], piece[2], piece[3]).ok();
            (0..=8).for_each(|step| self.reserve(on_curve(piece, f64::from(step) / 8.0), Point::default()));
        }
        self.path(&data, &format!("fill:none;{style}"));
    }

    pub fn arrowhead(&mut self, tip: Point, direction: Point, colour: &str) {
        let back = tip - direction.unit() * ARROW_LENGTH;
        let side = direction.unit().normal() * (ARROW_LENGTH * 0.42);
        self.polygon(&[tip, back + side, back.toward(tip, 0.15), back - side], &format!("fill:{colour}"));
    }

    pub fn rectangle(&mut self, centre: Point, size: Point, corner_radius: f64, style: &str) {
        self.reserve(centre, size);
        let corner = centre - size * 0.5;
        let [x, y, width, height, rx] = [corner.x, corner.y, size.x, size.y, corner_radius].map(rounded);
        write!(
            self.body,
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{rx}" style="{style}"/>"#
        )
        .ok();
    }

    pub fn ellipse(&mut self, centre: Point, size: Point, style: &str) {
        self.reserve(centre, size);
        let [x, y, rx, ry] = [centre.x, centre.y, size.x / 2.0, size.y / 2.0].map(rounded);
        write!(self.body, r#"<ellipse cx="{x}" cy="{y}" rx="{rx}" ry="{ry}" style="{style}"/>"#).ok();
    }

    pub fn circle(&mut self, centre: Point, radius: f64, style: &str) {
        self.ellipse(centre, Point::new(radius, radius) * 2.0, style);
    }

    /// Centres the lines of `text` on `at` from top to bottom.
    pub fn text(&mut self, at: Point, text: &str, look: Text) {
        let size = text_size(text, look.size);
        self.reserve(at + Point::new(size.x * (0.5 - look.anchor), 0.0), size);
        let anchor = ["text-anchor:start;", "", "text-anchor:end;"][(look.anchor * 2.0) as usize];
        for (index, line) in text.lines().enumerate().filter(|(_, line)| !line.is_empty()) {
            let baseline = at.y - size.y / 2.0 + (index as f64 * 1.25 + 0.975) * look.size;
            let [x, y, size] = [at.x, baseline, look.size].map(rounded);
            write!(self.body, r#"<text x="{x}" y="{y}" style="font-size:{size}px;{anchor}{}">"#, look.style)
                .ok();
            html::push_text(&mut self.body, line);
            self.body.push_str("</text>");
        }
    }

    /// Text that reads from bottom to top.
    pub fn upright_text(&mut self, at: Point, text: &str, look: Text) {
        let mut turned = Svg::default();
        turned.text(at, text, look);
        let size = text_size(text, look.size);
        self.reserve(at, Point::new(size.y, size.x));
        write!(self.body, r#"<g transform="rotate(-90 {at})">{}</g>"#, turned.body).ok();
    }

    /// Draws another picture on top of this one.
    pub fn overlay(&mut self, other: Svg) {
        if let Some((min, max)) = other.corners {
            self.reserve(min.toward(max, 0.5), max - min);
        }
        self.body.push_str(&other.body);
    }

    /// `description` is what a screen reader says in its place. With none, it passes the picture over.
    pub fn finish(self, class: &str, description: &str) -> String {
        let (min, max) = self.corners();
        let (x, y) = ((min.x - MARGIN).floor(), (min.y - MARGIN).floor());
        let (width, height) = ((max.x + MARGIN).ceil() - x, (max.y + MARGIN).ceil() - y);
        let least_width = (width * LEAST_SCALE).floor();
        let role = match description {
            "" => "aria-hidden=\"true\"".to_owned(),
            _ => format!("role=\"img\" aria-label=\"{}\"", html::escape(description)),
        };
        format!(
            "<svg class=\"{class}\" {role} viewBox=\"{} {width} {height}\" \
             width=\"{width}\" height=\"{height}\" fill=\"currentColor\" text-anchor=\"middle\" \
             stroke-linejoin=\"round\" style=\"max-width:100%;min-width:{least_width}px;height:auto;vertical-align:middle;direction:ltr\">{}</svg>",
            Point::new(x, y),
            self.body
        )
    }
}

/// The point at `share` of the way along the cubic curve with these four points.
pub fn on_curve(points: &[Point], share: f64) -> Point {
    let step = |index: usize| points[index].toward(points[index + 1], share);
    step(0).toward(step(1), share).toward(step(1).toward(step(2), share), share)
}
