//! Counts the ways to place 8 queens on 8 lines of `.` (free) and `*` (reserved)

use super::shared::{input, queens};

pub fn solve(input: &str) -> Result<String, String> {
    let board = input::grid(input, &[(8, ".*")])?;
    let free_columns =
        |row: &Vec<char>| row.iter().rfold(0, |mask, cell| mask << 1 | u32::from(*cell == '.'));
    let mut count = 0;
    queens::each_placement(&board.iter().map(free_columns).collect::<Vec<_>>(), &mut |_| count += 1);
    Ok(format!("{count}\n"))
}
