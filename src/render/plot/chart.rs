//! Time against size on logarithmic axes, where every power of n is a straight line.

use crate::measure::{Curve, Timing, grouped};
use crate::render::picture::{Point, Svg, Text};

const AREA: Point = Point::new(440.0, 250.0);
const TICK_TEXT: Text = Text::new(13.0, "fill:var(--muted)");
const TITLE_TEXT: Text = Text::new(14.0, "");
const MAX_TICKS: usize = 7;

/// Both ends are logarithms to base 10.
struct Axis {
    low: f64,
    high: f64,
}

impl Axis {
    fn around(values: impl Iterator<Item = f64> + Clone) -> Option<Self> {
        let logs = values.map(f64::log10);
        let (low, high) = (logs.clone().reduce(f64::min)?, logs.reduce(f64::max)?);
        let margin = ((high - low) * 0.06).max(0.2 - (high - low) / 2.0);
        Some(Self { low: low - margin, high: high + margin })
    }

    fn share(&self, value: f64) -> f64 {
        (value.log10() - self.low) / (self.high - self.low)
    }

    /// Powers of ten, with as many round numbers between them as there is room for.
    fn ticks(&self) -> Vec<f64> {
        let ticks = |leads: &[f64], step: usize| -> Vec<f64> {
            let powers = (self.low.floor() as i32..=self.high.ceil() as i32).step_by(step);
            let values = powers.flat_map(|power| leads.iter().map(move |lead| lead * 10f64.powi(power)));
            values.filter(|value| (0.0..=1.0).contains(&self.share(*value))).collect()
        };
        let choices = [
            ticks(&[1.0, 1.5, 2.0, 3.0, 5.0, 7.0], 1),
            ticks(&[1.0, 2.0, 5.0], 1),
            ticks(&[1.0, 3.0], 1),
            ticks(&[1.0], 1),
        ];
        choices.into_iter().find(|ticks| ticks.len() <= MAX_TICKS).unwrap_or_else(|| ticks(&[1.0], 2))
    }
}

/// `None` if every timing is lost in noise.
pub fn draw(curves: &[Curve]) -> Option<String> {
    let timings: Vec<&Timing> = curves.iter().flat_map(|curve| curve.series.clear_timings()).collect();
    let sizes = Axis::around(timings.iter().map(|timing| timing.size as f64))?;
    let times = Axis::around(timings.iter().map(|timing| timing.ms))?;
    let place = |size: u64, ms: f64| {
        Point::new(sizes.share(size as f64) * AREA.x, (1.0 - times.share(ms.max(f64::MIN_POSITIVE))) * AREA.y)
    };
    let mut svg = Svg::default();
    draw_axes(&mut svg, &sizes, &times);
    for (index, Curve { series, claim }) in curves.iter().enumerate() {
        let predicted = series.clear_timings().zip(claim.iter().flat_map(|claim| &claim.predicted_ms));
        let claimed = clipped(predicted.map(|(timing, ms)| place(timing.size, *ms)).collect());
        if claimed.len() > 1 {
            svg.polyline(
                &claimed,
                &format!("stroke:{};stroke-width:1.25;stroke-dasharray:5 4", colour(index)),
            );
        }
        let points: Vec<Point> = series.clear_timings().map(|timing| place(timing.size, timing.ms)).collect();
        draw_line(&mut svg, index, &points, &points);
    }
    let labels: Vec<&str> = curves.iter().map(|curve| curve.series.label.as_str()).collect();
    let description = format!("CPU time against input size for {}. A table follows.", labels.join(", "));
    Some(svg.finish("chart", &description))
}

/// A stretch of a curve, for its key.
pub fn swatch(index: usize) -> String {
    let mut svg = Svg::default();
    draw_line(&mut svg, index, &[Point::new(-11.0, 0.0), Point::new(11.0, 0.0)], &[Point::default()]);
    svg.finish("swatch", "")
}

fn draw_axes(svg: &mut Svg, sizes: &Axis, times: &Axis) {
    let rule = "stroke:var(--border)";
    for size in sizes.ticks().into_iter().filter(|size| size.fract() == 0.0) {
        let x = sizes.share(size) * AREA.x;
        svg.polyline(&[Point::new(x, 0.0), Point::new(x, AREA.y)], rule);
        svg.text(Point::new(x, AREA.y + 14.0), &size_label(size as u64), TICK_TEXT);
    }
    for ms in times.ticks() {
        let y = (1.0 - times.share(ms)) * AREA.y;
        svg.polyline(&[Point::new(0.0, y), Point::new(AREA.x, y)], rule);
        let label = if ms < 1000.0 { format!("{} ms", ms as f32) } else { format!("{} s", ms / 1000.0) };
        svg.text(Point::new(-8.0, y), &label, Text { anchor: 1.0, ..TICK_TEXT });
    }
    svg.polyline(&[Point::default(), Point::new(0.0, AREA.y), AREA], "stroke:var(--muted)");
    svg.text(Point::new(AREA.x / 2.0, AREA.y + 38.0), "Input size n", TITLE_TEXT);
    svg.upright_text(Point::new(svg.corners().0.x - 12.0, AREA.y / 2.0), "CPU time", TITLE_TEXT);
}

fn size_label(size: u64) -> String {
    match size {
        ..10_000 => grouped(size),
        10_000..1_000_000 => format!("{}k", size / 1000),
        _ => format!("{}M", size as f64 / 1e6),
    }
}

/// The part of a line that runs inside the chart up to its last point.
fn clipped(mut points: Vec<Point>) -> Vec<Point> {
    if let Some(outside) = points.iter().rposition(|point| !(0.0..=AREA.y).contains(&point.y)) {
        let from = points.drain(..=outside).next_back().unwrap_or_default();
        let edge = from.y.clamp(0.0, AREA.y);
        let entry = points.first().map(|to| to.toward(from, (edge - to.y) / (from.y - to.y)));
        points.splice(..0, entry.filter(|entry| entry.y.is_finite()));
    }
    points
}

fn colour(index: usize) -> String {
    format!("var(--series-{})", index % 6 + 1)
}

/// Marks differ in shape too, for readers who cannot tell the colours apart.
fn draw_line(svg: &mut Svg, index: usize, line: &[Point], marks: &[Point]) {
    const SHAPES: [&[(f64, f64)]; 4] = [
        &[(-3.3, -3.3), (3.3, -3.3), (3.3, 3.3), (-3.3, 3.3)],
        &[(0.0, -5.0), (4.6, 3.5), (-4.6, 3.5)],
        &[(0.0, -5.0), (4.4, 0.0), (0.0, 5.0), (-4.4, 0.0)],
        &[(0.0, 5.0), (4.6, -3.5), (-4.6, -3.5)],
    ];
    if line.len() > 1 {
        svg.polyline(line, &format!("stroke:{};stroke-width:2", colour(index)));
    }
    let fill = format!("fill:{}", colour(index));
    for &at in marks {
        match (index % (SHAPES.len() + 1)).checked_sub(1) {
            None => svg.circle(at, 3.8, &fill),
            Some(shape) => {
                let corners: Vec<Point> = SHAPES[shape].iter().map(|&(x, y)| at + Point::new(x, y)).collect();
                svg.polygon(&corners, &fill);
            }
        }
    }
}
