//! Reads the part of MediaWiki's markup that notes use, in linear time.
//!
//! As in MediaWiki, tags and templates are found first, since other markup means nothing inside them.
//! Each becomes an *atom*, and is masked by filler of the same length. Blocks and inline markup are
//! then read from the masked text, where every slice still knows its place in the source.

mod atoms;
mod blocks;
mod emphasis;
mod inline;
mod lists;
mod regions;
mod table;
mod tag;
mod tex;
pub mod tree;

use std::collections::VecDeque;
use std::ops::Range;

use rustc_hash::FxHashMap;

use tree::{Article, Block, Inline, Piece, Remark};

/// How deep lists, indents and tables may lie within each other.
pub const MAX_NESTING: usize = 24;

/// Masks an atom's first byte.
const ATOM: char = '\u{1}';
/// Masks an atom's other bytes, and all of what shows nothing.
const FILLER: char = '\u{2}';

/// What the text between `[[` and `|` means.
pub enum Target {
    Url(String),
    /// A page that is not there, with the URL that it would have.
    Missing(String),
    Category(String),
    /// An upload, with the place in the site where it belongs.
    File {
        url: String,
        place: String,
        embedded: bool,
    },
    /// A page that the wiki's software makes.
    Generated,
    /// No link at all, such as the array `[[1, 2]]`.
    Text,
}

/// Fails with the offset at which the page passes [`MAX_NESTING`].
pub fn parse(source: &str, resolve: &dyn Fn(&str) -> Target) -> Result<Article, usize> {
    let mut page = Page {
        source,
        resolve,
        article: Article::default(),
        atoms: FxHashMap::default(),
        comments: VecDeque::new(),
        named_footnotes: FxHashMap::default(),
        footnote_ranges: Vec::new(),
        depth: 0,
        too_deep: None,
    };
    page.article.blocks = page.read(0..source.len(), |reader, text| reader.text_blocks(text));
    page.article.blocks.extend(page.comments.drain(..).map(|(_, comment)| Block::Comment(comment)));
    page.fill_empty_footnotes();
    page.too_deep.map_or(Ok(page.article), Err)
}

struct Page<'a> {
    source: &'a str,
    resolve: &'a dyn Fn(&str) -> Target,
    article: Article,
    /// By offset. Each is taken out when the text around it is read.
    atoms: FxHashMap<usize, Piece>,
    /// With their offsets. They wait for the end of the outermost block around them.
    comments: VecDeque<(usize, String)>,
    named_footnotes: FxHashMap<String, usize>,
    footnote_ranges: Vec<Range<usize>>,
    depth: usize,
    too_deep: Option<usize>,
}

impl<'a> Page<'a> {
    /// Masks a stretch of the source, and gives it to `read`.
    fn read<T>(&mut self, range: Range<usize>, read: impl FnOnce(&mut Reader<'_, 'a>, &str) -> T) -> T {
        let masked = self.mask(range.clone());
        read(&mut Reader { page: self, masked: &masked, start: range.start }, &masked)
    }

    fn remark(&mut self, range: Range<usize>, message: String, help: impl Into<String>) {
        self.article.remarks.push(Remark { range, message, help: help.into() });
    }

    /// Shows a stretch of the source as code, and reports it.
    fn keep(&mut self, range: Range<usize>, what: &str) -> Piece {
        let message = format!("{what} cannot be converted, and is kept as code");
        self.remark(range.clone(), message, "rewrite it as Markdown in");
        code(&self.source[range])
    }
}

/// A code span, or a block if the text has several lines.
fn code(text: &str) -> Piece {
    if text.trim().contains('\n') {
        Piece::Block(Block::Code(tree::Code { text: text.into(), ..Default::default() }))
    } else {
        Piece::Inline(Inline::Code(text.trim().into()))
    }
}

/// Reads slices of one masked stretch.
struct Reader<'r, 'a> {
    page: &'r mut Page<'a>,
    masked: &'r str,
    start: usize,
}

impl Reader<'_, '_> {
    /// Where a slice of the masked text stands in the source.
    fn range(&self, slice: &str) -> Range<usize> {
        let start = self.start + (slice.as_ptr().addr() - self.masked.as_ptr().addr());
        start..start + slice.len()
    }

    /// Reads what stands inside the list, table or tab that starts with `slice`.
    fn nested<T: Default>(&mut self, slice: &str, read: impl FnOnce(&mut Self) -> T) -> T {
        if self.page.depth == MAX_NESTING || self.page.too_deep.is_some() {
            self.page.too_deep = self.page.too_deep.or(Some(self.range(slice).start));
            return T::default();
        }
        self.page.depth += 1;
        let inside = read(self);
        self.page.depth -= 1;
        inside
    }
}

/// Finds the first of these ASCII signs. Unlike `str::find`, it decodes no characters.
fn find_sign<const COUNT: usize>(signs: [char; COUNT]) -> impl Fn(&str) -> Option<usize> {
    let mut is_sign = [false; 256];
    signs.iter().for_each(|sign| is_sign[*sign as usize] = true);
    move |text| text.bytes().position(|byte| is_sign[usize::from(byte)])
}

/// Leaves out the spaces and comments at both ends.
fn trim(masked: &str) -> &str {
    masked.trim_matches(|c: char| c.is_ascii_whitespace() || c == FILLER)
}
