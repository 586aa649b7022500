//! Pairs a section's inputs with its outputs.

use rustc_hash::FxHashMap;

use super::kind::Kind;
use super::outline::{Fence, Item, Section};
use super::tables::{self, TableUse};
use super::{BlockUse, Role, SampleName};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::markdown::{Listing, Table};
use crate::note::problem::{Sample, Subject};

/// An input with what answers it, or an answer with no input.
#[derive(Default)]
struct Pair<'a> {
    input: Option<&'a Fence<'a>>,
    output: Option<&'a Fence<'a>>,
    column: Option<(&'a Table, usize)>,
    /// An output marked `ignore` follows, so the author knows that the input is unchecked.
    excused: bool,
}

enum Entry<'a> {
    Pair(usize),
    Rows(&'a Table),
}

#[derive(Default)]
struct Pairing<'a> {
    entries: Vec<Entry<'a>>,
    pairs: Vec<Pair<'a>>,
    last_input: Option<usize>,
    by_number: FxHashMap<u32, usize>,
}

/// The section's samples in order, and the names of those that have one. Sets their blocks' roles.
pub fn pair(
    section: &Section,
    outputs_stand_alone: bool,
    blocks: &mut [BlockUse],
    diagnostics: &mut Vec<Diagnostic>,
) -> (Vec<Sample>, Vec<SampleName>) {
    let mut pairing = Pairing::default();
    for item in &section.items {
        let added = match item {
            Item::Table(table) => pairing.add_table(table),
            Item::Fence(fence) => match fence.kind {
                Kind::Input(number) => {
                    pairing.add_input(fence, number);
                    Ok(())
                }
                Kind::Output(number) => pairing
                    .add_output(fence, number)
                    .inspect_err(|_| blocks[fence.block.id].role = Role::Output),
                _ => Ok(()),
            },
        };
        diagnostics.extend(added.err());
    }

    let (mut samples, mut names) = (Vec::new(), Vec::new());
    for entry in &pairing.entries {
        let pair = match *entry {
            Entry::Pair(index) => &pairing.pairs[index],
            Entry::Rows(table) => {
                samples.extend(tables::row_samples(table));
                continue;
            }
        };
        let is_lone_fence = pair.input.is_none() && pair.column.is_none();
        if is_lone_fence && !outputs_stand_alone && pairing.last_input.is_none() {
            continue;
        }
        pair.set_roles(blocks);
        if let Some(mistake) = pair.mistake(outputs_stand_alone, pairing.last_input.is_some()) {
            diagnostics.push(mistake);
            continue;
        }
        let first = samples.len();
        samples.extend(pair.samples());
        let name = [pair.input, pair.output].into_iter().flatten().find_map(|fence| fence.flags.name.clone());
        names.extend(name.filter(|_| samples.len() > first).map(|name| (name, first)));
    }
    (samples, names)
}

impl<'a> Pairing<'a> {
    fn new_pair(&mut self) -> usize {
        self.entries.push(Entry::Pair(self.pairs.len()));
        self.pairs.push(Pair::default());
        self.pairs.len() - 1
    }

    fn numbered(&self, number: Option<u32>) -> Option<usize> {
        self.by_number.get(&number?).copied()
    }

    fn add_input(&mut self, fence: &'a Fence<'a>, number: Option<u32>) {
        let early_output = self.numbered(number).filter(|&index| self.pairs[index].input.is_none());
        let index = early_output.unwrap_or_else(|| self.new_pair());
        self.pairs[index].input = Some(fence);
        self.last_input = Some(index);
        self.by_number.extend(number.map(|number| (number, index)));
    }

    fn add_output(&mut self, fence: &'a Fence<'a>, number: Option<u32>) -> Result<(), Diagnostic> {
        let fits = |pair: &Pair| {
            number.is_none()
                || pair.output.is_none() && pair.input.is_some_and(|i| i.kind == Kind::Input(None))
        };
        let with_input = self.numbered(number).filter(|&index| self.pairs[index].input.is_some());
        let found = with_input.or(self.last_input.filter(|&index| fits(&self.pairs[index])));
        if fence.flags.ignore {
            found.into_iter().for_each(|index| self.pairs[index].excused = true);
            return Ok(());
        }
        let index = found.unwrap_or_else(|| self.new_pair());
        self.by_number.extend(number.map(|number| (number, index)));
        let pair = &mut self.pairs[index];
        match pair.output {
            Some(first) => Err(second_output(&fence.block.span, &first.block.span)),
            None => {
                pair.output = Some(fence);
                Ok(())
            }
        }
    }

    fn add_table(&mut self, table: &'a Table) -> Result<(), Diagnostic> {
        match tables::table_use(table)? {
            None => {}
            Some(TableUse::Samples) => self.entries.push(Entry::Rows(table)),
            Some(TableUse::Output { column }) => {
                let index = self.last_input.unwrap_or_else(|| self.new_pair());
                if let Some((first, first_column)) = self.pairs[index].column {
                    return Err(second_output(&table.head[column].span, &first.head[first_column].span));
                }
                self.pairs[index].column = Some((table, column));
            }
        }
        Ok(())
    }
}

impl Pair<'_> {
    fn set_roles(&self, blocks: &mut [BlockUse]) {
        let output = self.output.map(|fence| fence.block.id);
        if let Some(input) = self.input {
            blocks[input.block.id].role = Role::Input { output };
        }
        if let Some(output) = output {
            blocks[output].role = Role::Output;
        }
    }

    fn mistake(&self, outputs_stand_alone: bool, section_has_inputs: bool) -> Option<Diagnostic> {
        let unpaired = |fence: &Fence, message: &str, help: &str| {
            Some(Diagnostic::new(Code::UnpairedSample, fence.block.span.clone(), message).help(help))
        };
        match (self.input, self.output, self.column) {
            (Some(input), None, None) if !input.flags.ignore && !self.excused => unpaired(
                input,
                "this input has no output, so nothing runs on it",
                "add an `output` fence after it (`algonotes bless` fills an empty one), or mark it `ignore`",
            ),
            (None, Some(output), _)
                if section_has_inputs && (output.kind != Kind::Output(None) || !outputs_stand_alone) =>
            {
                unpaired(
                    output,
                    "this output has no input, so nothing checks it",
                    "put it after its `input` fence, or give both the same number",
                )
            }
            _ => None,
        }
    }

    fn samples(&self) -> impl Iterator<Item = Sample> {
        let fence = self
            .output
            .map(|Fence { block, .. }| (block.code.clone(), block.span.clone(), Subject::Block(block.id)));
        let column = self.column.map(|(table, column)| {
            let (output, span) = tables::column_output(table, column);
            (output, span, Subject::Table(table.id))
        });
        let is_used = !self.input.is_some_and(|input| input.flags.ignore);
        fence.into_iter().chain(column).filter(move |_| is_used).map(|(output, span, subject)| Sample {
            input: self.input.map_or_else(Listing::default, |input| input.block.code.clone()),
            output,
            span,
            subjects: self
                .input
                .map(|input| Subject::Block(input.block.id))
                .into_iter()
                .chain([subject])
                .collect(),
        })
    }
}

fn second_output(second: &Span, first: &Span) -> Diagnostic {
    Diagnostic::new(
        Code::UnpairedSample,
        second.clone(),
        "this is a second output for one input, and is not checked",
    )
    .place(first.clone(), "the first output")
    .help("give it an `input` fence of its own, or pair them by number with `input1` and `output1`")
}
