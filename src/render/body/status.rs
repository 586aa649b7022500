//! What the page says was verified.

use std::collections::BTreeSet;

use super::{Input, Writer};
use crate::markdown::Claim;
use crate::note::problem::Subject;
use crate::render::html::push_text;
use crate::verify::{Mark, Marks, Status};

pub struct Statuses<'a> {
    marks: &'a Marks,
    /// What the samples are made of, whether or not anything ran on them.
    in_samples: BTreeSet<Subject>,
}

impl<'a> Statuses<'a> {
    pub fn new(input: &Input<'a>) -> Self {
        let samples = input.note.checks.problems.iter().flat_map(|problem| &problem.samples);
        Self {
            marks: input.marks,
            in_samples: samples.flat_map(|sample| &sample.subjects).copied().collect(),
        }
    }

    pub fn mark(&self, subject: Subject) -> Option<&'a Mark> {
        self.marks.get(&subject)
    }

    pub fn is_checked(&self, subject: Subject) -> bool {
        self.in_samples.contains(&subject) || self.marks.contains_key(&subject)
    }
}

impl Writer<'_> {
    pub(super) fn status_attribute(&mut self, subject: Subject) {
        let status = self.statuses.mark(subject).map_or(Status::NotVerified, |mark| mark.status);
        self.out.extend([" data-status=\"", status.name(), "\""]);
    }

    /// Where there is no mark, the stylesheet says "not verified" and the note's text gains no words.
    pub(super) fn status_line(&mut self, subject: Subject) {
        if let Some(mark) = self.statuses.mark(subject) {
            self.out.extend(["<p class=\"status ", mark.status.name(), "\">"]);
            push_text(&mut self.out, &mark.words);
            self.out.push_str("</p>");
        }
    }

    pub(super) fn claim(&mut self, claim: &Claim) {
        let subject = Subject::Claim(claim.id);
        self.out.push_str("<span class=\"claim\"");
        self.status_attribute(subject);
        self.attribute("title", self.statuses.mark(subject).map_or("Not verified", |mark| &mark.words));
        self.wrap(">", &claim.children, "</span>");
    }
}
