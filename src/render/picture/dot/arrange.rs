//! Has layout-rs rank a diagram's nodes and route its edges.

use layout::core::base::Orientation;
use layout::core::format::Renderable;
use layout::core::geometry::Position;
use layout::core::style::StyleAttr;
use layout::gv::record::record_builder;
use layout::std_shapes::render::get_shape_size;
use layout::std_shapes::shapes::{Arrow, Element, ShapeKind};
use layout::topo::layout::VisualGraph;

use super::canvas::{Canvas, Route};
use super::read::{Attributes, Diagram};
use super::record;
use super::style::{self, Shape};
use crate::render::picture::{Misfit, Point};

/// Nodes, and a bend for each rank that an edge passes. The layout's time grows fast with their number.
const MAX_WAYPOINTS: usize = 300;
/// The layout allows each character a whole em, so this gives text of our size the room that it needs.
const LAYOUT_FONT_SIZE: usize = 10;

pub struct Arranged {
    pub nodes: Vec<Placed>,
    pub routes: Vec<Route>,
    pub edge_labels: Vec<(Point, String)>,
}

pub struct Placed {
    pub centre: Point,
    pub size: Point,
    pub label: String,
    /// A record's fields.
    pub fields: Canvas,
}

pub fn arrange(diagram: &Diagram) -> Result<Arranged, Misfit> {
    let mut trial = graph(diagram);
    trial.to_valid_dag();
    trial.split_text_edges();
    trial.dag.recompute_node_ranks();
    let span = |node| {
        trial.succ(node).iter().map(|&next| trial.dag.level(next) - trial.dag.level(node) - 1).sum::<usize>()
    };
    let waypoints = trial.num_nodes() + trial.iter_nodes().map(span).sum::<usize>();
    Misfit::unless_within(waypoints, MAX_WAYPOINTS, "nodes, edge labels and bends")?;

    let mut graph = graph(diagram);
    let mut whole = Canvas::default();
    graph.do_it(false, false, false, &mut whole);
    let (mut nodes, mut labels) = (Vec::new(), Canvas::default());
    for (index, handle) in graph.iter_nodes().enumerate() {
        let element = graph.element(handle);
        let Some((name, attributes)) = diagram.nodes.get(index) else {
            element.render(false, &mut labels);
            continue;
        };
        let mut fields = Canvas::default();
        element.render(false, &mut fields);
        let (centre, size) = (element.pos.center().into(), element.pos.size(false).into());
        nodes.push(Placed { centre, size, label: node_label(name, attributes), fields });
    }
    Ok(Arranged { nodes, routes: whole.routes, edge_labels: labels.texts })
}

fn node_label(name: &str, attributes: &Attributes) -> String {
    style::label(attributes, &["label", "xlabel"], Some(name))
}

fn graph(diagram: &Diagram) -> VisualGraph {
    let rankdir = diagram.attributes.get("rankdir").unwrap_or_default().to_uppercase();
    let is_sideways = ["LR", "RL"].contains(&rankdir.as_str());
    let direction = if is_sideways { Orientation::LeftToRight } else { Orientation::TopToBottom };
    let look = StyleAttr { font_size: LAYOUT_FONT_SIZE, ..StyleAttr::simple() };
    let has_labels = diagram.edges.iter().any(|(.., attributes)| attributes.get("label").is_some());
    let between_ranks = if has_labels { 26.0 } else { 44.0 };
    let between_neighbours = if diagram.clusters.is_empty() { 22.0 } else { 50.0 };
    let gap = match direction {
        Orientation::LeftToRight => Point::new(between_ranks, between_neighbours),
        Orientation::TopToBottom => Point::new(between_neighbours, between_ranks),
    };
    let mut graph = VisualGraph::new(direction);
    let mut handles = Vec::new();
    for (name, attributes) in &diagram.nodes {
        let (shape, size) = outline(name, attributes, direction.flip());
        let mut element = Element::create(shape, look.clone(), direction.flip(), size.into());
        element.pos =
            Position::new(Point::default().into(), size.into(), Point::default().into(), gap.into());
        handles.push(graph.add_node(element));
    }
    for (index, (from, to, attributes)) in diagram.edges.iter().enumerate() {
        let keys = ["taillabel", "label", "xlabel", "headlabel"];
        let text =
            if attributes.has_style("invis") { String::new() } else { style::label(attributes, &keys, None) };
        let (src_port, dst_port, properties) = (from.1.clone(), to.1.clone(), Some(index.to_string()));
        let arrow = Arrow { text, look: look.clone(), properties, src_port, dst_port, ..Arrow::default() };
        if ["BT", "RL"].contains(&rankdir.as_str()) {
            graph.add_edge(arrow.reverse(), handles[to.0], handles[from.0]);
        } else {
            graph.add_edge(arrow, handles[from.0], handles[to.0]);
        }
    }
    graph
}

fn outline(name: &str, attributes: &Attributes, direction: Orientation) -> (ShapeKind, Point) {
    let shape = Shape::of(attributes);
    let size = shape.size(&node_label(name, attributes))
        + Point::new(8.0, 8.0) * f64::from(style::is_double(attributes));
    match shape {
        Shape::Record => {
            let record = record_builder(&record::source(name, attributes));
            let size = Point::from(get_shape_size(direction, &record, LAYOUT_FONT_SIZE + 3, false));
            (record, size)
        }
        Shape::Box | Shape::Bare => (ShapeKind::new_box(""), size),
        Shape::Ellipse | Shape::Circle | Shape::Dot | Shape::Diamond => (ShapeKind::new_circle(""), size),
    }
}
