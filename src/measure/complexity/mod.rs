//! A claim such as `O(n \log n)`, as a function of the size.

mod read;
#[cfg(test)]
mod tests;

use std::f64::consts::{LN_2, TAU};

use crate::diagnostic::{Code, Diagnostic, Spanned};

pub struct Complexity {
    formula: Formula,
    /// Each of them is taken to be the size.
    pub variables: usize,
}

enum Formula {
    Size,
    Constant(f64),
    Sum(Box<Formula>, Box<Formula>),
    Difference(Box<Formula>, Box<Formula>),
    Product(Box<Formula>, Box<Formula>),
    Power(Box<Formula>, Box<Formula>),
    Log(Box<Formula>),
    Factorial(Box<Formula>),
}

impl Complexity {
    pub fn of(claim: &Spanned<String>) -> Result<Self, Diagnostic> {
        read::complexity(&claim.value).ok_or_else(|| {
            let message = format!("`{}` cannot be read as a complexity", claim.value);
            Diagnostic::new(Code::BadComplexity, claim.span.clone(), message)
                .help("write a formula in n, such as `n`, `O(n \\log n)`, `n^2`, `2^n` or `n!`")
        })
    }

    /// The natural logarithm of the claimed count of steps, since the count may be past any float.
    pub fn ln_steps(&self, size: u64) -> f64 {
        self.formula.ln(size as f64)
    }
}

impl Formula {
    fn ln(&self, size: f64) -> f64 {
        match self {
            Self::Size => size.ln(),
            Self::Constant(value) => value.ln(),
            Self::Sum(a, b) => {
                let (a, b) = (a.ln(size), b.ln(size));
                a.max(b) + (-(a - b).abs()).exp().ln_1p()
            }
            Self::Difference(a, b) => {
                let (a, b) = (a.ln(size), b.ln(size));
                // `n - k` is not nothing, though both are taken to be the size.
                if a > b { a + (-(b - a).exp()).ln_1p() } else { a }
            }
            Self::Product(a, b) => a.ln(size) + b.ln(size),
            Self::Power(base, exponent) => match **exponent {
                Self::Constant(exponent) => base.ln(size) * exponent,
                _ => base.ln(size) * exponent.ln(size).exp(),
            },
            Self::Log(inner) => (inner.ln(size) / LN_2).max(1.0).ln(),
            Self::Factorial(inner) => {
                // Stirling's series.
                let n = inner.ln(size).exp().max(1.0);
                n * n.ln() - n + (TAU * n).ln() / 2.0 + 1.0 / (12.0 * n)
            }
        }
    }
}
