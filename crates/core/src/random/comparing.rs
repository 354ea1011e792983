//! Compares the random numbers of many cells with one threshold, from the highest digit down.

use super::DIGITS;

/// How many rows are drawn side by side, so that the compiler can use vector instructions.
pub(super) const ROWS: usize = 32;
/// Fewer rows than this are quicker one by one.
const FEWEST_ROWS: usize = 4;
/// The digits that are made for all rows. They leave a tie in one row of 32, and that one gets the
/// rest of its digits by itself.
const SHARED_DIGITS: u32 = 11;

/// Sets the cells of up to [`ROWS`] words whose numbers are below `threshold`. `digits` gives one
/// binary digit of each cell in a row, and is asked for those of a row in order.
#[inline(always)]
pub(super) fn fill_below(
    threshold: u32,
    mut digits: impl FnMut(u32, usize) -> u64,
    out: &mut [u64],
) {
    // Past the threshold's last 1, a number that is still tied cannot fall below it.
    let deciding = DIGITS - threshold.trailing_zeros();
    let shared = if out.len() < FEWEST_ROWS { 0 } else { deciding.min(SHARED_DIGITS) };
    // Negating copies the threshold's digit into all 64 bits.
    let limit_at = |digit: u32| u64::from(threshold >> (DIGITS - 1 - digit) & 1).wrapping_neg();

    let mut below = [0; ROWS];
    let mut tied = [u64::MAX; ROWS];
    for digit in 0..shared {
        let limit = limit_at(digit);
        for row in 0..ROWS {
            let bits = digits(digit, row);
            below[row] |= tied[row] & limit & !bits;
            tied[row] &= !(limit ^ bits);
        }
    }
    // A copy of a known length is a few instructions, and any other is a call.
    match out.first_chunk_mut() {
        Some(rows) => *rows = below,
        None => copy_some(&below, out),
    }
    if shared == deciding {
        return;
    }

    let mut tied_rows = 0u64;
    for (row, &cells) in tied.iter().enumerate() {
        tied_rows |= u64::from(cells != 0) << row;
    }
    tied_rows &= (1 << out.len()) - 1;
    while tied_rows != 0 {
        let row = tied_rows.trailing_zeros() as usize;
        tied_rows &= tied_rows - 1;
        let mut cells = tied[row];
        for digit in shared..deciding {
            let bits = digits(digit, row);
            out[row] |= cells & limit_at(digit) & !bits;
            cells &= !(limit_at(digit) ^ bits);
            if cells == 0 {
                break;
            }
        }
    }
}

#[inline(never)]
pub(super) fn copy_some(rows: &[u64; ROWS], out: &mut [u64]) {
    out.copy_from_slice(&rows[..out.len()]);
}
