//! Environments as MathJax has them. None numbers its rows by itself.

use std::sync::Arc;

use katex::define_environment::{EnvContext, EnvHandler, EnvSpec};
use katex::parser::parse_node::{AlignSpec, ParseNode};
use katex::{KatexContext, ParseError};

use super::guard::{Fault, MAX_COLUMN_PAIRS};

type Parsed = Result<ParseNode, ParseError>;

pub fn extend(context: &mut KatexContext) {
    let table: [(&[&str], usize, EnvHandler); 8] = [
        (&["align", "flalign", "flalign*"], 0, |call, args, _| run("align*", "align*", call, args)),
        (&["gather", "multline", "multline*"], 0, |call, args, _| run("gather*", "gather*", call, args)),
        (&["split"], 0, |call, args, _| run("aligned", "aligned", call, args)),
        (&["multlined"], 0, |call, args, _| run("gathered", "gathered", call, args)),
        (&["equation", "equation*", "displaymath", "subequations"], 0, equation),
        (&["eqnarray", "eqnarray*"], 0, eqnarray),
        (&["alignat", "alignat*", "alignedat", "xalignat", "xalignat*"], 1, align_at),
        (&["array"], 1, array),
    ];
    for (names, num_args, handler) in table {
        let spec = Arc::new(EnvSpec { num_args, handler, ..EnvSpec::clone(&context.environments["align*"]) });
        context.environments.extend(names.iter().map(|&name| (name.to_owned(), Arc::clone(&spec))));
    }
}

/// Calls the handler of KaTeX's environment `stock`, which acts by the name that it is given.
fn run(stock: &str, name: &str, call: EnvContext, args: Vec<ParseNode>) -> Parsed {
    let handler = call.parser.ctx.environments[stock].handler;
    handler(EnvContext { env_name: name.to_owned(), ..call }, args, Vec::new())
}

/// As `gather*`, so that `\\` breaks the line.
fn equation(call: EnvContext, args: Vec<ParseNode>, _: Vec<Option<ParseNode>>) -> Parsed {
    run("gather*", "gather*", call, args)
}

/// Columns aligned right, centre and left, with the spaces of a relation between them.
fn eqnarray(call: EnvContext, args: Vec<ParseNode>, _: Vec<Option<ParseNode>>) -> Parsed {
    let mut node = run("align*", "align*", call, args)?;
    if let ParseNode::Array(array) = &mut node {
        for (index, column) in array.cols.iter_mut().flatten().enumerate().skip(1) {
            if let AlignSpec::Align { align, pregap, .. } = column {
                *align = if index == 1 { "c" } else { "l" }.into();
                *pregap = Some(if index == 1 { 0.0 } else { 0.2778 });
            }
        }
    }
    Ok(node)
}

/// KaTeX makes as many columns as the argument says, whatever the rows hold.
fn align_at(call: EnvContext, args: Vec<ParseNode>, _: Vec<Option<ParseNode>>) -> Parsed {
    if let [ParseNode::OrdGroup(group)] = &args[..] {
        let digits: String = group.body.iter().filter_map(ParseNode::text).collect();
        if digits.parse().is_ok_and(|pairs: usize| pairs > MAX_COLUMN_PAIRS) {
            let reason = format!("it asks for more than the limit of {MAX_COLUMN_PAIRS} pairs of columns");
            return Err(Fault::new(reason, "give the number of pairs in its widest row").raise());
        }
    }
    let name = if call.env_name == "alignedat" { "alignedat" } else { "alignat*" };
    run("align*", name, call, args)
}

/// Passes over the column types that KaTeX lacks, such as `@{}`, and reads `p{…}` as `l`.
fn array(call: EnvContext, mut args: Vec<ParseNode>, _: Vec<Option<ParseNode>>) -> Parsed {
    if let [ParseNode::OrdGroup(columns)] = &mut args[..] {
        for column in &mut columns.body {
            if let ParseNode::MathOrd(letter) = column
                && matches!(letter.text.as_str(), "p" | "m" | "b")
            {
                letter.text = "l".into();
            }
        }
        columns.body.retain(|column| matches!(column.text(), Some("l" | "c" | "r" | "|" | ":")));
    }
    run("darray", "array", call, args)
}
