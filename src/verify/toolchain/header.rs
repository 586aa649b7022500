//! Precompiles `bits/stdc++.h`, which is most of the cost of compiling a typical C++ solution.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Toolchain;
use crate::verify::execution::Stop;

const INCLUDE: &str = "#include <bits/stdc++.h>\n";
/// Making it costs about what it saves on this many programs.
const PAYS_FROM: u64 = 3;

impl Toolchain<'_> {
    /// Only code that starts with the header is sure to mean the same with it precompiled.
    pub fn could_use_header(&self, code: &str) -> bool {
        let is_gcc = || self.tools().is_ok_and(|tools| tools.values().any(|tool| tool.path.ends_with("g++")));
        self.language.name == "cpp" && starts_with_header(code) && is_gcc()
    }

    /// Counts programs that are about to be compiled, over all runs, and makes the header once that pays.
    pub fn expect_header_users(&self, count: usize) {
        let counted = || -> Result<u64, Stop> {
            let mut tally =
                File::options().create(true).append(true).open(self.store()?.path().join("users"))?;
            tally.write_all(&vec![b'.'; count.min(PAYS_FROM as usize)])?;
            Ok(tally.metadata()?.len())
        };
        if self.header().is_none() && counted().is_ok_and(|users| users >= PAYS_FROM) {
            self.header_attempt.get_or_init(|| drop(self.make_header()));
        }
    }

    /// The file to name after `-include`, if it has been made.
    pub(super) fn header(&self) -> Option<PathBuf> {
        let header = self.store().ok()?.path().join("all.h");
        header.with_extension("h.gch").is_file().then_some(header)
    }

    fn make_header(&self) -> Result<(), Stop> {
        let store = self.store()?.path();
        // If it fails, the next try waits until it would pay again.
        fs::remove_file(store.join("users")).ok();
        let build = self.write_source(INCLUDE)?;
        let mut command = self.language.compile.clone().unwrap_or_default();
        command.splice(1..1, ["-c", "-x", "c++-header"].map(String::from));
        let ended = self.compile(&build, &command, None)?;
        if ended.is_clean() && fs::symlink_metadata(build.program())?.is_file() {
            let header = build.program().with_file_name("all.h");
            File::create_new(&header)?.write_all(INCLUDE.as_bytes())?;
            move_file(&header, &store.join("all.h"))?;
            move_file(&build.program(), &store.join("all.h.gch"))?;
        }
        Ok(())
    }
}

/// Whoever looks sees all of it or none, from another file system too.
fn move_file(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to).or_else(|_| {
        let mut staged = tempfile::NamedTempFile::new_in(to.with_file_name(""))?;
        io::copy(&mut File::open(from)?, staged.as_file_mut())?;
        Ok(staged.persist(to).map(drop)?)
    })
}

fn starts_with_header(mut code: &str) -> bool {
    loop {
        code = code.trim_ascii_start();
        let after_comment = match code.get(..2) {
            Some("//") => code.split_once('\n').filter(|(line, _)| !line.trim_end().ends_with('\\')),
            Some("/*") => code[2..].split_once("*/"),
            _ => None,
        };
        match after_comment {
            Some((_, rest)) => code = rest,
            None => break,
        }
    }
    let name = code.strip_prefix("#include").map(str::trim_ascii_start);
    name.is_some_and(|name| name.starts_with("<bits/stdc++.h>") || name.starts_with("\"bits/stdc++.h\""))
}
