use std::process::ExitCode;

// Rendering makes millions of short-lived strings on several threads.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    algonotes::cli::run()
}
