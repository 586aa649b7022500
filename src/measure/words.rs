//! Timings and conclusions in words, for the terminal and for the page.

use super::figures::{Series, Timing};
use super::fit::Fit;
use super::stopwatch::OUT_OF_TIME;
use crate::diagnostic::{Code, Diagnostic, Spanned};

/// `1,024,000`
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// With no more digits than a timing deserves.
pub fn duration(ms: f64) -> String {
    match ms {
        ..9.95 => format!("{ms:.1} ms"),
        _ => format!("{} ms", grouped(ms.round() as u64)),
    }
}

/// The words before and after a claim.
pub fn conclusion(fit: Fit) -> (&'static str, String) {
    match fit {
        Fit::Holds => ("grows no faster than ", String::new()),
        Fit::Worse { .. } => ("grows clearly faster than the claimed ", String::new()),
        Fit::Unclear(doubt) => ("claimed ", format!("; cannot tell, since {}", doubt.reason())),
    }
}

pub fn summary(series: &Series, judged: Option<(&Spanned<String>, Fit)>, stop: Option<&str>) -> String {
    let reach = series.timings.last().map_or("not timed".to_owned(), |last| timing(series, last));
    let stop = stop.map_or(String::new(), |stop| format!(" ({stop})"));
    let verdict = judged.map_or(String::new(), |(claim, fit)| {
        let (before, after) = conclusion(fit);
        format!("; {before}{}{after}", claim.value)
    });
    format!("{}: {reach}{stop}{verdict}", series.label)
}

pub fn mistake(series: &Series, claim: &Spanned<String>, fit: Fit, stop: Option<&str>) -> Option<Diagnostic> {
    let (label, written) = (&series.label, &claim.value);
    let (code, message, help) = match fit {
        Fit::Holds => return None,
        Fit::Worse { from } => {
            let (first, last) = (&series.timings[from], series.timings.last()?);
            let (first, last) = (timing(series, first), timing(series, last));
            let message = format!("{label} grows clearly faster than `{written}`: from {first} to {last}");
            (
                Code::WrongComplexity,
                message,
                "correct the claim or the code; n is the generator's SIZE".into(),
            )
        }
        Fit::Unclear(doubt) => {
            let message =
                format!("cannot tell whether {label} is within `{written}`, since {}", doubt.reason());
            let help = match stop {
                Some(OUT_OF_TIME) => "larger sizes may tell: give it longer with `--time`".to_owned(),
                Some(stop) => format!("larger sizes may tell, but {stop}"),
                None => "let the generator print a worst case whose n is SIZE, and measure again".to_owned(),
            };
            (Code::UnclearGrowth, message, help)
        }
    };
    let timings: String = series.timings.iter().map(|it| timing(series, it) + "\n").collect();
    Some(Diagnostic::new(code, claim.span.clone(), message).help(help).text("timings", timings))
}

fn timing(series: &Series, timing: &Timing) -> String {
    let under = if series.stands_out(timing) { "" } else { "under " };
    format!("{under}{} at size {}", duration(timing.ms.max(series.floor_ms())), grouped(timing.size))
}
