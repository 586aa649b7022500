//! A formula as plain text, for titles, search and feeds.

use std::sync::LazyLock;

use katex::symbols::{Symbols, create_symbols};

use super::{Tokens, with_percent_signs};

/// Below this many levels of arguments, TeX is kept as it is written.
const MAX_DEPTH: usize = 32;

static SYMBOLS: LazyLock<Symbols> = LazyLock::new(create_symbols);

/// A formula as readable plain text: `O(n log n)` for `O(n \log n)`. Any text is accepted.
pub fn plain_text(tex: &str) -> String {
    convert(&with_percent_signs(tex), Place { depth: 0, in_text: false })
}

#[derive(Clone, Copy)]
struct Place {
    depth: usize,
    in_text: bool,
}

fn convert(tex: &str, place: Place) -> String {
    let mut writer = Writer { tokens: Tokens::new(tex), out: String::with_capacity(tex.len()), place };
    writer.write_all();
    writer.out.truncate(writer.out.trim_end().len());
    writer.out
}

struct Writer<'a> {
    tokens: Tokens<'a>,
    out: String,
    place: Place,
}

impl Writer<'_> {
    fn write_all(&mut self) {
        if self.place.depth > MAX_DEPTH {
            return self.out.push_str(self.tokens.rest());
        }
        while let Some(token) = self.tokens.next() {
            match token {
                "{" | "}" => {}
                "$" => self.place.in_text = !self.place.in_text,
                "^" | "_" | "&" | "%" if self.place.in_text => self.out.push_str(token),
                "^" => self.script('^', "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"),
                "_" => self.script('_', "₀₁₂₃₄₅₆₇₈₉₊₋"),
                "%" => self.tokens.skip_line(),
                "&" | "~" => self.space(),
                _ if token.starts_with(char::is_whitespace) => self.space(),
                _ if token.starts_with('\\') => self.command(token),
                _ => self.out.push_str(token),
            }
        }
    }

    fn command(&mut self, command: &str) {
        match &command[1..] {
            "frac" | "dfrac" | "tfrac" | "cfrac" => {
                let (above, below) = (self.argument(), self.argument());
                self.word(&format!("{}/{}", bracketed(above), bracketed(below)));
            }
            "binom" | "dbinom" | "tbinom" => {
                let (above, below) = (self.argument(), self.argument());
                self.word(&format!("C({above}, {below})"));
            }
            "sqrt" => self.root(),
            "bmod" => self.word("mod"),
            "pmod" => {
                let modulus = self.argument();
                self.space();
                self.out.push_str(&format!("(mod {modulus})"));
            }
            "operatorname" => {
                self.tokens.eat("*");
                let name = self.argument();
                self.word(&name);
            }
            "text" | "textrm" | "textit" | "textbf" | "texttt" | "textsf" | "textnormal" | "mbox"
            | "hbox" => {
                self.text();
            }
            "not" if self.tokens.eat("=") => self.out.push('≠'),
            "not" => self.out.push('¬'),
            "left" | "right" => _ = self.tokens.eat("."),
            "begin" | "end" => self.environment(command == r"\begin"),
            "\\" | "cr" | "newline" => self.row_end(),
            "color" | "textcolor" | "colorbox" | "label" | "require" | "hspace" | "phantom" | "vphantom"
            | "hphantom" | "style" | "class" | "cssId" => _ = self.tokens.argument(),
            "newcommand" | "renewcommand" | "providecommand" | "DeclareMathOperator" | "def" | "gdef" => {
                self.tokens.eat("*");
                self.tokens.argument();
                self.tokens.until("{");
                self.tokens.until("}");
            }
            "," | ";" | ":" | ">" | " " | "\n" | "quad" | "qquad" | "enspace" | "space" | "hfill" | "tag" => {
                self.space();
            }
            name if only_styles(name) => self.skip_closing_space(),
            name => self.symbol(command, name),
        }
    }

    fn symbol(&mut self, command: &str, name: &str) {
        let known = || SYMBOLS.get_math(command).or_else(|| SYMBOLS.get_text(command))?.replace;
        match composed_symbol(name).or_else(known) {
            Some(symbol) => {
                self.skip_closing_space();
                self.out.push(symbol);
            }
            None if name.starts_with(char::is_alphabetic) => self.word(name),
            None => self.out.push_str(name),
        }
    }

    /// In `a\le b` the space only ends the command's name.
    fn skip_closing_space(&mut self) {
        let next = self.tokens.rest().trim_start();
        if !self.out.ends_with(' ') && next.starts_with(|c: char| c.is_alphanumeric() || c == '(') {
            self.tokens.skip_spaces();
        }
    }

    fn inner(&self, tex: &str, in_text: bool) -> String {
        convert(tex, Place { depth: self.place.depth + 1, in_text })
    }

    fn argument(&mut self) -> String {
        let tex = self.tokens.argument();
        self.inner(tex, false)
    }

    fn text(&mut self) {
        let tex = self.tokens.argument();
        if tex.starts_with(' ') {
            self.space();
        }
        self.out.push_str(&self.inner(tex, true));
        if tex.ends_with(' ') {
            self.space();
        }
    }

    /// `small` holds the raised or lowered forms of the digits, `+` and `-`.
    fn script(&mut self, mark: char, small: &str) {
        // A font needs no braces around it here, as in `x_\text{max}`.
        if self.tokens.rest().starts_with(r"\text") || self.tokens.rest().starts_with(r"\math") {
            self.tokens.next();
        }
        let script = self.argument();
        let shrink = |c| small.chars().nth("0123456789+-".find(c)?);
        match script.chars().map(shrink).collect::<Option<String>>() {
            Some(shrunk) => self.out.push_str(&shrunk),
            None if script == "∘" => self.out.push('°'),
            None if script == "′" => self.out.push('′'),
            None => {
                self.out.push(mark);
                self.out.push_str(&bracketed(script));
            }
        }
    }

    fn root(&mut self) {
        match self.tokens.option() {
            None => self.out.push('√'),
            Some("3") => self.out.push('∛'),
            Some(degree) => self.out.push_str(&format!("({})√", self.inner(degree, false))),
        }
        let radicand = self.argument();
        self.out.push_str(&bracketed(radicand));
    }

    fn environment(&mut self, begins: bool) {
        let name = self.tokens.argument();
        if begins
            && (name.ends_with("array") && name != "eqnarray"
                || name.contains("alignat")
                || name == "alignedat")
        {
            self.tokens.argument();
        }
        if name.ends_with("matrix") {
            self.out.truncate(if begins {
                self.out.len()
            } else {
                self.out.trim_end_matches([' ', ';']).len()
            });
            self.out.push(if begins { '[' } else { ']' });
            if begins {
                self.tokens.skip_spaces();
            }
        }
    }

    fn row_end(&mut self) {
        if self.tokens.rest().starts_with('[') {
            self.tokens.option();
        }
        self.out.truncate(self.out.trim_end_matches([' ', ',', ';']).len());
        self.out.push_str("; ");
    }

    /// Keeps `word` from running into its neighbours.
    fn word(&mut self, word: &str) {
        if self.out.ends_with(|c: char| c.is_alphanumeric() || c == ')') {
            self.space();
        }
        self.out.push_str(word);
        if self.tokens.rest().starts_with(|c: char| c.is_alphanumeric() || c == '{')
            || self.tokens.rest().starts_with('\\') && !is_bracket(self.tokens)
        {
            self.space();
        }
    }

    fn space(&mut self) {
        if !self.out.is_empty() && !self.out.ends_with([' ', '(']) {
            self.out.push(' ');
        }
    }
}

