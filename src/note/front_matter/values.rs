//! Values as people type them. An empty value is the same as none, except for a switch.

use std::time::Duration;

use jiff::civil;
use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;
use rustc_hash::FxHashSet;

use super::Date;
use crate::config::data::{Entry, Kind, Value};
use crate::diagnostic::{Code, Diagnostic, Spanned};
use crate::note::problem::Comparison;

const MAX_TIME_LIMIT: Duration = Duration::from_secs(600);
/// A larger number with no unit is more likely milliseconds than seconds.
const MAX_BARE_SECONDS: f64 = 60.0;
const MEMORY_LIMITS: std::ops::RangeInclusive<u64> = 1 << 20..=64 << 30;

type Read<T> = Result<Option<T>, Diagnostic>;

pub fn refusal(code: Code, entry: &Entry, help: &str) -> Diagnostic {
    let what = match &entry.value.kind {
        _ if entry.value.is_empty() => "empty".into(),
        Kind::Plain(text) | Kind::Quoted(text) => format!("`{}`", text.trim()),
        Kind::List(_) => "this list".into(),
        _ => "these keys".into(),
    };
    Diagnostic::new(code, entry.value.span.clone(), format!("`{}` cannot be {what}", entry.key.value))
        .help(help)
}

fn scalar<T>(entry: &Entry, code: Code, help: &str, parse: impl FnOnce(&str) -> Option<T>) -> Read<T> {
    if entry.value.is_empty() {
        return Ok(None);
    }
    entry.value.text().and_then(parse).map(Some).ok_or_else(|| refusal(code, entry, help))
}

/// A value that decides a verdict. Going on with the default in its place would verify something else.
fn rule<T>(entry: &Entry, help: &str, parse: impl FnOnce(&str) -> Option<T>) -> Read<T> {
    scalar(entry, Code::BadFrontMatter, help, parse)
}

pub fn switch(entry: &Entry) -> Result<bool, Diagnostic> {
    let help = "write true or false (or yes, no, on, off)";
    entry.value.switch().ok_or_else(|| refusal(Code::BadFrontMatter, entry, help))
}

pub fn text(entry: &Entry) -> Read<Spanned<String>> {
    scalar(entry, Code::BadValue, "write it as text, in 'quotes'", |text| {
        Some(Spanned { value: text.replace('\n', " "), span: entry.value.span.clone() })
    })
}

pub fn path(entry: &Entry) -> Read<Spanned<String>> {
    rule(entry, "give one name", |_| entry.value.spanned_text())
}

/// One text, or a list of them. An item may be a map with a `name`, as authors often are.
pub fn list(entry: &Entry) -> Result<Vec<Spanned<String>>, Diagnostic> {
    fn gather(value: &Value, texts: &mut Vec<Spanned<String>>) -> Option<()> {
        match &value.kind {
            Kind::List(items) => items.iter().try_for_each(|item| gather(item, texts))?,
            _ if value.is_empty() => {}
            _ => texts.push(value.get("name").unwrap_or(value).spanned_text()?),
        }
        Some(())
    }
    let mut texts = Vec::new();
    let help = "write a list, as in `[one, two]`, with 'quotes' around an item that holds `: `";
    gather(&entry.value, &mut texts).map(|()| texts).ok_or_else(|| refusal(Code::BadValue, entry, help))
}

pub fn names(entry: &Entry) -> Read<String> {
    let names: Vec<_> = list(entry)?.into_iter().map(|name| name.value).collect();
    Ok((!names.is_empty()).then(|| names.join(", ")))
}

pub fn add_tags(entry: &Entry, tags: &mut Vec<String>) -> Result<(), Diagnostic> {
    let commas: &[char] = if entry.value.text().is_some() { &[',', '，'] } else { &[] };
    let mut seen: FxHashSet<_> = tags.iter().map(|tag| tag.to_lowercase()).collect();
    for item in list(entry)? {
        let written = item.value.split(commas).flat_map(|part| part.split(" #"));
        let names = written.map(|tag| tag.trim().trim_start_matches('#'));
        tags.extend(
            names.filter(|tag| !tag.is_empty() && seen.insert(tag.to_lowercase())).map(str::to_owned),
        );
    }
    Ok(())
}

pub fn order(entry: &Entry) -> Read<f64> {
    scalar(entry, Code::BadValue, "write a number", |text| text.parse().ok().filter(|n: &f64| n.is_finite()))
}

pub fn date(entry: &Entry) -> Read<Date> {
    scalar(entry, Code::BadValue, "write the year first, as in 2024-03-09 or 2024-03-09 18:30", parse_date)
}

pub fn time_limit(entry: &Entry) -> Read<Duration> {
    let help = format!("give a time with its unit, such as `2s` or `500ms`, up to {MAX_TIME_LIMIT:?}");
    rule(entry, &help, |text| {
        let is_unclear = text.parse().is_ok_and(|number: f64| number > MAX_BARE_SECONDS);
        parse_duration(text).ok().filter(|time| !is_unclear && *time <= MAX_TIME_LIMIT)
    })
}

