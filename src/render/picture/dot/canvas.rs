//! Takes down what layout-rs would draw, so that we can draw it in the page's colours.

use layout::core::format::{ClipHandle, RenderBackend};
use layout::core::geometry;
use layout::core::style::StyleAttr;

use crate::render::picture::Point;

#[derive(Default)]
pub struct Canvas {
    /// Each by its centre and size.
    pub boxes: Vec<(Point, Point)>,
    pub texts: Vec<(Point, String)>,
    pub routes: Vec<Route>,
}

pub struct Route {
    pub edge: usize,
    /// A start, then two controls and an end for each cubic curve.
    pub points: Vec<Point>,
    /// The layout turns edges round to break cycles.
    pub is_reversed: bool,
}

impl From<geometry::Point> for Point {
    fn from(point: geometry::Point) -> Self {
        Self::new(point.x, point.y)
    }
}

impl From<Point> for geometry::Point {
    fn from(point: Point) -> Self {
        Self::new(point.x, point.y)
    }
}

type At = geometry::Point;

impl RenderBackend for Canvas {
    fn draw_rect(&mut self, corner: At, size: At, _: &StyleAttr, _: Option<String>, _: Option<ClipHandle>) {
        self.boxes.push((Point::from(corner) + Point::from(size) * 0.5, size.into()));
    }

    fn draw_text(&mut self, at: At, text: &str, _: &StyleAttr) {
        self.texts.push((at.into(), text.to_owned()));
    }

    /// The first pair is a point and its control; each later pair is a control and its point.
    fn draw_arrow(
        &mut self,
        path: &[(At, At)],
        _: bool,
        heads: (bool, bool),
        _: &StyleAttr,
        edge: Option<String>,
        _: &str,
    ) {
        let mut points: Vec<Point> = Vec::new();
        for &(first, second) in path {
            if let [_, _, .., control, end] = points[..] {
                points.push(control.toward(end, 2.0));
            }
            points.extend([Point::from(first), Point::from(second)]);
        }
        if let Some(edge) = edge.and_then(|edge| edge.parse().ok()) {
            self.routes.push(Route { edge, points, is_reversed: heads.0 });
        }
    }

    fn draw_line(&mut self, _: At, _: At, _: &StyleAttr, _: Option<String>) {}

    fn draw_circle(&mut self, _: At, _: At, _: &StyleAttr, _: Option<String>) {}

    fn create_clip(&mut self, _: At, _: At, _: usize) -> ClipHandle {
        0
    }
}