fn is_bracket(mut tokens: Tokens) -> bool {
    matches!(tokens.next(), Some(r"\left" | r"\right" | r"\rfloor" | r"\rceil" | r"\}" | r"\limits"))
}

/// Brackets all but a single name or number.
fn bracketed(text: String) -> String {
    let single =
        text.chars().nth(1).is_none() || text.chars().all(|c| c.is_alphanumeric() || ".!√".contains(c));
    if single { text } else { format!("({text})") }
}

/// Commands that change only how their neighbours look.
fn only_styles(name: &str) -> bool {
    const NAMES: &str = "! rm bf it sf tt cal scr Bbb bm bold boldsymbol pmb limits nolimits middle nonumber notag hline \
        displaystyle textstyle scriptstyle tiny small normalsize large Large LARGE huge Huge boxed bar hat vec dot ddot \
        tilde widehat widetilde overline underline overbrace underbrace overrightarrow substack overset underset stackrel";
    static SORTED: LazyLock<Vec<&str>> = LazyLock::new(|| {
        let mut names: Vec<_> = NAMES.split_whitespace().collect();
        names.sort_unstable();
        names
    });
    let sized = name.trim_end_matches(['l', 'r', 'm']);
    name.starts_with("math")
        || matches!(sized, "big" | "Big" | "bigg" | "Bigg")
        || SORTED.binary_search(&name).is_ok()
}

