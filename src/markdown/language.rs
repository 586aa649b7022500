//! The many names of each language.

/// The canonical name, the label, and the other names.
const LANGUAGES: &[(&str, &str, &[&str])] = &[
    ("bash", "Bash", &["sh", "shell", "zsh", "shellscript"]),
    ("c", "C", &["h"]),
    ("console", "Console", &["shell-session", "shellsession", "sh-session", "terminal"]),
    ("cpp", "C++", &["c++", "cc", "cxx", "hpp", "hh", "hxx", "h++", "cplusplus"]),
    ("csharp", "C#", &["cs", "c#"]),
    ("css", "CSS", &[]),
    ("diff", "Diff", &["patch"]),
    ("dot", "DOT", &["graphviz", "gv"]),
    ("elixir", "Elixir", &["ex", "exs"]),
    ("erlang", "Erlang", &["erl"]),
    ("fsharp", "F#", &["fs", "f#"]),
    ("go", "Go", &["golang"]),
    ("haskell", "Haskell", &["hs"]),
    ("html", "HTML", &["htm"]),
    ("javascript", "JavaScript", &["js", "mjs", "cjs", "node", "nodejs"]),
    ("json", "JSON", &[]),
    ("julia", "Julia", &["jl"]),
    ("kotlin", "Kotlin", &["kt", "kts"]),
    ("latex", "LaTeX", &["tex"]),
    ("markdown", "Markdown", &["md"]),
    ("ocaml", "OCaml", &["ml"]),
    ("pascal", "Pascal", &["pas", "delphi"]),
    ("perl", "Perl", &["pl"]),
    ("php", "PHP", &[]),
    ("pseudocode", "Pseudocode", &["pseudo", "pseudo-code"]),
    ("python", "Python", &["py", "py3", "python3", "pypy", "pypy3"]),
    ("ruby", "Ruby", &["rb"]),
    ("rust", "Rust", &["rs"]),
    ("sql", "SQL", &["mysql", "postgresql", "postgres", "sqlite"]),
    ("text", "Text", &["plain", "plaintext", "txt", "none", "nohighlight", "no-highlight"]),
    ("toml", "TOML", &[]),
    ("typescript", "TypeScript", &["ts", "mts"]),
    ("xml", "XML", &[]),
    ("yaml", "YAML", &["yml"]),
];

/// The canonical name of a fence's language or a file's extension: `cpp` for `C++` or `cc`.
pub fn canonical_language(written: &str) -> String {
    let name = written.trim_start_matches('.').to_lowercase();
    let name = name.strip_prefix("language-").unwrap_or(&name);
    let name = match name.trim_end_matches(|c: char| c.is_ascii_digit()) {
        "c++" | "cpp" => "cpp",
        _ => name,
    };
    let known = LANGUAGES.iter().find(|(_, _, others)| others.contains(&name));
    known.map_or(name, |(canonical, ..)| canonical).to_owned()
}

/// The name that readers know a canonical language by: `C++` for `cpp`.
pub fn language_label(language: &str) -> String {
    match LANGUAGES.iter().find(|(canonical, ..)| *canonical == language) {
        Some((_, label, _)) => (*label).to_owned(),
        None => capitalized(language),
    }
}

pub(super) fn capitalized(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
