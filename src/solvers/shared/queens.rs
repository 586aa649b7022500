//! Places one queen in each row of a square board.

use super::bits;

/// Visits each placement, as its rows' columns, in lexicographic order.
/// `open` has a mask for each row, of the columns where a queen may stand.
pub fn each_placement(open: &[u32], visit: &mut dyn FnMut(&[usize])) {
    place(open, Attacks::default(), &mut Vec::new(), visit);
}

/// The columns of one row that the queens above it attack, by direction.
#[derive(Clone, Copy, Default)]
struct Attacks {
    down: u32,
    down_left: u32,
    down_right: u32,
}

fn place(open: &[u32], attacks: Attacks, columns: &mut Vec<usize>, visit: &mut dyn FnMut(&[usize])) {
    let Some((row, rows_below)) = open.split_first() else { return visit(columns) };
    for column in bits(row & !(attacks.down | attacks.down_left | attacks.down_right)) {
        let queen = 1 << column;
        let below = Attacks {
            down: attacks.down | queen,
            down_left: (attacks.down_left | queen) >> 1,
            down_right: (attacks.down_right | queen) << 1,
        };
        columns.push(column);
        place(rows_below, below, columns, visit);
        columns.pop();
    }
}
