//! Messages for people. Every line starts with words or a gutter of ours, so none can be a CI runner's command.

use std::io::Write;

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet, Title};
use rayon::prelude::*;

use super::excerpt::{self, Excerpt};
use super::places::Places;
use crate::diagnostic::{Detail, Diagnostic, Marked, Span};
use crate::source::Sources;
use crate::wording::printable;

/// Excerpts are clipped already, so the renderer is told that any line fits.
const WIDTH: usize = 10_000;
const STYLED: Renderer = Renderer::styled().term_width(WIDTH);
const PLAIN: Renderer = Renderer::plain().term_width(WIDTH);

/// One message with its source line, styled with ANSI codes that `anstream` strips where it must.
pub fn human(diagnostic: &Diagnostic, sources: &Sources) -> String {
    render(&STYLED, diagnostic, &Places::new([diagnostic], sources)) + "\n"
}

pub(super) fn plain(diagnostic: &Diagnostic, places: &Places) -> String {
    render(&PLAIN, diagnostic, places)
}

/// Writes messages to stderr. Errors come last, where a long list of warnings cannot bury them.
pub fn print<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>, sources: &Sources) {
    let mut diagnostics: Vec<_> = diagnostics.into_iter().collect();
    diagnostics.sort_by_key(|diagnostic| diagnostic.is_error());
    let places = Places::new(diagnostics.iter().copied(), sources);
    let is_plain = anstream::stderr().current_choice() == anstream::ColorChoice::Never;
    let renderer = if is_plain { PLAIN } else { STYLED };
    let text: String = diagnostics.par_iter().map(|each| render(&renderer, each, &places) + "\n\n").collect();
    // With stderr closed there is nobody to tell.
    let _ = match is_plain {
        true => std::io::stderr().write_all(text.as_bytes()),
        false => anstream::stderr().write_all(text.as_bytes()),
    };
}

fn render(renderer: &Renderer, diagnostic: &Diagnostic, places: &Places) -> String {
    let text = renderer.render(&groups(diagnostic, places));
    let lines: Vec<&str> = text.lines().collect();
    // A place and its source line are two groups, and each brings an empty gutter line.
    let is_place =
        |line: &str| anstream::adapter::strip_str(line).to_string().trim_start().starts_with("-->");
    let is_spare = |at: usize| at > 0 && lines.get(at + 1) == Some(&lines[at]) && is_place(lines[at - 1]);
    (0..lines.len()).filter(|at| !is_spare(*at)).map(|at| lines[at]).collect::<Vec<_>>().join("\n")
}

fn groups(diagnostic: &Diagnostic, places: &Places) -> Vec<Group<'static>> {
    let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
    let title = level.clone().primary_title(sentence(&diagnostic.message)).id(diagnostic.code.name());
    let mut groups: Vec<_> = place(title, level, &diagnostic.span, places).collect();
    for detail in &diagnostic.details {
        match detail {
            Detail::Text { title, text } => groups.push(block(title, text)),
            Detail::Difference { expected, actual } => groups.extend([expected, actual].map(difference)),
            Detail::Place { span, label } => {
                groups.extend(place(Level::NOTE.secondary_title(sentence(label)), Level::NOTE, span, places));
            }
        }
    }
    let help = diagnostic.help.iter().map(|help| Level::HELP.secondary_title(sentence(help)));
    groups.extend(help.map(Group::with_title));
    groups
}

fn sentence(text: &str) -> String {
    printable(&text.trim_end().replace('\n', " "))
}

/// The line is a group of its own, or the renderer would count the column in the clipped text.
fn place(
    title: Title<'static>,
    level: Level<'static>,
    span: &Span,
    places: &Places,
) -> impl Iterator<Item = Group<'static>> {
    let (number, start) = (span.line as usize, span.offset as usize);
    let origin = Origin::path(printable(span.file.as_str())).line(number).char_column(places.column(span));
    let mark = start..start.saturating_add(span.width as usize);
    let line = places.line(span).map(|line| snippet(Excerpt::of_source(line, number, mark), None));
    std::iter::once(title.element(origin)).chain(line.map(|line| Group::with_level(level).element(line)))
}

fn snippet(excerpt: Excerpt, label: Option<&'static str>) -> Element<'static> {
    let mark = AnnotationKind::Primary.span(excerpt.mark).label(label);
    Snippet::source(excerpt.text).line_start(excerpt.first_line).fold(false).annotation(mark).into()
}

fn titled(title: &str, body: Element<'static>) -> Group<'static> {
    Level::NOTE.secondary_title(sentence(title)).element(body)
}

fn block(title: &str, text: &str) -> Group<'static> {
    if text.is_empty() {
        return Group::with_title(Level::NOTE.secondary_title(sentence(title) + " is empty"));
    }
    let lines = Snippet::<annotate_snippets::Annotation>::source(excerpt::block(text).join("\n"));
    titled(title, lines.line_numbering(false).fold(false).into())
}

fn difference(side: &Marked) -> Group<'static> {
    let label = match side.text.as_bytes().get(side.start) {
        None if side.text.is_empty() => "nothing at all",
        None => "the text ends here",
        Some(b'\n') => "the line ends here",
        Some(_) => "first difference",
    };
    titled(&side.title, snippet(Excerpt::of_output(&side.text, side.start..side.end), Some(label)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Code;
    use crate::paths::SourcePath;

    fn show(source: &str, diagnostic: impl Fn(&SourcePath) -> Diagnostic) -> String {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("a.md"), source).unwrap();
        let sources = Sources::new(folder.path(), &SourcePath::default());
        anstream::adapter::strip_str(&human(&diagnostic(&SourcePath::new("a.md")), &sources)).to_string()
    }

    #[test]
    fn a_message_shows_its_line_and_all_of_its_evidence() {
        let side = |title: &str, text: &str, start, end| Marked {
            title: title.into(),
            text: text.into(),
            start,
            end,
        };
        let shown = show("one\n数\t28\n", |file| {
            Diagnostic::new(
                Code::WrongAnswer,
                Span { file: file.clone(), line: 2, offset: 4, width: 2 },
                "wrong",
            )
            .text("input", "3\n::error::x\n")
            .detail(Detail::Difference {
                expected: side("expected", "6\n28\n", 2, 4),
                actual: side("actual", "6\n", 2, 2),
            })
            .place(Span::line(file, 1), "the program")
            .help("mend it")
        });
        let expected = "\
error[wrong-answer]: wrong
 --> a.md:2:3
  |
2 | 数    28
  |       ^^
note: input
  |
  | 3
  | ::error::x
  |
note: expected
  |
1 | 6
2 | 28
  | ^^ first difference
note: actual
  |
1 | 6
2 |
  | ^ the text ends here
note: the program
 --> a.md:1:1
  |
1 | one
  | ^^^
help: mend it
";
        assert_eq!(shown, expected, "{shown}");
    }

    #[test]
    fn a_stale_span_still_gives_the_message() {
        for (source, line, offset) in
            [("", 1, 0), ("é", 1, 1), ("a\n", 2, 7), ("a", 9, 0), ("a", 0, u32::MAX)]
        {
            let shown = show(source, |file| {
                Diagnostic::new(
                    Code::BadTex,
                    Span { file: file.clone(), line, offset, width: u32::MAX },
                    "bad",
                )
            });
            assert!(shown.starts_with("warning[bad-tex]: bad\n") && shown.contains("a.md:"), "{shown}");
        }
    }
}
