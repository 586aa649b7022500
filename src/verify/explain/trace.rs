//! Turns the places in a compiler's or a runtime's messages into places in the note.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::diagnostic::Span;
use crate::markdown::Listing;

/// Longer lines are of templates and minified code, and reports clip them anyway.
const MAX_LINE_BYTES: usize = 2000;

const GO_HEADING: &str = "# command-line-arguments\n";

/// What differs from run to run, or speaks only of our own files. The groups are kept.
static NOISE: LazyLock<Regex> = LazyLock::new(|| {
    let thread_id = r"(thread '[^'\n]*') \([0-9]+\)";
    let object_file = r"(?: in | |(?m:^))(?:cc|main-)[0-9A-Za-z]{6}\.o(?::|(?m:$))";
    let gcc_context = r"(?m:^)main\.[a-z]+: (In |At )";
    let python_check = r#"Traceback[^\n]*\n  File "<string>", line 1, in <module>\n(?:    [^\n]*\n)*"#;
    pattern(&[thread_id, object_file, gcc_context, python_check].join("|"))
});
static GUTTER: LazyLock<Regex> = LazyLock::new(|| pattern(r"^([ 0-9]{1,9}) \|"));
static ASIDE: LazyLock<Regex> = LazyLock::new(|| pattern(r"( (?:at|on) line )([0-9]{1,9})"));

pub struct Trace {
    pub text: String,
    /// The line of the code that is most to blame, from 0.
    pub line: Option<u32>,
    pub span: Option<Span>,
    /// The one line of the text that says most.
    pub headline: Option<String>,
}

struct Mention {
    /// The line of the message that it stands on.
    row: usize,
    line: u32,
    column: Option<u32>,
}

/// `file` is what the toolchain calls `code`.
pub fn trace(message: &str, file: &str, code: &Listing) -> Trace {
    let mut rewriter = Rewriter::new(file, code);
    let mut text = String::new();
    for (row, line) in NOISE.replace_all(message, "$1$2").lines().enumerate() {
        text.extend([&rewriter.line(row, &line[..line.floor_char_boundary(MAX_LINE_BYTES)]), "\n"]);
    }
    let blamed = blamed(&text, &rewriter.mentions);
    let span = blamed.and_then(|mention| span(mention, code));
    Trace { headline: headline(&text), line: blamed.map(|mention| mention.line), span, text }
}

struct Rewriter<'a> {
    code: &'a Listing,
    line_count: u32,
    place: Regex,
    mentions: Vec<Mention>,
    /// A numbered excerpt is of the file that was named last.
    quotes_code: bool,
}

impl<'a> Rewriter<'a> {
    fn new(file: &str, code: &'a Listing) -> Self {
        let (name, number) = (regex::escape(file), "([0-9]{1,9})");
        let place =
            format!(r#"(?:\./|file://|(?-u:\b)){name}(:|", line |:? line |\(){number}(?::{number})?"#);
        let line_count = memchr::memchr_iter(b'\n', code.text.as_bytes()).count() as u32;
        Self { code, line_count, place: pattern(&place), mentions: Vec::new(), quotes_code: false }
    }

    fn line<'t>(&mut self, row: usize, line: &'t str) -> Cow<'t, str> {
        if GUTTER.is_match(line) {
            return GUTTER.replace(line, |found: &Captures| {
                let moved = self.locate(found[1].trim()).filter(|_| self.quotes_code);
                format!(
                    "{:>5} |",
                    moved.map_or(found[1].trim().to_owned(), |(_, span)| span.line.to_string())
                )
            });
        }
        if line.starts_with("SyntaxError") || line.starts_with("IndentationError") {
            let moved = |found: &Captures| {
                format!("{}{}", &found[1], self.locate(&found[2]).map_or(0, |(_, span)| span.line))
            };
            return ASIDE.replace_all(line, moved);
        }
        self.quotes_code = self.place.is_match(line) || self.quotes_code && !line.contains('/');
        let mut mentions = Vec::new();
        let line = self.place.replace_all(line, |found: &Captures| {
            let Some((line, span)) = self.locate(&found[2]) else { return found[0].to_owned() };
            let column: Option<u32> = found.get(3).and_then(|column| column.as_str().parse().ok());
            mentions.push(Mention { row, line, column });
            let column = column.map(|column| format!(":{}", column + span.offset)).unwrap_or_default();
            format!("{}{}{}{column}", span.file, &found[1], span.line)
        });
        self.mentions.append(&mut mentions);
        line
    }

    /// A line's index in the code, and its place. An error at the very end is told on the line after the last.
    fn locate(&self, number: &str) -> Option<(u32, Span)> {
        let index = number.parse::<u32>().ok()?.min(self.line_count).saturating_sub(1);
        Some((index, self.code.span_of_line(index)?))
    }
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("patterns are constants, or escaped")
}

fn is_error(line: &str) -> bool {
    line.starts_with("error") || line.contains(" error: ") || line.contains("undefined reference")
}

fn is_python(text: &str) -> bool {
    text.contains("  File \"")
}

/// Warnings may come before the first error, and Python names the innermost call last.
fn blamed<'a>(text: &str, mentions: &'a [Mention]) -> Option<&'a Mention> {
    if is_python(text) {
        return mentions.last();
    }
    let Some((row, error)) = text.lines().enumerate().find(|(_, line)| is_error(line)) else {
        return mentions.first();
    };
    let (before, after) = mentions.split_at(mentions.partition_point(|mention| mention.row < row));
    // rustc gives the place below the message. An error in a template follows the line that asked for it.
    let own = after.first().filter(|mention| mention.row == row || error.starts_with("error"));
    own.or(before.last()).or(after.first())
}

fn span(mention: &Mention, code: &Listing) -> Option<Span> {
    let (span, line) = (code.span_of_line(mention.line)?, code.text.lines().nth(mention.line as usize)?);
    // Compilers count tabs and wide characters each in their own way.
    let column = mention.column.filter(|_| line.is_ascii() && !line.contains('\t'));
    let rest = column.and_then(|column| line.get(column.checked_sub(1)? as usize..));
    let word =
        |rest: &str| rest.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count();
    let skipped = line.len() - rest.unwrap_or(line.trim_start()).len();
    let width = rest.map_or(Span::REST_OF_LINE, |rest| word(rest).max(1) as u32);
    Some(Span { offset: span.offset + skipped as u32, width, ..span })
}

fn headline(text: &str) -> Option<String> {
    let lines = || text.lines().filter(|line| !line.trim().is_empty());
    let is_exception = |line: &&str| {
        let name = line.split(':').next().unwrap_or_default();
        (name.ends_with("Error") || name.ends_with("Exception")) && !line.starts_with(' ')
    };
    let after = |mark: &str| lines().find_map(|line| Some(line.split_once(mark)?.1));
    let line = if is_python(text) {
        lines().rfind(is_exception).or_else(|| lines().next_back())
    } else {
        let error = lines().find(|line| is_error(line));
        let error = error
            .map(|line| line.rsplit_once("error: ").or(line.split_once(": ")).map_or(line, |(_, rest)| rest));
        let rust_panic = || lines().skip_while(|line| !line.contains(" panicked at ")).nth(1);
        let go_error = || Some(text.strip_prefix(GO_HEADING)?.lines().next()?.split_once(": ")?.1);
        let other = || after("panic: ").or_else(|| after("  what(): ")).or_else(go_error);
        error.or_else(|| lines().find(is_exception)).or_else(rust_panic).or_else(other)
    };
    line.map(|line| line[..line.floor_char_boundary(200)].trim().to_owned())
}