pub fn memory_limit(entry: &Entry) -> Read<u64> {
    let (least, most) = (MEMORY_LIMITS.start() >> 20, MEMORY_LIMITS.end() >> 30);
    let help = format!("give a size with its unit, such as `256MB`, from {least}MB to {most}GB");
    rule(entry, &help, |text| parse_size(text).ok().filter(|bytes| MEMORY_LIMITS.contains(bytes)))
}

pub fn comparison(entry: &Entry) -> Read<Comparison> {
    rule(entry, "write `lines`, `exact`, `tokens` or `any-order`", |text| {
        match text.to_lowercase().replace(['-', '_', ' '], "").as_str() {
            "lines" => Some(Comparison::Lines),
            "exact" => Some(Comparison::Exact),
            "tokens" => Some(Comparison::Tokens),
            "anyorder" => Some(Comparison::AnyOrder),
            _ => None,
        }
    })
}

pub fn tolerance(entry: &Entry) -> Read<f64> {
    rule(entry, "write a number that is not negative, such as `1e-6`", |text| {
        let number: f64 = text.replace("10^", "1e").replace('−', "-").replace(['{', '}'], "").parse().ok()?;
        (number.is_finite() && number >= 0.0).then_some(number)
    })
}

/// A positive number, and its unit in lower case.
fn quantity(text: &str) -> Option<(f64, String)> {
    // Limits are often pasted from a statement.
    let text = text.trim().trim_end_matches("per test");
    let (number, unit) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
    Some((number.parse().ok().filter(|number| *number > 0.0)?, unit.trim().to_lowercase()))
}

/// Reads `2s`, `500 ms` or `3 minutes`. A number alone is seconds. Fit to be a `value_parser` for clap.
pub fn parse_duration(text: &str) -> Result<Duration, &'static str> {
    let parsed = quantity(text).and_then(|(number, unit)| {
        let seconds = match unit.as_str() {
            "ms" | "msec" | "msecs" | "millisecond" | "milliseconds" => number / 1000.0,
            "" | "s" | "sec" | "secs" | "second" | "seconds" => number,
            "m" | "min" | "mins" | "minute" | "minutes" => number * 60.0,
            "h" | "hour" | "hours" => number * 3600.0,
            _ => return None,
        };
        Duration::try_from_secs_f64(seconds).ok().filter(|time| !time.is_zero())
    });
    parsed.ok_or("give a time such as `500ms`, `2s` or `5min`")
}

/// Reads `256MB`, `1 GiB` or `64m` as bytes. As on judges, a megabyte is 2^20 bytes, and is the unit of a number alone.
pub fn parse_size(text: &str) -> Result<u64, &'static str> {
    let parsed = quantity(text).and_then(|(number, unit)| {
        let power = match unit.strip_suffix('s').unwrap_or(&unit) {
            "b" | "byte" => 0,
            "k" | "kb" | "kib" | "kilobyte" | "kibibyte" => 10,
            "m" | "mb" | "mib" | "megabyte" | "mebibyte" => 20,
            "g" | "gb" | "gib" | "gigabyte" | "gibibyte" => 30,
            _ if unit.is_empty() => 20,
            _ => return None,
        };
        Some((number * f64::from(1 << power)) as u64)
    });
    parsed.ok_or("give a size such as `256MB` or `1GB`")
}

/// Reads a day, perhaps with a time and a zone. `01/02/2024` means two days, so it is refused.
pub fn parse_date(text: &str) -> Option<Date> {
    const DAYS: [&str; 8] = [
        "%Y-%m-%d",
        "%Y/%m/%d",
        "%Y.%m.%d",
        "%Y年%m月%d日",
        "%B %d, %Y",
        "%b %d, %Y",
        "%d %B %Y",
        "%d %b %Y",
    ];
    let (day, time) = match text.split_once(['T', ' ']) {
        Some((day, time)) if time.contains(':') => (day, time.trim()),
        _ => (text, "00:00"),
    };
    let is_whole_year = |day: &civil::Date| day.year() >= 1000;
    let day = DAYS.iter().find_map(|format| civil::Date::strptime(format, day).ok().filter(is_whole_year))?;
    let padding = if time.find(':') == Some(1) { "0" } else { "" };
    let moment = format!("{day}T{padding}{}", time.replace(' ', "").replace("UTC", "Z"));
    let pieces = Pieces::parse(&moment).ok()?;
    let offset = pieces.to_numeric_offset().unwrap_or(Offset::UTC);
    let seconds = offset.to_timestamp(day.to_datetime(pieces.time()?)).ok()?.as_second();
    Some(Date { seconds, day: day.to_string() })
}
