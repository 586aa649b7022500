//! Random fence flags and picture input, given straight to the library for speed.

use std::panic::catch_unwind;
use std::sync::Arc;

use algonotes::diagnostic::{Code, Diagnostic, Spanned};
use algonotes::markdown::{self, Includes, Node};
use algonotes::note::Note;
use algonotes::paths::SourcePath;
use algonotes::render::picture;

use super::fence;
use crate::fuzz::fuzz;

const FLAGS: &str = "cpp¦python¦input¦output¦input1¦output99999999999¦dot¦ ¦ ¦ ¦ ¦=¦=¦\"¦'¦{¦}¦[¦]¦.¦,¦:¦#¦\\¦\t¦é¦İ¦\u{a0}¦-¦0¦7¦\
    4294967296¦1e99¦2-1¦tab¦solution¦ignore¦part¦hidden¦expect=¦time-limit¦checker¦generator¦max_size=¦complexity=¦\
    name=¦title=¦hl_lines=¦linenums=¦view=¦graph¦directed¦no";

const PICTURES: [(&str, &str); 10] = [
    ("text view=grid", "3 4\n#.A#\n#*.#\n##B#\n2"),
    ("text view=grid", "1 2 3 4\n3 4 . 2\n2 1 4 3\n4 3 2 1\n\n1 0\n0 1"),
    ("text view=graph directed", "4 5\n1 2 7\n2 1 -3\n2 2 0\n3 4 9\n4 1 1"),
    ("text view=graph", "3 2\na b\nb c"),
    ("text view=tree", "4\n5 6 7 8\n0 1\n0 2\n2 3"),
    ("text view=tree", "4\n-1 0 0 1"),
    ("text view=tree", "[3,9,20,null,null,15,7]"),
    ("dot", "digraph { rankdir=LR; a -> {b c} -> d [label=\"x\\n\", color=red]; d -> a; a -> a; b -> a }"),
    (
        "dot",
        "graph { node [shape=record]; a [label=\"{<p> x|y}\"]; a:p -- b; subgraph cluster_0 { label=<u> b -- c } }",
    ),
    (
        "dot",
        "strict digraph { a [shape=diamond]; b [shape=point]; a -> b [dir=both]; a -> c [color=\"#12345\"] }",
    ),
];

const PICTURE_PIECES: &str = "0¦1¦2¦3¦9¦-1¦255¦18446744073709551615¦+1¦ ¦ ¦\n¦\n¦\t¦\u{a0}¦.¦#¦*¦é¦中¦\u{301}¦,¦null¦[¦]¦{¦}¦|¦;¦:¦\
    ->¦--¦\"¦\\¦=¦a¦b¦<¦>¦&¦<script>¦\"onload=\"¦/*¦label=\"\"¦ a -> b ¦ c -> a ";

struct NoIncludes;

impl Includes for NoIncludes {
    fn read(&mut self, name: &Spanned<String>) -> Result<(SourcePath, Arc<str>), Diagnostic> {
        Err(Diagnostic::new(Code::BrokenInclude, name.span.clone(), "none"))
    }
}

fn parse(text: &str) -> Note {
    Note::parse(&SourcePath::new("note.md"), text, markdown::Options::default(), &mut NoIncludes)
}

#[test]
fn fuzz_fence_flags_keep_the_code_and_point_inside_the_note() {
    let pieces: Vec<&str> = FLAGS.split('¦').collect();
    fuzz(5_000, |rng| {
        let mut info = || (0..rng.usize(..9)).map(|_| pieces[rng.usize(..pieces.len())]).collect::<String>();
        let text: String = (0..4).map(|_| fence(&info(), "code")).collect();
        let note = catch_unwind(|| parse(&text)).unwrap_or_else(|_| panic!("{text:?}"));
        assert_eq!(note.checks.blocks.len(), 4, "{text:?}");
        for Diagnostic { span, .. } in &note.diagnostics {
            let line = text.lines().nth(span.line as usize - 1).unwrap();
            assert!(line.starts_with("```") && line.is_char_boundary(span.offset as usize), "{text:?}");
        }
    });
}

#[test]
fn fuzz_picture_input_gives_a_sound_svg_or_a_warning() {
    let pieces: Vec<&str> = PICTURE_PIECES.split('¦').collect();
    fuzz(3_000, |rng| {
        let (info, text) = PICTURES[rng.usize(..PICTURES.len())];
        let mut parts: Vec<&str> = text.split("").collect();
        for _ in 0..rng.usize(1..5) {
            let at = rng.usize(..parts.len());
            let end = parts.len().min(at + [0, 1, 1, 8][rng.usize(..4)]);
            parts.splice(at..end, [pieces[rng.usize(..pieces.len())]]);
        }
        let text = fence(info, &parts.concat());
        let note = parse(&text);
        let [Node::CodeBlock(block)] = &note.document.nodes[..] else { panic!("{text:?}") };
        let view = note.checks.blocks[0].view.unwrap();
        match catch_unwind(|| picture::draw(view, block)).unwrap_or_else(|_| panic!("{text:?}")) {
            Ok(svg) => assert_sound(&svg, &text),
            Err(warning) => assert_eq!(warning.code, Code::BadPicture),
        }
    });
}

fn assert_sound(svg: &str, source: &str) {
    let html = scraper::Html::parse_fragment(svg);
    for element in html.root_element().descendent_elements().skip(1).map(|element| element.value()) {
        assert!(["svg", "path", "rect", "ellipse", "text"].contains(&element.name()), "{source:?}");
        for (name, value) in element.attrs().filter(|(name, _)| *name != "aria-label") {
            assert!(
                !name.starts_with("on") && !value.contains("NaN") && !value.contains("inf"),
                "{source:?}"
            );
        }
    }
}
