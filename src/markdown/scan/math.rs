//! Tells formulas from prices and escaped brackets.

/// The environments that are math with no dollars around them. Each may take a `*`.
const ENVIRONMENTS: &[&str] = &[
    "align",
    "alignat",
    "aligned",
    "alignedat",
    "array",
    "Bmatrix",
    "bmatrix",
    "cases",
    "CD",
    "darray",
    "dcases",
    "displaymath",
    "eqnarray",
    "equation",
    "flalign",
    "gather",
    "gathered",
    "matrix",
    "multline",
    "pmatrix",
    "rcases",
    "smallmatrix",
    "split",
    "Vmatrix",
    "vmatrix",
];

/// How many inner delimiters one search passes, as in `$\text{if $x$}$`. It keeps all searches linear.
const MAX_INNER_DELIMITERS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Delimiters {
    Dollar,
    TwoDollars,
    /// Codeforces' inline math.
    ThreeDollars,
    /// Codeforces' display math.
    SixDollars,
    /// GitHub's ``$`…`$``.
    Backtick,
    Parentheses,
    Brackets,
    Environment {
        name: &'static str,
        star: &'static str,
    },
}

pub enum Outcome<'a> {
    Formula { tex: &'a str, end: usize },
    Text,
    Unclosed,
}

impl Delimiters {
    pub fn pair(self) -> (std::borrow::Cow<'static, str>, std::borrow::Cow<'static, str>) {
        let (opener, closer) = match self {
            Self::Dollar => ("$", "$"),
            Self::TwoDollars => ("$$", "$$"),
            Self::ThreeDollars => ("$$$", "$$$"),
            Self::SixDollars => ("$$$$$$", "$$$$$$"),
            Self::Backtick => ("$`", "`$"),
            Self::Parentheses => (r"\(", r"\)"),
            Self::Brackets => (r"\[", r"\]"),
            Self::Environment { name, star } => {
                return (format!(r"\begin{{{name}{star}}}").into(), format!(r"\end{{{name}{star}}}").into());
            }
        };
        (opener.into(), closer.into())
    }

    pub fn opener_length(self) -> usize {
        self.pair().0.len()
    }

    pub fn is_display(self) -> bool {
        matches!(self, Self::TwoDollars | Self::SixDollars | Self::Brackets | Self::Environment { .. })
    }
}

/// `None` where no opening delimiter stands at `at`.
pub fn read(text: &str, at: usize) -> Option<(Delimiters, Outcome<'_>)> {
    let attempt = |delimiters| (delimiters, formula(text, at, delimiters));
    let either = |rare, usual| match attempt(rare) {
        found @ (_, Outcome::Formula { .. }) => found,
        _ => attempt(usual),
    };
    Some(match text.as_bytes()[at..] {
        [b'$', b'$', b'$', b'$', b'$', b'$', ..] => either(Delimiters::SixDollars, Delimiters::TwoDollars),
        [b'$', b'$', b'$', ..] => either(Delimiters::ThreeDollars, Delimiters::TwoDollars),
        [b'$', b'$', ..] => attempt(Delimiters::TwoDollars),
        [b'$', b'`', ..] => either(Delimiters::Backtick, Delimiters::Dollar),
        [b'$', ..] => attempt(Delimiters::Dollar),
        [b'\\', b'(', ..] => attempt(Delimiters::Parentheses),
        [b'\\', b'[', ..] => attempt(Delimiters::Brackets),
        _ => attempt(environment(&text[at..])?),
    })
}

fn environment(text: &str) -> Option<Delimiters> {
    let rest = text.strip_prefix(r"\begin{")?;
    ENVIRONMENTS.iter().find_map(|name| match rest.strip_prefix(name)?.as_bytes() {
        [b'}', ..] => Some(Delimiters::Environment { name, star: "" }),
        [b'*', b'}', ..] => Some(Delimiters::Environment { name, star: "*" }),
        _ => None,
    })
}

