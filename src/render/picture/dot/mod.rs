//! `dot` fences.

mod arrange;
mod canvas;
mod read;
mod record;
mod routes;
mod style;
mod tokens;

use super::edges::EDGE_COLOUR;
use super::point::bounds;
use super::svg::{ARROW_LENGTH, Svg, Text, on_curve};
use super::{Misfit, Point, counted};
use crate::diagnostic::contain_panic;
use arrange::{Arranged, Placed};
use canvas::Route;
use read::{Attributes, Diagram};
use style::{FONT_SIZE, Shape};

const CLUSTER_PADDING: f64 = 10.0;
/// A rim in the page's colour keeps a label readable where an edge passes behind it.
const EDGE_TEXT: Text = Text::new(13.0, "paint-order:stroke;stroke:var(--background);stroke-width:4");

pub fn draw(text: &str) -> Result<String, Misfit> {
    let diagram = read::diagram(text)?;
    if diagram.nodes.is_empty() {
        return Err(Misfit::new("it has no nodes"));
    }
    let Arranged { nodes, mut routes, edge_labels } = contain_panic(|| arrange::arrange(&diagram))
        .map_err(|reason| Misfit::new(format!("the layout failed ({reason})")))??;
    if !routes.iter().flat_map(|route| &route.points).all(|point| point.length().is_finite()) {
        return Err(Misfit::new("the layout found no route for an edge"));
    }
    routes::mend(&mut routes, &diagram, &nodes);
    let mut svg = Svg::default();
    draw_clusters(&mut svg, &diagram, &nodes)?;
    let mut links = Svg::default();
    routes.into_iter().for_each(|route| draw_edge(&mut links, route, &diagram, &nodes));
    for (node, (_, attributes)) in
        nodes.iter().zip(&diagram.nodes).filter(|(_, node)| !node.1.has_style("invis"))
    {
        match Shape::of(attributes) {
            Shape::Record => draw_record(&mut svg, node, attributes),
            _ => style::draw_node(&mut svg, node.centre, node.size, &node.label, attributes),
        }
    }
    svg.overlay(links);
    edge_labels.iter().for_each(|(at, label)| svg.text(*at, label, EDGE_TEXT));
    let caption = style::label(&diagram.attributes, &["label"], None);
    if !caption.is_empty() {
        let ((min, max), height) = (svg.corners(), super::svg::text_size(&caption, FONT_SIZE).y);
        let at = Point::new((min.x + max.x) / 2.0, max.y + 12.0 + height / 2.0);
        svg.text(at, &caption, Text::new(FONT_SIZE, "fill:var(--muted)"));
    }
    Ok(svg.finish("picture", &describe(&diagram, &nodes, &caption)))
}

/// The diagram stands in place of its text, so a screen reader is given its edges.
fn describe(diagram: &Diagram, nodes: &[Placed], caption: &str) -> String {
    let is_shown = |node: usize| !diagram.nodes[node].1.has_style("invis");
    let shown = diagram
        .edges
        .iter()
        .filter(|(a, b, edge)| is_shown(a.0) && is_shown(b.0) && !edge.has_style("invis"));
    let joint = if diagram.directed { "to" } else { "and" };
    let edges = shown.map(|(from, to, _)| format!("{} {joint} {}", nodes[from.0].label, nodes[to.0].label));
    let opening = format!(
        "A diagram of {}",
        counted((0..nodes.len()).filter(|&n| is_shown(n)).count(), "node", "nodes")
    );
    let parts: Vec<String> =
        [caption.to_owned(), opening].into_iter().chain(edges).filter(|p| !p.is_empty()).collect();
    parts.join("; ").replace('\n', " ")
}

fn draw_record(svg: &mut Svg, node: &Placed, attributes: &Attributes) {
    let (style, text_style) = style::paint(attributes);
    // The last box is the frame again, which would cover the fields.
    let boxes = node.fields.boxes.iter().rev().skip(1).rev();
    boxes.for_each(|&(centre, size)| svg.rectangle(centre, size, 0.0, &style));
    node.fields
        .texts
        .iter()
        .for_each(|(at, text)| svg.text(*at, &record::restored(text), Text::new(FONT_SIZE, &text_style)));
}

