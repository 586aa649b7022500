//! YAML's events as a tree. Tags are kept and never acted on.

use rustc_hash::{FxHashMap, FxHashSet};
use serde_saphyr::granit_parser::{self, Event, Parser, ScalarStyle, StrInput};

use super::{Document, Entry, Kind, Value};
use crate::diagnostic::{Diagnostic, Span, Spanned};

const MAX_DEPTH: usize = 64;
/// What aliases may copy in all. A few lines of them can otherwise stand for gigabytes.
const MAX_ALIAS_BYTES: usize = 4 << 20;

impl Document<'_> {
    pub fn yaml(&self) -> Result<Value, Diagnostic> {
        let options = granit_parser::options! { emit_comments: false };
        let parser = Parser::new_from_str_with_options(self.text, options);
        let mut loader = Loader { document: self, parser, anchors: FxHashMap::default(), copied: 0 };
        let root = loader.value(0)?.unwrap_or_else(|| Value::new(Kind::Empty, self.span(0..0)));
        match loader.value(0)? {
            Some(more) if !more.is_empty() => {
                Err(self.refuse(more.span, "a second YAML document starts here", "remove the `---` above it"))
            }
            _ => Ok(root),
        }
    }

    fn refuse(&self, span: Span, message: impl Into<String>, help: &str) -> Diagnostic {
        Diagnostic::new(self.code, span, message).help(help)
    }
}

struct Loader<'a> {
    document: &'a Document<'a>,
    parser: Parser<'a, StrInput<'a>>,
    anchors: FxHashMap<usize, Value>,
    copied: usize,
}

impl<'a> Loader<'a> {
    /// The next event that starts a value, or `None` at the end of the collection around it.
    fn event(&mut self) -> Result<Option<(Event<'a>, Span)>, Diagnostic> {
        for next in &mut self.parser {
            let (event, place) = next.map_err(|error| {
                // An unclosed bracket or quote is noticed past the end, where there is no line to show.
                let last = self.document.text.trim_end().len();
                let at = error.marker().byte_offset().unwrap_or(0).min(last);
                self.document.refuse(
                    self.document.span(at..at + 1),
                    format!("this is not valid YAML: {}", error.info()),
                    "write `key: value`, with a space after the colon; \
                     put 'quotes' around a value that holds `: ` or starts with punctuation",
                )
            })?;
            match event {
                Event::SequenceEnd { .. } | Event::MappingEnd { .. } => break,
                _ if event.is_node() => {
                    return Ok(Some((event, self.document.span(place.byte_range().unwrap_or(0..0)))));
                }
                _ => {}
            }
        }
        Ok(None)
    }

    fn value(&mut self, depth: usize) -> Result<Option<Value>, Diagnostic> {
        let Some((event, span)) = self.event()? else { return Ok(None) };
        self.admit_depth(depth, &span)?;
        if let Some(anchor) = event.alias_id() {
            return self.copy(anchor, depth, &span).map(Some);
        }
        let (anchor, tag) = (event.anchor_id(), event.tag().map(|tag| tag.original()));
        let kind = match event {
            Event::Scalar { value, style: ScalarStyle::Plain { .. }, .. } => match &*value {
                "" | "~" | "null" => Kind::Empty,
                _ => Kind::Plain(value.into_owned()),
            },
            Event::Scalar { value, .. } => Kind::Quoted(value.into_owned()),
            Event::MappingStart { .. } => Kind::Map(self.entries(depth + 1)?),
            _ => Kind::List(
                std::iter::from_fn(|| self.value(depth + 1).transpose()).collect::<Result<_, _>>()?,
            ),
        };
        let value = Value { kind, span, tag };
        if let Some(anchor) = anchor {
            self.anchors.insert(anchor, value.clone());
        }
        Ok(Some(value))
    }

    fn entries(&mut self, depth: usize) -> Result<Vec<Entry>, Diagnostic> {
        let (mut entries, mut merged) = (Vec::new(), Vec::new());
        while let Some(key) = self.value(depth)? {
            let Some(mut value) = self.value(depth)? else { break };
            if matches!(value.kind, Kind::Empty) {
                value.span = key.span.clone();
            }
            match key.text() {
                Some("<<") => merged.extend(value.items().iter().flat_map(Value::entries).cloned()),
                name => {
                    // A template's `{{date}}` is a map with a map for its key.
                    let name = name.unwrap_or_default().to_owned();
                    entries.push(Entry { key: Spanned { value: name, span: key.span }, value });
                }
            }
        }
        if !merged.is_empty() {
            let mut seen: FxHashSet<_> = entries.iter().map(|entry| entry.key.value.clone()).collect();
            entries.extend(merged.into_iter().filter(|entry: &Entry| seen.insert(entry.key.value.clone())));
        }
        Ok(entries)
    }

    fn copy(&mut self, anchor: usize, depth: usize, span: &Span) -> Result<Value, Diagnostic> {
        let refuse = |message: String| self.document.refuse(span.clone(), message, "write the values out");
        let value = self.anchors.get(&anchor).ok_or_else(|| refuse("this alias holds itself".into()))?;
        let (bytes, height) = extent(value);
        self.copied += bytes;
        if self.copied > MAX_ALIAS_BYTES {
            return Err(refuse(format!("aliases copy more than the limit of {} MB", MAX_ALIAS_BYTES >> 20)));
        }
        self.admit_depth(depth + height, span)?;
        Ok(value.clone())
    }

    fn admit_depth(&self, depth: usize, span: &Span) -> Result<(), Diagnostic> {
        if depth <= MAX_DEPTH {
            return Ok(());
        }
        let message = format!("values nest deeper than the limit of {MAX_DEPTH}");
        Err(self.document.refuse(span.clone(), message, "flatten them"))
    }
}

/// The bytes that a value takes, and how deep it nests.
fn extent(value: &Value) -> (usize, usize) {
    let own = size_of::<Value>() + value.tag.as_ref().map_or(0, String::len);
    let add = |(bytes, height): (usize, usize), (key, child): (usize, &Value)| {
        let (child_bytes, child_height) = extent(child);
        (bytes + key + child_bytes, height.max(child_height + 1))
    };
    match &value.kind {
        Kind::Empty => (own, 0),
        Kind::Plain(text) | Kind::Quoted(text) => (own + text.len(), 0),
        Kind::List(items) => items.iter().map(|item| (0, item)).fold((own, 0), add),
        Kind::Map(entries) => entries.iter().map(|e| (e.key.value.len(), &e.value)).fold((own, 0), add),
    }
}
