//! How a language is compiled and run: a built-in row, with the site's changes to it.

mod java;
mod javascript;
mod rows;

use std::collections::BTreeMap;

use serde::Serialize;

use crate::config::languages::{CommandLine, LanguageKeys};
pub use rows::Row;

#[derive(Serialize)]
pub struct Language {
    pub name: String,
    pub extension: String,
    pub compile: Option<Vec<String>>,
    pub run: Vec<String>,
    pub version: Option<Vec<String>>,
    pub env: BTreeMap<String, String>,
    /// No site chose its commands, so we know what they do.
    pub is_stock: bool,
    #[serde(skip)]
    pub row: &'static Row,
}

/// What a program's source must be called for its toolchain to take it.
pub struct Names {
    pub file: String,
    pub class: String,
}

/// Every language that can be run.
pub fn all(changes: &BTreeMap<String, LanguageKeys>) -> impl Iterator<Item = Language> {
    let stock = rows::ALL.iter().map(|row| (row.name, row));
    let added = changes.keys().filter(|name| rows::ALL.iter().all(|row| row.name != *name));
    let rows = stock.chain(added.map(|name| (name.as_str(), &rows::BLANK)));
    rows.filter_map(|(name, row)| Language::new(name, row, changes.get(name)))
}

impl Language {
    fn new(name: &str, row: &'static Row, changes: Option<&LanguageKeys>) -> Option<Self> {
        let keys = changes.cloned().unwrap_or_default();
        let command = |changed: Option<CommandLine>, stock| changed.map(|line| line.0).or(words(stock));
        let compile = command(keys.compile, row.compile);
        let run = command(keys.run, row.run).or(compile.as_ref().and(words("{program}")))?;
        // The stock probe says nothing of another compiler, and its program may not be installed.
        let probed = row.version.split(' ').next();
        let probe_fits = compile.iter().chain([&run]).any(|command| probed == Some(&command[0]));
        let version = command(keys.version, if probe_fits { row.version } else { "" });
        let stock_env = row.env.iter().map(|&(name, value)| (name.to_owned(), value.to_owned()));
        let plain_name = || name.chars().filter(|c| c.is_alphanumeric()).collect();
        Some(Self {
            name: name.to_owned(),
            extension: keys.extension.or(row.extension.map(str::to_owned)).unwrap_or_else(plain_name),
            env: stock_env.chain(keys.env).collect(),
            is_stock: changes.is_none(),
            compile,
            run,
            version,
            row,
        })
    }

    pub fn commands(&self) -> impl Iterator<Item = &Vec<String>> {
        self.compile.iter().chain([&self.run]).chain(&self.version)
    }

    pub fn names(&self, code: &str) -> Names {
        match self.extension.as_str() {
            "java" => java::names(code),
            "js" if javascript::is_module(code) => Names { file: "main.mjs".into(), class: "main".into() },
            extension => Names { file: format!("main.{extension}"), class: "main".into() },
        }
    }
}

/// `None` for an empty line.
pub fn words(line: &str) -> Option<Vec<String>> {
    shlex::split(line).filter(|words| !words.is_empty())
}
