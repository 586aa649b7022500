use fastrand::Rng;

use super::*;
use crate::diagnostic::{Span, Spanned};
use crate::paths::SourcePath;

fn claim(text: &str) -> Complexity {
    Complexity::of(&Spanned { value: text.into(), span: Span::file(&SourcePath::default()) }).unwrap()
}

/// Doubling sizes until a run takes a second. Each time is up to 1.6 times too long, and start-up adds its noise.
fn timed(seed: u64, noise_ms: f64, ms: impl Fn(f64) -> f64) -> Series {
    let mut rng = Rng::with_seed(seed);
    let sizes = (4..30).map(|power| 1 << power).take_while(|size| ms(*size as f64 / 2.0) < 1000.0);
    let timing = |size: u64| {
        let ms = ms(size as f64) * (1.0 + 0.6 * rng.f64()) + noise_ms * rng.f64();
        Timing { size, input_bytes: size * 7, runs: 3, ms }
    };
    Series { noise_ms, timings: sizes.map(timing).collect(), ..Series::default() }
}

#[test]
fn linear_and_quadratic_are_told_apart_through_noise() {
    for seed in 0..500 {
        for (noise_ms, step_ms) in [(0.2, 1e-6), (2.0, 5e-5)] {
            let linear = timed(seed, noise_ms, |n| 1e-4 * n);
            let quadratic = timed(seed, noise_ms, |n| 1e-4 * n + step_ms * n * n);
            assert_eq!(fit(&linear, &claim("n")), Fit::Holds);
            assert_eq!(fit(&linear, &claim("n^2")), Fit::Holds);
            assert_eq!(fit(&quadratic, &claim("n^2")), Fit::Holds);
            for wrong in ["1", "n", "n log n"] {
                assert!(
                    matches!(fit(&quadratic, &claim(wrong)), Fit::Worse { .. }),
                    "{wrong}: {quadratic:?}"
                );
            }
        }
    }
}

#[test]
fn a_true_claim_survives_caches_and_a_single_jump() {
    let outgrows_caches = |n: f64| n * 1e-5 * (n / 1e5).clamp(1.0, 8.0);
    let jumps = |n: f64| n * if n > 1e5 { 5e-3 } else { 1e-4 };
    for seed in 0..500 {
        for series in [timed(seed, 0.2, outgrows_caches), timed(seed, 0.2, jumps)] {
            assert!(!matches!(fit(&series, &claim("n")), Fit::Worse { .. }), "{series:?}");
        }
    }
}

#[test]
fn doubts_are_named() {
    let doubt = |ms: fn(f64) -> f64, text| fit(&timed(1, 0.2, ms), &claim(text));
    assert_eq!(doubt(|_| 0.0, "1"), Fit::Unclear(Doubt::TooFast));
    assert_eq!(doubt(|n| n * 1e-4, "log n"), Fit::Unclear(Doubt::InputGrowsFaster));
    assert_eq!(doubt(|n| n * n * 1e-6, "n + m"), Fit::Unclear(Doubt::SeveralVariables));
    assert_eq!(doubt(|n| n * n.sqrt() * 1e-6, "n"), Fit::Unclear(Doubt::SlightlyWorse));
    assert_eq!(doubt(|n| 4.0 * n.powf(0.4) + n * n * 1e-6, "n log n"), Fit::Unclear(Doubt::WarmingUp));
    assert_eq!(doubt(|n| n.powi(20) * 1e-27, "n"), Fit::Unclear(Doubt::TooFewTimings));
}

#[test]
fn a_quadratic_that_emerges_from_warming_up_is_pursued_and_a_sort_is_not() {
    let ends_steeply = |times: [f64; 2]| {
        let timing = |(size, ms)| Timing { size, input_bytes: size * 7, runs: 3, ms };
        let timings = [32_000, 64_000].into_iter().zip(times).map(timing).collect();
        ends_steeply(&Series { noise_ms: 7.0, timings, ..Series::default() }, &claim("n log n"))
    };
    assert!(ends_steeply([650.0, 2050.0]) && !ends_steeply([250.0, 560.0]) && !ends_steeply([1.0, 30.0]));
}
