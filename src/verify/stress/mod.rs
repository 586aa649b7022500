//! Runs a problem's programs against each other on generated inputs.

mod draws;
mod finding;
mod hunt;
mod round;

use std::sync::OnceLock;

use rayon::prelude::*;

use super::execution::{Call, Execution, Stop};
use super::lineup::{Entrant, Lineup};
use super::runner::Effort;
use super::trial::Question;
use super::{Bench, Verdict};
use crate::note::problem::Problem;
use crate::paths::SourcePath;
pub use draws::{Draw, USUAL_INPUTS};
use finding::Finding;
pub use hunt::{Hunt, Plan};
pub use round::{Agreement, Summary};

const SHRINKING_ROUNDS: u64 = 3;

pub struct Search<'a> {
    bench: &'a Bench<'a>,
    note: &'a SourcePath,
    lineup: &'a Lineup,
    pub generator: &'a Entrant,
    max_size: u64,
}

#[derive(Clone)]
struct Input {
    draw: Draw,
    text: String,
    /// How the reference ended on it.
    answer: OnceLock<Result<Execution, Stop>>,
}

impl Input {
    /// Of two inputs, the lighter is the one to show.
    fn weight(&self) -> (usize, usize, u64) {
        (self.text.split_ascii_whitespace().count(), self.text.len(), self.draw.size)
    }
}

impl<'a> Search<'a> {
    /// `None` if the problem has no generator.
    pub fn new(
        bench: &'a Bench<'a>,
        note: &'a SourcePath,
        problem: &Problem,
        lineup: &'a Lineup,
    ) -> Option<Self> {
        let (generator, max_size) = (lineup.generator.as_ref()?, problem.generator.as_ref()?.max_size.into());
        Some(Self { bench, note, lineup, generator, max_size })
    }

    fn input(&self, draw: Draw) -> Result<Input, Stop> {
        let text = self.bench.draw(self.generator, draw.seed, draw.size, Effort::Quick)?;
        Ok(Input { draw, text, answer: OnceLock::new() })
    }

    /// The distinct inputs, lightest first, or the first draw's failure.
    fn inputs(&self, draws: impl Iterator<Item = Draw>) -> Result<Vec<Input>, Stop> {
        let mut slots: Vec<(Draw, Option<Input>)> = draws.map(|draw| (draw, None)).collect();
        let fill = |(draw, slot): &mut (Draw, Option<Input>)| {
            self.input(*draw).map(|input| *slot = Some(input)).err()
        };
        if let Some(stop) = slots.par_iter_mut().with_max_len(1).find_map_first(fill) {
            return Err(stop);
        }
        let mut inputs: Vec<Input> = slots.into_iter().filter_map(|(_, input)| input).collect();
        inputs.sort_by(|a, b| a.text.cmp(&b.text));
        inputs.dedup_by(|a, b| a.text == b.text);
        inputs.sort_by_cached_key(|input| (input.weight(), input.draw.seed));
        Ok(inputs)
    }

    fn is_reference(&self, entrant: &Entrant) -> bool {
        self.lineup.reference().is_some_and(|reference| std::ptr::eq(reference, entrant))
    }

    fn output(&self, entrant: &Entrant, input: &Input, effort: Effort) -> Result<Execution, Stop> {
        self.bench.recall(entrant, &Call::new(&input.text, &self.lineup.rules), effort)
    }

    /// A finding if the entrant fails on this input, or fails as its `expect=` says.
    fn test(&self, entrant: &'a Entrant, input: &Input) -> Result<Option<Finding<'a>>, Stop> {
        let reference = self.lineup.reference();
        let answer =
            reference.map(|it| input.answer.get_or_init(|| self.output(it, input, Effort::Quick)).clone());
        let mut answer = answer.transpose()?;
        let trial = |answer: &Option<Execution>| match answer {
            // It agrees with itself, but a checker may still reject it.
            Some(run) if self.is_reference(entrant) => {
                self.bench.assess(self.lineup, &Question::new(&input.text, Some(&run.stdout)), run.clone())
            }
            _ => {
                let answer = answer.as_ref().filter(|run| run.is_clean()).map(|run| run.stdout.as_str());
                self.bench.trial(self.lineup, entrant, &Question::new(&input.text, answer))
            }
        };
        let mut result = trial(&answer)?;
        if result.verdict == Verdict::WrongAnswer {
            // The answer may be a draft's.
            answer = reference.map(|it| self.output(it, input, Effort::Full)).transpose()?;
            result = trial(&answer)?;
        }
        let is_found =
            entrant.expect.map_or(result.verdict != Verdict::Accepted, |it| result.verdict == it.into());
        let answer = answer.filter(|run| run.is_clean() && !self.is_reference(entrant)).map(|run| run.stdout);
        Ok(is_found.then(|| Finding { entrant, input: input.clone(), answer, trial: result }))
    }

    fn first_finding(&self, entrant: &'a Entrant, inputs: &[Input]) -> Result<Option<Finding<'a>>, Stop> {
        // In step with the threads, so that none is deep in the heavy inputs while a light one fails.
        let mut chunks = inputs.chunks(4 * rayon::current_num_threads());
        let test = |input| self.test(entrant, input).transpose();
        chunks.find_map(|chunk| chunk.par_iter().with_max_len(1).find_map_first(test)).transpose()
    }

    /// Looks for a lighter input on which the same program fails.
    fn shrink(&self, mut finding: Finding<'a>) -> Result<Finding<'a>, Stop> {
        for round in 0..SHRINKING_ROUNDS {
            let size = finding.input.draw.size;
            // Each try near a time-out costs nearly the whole limit.
            if size <= 1 || finding.trial.verdict == Verdict::TimeLimit {
                break;
            }
            let (mut inputs, weight) = (self.inputs(draws::up_to(size, round))?, finding.input.weight());
            inputs.retain(|input| input.weight() < weight);
            finding = self.first_finding(finding.entrant, &inputs)?.unwrap_or(finding);
            if finding.input.draw.size == size {
                break;
            }
        }
        Ok(finding)
    }
}