fn formula(text: &str, at: usize, delimiters: Delimiters) -> Outcome<'_> {
    let (opener, closer) = delimiters.pair();
    let start = at + opener.len();
    let starts_line = || {
        text[..at].trim_end_matches([' ', '\t']).bytes().next_back().is_none_or(|byte| b"\n>".contains(&byte))
    };
    let Some(length) =
        length_before_closer(&text.as_bytes()[start..], delimiters, opener.as_bytes(), closer.as_bytes())
    else {
        return if delimiters != Delimiters::Brackets || starts_line() {
            Outcome::Unclosed
        } else {
            Outcome::Text
        };
    };
    let (tex, end) = (&text[start..start + length], start + length + closer.len());
    let is_math = match delimiters {
        Delimiters::Environment { .. } => return Outcome::Formula { tex: &text[at..end], end },
        _ if tex.trim_matches([' ', '\t', '\n', '$']).is_empty() => false,
        Delimiters::Dollar => is_no_price(tex, &text[end..]),
        Delimiters::Brackets => {
            let ends_line = text[end..]
                .trim_start_matches([' ', '\t', '.', ','])
                .bytes()
                .next()
                .is_none_or(|byte| b"\n<".contains(&byte));
            let is_words =
                tex.trim() == tex && tex.chars().all(|c| c.is_alphanumeric() || " ,.:'-".contains(c));
            holds_command(tex) || starts_line() && ends_line && !is_words
        }
        _ => true,
    };
    // The space of a final `\ ` is part of that command.
    let trimmed = if tex.trim_end().ends_with('\\') { tex.trim_start() } else { tex.trim() };
    if is_math { Outcome::Formula { tex: trimmed, end } } else { Outcome::Text }
}

fn is_no_price(tex: &str, after: &str) -> bool {
    let starts_with_digit = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    let is_tex = looks_like_tex(tex);
    if tex.trim_ascii() == tex {
        let is_shell = tex.ends_with([':', '/'])
            && [tex, after].iter().all(|name| name.bytes().take_while(u8::is_ascii_uppercase).count() > 1);
        return is_tex || !(is_shell || starts_with_digit(tex) && starts_with_digit(after));
    }
    // In `$5 for 2^k or $n$`, the second dollar opens.
    is_tex && !(starts_with_digit(tex) && after.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '\\'))
}

pub fn looks_like_tex(text: &str) -> bool {
    holds_command(text) || text.contains('^') || text.contains("_{")
}

fn holds_command(tex: &str) -> bool {
    tex.as_bytes().windows(2).any(|pair| pair[0] == b'\\' && pair[1].is_ascii_alphabetic())
}

/// A formula runs into no code span, end tag or URL.
fn length_before_closer(text: &[u8], delimiters: Delimiters, opener: &[u8], closer: &[u8]) -> Option<usize> {
    let nests = matches!(delimiters, Delimiters::Environment { .. });
    let (mut at, mut braces, mut nested, mut passed) = (0, 0, 0, 0);
    // Where braces do not balance, the first closer counts, and the TeX gets its own message.
    let mut first = None;
    while at < text.len() && passed <= MAX_INNER_DELIMITERS {
        let rest = &text[at..];
        match rest {
            _ if rest[0] == closer[0] && rest.starts_with(closer) => {
                if nested == 0 && (braces <= 0 || delimiters != Delimiters::Dollar) {
                    return Some(at);
                }
                first = first.or(Some(at));
                nested -= usize::from(nests);
                passed += 1;
            }
            [b'\\', ..] if rest.starts_with(opener) && !nests => break,
            [b'\\', ..] if rest.starts_with(opener) => (nested, passed) = (nested + 1, passed + 1),
            [b'\\', ..] => at += 1,
            [b'{', ..] => braces += 1,
            [b'}', ..] => braces -= 1,
            [b'`', ..] if braces <= 0 || delimiters == Delimiters::Backtick => break,
            [b':', b'/', b'/', ..] if braces <= 0 => break,
            [b'<', b'/', letter, ..] if letter.is_ascii_alphabetic() => break,
            _ => {}
        }
        at += 1;
    }
    first
}
