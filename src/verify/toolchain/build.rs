//! Compiles and runs one program with a toolchain.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Launch, Toolchain};
use crate::note::problem::Rules;
use crate::process::{End, Limit, Limits, Sandbox, Scratch};
use crate::verify::execution::{Call, Execution, Stop};
use crate::verify::language::{self, Names};

const COMPILER_LIMITS: Limits =
    Limits { cpu: Duration::from_secs(60), memory: 2 << 30, stack: None, output: 512 << 20 };
const PROBE_LIMITS: Limits = Limits { cpu: Duration::from_secs(10), output: 1 << 20, ..COMPILER_LIMITS };
/// The JVM takes no larger stack.
const MAX_STACK_KB: u64 = 1 << 20;
/// How confinement shows in a program's messages.
const DENIALS: &[&str] = &["permission denied", "not permitted", "not implemented"];

/// A source file and whatever was compiled from it. Its runs may read the folder, and not write it.
pub struct Build {
    folder: Scratch,
    names: Names,
    run: Vec<String>,
}

impl Build {
    pub(super) fn program(&self) -> PathBuf {
        self.folder.path().join("main").with_extension(std::env::consts::EXE_EXTENSION)
    }
}

impl Toolchain<'_> {
    /// With the judge's flags. `Stop::Rejected` is a compile error.
    pub fn build(&self, code: &str) -> Result<Build, Stop> {
        let header = self.could_use_header(code).then(|| self.header()).flatten();
        let with = |header| self.build_with(code, self.language.compile.as_deref(), header);
        match with(header.as_deref()) {
            Err(Stop::Rejected(_)) if header.is_some() => with(None),
            built => built,
        }
    }

    /// With the language's cheaper commands, if they suit this code and it compiles with them.
    pub fn draft(&self, code: &str) -> Option<Build> {
        let draft =
            self.language.row.draft.as_ref().filter(|draft| self.language.is_stock && (draft.suits)(code))?;
        let build = self.build_with(code, language::words(draft.compile).as_deref(), None).ok()?;
        Some(Build { run: language::words(draft.run)?, ..build })
    }

    pub fn run(&self, build: &Build, call: &Call) -> Result<Execution, Stop> {
        let folder = call.scratch(&self.host)?;
        let mut launch = self.launch(build, &build.run, &folder, call.limits)?;
        launch.command.extend(call.arguments.iter().map(OsString::from));
        launch.input = call.input;
        launch.limits.memory += self.language.row.overhead_mb << 20;
        let mut ended = self.host.launch(launch)?;
        let is_told = |signs: &[&str]| signs.iter().any(|sign| ended.stderr.contains(sign));
        if ended.is_clean() && is_told(self.language.row.thread_crash) {
            ended.end = End::ThreadCrashed;
        }
        let is_crash = matches!(ended.end, End::Exited(1..) | End::Signalled(_) | End::ThreadCrashed);
        if is_crash && is_told(self.language.row.out_of_memory) {
            ended.end = End::OverLimit(Limit::Memory);
        }
        Ok(ended)
    }

    /// Asked before a failure is laid to a note: fails if a program that does nothing fails too.
    pub fn check_health(&self) -> Result<(), Stop> {
        let check = || {
            let call = Call::new("", &Rules::default());
            let failed = match self.build(self.language.row.trivial).and_then(|build| self.run(&build, &call))
            {
                Ok(ended) if ended.is_clean() => return Ok(()),
                Ok(ended) => ended,
                Err(Stop::Rejected(ended)) => Execution::clone(&ended),
                Err(stop) => return Err(stop),
            };
            // A site's own commands may rightly refuse our program.
            let output = failed.stderr.to_lowercase();
            let is_denied = self.host.confined && DENIALS.iter().any(|sign| output.contains(sign));
            if !self.language.is_stock && !is_denied {
                return Ok(());
            }
            Err(Stop::Unusable {
                reason: "its toolchain fails even on an empty program".into(),
                output: failed.stderr,
            })
        };
        self.health.get_or_init(check).clone()
    }

    pub(super) fn probe(&self, command: &[String]) -> Result<String, Stop> {
        let build = self.write_source("")?;
        let ended = self.host.launch(self.launch(&build, command, &build.folder, PROBE_LIMITS)?)?;
        let is_clean = ended.is_clean();
        let output = ended.stdout + &ended.stderr;
        if is_clean {
            Ok(output)
        } else {
            Err(Stop::Unusable { reason: "its toolchain cannot tell its version".into(), output })
        }
    }

    fn build_with(
        &self,
        code: &str,
        compile: Option<&[String]>,
        header: Option<&Path>,
    ) -> Result<Build, Stop> {
        let build = self.write_source(code)?;
        let Some(command) = compile else { return Ok(build) };
        let mut ended = self.compile(&build, command, header)?;
        if !ended.is_clean() {
            ended.stderr.insert_str(0, &build.folder.hide_paths(&std::mem::take(&mut ended.stdout)));
            return Err(Stop::Rejected(ended.into()));
        }
        build.folder.make_files_executable()?;
        Ok(build)
    }

    pub(super) fn write_source(&self, code: &str) -> Result<Build, Stop> {
        let (folder, mut names) = (self.host.scratch()?, self.language.names(code));
        if fs::write(folder.path().join(&names.file), code).is_err() {
            // A class may have a name that no file can have. The compiler will say so.
            names = self.language.names("");
            fs::write(folder.path().join(&names.file), code)?;
        }
        Ok(Build { folder, names, run: self.language.run.clone() })
    }

    pub(super) fn compile(
        &self,
        build: &Build,
        command: &[String],
        header: Option<&Path>,
    ) -> Result<Execution, Stop> {
        let mut launch = self.launch(build, command, &build.folder, COMPILER_LIMITS)?;
        launch.sandbox.ignores_metadata = true;
        launch.sandbox.write.extend(self.cache()?.map(Path::to_owned));
        if let Some(header) = header {
            launch.command.splice(1..1, ["-include".into(), header.into()]);
            launch.sandbox.read.extend(header.parent().map(Path::to_owned));
        }
        self.host.launch(launch)
    }

    /// What `{cache}` stands for, once the version that it belongs to is known.
    fn cache(&self) -> Result<Option<&Path>, Stop> {
        let is_wanted = self.identity.get().is_some() && self.uses("{cache}");
        Ok(if is_wanted { Some(self.store()?.path()) } else { None })
    }

    fn launch<'a>(
        &'a self,
        build: &Build,
        command: &[String],
        folder: &'a Scratch,
        limits: Limits,
    ) -> Result<Launch<'a>, Stop> {
        let installed = self.installed()?;
        let text = |path: &Path| path.to_string_lossy().into_owned();
        let values = [
            ("{source}", text(&build.folder.path().join(&build.names.file))),
            ("{program}", text(&build.program())),
            ("{folder}", text(build.folder.path())),
            ("{class}", build.names.class.clone()),
            ("{memory_mb}", (limits.memory >> 20).to_string()),
            // A runtime that guards its own stack must find its end before the kernel does.
            ("{stack_kb}", ((limits.memory >> 10) * 15 / 16).min(MAX_STACK_KB).to_string()),
            ("{cache}", text(self.cache()?.unwrap_or(folder.path()))),
        ];
        let fill =
            |word: &String| values.iter().fold(word.clone(), |word, (name, value)| word.replace(name, value));
        let program = installed.by_word.get(&command[0]).cloned().unwrap_or_else(|| {
            let path = fill(&command[0]);
            Some(build.folder.path().join(&path))
                .filter(|built| built.exists())
                .unwrap_or(self.host.config.root.join(path))
        });
        let read = installed.grants.iter().cloned().chain([build.folder.path().to_owned()]).collect();
        Ok(Launch {
            command: [program.into()]
                .into_iter()
                .chain(command[1..].iter().map(|word| fill(word).into()))
                .collect(),
            env: self.language.env.iter().map(|(name, value)| (name.into(), fill(value).into())).collect(),
            programs: &installed.programs,
            folder,
            input: "",
            limits,
            sandbox: Sandbox { read, ..Sandbox::default() },
        })
    }
}
