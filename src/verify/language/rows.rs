//! The built-in languages. To add one, add its row to [`ALL`].

/// An empty command is left out. `a|b` as a program is the first of them that is installed.
pub struct Row {
    pub name: &'static str,
    pub extension: Option<&'static str>,
    pub compile: &'static str,
    pub run: &'static str,
    pub version: &'static str,
    pub env: &'static [(&'static str, &'static str)],
    /// Programs that the compiler looks for on `PATH`.
    pub helpers: &'static [&'static str],
    /// A program that does nothing. If it fails too, the fault is the toolchain's.
    pub trivial: &'static str,
    /// What the runtime prints when it finds no memory, before we see it pass the limit.
    pub out_of_memory: &'static [&'static str],
    /// What the runtime prints when an exception ends a thread, after which it still exits with 0.
    pub thread_crash: &'static [&'static str],
    /// What the runtime may take for itself, on top of the limit.
    pub overhead_mb: u64,
    pub draft: Option<Draft>,
}

/// Cheaper commands. Only a pass with them is believed.
pub struct Draft {
    pub compile: &'static str,
    pub run: &'static str,
    /// Whether code that passes with them surely passes with the judge's commands.
    pub suits: fn(&str) -> bool,
    /// Its programs run slower, so it pays only while they are short.
    pub is_slower: bool,
}

pub const BLANK: Row = Row {
    name: "",
    extension: None,
    compile: "",
    run: "",
    version: "",
    env: &[],
    helpers: &[],
    trivial: "",
    out_of_memory: &[],
    thread_crash: &[],
    overhead_mb: 0,
    draft: None,
};

/// For a site that adds `-fsanitize=address`. The leak check traces its own process, which confinement denies.
const SANITIZER_ENV: &[(&str, &str)] = &[("ASAN_OPTIONS", "detect_leaks=0")];

pub static ALL: &[Row] = &[
    Row {
        name: "c",
        compile: "gcc|clang -std=gnu17 -O2 -pipe -DONLINE_JUDGE -o {program} {source} -lm",
        version: "gcc|clang --version",
        env: SANITIZER_ENV,
        trivial: "#include <stdio.h>\nint main(void) { return 0; }\n",
        ..BLANK
    },
    Row {
        name: "cpp",
        compile: "g++|clang++ -std=c++20 -O2 -pipe -DONLINE_JUDGE -o {program} {source}",
        version: "g++|clang++ --version",
        env: SANITIZER_ENV,
        trivial: "#include <cstdio>\nint main() {}\n",
        out_of_memory: &["std::bad_alloc"],
        ..BLANK
    },
    Row {
        name: "rust",
        extension: Some("rs"),
        compile: "rustc --edition=2021 -O -Cstrip=debuginfo -o {program} {source}",
        version: "rustc --version",
        helpers: &["cc"],
        trivial: "fn main() {}\n",
        out_of_memory: &["memory allocation of "],
        draft: Some(Draft {
            compile: "rustc --edition=2021 -Cdebug-assertions=off -Ccodegen-units=1 -Cstrip=symbols -o {program} {source}",
            run: "{program}",
            // The optimiser changes what a program does only where that is undefined.
            suits: |code| lacks(code, &["unsafe", "no_mangle", "link_section", "export_name"]),
            is_slower: true,
        }),
        ..BLANK
    },
    Row {
        name: "python",
        extension: Some("py"),
        compile: r#"python3|python -I -S -c "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')" {source}"#,
        run: "python3|python {source}",
        version: "python3|python --version",
        env: &[("PYTHONHASHSEED", "0"), ("PYTHONUTF8", "1"), ("PYTHONDONTWRITEBYTECODE", "1")],
        out_of_memory: &["MemoryError"],
        thread_crash: &["Exception in thread ", "Exception ignored in thread started by"],
        draft: Some(Draft {
            compile: "",
            run: "python3|python -S {source}",
            suits: |code| lacks(code, NOTICES_SITE),
            is_slower: false,
        }),
        ..BLANK
    },
    Row {
        name: "java",
        compile: "javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -J-XX:-UsePerfData -encoding UTF-8 -proc:none -d . {source}",
        run: "java -XX:+UseSerialGC -XX:-UsePerfData -XX:NewRatio=5 -Xmx{memory_mb}m -Xss{stack_kb}k -Dfile.encoding=UTF-8 -cp {folder} {class}",
        version: "javac -J-XX:-UsePerfData -version",
        trivial: "class Main { public static void main(String[] arguments) {} }\n",
        out_of_memory: &["java.lang.OutOfMemoryError", "java.lang.StackOverflowError"],
        thread_crash: &["Exception in thread \""],
        overhead_mb: 96,
        ..BLANK
    },
    Row {
        name: "go",
        compile: "go build -buildmode=exe -o {program} {source}",
        version: "go version",
        env: &[
            ("GOCACHE", "{cache}"),
            ("CGO_ENABLED", "0"),
            ("GOMAXPROCS", "4"),
            ("GOTOOLCHAIN", "local"),
            ("GOMEMLIMIT", "{memory_mb}MiB"),
        ],
        trivial: "package main\n\nfunc main() {}\n",
        out_of_memory: &["runtime: out of memory", "fatal error: stack overflow"],
        overhead_mb: 16,
        ..BLANK
    },
    Row {
        name: "javascript",
        extension: Some("js"),
        compile: "node|nodejs --check {source}",
        run: "node|nodejs --max-old-space-size={memory_mb} --stack-size={stack_kb} {source}",
        version: "node|nodejs --version",
        out_of_memory: &["heap out of memory", "allocation failed", "Maximum call stack size exceeded"],
        overhead_mb: 96,
        ..BLANK
    },
];

/// Without its `site` module Python lacks `exit()` and installed packages. That is a failure, and is run
/// again, unless the code catches it or looks for it.
#[rustfmt::skip]
const NOTICES_SITE: &[&str] = &[
    "except", "finally", "suppress", "_exit", "atexit", "thread", "concurrent", "asyncio", "__del__",
    "site", "sys.flags", "sys.path", "modules", "builtins", "importlib", "pkgutil",
];

fn lacks(code: &str, words: &[&str]) -> bool {
    !words.iter().any(|word| code.contains(word))
}
