//! The part of a file that an include asks for: `file:2:5`, `file:1:2,7:9` or `file:section`.

use std::ops::Range;

/// The file's name, and the selector after it, which may be empty.
pub fn split(name: &str) -> (&str, &str) {
    // A colon before a slash belongs to a URL or a drive.
    let folders = name.rfind(['/', '\\']).map_or(0, |slash| slash + 1);
    name[folders..]
        .find(':')
        .map_or((name, ""), |colon| (&name[..folders + colon], &name[folders + colon + 1..]))
}

/// The selected lines with their numbers, less the sections' markers. `Err` completes a sentence about the file.
pub fn select<'a>(text: &'a str, selector: &str) -> Result<Vec<(u32, &'a str)>, String> {
    let lines: Vec<(u32, &str)> = (1..).zip(text.lines()).collect();
    let mut ranges = if selector.is_empty() {
        vec![0..lines.len(); 1]
    } else if selector.starts_with(char::is_alphabetic) {
        vec![section(&lines, selector)?]
    } else {
        selector.split(',').map(|range| line_range(range, lines.len())).collect::<Result<_, _>>()?
    };
    ranges.dedup();
    if ranges.iter().map(Range::len).sum::<usize>() > 2 * lines.len() {
        return Err("has its lines selected many times over".to_owned());
    }
    let selected = ranges.into_iter().flat_map(|range| &lines[range]);
    Ok(selected.filter(|(_, line)| marker(line).is_none()).copied().collect())
}

fn section(lines: &[(u32, &str)], name: &str) -> Result<Range<usize>, String> {
    let find = |edge, from| (from..lines.len()).find(|index| marker(lines[*index].1) == Some((edge, name)));
    let start = find("start", 0).ok_or_else(|| format!("has no line with `--8<-- [start:{name}]`"))?;
    Ok(start..find("end", start).unwrap_or(lines.len()))
}

/// `("start", "name")` for a line that holds `--8<-- [start:name]`.
fn marker(line: &str) -> Option<(&str, &str)> {
    let (before, after) = line.split_once("-8<-")?;
    let inside = after.trim_start_matches('-').trim_start().strip_prefix('[')?.split_once(']')?.0;
    let (edge, name) = inside.split_once(':')?;
    let is_escaped = before.trim_end_matches('-').ends_with(';');
    (matches!(edge.trim(), "start" | "end") && !is_escaped).then(|| (edge.trim(), name.trim()))
}

/// Lines count from 1, or back from the end when negative. Both ends are included.
fn line_range(range: &str, count: usize) -> Result<Range<usize>, String> {
    let (first, last) = range.split_once(':').unwrap_or((range, ""));
    let number = |text: &str, default: usize| match text.trim().parse::<isize>() {
        _ if text.trim().is_empty() => Ok(default),
        Ok(number) if number < 0 => Ok((count + 1).saturating_add_signed(number)),
        Ok(number) => Ok(number.unsigned_abs()),
        Err(_) => Err(format!("is followed by `{range}`, which is no range of lines such as `2:5`")),
    };
    let lines = number(first, 1)?.saturating_sub(1)..number(last, count)?.min(count);
    if lines.is_empty() { Err(format!("has {count} lines, so `{range}` selects none")) } else { Ok(lines) }
}
