//! Grids, graphs, trees and diagrams.

use crate::checks::fence;
use crate::support::{Page, TestSite};

#[track_caller]
fn drawn(info: &str, text: &str) -> Page {
    let site = TestSite::with_note(&fence(info, text));
    site.run("build").success().never_says("bad-picture");
    let page = site.page("note.html");
    assert_eq!(page.count("svg.picture[role=img]"), 1);
    page
}

fn description(page: &Page) -> String {
    page.attributes("svg.picture", "aria-label").concat()
}

fn labels(page: &Page) -> String {
    page.texts("svg.picture text").join(" ")
}

#[test]
fn a_grid_is_told_from_the_sizes_and_counts_around_it() {
    let cases = [
        ("..Q\nQ..\n.*.", "A board of 3 by 3 cells", "Q Q"),
        ("2 4\n#A.#\n#.B#", "A grid of 2 by 4 cells", "A B"),
        ("1...\n..2.\n.3..\n...4\n1", "A Sudoku grid of 4 by 4 cells", "1 2 3 4"),
        ("2 3\n1 -20 3\n4 5 6", "A grid of 2 by 3 cells", "1 -20 3 4 5 6"),
        ("1 2\n2 1\n\n2 1\n1 2\n\n2", "2 grids", "1 2 2 1 2 1 1 2"),
    ];
    for (text, described, cells) in cases {
        let page = drawn("text view=grid", text);
        assert_eq!((description(&page).as_str(), labels(&page).as_str()), (described, cells));
        assert_eq!(page.texts("article pre code"), [format!("{text}\n")]);
    }
}

#[test]
fn a_graph_counts_from_0_or_1_and_has_arrows_only_if_directed() {
    let plain = drawn("text view=graph", "4 2\n1 2 70\n2 3 -8");
    assert_eq!(labels(&plain), "70 -8 1 2 3 4");
    assert_eq!(description(&plain), "An undirected graph with 4 vertices and 2 edges");
    assert_eq!(plain.count("svg.picture path"), 2);
    let directed = drawn("text view=graph directed", "3 2\n0 1\n1 2\n0 2 is a query");
    assert_eq!(labels(&directed), "0 1 2");
    assert_eq!(directed.count("svg.picture path"), 4);
}

#[test]
fn a_tree_is_read_in_each_usual_form_with_its_root_on_top() {
    let cases = [
        ("3\n1 2\n1 3", "1"),
        ("3\n2 1\n2 3", "2"),
        ("3\n7 8 9\n0 1\n0 2\n8", "7"),
        ("3\n1 1", "1"),
        ("3\n1 -1 1", "1"),
        ("[5,null,6,4]", "5"),
    ];
    for (text, root) in cases {
        let page = drawn("text view=tree", text);
        assert_eq!(description(&page), format!("A tree with 3 vertices and {root} at its root"));
        let depths: Vec<f64> =
            page.attributes("svg.picture ellipse", "cy").iter().map(|y| y.parse().unwrap()).collect();
        assert!(depths[1..].iter().all(|depth| *depth > depths[0]));
    }
}

#[test]
fn a_diagram_stands_in_place_of_its_text_and_is_described() {
    let page = drawn("dot", "digraph { a -> {b 北京} [label=go]; b -> b }");
    assert_eq!(description(&page), "A diagram of 3 nodes; a to b; a to 北京; b to b");
    assert_eq!(labels(&page), "a b 北京 go go");
    assert_eq!(page.count("article pre"), 0);
}

#[test]
fn a_record_keeps_the_marks_that_are_text() {
    let page = drawn("dot", r#"digraph { a [shape=record, label="<p> a\|b | \{c\} | d} | e"] }"#);
    assert_eq!(labels(&page), "a|b {c} d} e");
}

#[test]
fn edges_between_the_same_two_nodes_do_not_hide_each_other() {
    for (info, text) in [("dot", "graph { a -- b; a -- b }"), ("text view=graph", "2 2\n1 2\n1 2")] {
        let routes = drawn(info, text).attributes("svg.picture path", "d");
        assert_ne!(routes[0], routes[1]);
    }
}

#[test]
fn labels_stay_text_and_colours_follow_the_theme() {
    let label = "<b>&\"x";
    let cases = [
        ("text view=grid", format!("{label} a\nb c")),
        ("text view=graph", format!("2 1\n1 2 {label}")),
        ("text view=tree", format!("[{label}]")),
        ("dot", r#"digraph { a [label="<b>&\"x", color="red\"onload=\"x"] }"#.to_owned()),
    ];
    for (info, text) in cases {
        let page = drawn(info, &text);
        assert!(labels(&page).contains(label));
        assert_eq!(page.count("article b, [onload]"), 0);
        let styles = page.attributes("svg.picture *", "style").concat();
        assert!(styles.contains("var(--") && !styles.contains('#'), "{styles}");
    }
}

#[test]
fn what_does_not_fit_or_is_too_large_is_a_warning_and_stays_text() {
    let chain: String = (0..101).map(|node| format!("n{node};")).collect();
    let cases = [
        ("text view=grid", "...\n..\n...".to_owned(), 3, "length is 2"),
        ("text view=grid", ".".repeat(65), 1, "limit of 64"),
        ("text view=grid", ".\n".repeat(40_000), 1, "limit of 65536 bytes"),
        ("text view=graph", "2 2\n1 2\n2 3".into(), 4, "`3` is not among"),
        ("text view=graph", "3 2\n1 2".into(), 2, "promises 2 edges"),
        ("text view=graph", "1000000000000 0".into(), 1, "limit of 100 vertices"),
        ("text view=tree", "4\n1 2\n2 3\n3 1".into(), 5, "closes a cycle"),
        ("text view=tree", "256".into(), 1, "limit of 255"),
        ("dot", "digraph {}".into(), 1, "no nodes"),
        ("dot", "digraph {\na -> \n}".into(), 4, "expected a node's name"),
        ("dot", format!("graph {{ {chain} }}"), 1, "limit of 100 nodes"),
        ("dot", format!("graph {}", "{".repeat(9_000)), 1, "nested subgraphs"),
    ];
    for (info, text, line, reason) in cases {
        let site = TestSite::with_note(&fence(info, &text));
        site.run("build").success().says("bad-picture").says(reason).says(&format!("note.md:{line}:"));
        let page = site.page("note.html");
        assert_eq!((page.count("svg.picture"), page.texts("article pre code")), (0, vec![text + "\n"]));
    }
}

#[test]
fn a_panic_in_the_layout_library_is_a_warning_about_that_diagram() {
    // layout-rs puts two of its points in one place, and panics on the direction between them.
    let text =
        "digraph { e->g; c->e [label=W]; e->c [label=x]; f->g; f->c; d->b; b->f [label=W]; b->c; b->g; \
                b->c; g->a; a->d; b->c [label=W]; a->c }"
            .replace('W', &"w".repeat(20));
    let site = TestSite::with_note(&(fence("dot", &text) + &fence("dot", "graph { a }")));
    site.run("build").success().says("the layout failed").says("note.md:1:").never_says("panicked");
    let page = site.page("note.html");
    assert_eq!((page.count("svg.picture"), page.texts("article pre code")), (1, vec![text + "\n"]));
}
