//! What to do about the failures whose cause a toolchain's own words give away.

const NOT_WHOLE: &str = "it has no `main`: add one as a `part` block, or mark it `ignore`";
const NO_PACKAGE: &str = "install the package for the whole system, or in a virtual environment outside the site: \
    programs do not see your home folder";
const DENIED: &str = "a program may use only its input and its own folder, unless `--no-sandbox` is given";
const NO_FILE: &str = "a program starts in an empty folder: read standard input, and write standard output";

const BY_SIGN: &[(&str, &str)] = &[
    ("undefined reference to `main'", NOT_WHOLE),
    ("Could not find or load main class", NOT_WHOLE),
    ("Main method not found", NOT_WHOLE),
    ("requires exactly one main package", "start it with `package main`, or mark it `ignore`"),
    ("relocation truncated to fit", "its global arrays are larger than 2 GB: make them smaller"),
    ("No module named", NO_PACKAGE),
    ("RecursionError", "look for endless recursion, or call `sys.setrecursionlimit`"),
    ("Permission denied", DENIED),
    ("permission denied", DENIED),
    ("Operation not permitted", DENIED),
    ("FileNotFoundError", NO_FILE),
    ("FileNotFoundException", NO_FILE),
    ("ENOENT", NO_FILE),
];

pub fn for_output(output: &str) -> Option<&'static str> {
    BY_SIGN.iter().find(|(sign, _)| output.contains(sign)).map(|(_, advice)| *advice)
}

/// For a program that ends well and prints nothing, as one that calls `freopen` or has no `main` does.
pub const SILENT: &str = "it printed nothing: a solution is a whole program that reads standard input and writes \
    standard output, not files";
