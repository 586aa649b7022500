//! Reads a claim in TeX, in Unicode or as it is typed in a chat.

use std::collections::BTreeSet;

use super::{Complexity, Formula};

/// This also bounds how deep the reader recurses.
const MAX_BYTES: usize = 200;

/// Applied in order, to text in lower case.
#[rustfmt::skip]
const RESPELLINGS: [(&str, &str); 45] = [
    ("\\left", ""), ("\\right", ""), ("\\mathcal", ""), ("\\mathrm", ""), ("\\operatorname", ""), ("\\text", ""),
    ("\\,", " "), ("\\;", " "), ("\\!", ""), ("\\cdot", "*"), ("\\times", "*"), ("\\", " "), ("$", ""), ("|", ""),
    ("{", "("), ("}", ")"), ("[", "("), ("]", ")"), ("**", "^"), ("·", "*"), ("⋅", "*"), ("×", "*"), ("−", "-"),
    ("²", "^2 "), ("³", "^3 "), ("⁴", "^4 "), ("ⁿ", "^n "), ("₂", "_2 "), ("√", "sqrt"), ("α", "alpha"), ("θ", "o"),
    ("𝒪", "o"), ("theta", "o"), ("(o)", "o"), ("log2", "log"), ("log10", "log"), ("amortized", ""), ("expected", ""),
    ("constant", "1"), ("logarithmic", "log n"), ("linearithmic", "n log n"), ("linear", "n"), ("quadratic", "n^2"),
    ("cubic", "n^3"), ("factorial", "n!"),
];

const FUNCTIONS: [&str; 8] = ["log", "lg", "ln", "sqrt", "alpha", "frac", "max", "min"];

struct Reader<'a> {
    rest: &'a str,
    variables: BTreeSet<char>,
}

pub fn complexity(claim: &str) -> Option<Complexity> {
    let text = Some(claim).filter(|claim| claim.len() <= MAX_BYTES)?.to_lowercase();
    let text = RESPELLINGS.iter().fold(text, |text, (from, to)| text.replace(from, to));
    // `nm` is a product, but a longer run of letters is a word that we do not know.
    let letters = FUNCTIONS.iter().fold(text.clone(), |text, name| text.replace(name, " "));
    if letters.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 3) {
        return None;
    }
    let mut reader = Reader { rest: text.trim_start(), variables: BTreeSet::new() };
    reader.skip("o");
    let formula = reader.sum()?;
    let is_sound = reader.rest.is_empty() && formula.ln(8.0).is_finite();
    is_sound.then_some(Complexity { formula, variables: reader.variables.len() })
}

impl Reader<'_> {
    fn skip(&mut self, word: &str) -> bool {
        let rest = self.rest.strip_prefix(word);
        self.rest = rest.map_or(self.rest, str::trim_start);
        rest.is_some()
    }

    fn sum(&mut self) -> Option<Formula> {
        let mut sum = self.product()?;
        loop {
            // The greater of `max(a, b)` grows as their sum does, and the lesser no faster.
            let join = match () {
                () if self.skip("+") || self.skip(",") => Formula::Sum,
                () if self.skip("-") => Formula::Difference,
                () => return Some(sum),
            };
            sum = join(Box::new(sum), Box::new(self.product()?));
        }
    }

    fn product(&mut self) -> Option<Formula> {
        let mut product = self.factor()?;
        while self.rest.starts_with(|c| !"+-,)".contains(c)) {
            let exponent = if self.skip("/") { -1.0 } else { 1.0 };
            self.skip("*");
            product = Formula::Product(Box::new(product), Box::new(raised(self.factor()?, exponent)));
        }
        Some(product)
    }

    fn factor(&mut self) -> Option<Formula> {
        let mut base = self.atom()?;
        while self.skip("!") {
            base = Formula::Factorial(Box::new(base));
        }
        Some(if self.skip("^") { Formula::Power(Box::new(base), Box::new(self.factor()?)) } else { base })
    }

    fn atom(&mut self) -> Option<Formula> {
        if let Some(name) = FUNCTIONS.into_iter().find(|name| self.skip(name)) {
            return self.function(name);
        }
        if self.skip("(") {
            return self.sum().filter(|_| self.skip(")"));
        }
        let first = self.rest.chars().next()?;
        if first.is_ascii_alphabetic() {
            self.skip(&first.to_string());
            self.variables.insert(first);
            return Some(Formula::Size);
        }
        let after = self.rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        let number = self.rest[..self.rest.len() - after.len()].parse().ok()?;
        self.rest = after.trim_start();
        Some(Formula::Constant(number))
    }

    fn function(&mut self, name: &str) -> Option<Formula> {
        let log = |inner| Formula::Log(Box::new(inner));
        Some(match name {
            "sqrt" => raised(self.atom()?, 0.5),
            "frac" => Formula::Product(Box::new(self.atom()?), Box::new(raised(self.atom()?, -1.0))),
            "max" | "min" => self.atom()?,
            // The inverse of Ackermann's function is as good as constant.
            "alpha" => raised(self.atom()?, 0.0),
            _ if self.skip("*") || self.skip("^*") => log(log(self.atom()?)),
            _ => {
                if self.skip("_") {
                    self.atom()?;
                }
                let exponent = if self.skip("^") { self.atom()? } else { Formula::Constant(1.0) };
                let inner = if self.rest.starts_with('(') { self.atom()? } else { self.factor()? };
                Formula::Power(Box::new(log(inner)), Box::new(exponent))
            }
        })
    }
}

fn raised(base: Formula, exponent: f64) -> Formula {
    Formula::Power(Box::new(base), Box::new(Formula::Constant(exponent)))
}
