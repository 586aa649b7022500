//! The class that each of a grammar's scopes gets. The build script uses this file too.

/// A letter, or [`PLAIN`].
pub type Class = char;

pub const PLAIN: Class = ' ';

/// The first entry that a scope starts with decides.
const CLASSES: &[(&str, Class)] = &[
    ("comment", 'c'),
    ("string.unquoted.label", 'v'),
    ("string", 's'),
    ("constant.character", 's'),
    ("constant.other.placeholder", 's'),
    ("constant.numeric", 'n'),
    ("constant", 'l'),
    ("variable.language", 'l'),
    ("support.constant", 'l'),
    ("keyword.control.directive", 'p'),
    ("keyword.other.preprocessor", 'p'),
    ("variable.annotation", 'p'),
    ("punctuation.definition.annotation", 'p'),
    ("meta.diff", 'p'),
    ("keyword.operator.word", 'k'),
    ("keyword.operator", PLAIN),
    ("keyword", 'k'),
    ("storage.type.primitive", 't'),
    ("storage", 'k'),
    ("markup.heading", 'k'),
    ("entity.name.section", 'k'),
    ("entity.name.function", 'f'),
    ("variable.function", 'f'),
    ("support.function", 'f'),
    ("entity.name.tag.yaml", 'v'),
    ("entity.name.tag.toml", 'v'),
    ("entity.name.tag", 'k'),
    ("support.type.property-name", 'v'),
    ("entity.other.attribute-name", 'v'),
    ("meta.mapping.key", 'v'),
    ("variable.other.sigil", 'v'),
    ("entity.name", 't'),
    ("entity.other.inherited-class", 't'),
    ("support.type", 't'),
    ("support.class", 't'),
    ("markup.inserted", 'a'),
    ("markup.deleted", 'd'),
    ("markup.raw", 's'),
    // Code within a string.
    ("meta.interpolation", PLAIN),
    ("meta.template.expression", PLAIN),
    ("source", PLAIN),
];

/// A scope without a class of its own takes that of the scope around it.
pub fn of_scope(scope: &str) -> Option<Class> {
    let starts_with =
        |prefix| scope.strip_prefix(prefix).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
    CLASSES.iter().find(|(prefix, _)| starts_with(*prefix)).map(|&(_, class)| class)
}
