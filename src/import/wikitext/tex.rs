//! MediaWiki's dialect of TeX.

/// MediaWiki numbers no equation, and takes `align` in the middle of a line.
const ENVIRONMENTS: &[(&str, &str)] = &[("{align}", "{aligned}"), ("{alignat}", "{alignedat}")];

const COMMANDS: &[(&str, &str)] = &[
    ("and", "land"),
    ("or", "lor"),
    ("ang", "angle"),
    ("part", "partial"),
    ("sgn", "operatorname{sgn}"),
    ("C", "mathbb{C}"),
    ("Q", "mathbb{Q}"),
];

/// The same formula in standard TeX.
pub fn standard(formula: &str) -> String {
    let mut tex = String::new();
    let mut rest = formula.trim();
    while let Some(at) = rest.find(['\\', '%', '$', '`']) {
        tex += &rest[..at];
        let (sign, after) = rest[at..].split_at(1);
        rest = after;
        match sign {
            "\\" => rest = command(after, &mut tex),
            "`" => tex += "\\lq ",
            // These are ordinary signs on a wiki.
            _ => tex.extend(["\\", sign]),
        }
    }
    // In Markdown, no formula runs into an end tag or a URL.
    (tex + rest).replace("</", "<{}/").replace("://", ":/{}/")
}

/// Copies the command whose name starts `text`, and gives what follows it.
fn command<'a>(text: &'a str, tex: &mut String) -> &'a str {
    // A backslash at the very end lost its space to trimming.
    let Some(first) = text.chars().next() else { return text };
    let letters = text.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(text.len());
    let (name, rest) = text.split_at(letters.max(first.len_utf8()));
    tex.extend(["\\", COMMANDS.iter().find(|(old, _)| *old == name).map_or(name, |(_, new)| new)]);
    match ENVIRONMENTS.iter().find(|(old, _)| matches!(name, "begin" | "end") && rest.starts_with(old)) {
        Some((old, new)) => {
            *tex += new;
            &rest[old.len()..]
        }
        None => rest,
    }
}
