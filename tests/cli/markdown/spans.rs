//! Spans are exact to the byte, since `bless` writes through them.

use algonotes::diagnostic::Span;
use algonotes::markdown::{Node, walk};

use super::blocks::{CONTAINERS, wrap};
use super::parse;
use crate::support::TestSite;

const BODY: &str = "é $x$ [a](b.md)\nand [**1,056**]{sample=s}\n\n| é | b |\n|-|-|\n|  $|7|$\t|8\n\n\
                    ```output name=é\n1\n  2\n```\n";

/// What the spans of a note's nodes point at.
fn spanned(note: &str, files: &[(&str, &str)]) -> Vec<String> {
    let at = |span: &Span| {
        let file = files.iter().find(|(name, _)| *name == span.file.as_str()).map_or(note, |(_, text)| text);
        let rest = &file.lines().nth(span.line as usize - 1).unwrap()[span.offset as usize..];
        rest.get(..span.width as usize).unwrap_or(rest).to_owned()
    };
    let document = parse(note, files);
    let mut found: Vec<String> = document.references.iter().map(|reference| at(&reference.span)).collect();
    walk(&document.nodes, &mut |node| match node {
        Node::Math(math) => found.push(at(&math.span)),
        Node::Claim(claim) => found.push(at(&claim.span)),
        Node::Table(table) => found.extend(table.rows[0].iter().map(|cell| at(&cell.span))),
        Node::CodeBlock(block) => {
            found.extend([at(&block.span), at(&block.flags[0].span)]);
            found.extend([0, 1].map(|line| at(&block.code.span_of_line(line).unwrap())));
            assert_eq!(block.closing_line, Some(block.span.line + 3));
        }
        _ => {}
    });
    found
}

#[test]
fn spans_are_exact_in_every_container_and_through_includes() {
    let expected =
        ["[a](b.md)", "$x$", "**1,056**", "$|7|$", "8", "$|7|$", "```output name=é", "name=é", "1", "  2"];
    for outer in CONTAINERS {
        for inner in CONTAINERS {
            let note = wrap(outer, &wrap(inner, BODY));
            assert_eq!(spanned(&note, &[]), expected, "{note}");
            let (note, part) = (wrap(outer, "--8<-- \"part\""), wrap(inner, BODY));
            assert_eq!(spanned(&note, &[("part", &part)]), expected, "{note}{part}");
        }
    }
}

#[test]
fn bless_writes_through_them() {
    let body = "```input name=s\n2\n```\n\n```output\n0\nWRONG\n```\n\nIt is [WRONG]{sample=s}.\n";
    let nested = wrap(CONTAINERS[1], &wrap(CONTAINERS[2], body));
    let note = format!("---\nsolver: two-knights\n---\n{nested}");
    let site = TestSite::with_note(&note);
    site.run("bless").success();
    assert_eq!(site.read("content/note.md"), note.replace("WRONG", "6"));
}
