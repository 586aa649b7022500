//! The built-in solvers, against published counts and brute forces.

use std::collections::BTreeSet;

use crate::support::{Ran, TestSite};

fn run(solver: &str, input: &str) -> Ran {
    TestSite::new(&[]).run_with_input(&format!("solve {solver}"), input)
}

#[track_caller]
fn solve(solver: &str, input: &str) -> String {
    run(solver, input).success().stdout
}

#[track_caller]
fn count(solver: &str, input: &str) -> usize {
    solve(solver, input).lines().last().unwrap().parse().unwrap()
}

/// Every order of `0..n`, in lexicographic order.
fn permutations(n: usize) -> Vec<Vec<usize>> {
    (0..n).fold(vec![vec![]], |starts, _| {
        let longer = |start: &Vec<usize>| -> Vec<_> {
            (0..n).filter(|next| !start.contains(next)).map(|next| [&start[..], &[next]].concat()).collect()
        };
        starts.iter().flat_map(longer).collect()
    })
}

fn queen_placements(n: usize) -> Vec<Vec<usize>> {
    let safe =
        |columns: &Vec<usize>| (0..n).all(|a| (0..a).all(|b| columns[a].abs_diff(columns[b]) != a - b));
    permutations(n).into_iter().filter(safe).collect()
}

/// Every Latin square of `1..=n`, in lexicographic order.
fn latin_squares(n: usize) -> Vec<Vec<Vec<usize>>> {
    let rows: Vec<Vec<usize>> =
        permutations(n).iter().map(|row| row.iter().map(|x| x + 1).collect()).collect();
    (0..n).fold(vec![vec![]], |starts, _| {
        let taller = |start: &Vec<Vec<usize>>| -> Vec<_> {
            let fits = |row: &&Vec<usize>| start.iter().all(|above| (0..n).all(|x| above[x] != row[x]));
            rows.iter().filter(fits).map(|row| [&start[..], std::slice::from_ref(row)].concat()).collect()
        };
        starts.iter().flat_map(taller).collect()
    })
}

fn lines(rows: &[Vec<usize>], separator: &str) -> String {
    rows.iter()
        .map(|row| row.iter().map(usize::to_string).collect::<Vec<_>>().join(separator) + "\n")
        .collect()
}

#[test]
fn with_no_name_the_solvers_are_listed() {
    let listed = solve("", "");
    let names: Vec<_> = listed.lines().map(|line| line.split(' ').next().unwrap()).collect();
    for name in ["chessboard-and-queens", "latin-squares", "n-queens", "sudoku", "tree-find", "two-knights"] {
        assert!(names.contains(&name), "{listed}");
    }
}

#[test]
fn an_unknown_solver_is_a_usage_error_that_suggests_the_nearest() {
    run("two-nights", "").exits(2).says("did you mean `two-knights`?");
}

#[test]
fn queens_match_published_counts_and_a_brute_force() {
    let counts: Vec<_> = (1..=10).map(|n| count("n-queens", &n.to_string())).collect();
    assert_eq!(counts, [1, 0, 0, 2, 10, 4, 40, 92, 352, 724]);
    assert_eq!(solve("n-queens", "7\n"), lines(&queen_placements(7), " ") + "40\n");
}

#[test]
fn reserved_squares_rule_out_the_placements_that_use_them() {
    let placements = queen_placements(8);
    let mut random = fastrand::Rng::with_seed(1);
    for density in 0..8 {
        let mut row =
            || (0..8).map(|_| if random.u8(..20) < density { '*' } else { '.' }).collect::<String>();
        let board: Vec<String> = (0..8).map(|_| row()).collect();
        let is_free = |columns: &&Vec<usize>| (0..8).all(|row| board[row].as_bytes()[columns[row]] == b'.');
        assert_eq!(
            count("chessboard-and-queens", &board.join("\n")),
            placements.iter().filter(is_free).count()
        );
    }
}

#[test]
fn knights_match_published_counts_and_a_brute_force() {
    assert_eq!(solve("two-knights", "8\n"), "0\n6\n28\n96\n252\n550\n1056\n1848\n");
    let peaceful = |k: usize| {
        let pairs = (0..k * k).flat_map(|a| (0..a).map(move |b| (a, b)));
        vec![pairs.filter(|(a, b)| (a / k).abs_diff(b / k) * (a % k).abs_diff(b % k) != 2).count()]
    };
    assert_eq!(solve("two-knights", "15"), lines(&(1..=15).map(peaceful).collect::<Vec<_>>(), ""));
}

#[test]
fn knight_counts_past_64_bits_are_exact() {
    assert!(solve("two-knights", "100000").ends_with("\n49999999955001199992\n"));
}