fn draw_edge(
    svg: &mut Svg,
    Route { edge, mut points, is_reversed }: Route,
    diagram: &Diagram,
    nodes: &[Placed],
) {
    let (from, to, attributes) = &diagram.edges[edge];
    if attributes.has_style("invis") {
        return;
    }
    let direction = attributes.get("dir").unwrap_or(if diagram.directed { "forward" } else { "none" });
    let at_head = ["forward", "both"].contains(&direction) && attributes.get("arrowhead") != Some("none");
    let mut ends = [(from.0, ["back", "both"].contains(&direction)), (to.0, at_head)];
    if is_reversed {
        ends.reverse();
    }
    for (node, has_arrow) in ends {
        if Shape::of(&diagram.nodes[node].1) == Shape::Diamond {
            // The layout ends an edge on the ellipse around a diamond.
            let (Placed { centre, size, .. }, out) = (&nodes[node], points[0] - nodes[node].centre);
            points[0] = *centre + out * (0.5 / (out.x.abs() / size.x + out.y.abs() / size.y));
        }
        // The layout's controls are of one length, which makes a short edge overshoot.
        let reach = points[0].distance(points[1]).min(points[0].distance(points[3]) * 0.45);
        points[1] = points[0] + (points[1] - points[0]).unit() * reach;
        if has_arrow {
            let mut along = (1..=10).map(|step| on_curve(&points, f64::from(step) / 20.0));
            let behind = along.find(|point| point.distance(points[0]) >= ARROW_LENGTH).unwrap_or(points[1]);
            let direction = (points[0] - behind).unit();
            svg.arrowhead(points[0], direction, &style::ink(attributes, "color", EDGE_COLOUR));
            points[0] = points[0] - direction * (ARROW_LENGTH * 0.8);
        }
        points.reverse();
    }
    svg.curve(&points, &style::stroke(attributes, EDGE_COLOUR));
}

/// The layout knows nothing of clusters, so a frame is drawn only where it holds no stranger.
fn draw_clusters(svg: &mut Svg, diagram: &Diagram, nodes: &[Placed]) -> Result<(), Misfit> {
    let mut frames: Vec<(Point, Point)> = Vec::new();
    for (members, attributes) in &diagram.clusters {
        let corners = members
            .iter()
            .flat_map(|&node| [-0.5, 0.5].map(|side| nodes[node].centre + nodes[node].size * side));
        let inner = diagram.clusters.iter().zip(&frames).filter(|((inner, _), _)| inner.is_subset(members));
        let (min, max) = bounds(corners.chain(inner.flat_map(|(_, &(min, max))| [min, max])));
        let label = style::label(attributes, &["label"], None);
        let label_size = super::svg::text_size(&label, 12.0);
        let padding = Point::new(CLUSTER_PADDING, CLUSTER_PADDING);
        let (min, max) = (min - padding - Point::new(0.0, label_size.y), max + padding);
        let is_inside = |at: Point| at.max(min) == at && at.min(max) == at;
        if let Some(stranger) =
            (0..nodes.len()).find(|node| !members.contains(node) && is_inside(nodes[*node].centre))
        {
            let name = &diagram.nodes[stranger].0;
            return Err(Misfit::new(format!("`{name}` would stand inside a cluster that it is no part of")));
        }
        let frame = format!("fill:none;{};opacity:.55", style::stroke(attributes, EDGE_COLOUR));
        svg.rectangle(min.toward(max, 0.5), max - min, 6.0, &frame);
        // Edges tend to come in from the diagram's middle, so the label stands on the far side.
        let (left, right) = bounds(nodes.iter().map(|node| node.centre));
        let is_right = min.x + max.x > left.x + right.x + 1.0;
        let (x, anchor) = if is_right { (max.x - 6.0, 1.0) } else { (min.x + 6.0, 0.0) };
        let corner = Point::new(x, min.y + 3.0 + label_size.y / 2.0);
        svg.text(corner, &label, Text { anchor, ..Text::new(12.0, "fill:var(--muted)") });
        frames.push((min, max));
    }
    Ok(())
}
