//! What a wiki page says, in the terms that Markdown has.

#[derive(Default)]
pub struct Article {
    pub display_title: Option<Vec<Inline>>,
    pub categories: Vec<String>,
    pub blocks: Vec<Block>,
    /// Indexed by [`Inline::Footnote`].
    pub footnotes: Vec<Vec<Block>>,
    pub remarks: Vec<Remark>,
}

/// Something that the author has to finish by hand.
pub struct Remark {
    /// In bytes from the start of the page.
    pub range: std::ops::Range<usize>,
    pub message: String,
    /// The path of the new note completes it.
    pub help: String,
}

pub enum Block {
    Paragraph(Vec<Inline>),
    Heading(usize, Vec<Inline>),
    Rule,
    Code(Code),
    Math(String),
    List {
        numbered: bool,
        items: Vec<Vec<Block>>,
    },
    Definition {
        term: Vec<Inline>,
        details: Vec<Vec<Block>>,
    },
    Quote(Vec<Block>),
    Table(Vec<Vec<Cell>>),
    Tabs(Vec<Tab>),
    /// One opening or closing tag.
    Html(String),
    Comment(String),
}

#[derive(Default)]
pub struct Code {
    pub language: String,
    /// Each with a space before it.
    pub flags: String,
    pub text: String,
}

pub struct Cell {
    pub is_header: bool,
    /// Its `colspan` and `rowspan` as HTML attributes.
    pub spans: String,
    pub blocks: Vec<Block>,
}

pub struct Tab {
    pub label: Vec<Inline>,
    pub blocks: Vec<Block>,
}

#[derive(Clone)]
pub enum Inline {
    Text(String),
    Code(String),
    Math(String),
    Emphasis(Style, Vec<Inline>),
    /// With no label, it shows its URL.
    Link {
        url: String,
        label: Vec<Inline>,
    },
    Image {
        url: String,
        alt: String,
    },
    Footnote(usize),
    /// One opening or closing tag.
    Html(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Italic,
    Bold,
    /// Code with markup in it, which a code span cannot hold.
    Code,
}

/// Wikitext lets a block stand in the middle of a line.
pub enum Piece {
    Inline(Inline),
    Block(Block),
}

impl Piece {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Inline(Inline::Text(text.into()))
    }
}

/// Each run of inline pieces becomes a paragraph.
pub fn into_blocks(pieces: Vec<Piece>) -> Vec<Block> {
    let mut blocks = Vec::new();
    for piece in pieces {
        match (piece, blocks.last_mut()) {
            (Piece::Block(block), _) => blocks.push(block),
            (Piece::Inline(inline), Some(Block::Paragraph(open))) => open.push(inline),
            (Piece::Inline(inline), _) => blocks.push(Block::Paragraph(vec![inline])),
        }
    }
    blocks
        .retain(|block| !matches!(block, Block::Paragraph(inlines) if inlines.iter().all(Inline::is_blank)));
    blocks
}

/// For a place that can hold no block. The blocks go after it.
pub fn separate(pieces: Vec<Piece>) -> (Vec<Inline>, Vec<Block>) {
    let (mut inlines, mut blocks) = (Vec::new(), Vec::new());
    for piece in pieces {
        match piece {
            Piece::Inline(inline) => inlines.push(inline),
            Piece::Block(block) => blocks.push(block),
        }
    }
    (inlines, blocks)
}

impl Inline {
    pub fn is_blank(&self) -> bool {
        match self {
            Self::Text(text) | Self::Code(text) | Self::Math(text) => text.trim().is_empty(),
            Self::Emphasis(_, children) => children.iter().all(Self::is_blank),
            _ => false,
        }
    }
}