#[test]
fn latin_squares_match_published_counts_and_a_brute_force() {
    for (n, published) in [(1, 1), (2, 2), (3, 12), (4, 576)] {
        let squares: String = latin_squares(n).iter().map(|square| lines(square, " ") + "\n").collect();
        assert_eq!(solve("latin-squares", &n.to_string()), format!("{squares}{published}\n"));
    }
}

#[test]
fn small_sudokus_match_the_published_count_and_a_brute_force() {
    let has_boxes = |square: &Vec<Vec<usize>>| {
        let digits =
            |b: usize| (0..4).map(|i| square[b / 2 * 2 + i / 2][b % 2 * 2 + i % 2]).collect::<BTreeSet<_>>();
        (0..4).all(|b| digits(b).len() == 4)
    };
    let grids: Vec<String> =
        latin_squares(4).into_iter().filter(has_boxes).map(|grid| lines(&grid, "")).collect();
    assert_eq!(solve("sudoku", &"....\n".repeat(4)), format!("{}288\n", grids[0]));
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..30 {
        let mut cell = || if random.u8(..5) == 0 { random.char('1'..='4') } else { '.' };
        let puzzle: String = (0..20).map(|index| if index % 5 == 4 { '\n' } else { cell() }).collect();
        let fits = |grid: &&String| {
            puzzle.chars().zip(grid.chars()).all(|(clue, digit)| clue == '.' || clue == digit)
        };
        let first = grids.iter().find(fits).cloned().unwrap_or_default();
        assert_eq!(solve("sudoku", &puzzle), format!("{first}{}\n", grids.iter().filter(fits).count()));
    }
}

#[test]
fn hard_sudokus_are_solved_or_shown_to_have_no_solution() {
    let solved = |rows: &str| solve("sudoku", &rows.replace(' ', "\n")).replace('\n', " ");
    assert_eq!(
        solved("8........ ..36..... .7..9.2.. .5...7... ....457.. ...1...3. ..1....68 ..85...1. .9....4.."),
        "812753649 943682175 675491283 154237896 369845721 287169534 521974368 438526917 796318452 1 "
    );
    assert_eq!(
        solved(".....5.8. ...6.1.43 ......... .1.5..... ...1.6... 3.......5 53.....61 ........4 ........."),
        "0 "
    );
}

#[test]
fn a_tree_that_is_one_long_chain_is_searched() {
    let n = 200_000;
    let values: String = (0..n).map(|node| format!("{} ", -2 * node)).collect();
    let edges: String = (1..n).map(|node| format!("{} {node}\n", node - 1)).collect();
    assert_eq!(solve("tree-find", &format!("{n}\n{values}\n{edges}0 -399998\n-1\n")), "true\ntrue\nfalse\n");
}

#[test]
fn input_as_windows_saves_it_gives_the_same_answer() {
    assert_eq!(solve("two-knights", "\u{feff}2\r\n"), "0\n6\n");
    assert_eq!(solve("chessboard-and-queens", &format!("\u{feff}{}\r\n", "........ \r\n".repeat(8))), "92\n");
}

#[test]
fn malformed_or_oversized_input_gets_a_message_and_no_answer() {
    for (solver, input, message) in [
        ("two-knights", "", "the input ends where n should be"),
        ("two-knights", "\n-3", "line 2: n must be a whole number from 1 to 1000000, not \"-3\""),
        ("two-knights", "3 4", "\"4\" follows it"),
        ("n-queens", "15", "from 1 to 14"),
        ("n-queens", "99999999999999999999999", "from 1 to 14"),
        ("latin-squares", "6", "from 1 to 5"),
        ("chessboard-and-queens", "........\n", "must have 8 rows, not 1"),
        ("chessboard-and-queens", &".......Q\n".repeat(8), "line 1: a cell must be one of \".*\", not 'Q'"),
        ("sudoku", "....\n...\n....\n....", "line 2: a row must have 4 cells, not 3"),
        ("sudoku", "...5\n....\n....\n....", "not '5'"),
        ("sudoku", &format!("1........\n{}", ".........\n".repeat(8)), "give more clues"),
        ("tree-find", "3\n1 2 3\n0 1\n", "ends where a parent should be"),
        ("tree-find", "3\n1 2 3\n0 1\n0 3\n", "line 4: a child must be a whole number from 1 to 2"),
        ("tree-find", "3\n1 2 3\n0 1\n2 1\n", "node 1 has a parent already"),
        ("tree-find", "3\n1 2 3\n1 2\n2 1\n", "cycle"),
    ] {
        assert_eq!(run(solver, input).exits(1).says(message).stdout, "");
    }
}
