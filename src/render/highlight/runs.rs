//! A text cut into stretches of one class.

use std::ops::Range;

use super::class::{Class, PLAIN};
use crate::render::html::push_text;

#[derive(Default)]
pub struct Runs {
    /// Each starts where the one before it ends.
    ends: Vec<(usize, Class)>,
}

impl Runs {
    /// Gives `class` to all before `end` that has none yet.
    pub fn extend_to(&mut self, end: usize, class: Class) {
        match self.ends.last_mut() {
            Some((last_end, _)) if *last_end >= end => {}
            Some((last_end, last_class)) if *last_class == class => *last_end = end,
            _ => self.ends.push((end, class)),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Range<usize>, Class)> {
        self.ends.iter().scan(0, |start, &(end, class)| Some((std::mem::replace(start, end)..end, class)))
    }

    pub fn write(&self, code: &str, out: &mut String) {
        for (range, class) in self.iter() {
            if class == PLAIN {
                push_text(out, &code[range]);
            } else {
                write_spans(&code[range], class, out);
            }
        }
    }
}

fn write_spans(text: &str, class: Class, out: &mut String) {
    for (index, line) in text.split('\n').enumerate() {
        if index > 0 {
            out.push('\n');
        }
        if !line.is_empty() {
            out.push_str("<span class=\"");
            out.push(class);
            out.push_str("\">");
            push_text(out, line);
            out.push_str("</span>");
        }
    }
}
