//! Measured growth as a figure.

mod chart;

use std::collections::BTreeSet;

use super::html::escape;
use crate::measure::{Curve, Growth, Series, conclusion, duration, grouped};

const KEYS_STYLE: &str = "width:fit-content;margin:0 auto .4em;text-align:start;color:var(--text)";

/// One `<figure class="plot">`: an SVG, the figures as a table in a `<details>`, and a caption.
pub fn figure(growth: &Growth) -> String {
    let curves = &growth.curves;
    let keys: String = curves.iter().enumerate().map(|(index, curve)| key(index, curve)).collect();
    let chart = chart::draw(curves).unwrap_or_default();
    let has_claims = curves.iter().flat_map(|curve| &curve.claim).any(|claim| claim.predicted_ms.len() > 1);
    let dashes = if has_claims { " Dashed lines show the claimed growth." } else { "" };
    format!(
        "<figure class=\"plot\">{chart}<figcaption><div style=\"{KEYS_STYLE}\">{keys}</div>\
         <div>Measured CPU time, less start-up, on logarithmic axes.{dashes}</div>\
         <details><summary>The figures</summary>{}</details></figcaption></figure>\n",
        table(curves)
    )
}

fn key(index: usize, Curve { series, claim }: &Curve) -> String {
    let verdict = match claim {
        Some(claim) => {
            let (before, after) = conclusion(claim.fit);
            format!(": {before}{}{after}", formula(&claim.text))
        }
        None if series.clear_timings().next().is_none() => ": too fast to time".to_owned(),
        None => String::new(),
    };
    let (swatch, label) = (chart::swatch(index), escape(&series.label));
    format!("<div class=\"plot-key\">{swatch} <b>{label}</b>{verdict}</div>")
}

/// A claim may be TeX or plain text, and reads well either way with `^2` raised.
fn formula(claim: &str) -> String {
    let tex = claim.replace('$', "").replace("**", "^").replace(' ', "\\ ");
    escape(&crate::tex::plain_text(&tex).replace("^n", "ⁿ")).into_owned()
}

fn table(curves: &[Curve]) -> String {
    let all = || curves.iter().map(|curve| &curve.series);
    let sizes: BTreeSet<u64> = all().flat_map(|series| &series.timings).map(|timing| timing.size).collect();
    let head: String =
        all().map(|series| format!("<th scope=\"col\">{}</th>", escape(&series.label))).collect();
    let row = |size: u64| {
        let cells: String = all().map(|series| format!("<td>{}</td>", cell(series, size))).collect();
        format!("<tr><th scope=\"row\">{}</th>{cells}</tr>", grouped(size))
    };
    let rows: String = sizes.into_iter().map(row).collect();
    format!("<table><thead><tr><th scope=\"col\">Size</th>{head}</tr></thead><tbody>{rows}</tbody></table>")
}

fn cell(series: &Series, size: u64) -> String {
    match series.timings.iter().find(|timing| timing.size == size) {
        Some(timing) if series.stands_out(timing) => duration(timing.ms),
        Some(_) => format!("&lt; {}", duration(series.floor_ms())),
        None => "–".to_owned(),
    }
}
