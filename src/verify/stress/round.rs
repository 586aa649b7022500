//! The round of inputs that `build` and `check` run.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Input, Search, USUAL_INPUTS, draws};
use crate::cache::Key;
use crate::diagnostic::{Code, Diagnostic};
use crate::verify::execution::Stop;
use crate::verify::lineup::Entrant;
use crate::verify::marks::Standing;
use crate::verify::runner::Effort;

#[derive(Clone, Copy)]
pub struct Agreement {
    /// How many of the inputs differ.
    pub distinct: usize,
    /// How many programs passed them all, the reference among them.
    pub programs: usize,
}

pub struct Report {
    pub distinct: usize,
    /// For each contender.
    pub results: Vec<Result<Standing, Stop>>,
    pub warning: Option<Diagnostic>,
}

/// A program's good result on a whole round, so that a cached round needs no input.
#[derive(Serialize, Deserialize)]
pub struct Summary {
    distinct: usize,
    standing: Standing,
}

impl<'a> Search<'a> {
    /// `Err` is the generator's or the reference's failure, which says nothing of the others.
    pub fn usual_round(&self, contenders: &[&'a Entrant]) -> Result<Report, Stop> {
        let summaries = &self.bench.judge.summaries;
        let keys = contenders.iter().map(|entrant| self.key(entrant)).collect::<Result<Vec<_>, _>>()?;
        if let Some(known) = keys.iter().map(|key| summaries.get(*key)).collect::<Option<Vec<_>>>() {
            let results = known.iter().map(|summary| Ok(summary.standing)).collect();
            return Ok(Report { distinct: known[0].distinct, results, warning: None });
        }
        let inputs = self.inputs(draws::all(self.max_size).take(USUAL_INPUTS))?;
        let warning = self.doubt_seed(&inputs)?;
        let standing = |entrant: &'a Entrant, key: Key| -> Result<Standing, Stop> {
            if let Some(known) = summaries.get(key) {
                return Ok(known.standing);
            }
            let standing = self.standing(entrant, &inputs)?;
            // A time-out that did not come this time may come the next.
            if warning.is_none() && standing != Standing::NotYetWrong {
                summaries.insert(key, &Summary { distinct: inputs.len(), standing });
            }
            Ok(standing)
        };
        let reference = contenders.iter().position(|entrant| self.is_reference(entrant));
        reference.map(|index| standing(contenders[index], keys[index])).transpose()?;
        let results =
            contenders.par_iter().zip(&keys).map(|(entrant, key)| standing(entrant, *key)).collect();
        Ok(Report { distinct: inputs.len(), results, warning })
    }

    fn standing(&self, entrant: &'a Entrant, inputs: &[Input]) -> Result<Standing, Stop> {
        match (self.first_finding(entrant, inputs)?, entrant.expect) {
            (None, None) => Ok(Standing::Stressed),
            (None, Some(_)) => Ok(Standing::NotYetWrong),
            (Some(_), Some(_)) => Ok(Standing::FailedOnGenerated),
            (Some(finding), None) => Err(self.explain(&self.shrink(finding)?)?.into()),
        }
    }

    fn key(&self, entrant: &Entrant) -> Result<Key, Stop> {
        let bench = self.bench;
        let generator = bench
            .identity(self.generator)
            .map_err(|stop| bench.of_helper(self.generator, stop, Code::GeneratorFailed))?;
        let reference = self.lineup.reference().map(|reference| bench.identity(reference)).transpose()?;
        Ok(Key::of(&(bench.entry_key(self.lineup, entrant)?, generator, reference, self.max_size)))
    }

    /// Draws the heaviest input again.
    fn doubt_seed(&self, inputs: &[Input]) -> Result<Option<Diagnostic>, Stop> {
        let Some(Input { draw, text, .. }) = inputs.last() else { return Ok(None) };
        let again = self.bench.draw(self.generator, draw.seed, draw.size, Effort::Full)?;
        let message = "the generator prints different inputs for the same seed and size";
        let help = "seed its random numbers with its first argument, so that a failure can be repeated";
        let warning =
            || Diagnostic::new(Code::UnseededGenerator, self.generator.span.clone(), message).help(help);
        Ok((again != *text).then(warning))
    }
}
