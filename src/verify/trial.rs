//! One program on one input, judged.

use serde::{Deserialize, Serialize};

use super::compare;
use super::execution::{Call, Execution, Stop};
use super::explain;
use super::lineup::{Entrant, Lineup};
use super::runner::Effort;
use super::{Bench, Verdict};
use crate::cache::Key;
use crate::diagnostic::Code;
use crate::note::problem::{Comparison, Failure, Rules};
use crate::process::{End, Limit};

/// A program may print this much, and twice its answer's length.
const OUTPUT_ALLOWANCE: u64 = 16 << 20;
/// Of a wrong output, this much past the first difference is kept to show.
const KEPT_PAST_DIFFERENCE: usize = 16 << 10;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Trial {
    pub verdict: Verdict,
    /// Its texts are kept only where a message will show them.
    pub run: Execution,
    /// What the checker printed, if it rejected the output.
    pub remark: Option<String>,
}

/// An input, with its answer if one is known.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub input: &'a str,
    pub answer: Option<&'a str>,
    pub key: Key,
}

impl<'a> Question<'a> {
    pub fn new(input: &'a str, answer: Option<&'a str>) -> Self {
        let hash = |text: &str| Key::of_bytes(text.as_bytes());
        Self { input, answer, key: Key::of(&(hash(input), answer.map(hash))) }
    }

    pub fn call(&self, rules: &Rules) -> Call<'a> {
        let mut call = Call::new(self.input, rules);
        call.limits.output = OUTPUT_ALLOWANCE + 2 * self.answer.map_or(0, str::len) as u64;
        call
    }
}

pub enum Ruling {
    Right,
    Wrong { remark: Option<String> },
}

impl Bench<'_> {
    /// Stands for the entrant and all that judges it.
    pub(super) fn entry_key(&self, lineup: &Lineup, entrant: &Entrant) -> Result<Key, Stop> {
        let identity = self.identity(entrant)?;
        let checker = lineup.checker.as_ref().map(|checker| self.as_checker(checker, self.identity(checker)));
        Ok(Key::of(&(identity, entrant.expect, lineup.rules, checker.transpose()?)))
    }

    /// `question` is a [`Question::key`].
    pub(super) fn known_trial(&self, entry: Key, question: Key) -> Option<Trial> {
        self.judge.trials.get(Key::of(&(entry, question)))
    }

    pub(super) fn trial(
        &self,
        lineup: &Lineup,
        entrant: &Entrant,
        question: &Question,
    ) -> Result<Trial, Stop> {
        let entry = self.entry_key(lineup, entrant)?;
        if let Some(known) = self.known_trial(entry, question.key) {
            return Ok(known);
        }
        let mut trial = self.fresh_trial(lineup, entrant, question)?;
        if trial.verdict != Verdict::WrongAnswer || entrant.expect.is_some() {
            trial.run.stdout = String::new();
        }
        if trial.verdict == Verdict::Accepted {
            trial.run.stderr = String::new();
        }
        let is_asked_for =
            entrant.expect == Some(Failure::TimeLimit) && trial.run.end == End::OverLimit(Limit::Cpu);
        if self.remembers && (is_asked_for || trial.run.may_be_cached()) {
            self.judge.trials.insert(Key::of(&(entry, question.key)), &trial);
        }
        Ok(trial)
    }

    fn fresh_trial(&self, lineup: &Lineup, entrant: &Entrant, question: &Question) -> Result<Trial, Stop> {
        let call = question.call(&lineup.rules);
        // A program that is meant to fail would only be run twice.
        if let Some(run) = entrant.expect.is_none().then(|| self.execute_draft(entrant, &call)).flatten() {
            let trial = self.assess(lineup, question, run)?;
            if trial.verdict == Verdict::Accepted {
                return Ok(trial);
            }
        }
        self.assess(lineup, question, self.execute(entrant, &call, Effort::Full)?)
    }

    pub(super) fn assess(
        &self,
        lineup: &Lineup,
        question: &Question,
        mut run: Execution,
    ) -> Result<Trial, Stop> {
        let answer = question.answer.filter(|_| run.is_clean());
        let ruling =
            answer.map(|answer| self.rule(lineup, question.input, &run.stdout, answer)).transpose()?;
        let (Some(answer), Some(Ruling::Wrong { remark })) = (answer, ruling) else {
            return Ok(Trial { verdict: run.verdict(), run, remark: None });
        };
        if lineup.rules.compare != Comparison::AnyOrder {
            let reach =
                compare::first_difference(&lineup.rules, answer, &run.stdout).map_or(0, |at| at.actual.end);
            run.stdout.truncate(run.stdout.floor_char_boundary(reach + KEPT_PAST_DIFFERENCE));
            run.stdout.shrink_to_fit();
        }
        Ok(Trial { verdict: Verdict::WrongAnswer, run, remark })
    }

    pub(super) fn rule(
        &self,
        lineup: &Lineup,
        input: &str,
        output: &str,
        answer: &str,
    ) -> Result<Ruling, Stop> {
        let Some(checker) = &lineup.checker else {
            let is_right = compare::first_difference(&lineup.rules, answer, output).is_none();
            return Ok(if is_right { Ruling::Right } else { Ruling::Wrong { remark: None } });
        };
        let files = [("input.txt", input), ("output.txt", output), ("answer.txt", answer)];
        let (arguments, rules) = (files.map(|(name, _)| name.to_owned()), helper_rules(&lineup.rules));
        let call = Call { arguments: &arguments, files: &files, ..Call::new("", &rules) };
        let ended = self.as_checker(checker, self.recall(checker, &call, Effort::Quick))?;
        match ended.end {
            End::Exited(0) => Ok(Ruling::Right),
            End::Exited(1 | 2) => {
                let printed = &ended.stdout[..ended.stdout.floor_char_boundary(KEPT_PAST_DIFFERENCE)];
                Ok(Ruling::Wrong { remark: Some(format!("{printed}{}", ended.stderr)) })
            }
            _ => {
                let mut failure =
                    explain::failed_run(&self.culprit(checker), &ended, &call.limits, "an output");
                failure.code = Code::CheckerFailed;
                let help = "a checker is called as `checker INPUT OUTPUT ANSWER`, and exits with 0 to accept, or 1 or 2 to reject";
                Err(failure.text("input", input).text("output", output).help(help).into())
            }
        }
    }

    fn as_checker<T>(&self, checker: &Entrant, result: Result<T, Stop>) -> Result<T, Stop> {
        result.map_err(|stop| self.of_helper(checker, stop, Code::CheckerFailed))
    }
}

/// A checker and a generator are not what is being judged, so a tight limit does not bind them.
pub fn helper_rules(rules: &Rules) -> Rules {
    let usual = Rules::default();
    let (time_limit, memory_limit) =
        (rules.time_limit.max(5 * usual.time_limit), rules.memory_limit.max(2 * usual.memory_limit));
    Rules { time_limit, memory_limit, ..usual }
}