/// Symbols that KaTeX builds from parts, and so has no character for.
fn composed_symbol(name: &str) -> Option<char> {
    Some(match name {
        "ne" | "neq" => '≠',
        "notin" => '∉',
        "dots" | "dotsc" | "dotso" => '…',
        "cdots" | "dotsb" | "dotsm" => '⋯',
        "vdots" => '⋮',
        "iff" => '⟺',
        "implies" => '⟹',
        "impliedby" => '⟸',
        "colon" => ':',
        "coloneqq" => '≔',
        "over" => '/',
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::plain_text;

    #[test]
    fn formulas_read_as_people_would_type_them() {
        for (tex, text) in [
            (r"O(n \log n)", "O(n log n)"),
            (r"O(n\log n)", "O(n log n)"),
            (r"\mathcal{O}(n\log\log n)", "O(n log log n)"),
            (r"\log_2 n", "log₂ n"),
            (r"O(\sqrt{n})", "O(√n)"),
            (r"\sqrt{n+1}", "√(n+1)"),
            (r"\frac{a}{b}", "a/b"),
            (r"\frac{n(n+1)}2", "(n(n+1))/2"),
            (r"x^2 + 10^{-9}", "x² + 10⁻⁹"),
            (r"a_i + a_{i+1} + 2^n", "a_i + a_(i+1) + 2^n"),
            (r"x_\text{max} + y^\mathrm{T}", "x_max + y^T"),
            (r"1 \le n\ne k", "1 ≤ n≠k"),
            (r"\alpha + \beta", "α + β"),
            (r"\binom{n}{k}", "C(n, k)"),
            (r"a \equiv b \pmod{m}", "a ≡ b (mod m)"),
            (r"a \bmod b", "a mod b"),
            (r"\left\lfloor \frac{n}{2} \right\rfloor", "⌊ n/2 ⌋"),
            (r"\text{drop_last}(\textit{a\_b})", "drop_last(a_b)"),
            (r"x \text{ if } y", "x if y"),
            (r"\{1, \dots, n\}", "{1, …, n}"),
            (r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}", "[1 2; 3 4]"),
            (r"\newcommand{\f}[1]{g(#1)} \color{red} x", "x"),
            (r"90^\circ", "90°"),
        ] {
            assert_eq!(plain_text(tex), text, "{tex}");
        }
    }

    #[test]
    fn deep_or_broken_tex_keeps_its_words() {
        for opening in [r"\frac{", r"\sqrt[", "^{", "^", r"\text{", "{", "}", r"\sqrt"] {
            assert!(plain_text(&format!("{} word\\", opening.repeat(20_000))).contains("ord"), "{opening}");
        }
    }
}
