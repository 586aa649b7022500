//! TOML's tables as a tree.

use toml::Spanned as Located;
use toml::de::{DeTable, DeValue};

use super::{Document, Entry, Kind, Value};
use crate::diagnostic::{Diagnostic, Spanned};

impl Document<'_> {
    pub fn toml(&self) -> Result<Value, Diagnostic> {
        let table = DeTable::parse(self.text).map_err(|error| {
            let span = self.span(error.span().unwrap_or(0..0));
            Diagnostic::new(self.code, span, format!("this is not valid TOML: {}", error.message()))
                .help(r"write each key once, as `key = value`, with text in quotes; use 'single quotes' around a `\`")
        })?;
        Ok(Value::new(self.table(table.get_ref()), self.span(table.span())))
    }

    fn table(&self, table: &DeTable) -> Kind {
        let entry = |(key, value): (&Located<std::borrow::Cow<str>>, _)| Entry {
            key: Spanned { value: key.get_ref().to_string(), span: self.span(key.span()) },
            value: self.toml_value(value),
        };
        let mut entries: Vec<_> = table.iter().map(entry).collect();
        entries.sort_by_key(|entry| (entry.key.span.line, entry.key.span.offset));
        Kind::Map(entries)
    }

    fn toml_value(&self, value: &Located<DeValue>) -> Value {
        let kind = match value.get_ref() {
            DeValue::String(text) => Kind::Quoted(text.to_string()),
            DeValue::Array(items) => Kind::List(items.iter().map(|item| self.toml_value(item)).collect()),
            DeValue::Table(table) => self.table(table),
            _ => Kind::Plain(self.text[value.span()].replace('_', "")),
        };
        Value::new(kind, self.span(value.span()))
    }
}
