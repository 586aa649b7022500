use super::read::complexity;

#[test]
fn claims_are_read_as_people_write_them() {
    let steps_at_16: [(f64, &[&str]); 12] = [
        (1.0, &["1", "O(1)", "constant"]),
        (4.0, &["log n", r"O(\log_2 n)", "lg N", "log2(n)", "√n", r"\sqrt{n}", "n^0.5", "n^{1/2}", "n^2/64"]),
        (16.0, &["n", "N", r"$\mathcal{O}(n)$", "Θ(n)", "linear", r"n \alpha(n)", "log(n)^2", "O(|s|)"]),
        (32.0, &["n + m", "O(V+E)", "2n", "n log log n", "max(n, m)"]),
        (
            64.0,
            &["n log n", "nlogn", r"O(n \log n)", r"\Theta(N\cdot\lg N)", "n*log(n)", "n sqrt n", "n ln n"],
        ),
        (120.0, &["n(n-1)/2", r"\frac{n(n-1)}{2}"]),
        (128.0, &[r"O\left((n + m) \log n\right)"]),
        (256.0, &["n^2", "n²", "n**2", "O(n^{2})", "n*n", "nm", "quadratic", r"n \log^2 n", "2^{n/2}"]),
        (1024.0, &["n^2 log n", "n²·log n"]),
        (65536.0, &["2^n", "O(2ⁿ)", "n^4"]),
        (1048576.0, &["n 2^n", r"2^n \times n", "2^n n"]),
        (20922789888000.0, &["n!", "O(n!)", "n (n-1)!"]),
    ];
    for (steps, claims) in steps_at_16 {
        for claim in claims {
            let read = complexity(claim).unwrap_or_else(|| panic!("{claim}")).ln_steps(16).exp();
            assert!((read / steps - 1.0).abs() < 1e-4, "{claim} gives {read}");
        }
    }
}

#[test]
fn what_is_no_formula_is_refused() {
    for claim in
        ["", "fast", "O(n", "n^", "n log", "O()", "0", "1/0", "exponential", "n; n", &"(".repeat(9999)]
    {
        assert!(complexity(claim).is_none(), "{claim}");
    }
}
