//! Every kind of message, with its public name and its severity.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Stops `build`.
    Error,
    /// Lets `build` publish, and fails `check`.
    Warning,
}

macro_rules! codes {
    ($($severity:ident { $($code:ident = $name:literal,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum Code { $($($code,)*)* }

        impl Code {
            pub const ALL: &[Code] = &[$($(Code::$code,)*)*];

            pub fn name(self) -> &'static str {
                match self { $($(Code::$code => $name,)*)* }
            }

            pub fn severity(self) -> Severity {
                match self { $($(Code::$code => Severity::$severity,)*)* }
            }
        }
    };
}

codes! {
    Error {
        BadConfig = "bad-config",
        BadTemplate = "bad-template",
        UnreadableFile = "unreadable-file",
        NotUtf8 = "not-utf8",
        OverLimit = "over-limit",
        BadFrontMatter = "bad-front-matter",
        PrivacyTypo = "privacy-typo",
        PrivateInclude = "private-include",
        DuplicateUrl = "duplicate-url",
        UnknownSolver = "unknown-solver",
        UnknownProblem = "unknown-problem",
        BadFlag = "bad-flag",
        WrongAnswer = "wrong-answer",
        TimeLimit = "time-limit",
        MemoryLimit = "memory-limit",
        OutputLimit = "output-limit",
        RuntimeError = "runtime-error",
        CompileError = "compile-error",
        UnmetExpectation = "unmet-expectation",
        CheckerFailed = "checker-failed",
        GeneratorFailed = "generator-failed",
        ReferenceFailed = "reference-failed",
        WrongNumber = "wrong-number",
        WrongComplexity = "wrong-complexity",
        CannotBless = "cannot-bless",
        CannotMeasure = "cannot-measure",
        BadImport = "bad-import",
    }
    Warning {
        BadTex = "bad-tex",
        BrokenLink = "broken-link",
        BrokenAnchor = "broken-anchor",
        BrokenImage = "broken-image",
        BrokenInclude = "broken-include",
        PrivateLink = "private-link",
        UnclosedMath = "unclosed-math",
        UnclosedComment = "unclosed-comment",
        UnclearComment = "unclear-comment",
        UnclosedBlock = "unclosed-block",
        StrayMarker = "stray-marker",
        UnsafeHtml = "unsafe-html",
        BadFootnote = "bad-footnote",
        BadTable = "bad-table",
        UnknownKey = "unknown-key",
        BadValue = "bad-value",
        UnknownFlag = "unknown-flag",
        UnusedFlag = "unused-flag",
        DuplicateAlias = "duplicate-alias",
        BadAlias = "bad-alias",
        CaseClash = "case-clash",
        SkippedFile = "skipped-file",
        UnpairedSample = "unpaired-sample",
        UncheckedSample = "unchecked-sample",
        UncheckedNumber = "unchecked-number",
        NothingToRun = "nothing-to-run",
        MissingTests = "missing-tests",
        UnknownLanguage = "unknown-language",
        MissingToolchain = "missing-toolchain",
        NotRun = "not-run",
        UnseededGenerator = "unseeded-generator",
        BadComplexity = "bad-complexity",
        StaleMeasurement = "stale-measurement",
        BadMeasurement = "bad-measurement",
        UnclearGrowth = "unclear-growth",
        BadPicture = "bad-picture",
        RenderFailed = "render-failed",
        NotConverted = "not-converted",
        NotImported = "not-imported",
    }
}
