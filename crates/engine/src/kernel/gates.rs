//! The interpreter's operations, each compiled ahead as a loop over words.

use super::memory::LANES;

/// Writes a word for each of its inputs' words. The number is the distance of a shift.
pub(super) type Operation = fn(&mut [u64], [&[u64]; 3], u32);

/// The operation for any truth table of three inputs.
pub(super) fn gate(table: u8) -> Operation {
    macro_rules! for_each_half {
        ($first:ident $(, $other:ident)?) => {
            for_each_half!(@ $first [$($other)?] 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
        };
        (@ $function:ident [] $($half:literal)*) => { [$($function::<$half>()),*] };
        (@ $function:ident [$high:ident] $($half:literal)*) => { [$($function::<$high, $half>),*] };
    }
    const fn with_high_half<const HIGH: u8>() -> [Operation; 16] {
        for_each_half!(of_halves, HIGH)
    }
    static GATES: [[Operation; 16]; 16] = for_each_half!(with_high_half);
    GATES[usize::from(table >> 4)][usize::from(table & 15)]
}

/// The gate that is the table `HIGH` of its last two inputs where its first is set, and `LOW`
/// elsewhere.
fn of_halves<const HIGH: u8, const LOW: u8>(out: &mut [u64], inputs: [&[u64]; 3], _: u32) {
    combine(out, inputs, |a, b, c| match HIGH {
        0 => !a & of_two(LOW, b, c),
        15 => a | of_two(LOW, b, c),
        _ => of_two(LOW, b, c) ^ (a & of_two(LOW ^ HIGH, b, c)),
    });
}

#[inline(always)]
fn of_two(table: u8, b: u64, c: u64) -> u64 {
    // A table that is true when its inputs are false is the complement of one that is not.
    let is_inverted = table & 1 == 1;
    let plain = match if is_inverted { table ^ 15 } else { table } {
        0b0000 => 0,
        0b0010 => !b & c,
        0b0100 => b & !c,
        0b0110 => b ^ c,
        0b1000 => b & c,
        0b1010 => c,
        0b1100 => b,
        _ => b | c,
    };
    if is_inverted { !plain } else { plain }
}

pub(super) fn shift_up(out: &mut [u64], inputs: [&[u64]; 3], by: u32) {
    combine(out, inputs, |word, _, _| word << by);
}

pub(super) fn shift_down(out: &mut [u64], inputs: [&[u64]; 3], by: u32) {
    combine(out, inputs, |word, _, _| word >> by);
}

pub(super) fn funnel(out: &mut [u64], inputs: [&[u64]; 3], by: u32) {
    // Most neighbors are one cell away, and a shift by a constant is quicker.
    match by {
        1 => combine(out, inputs, |low, high, _| low >> 1 | high << 63),
        63 => combine(out, inputs, |low, high, _| low >> 63 | high << 1),
        _ => combine(out, inputs, |low, high, _| low >> by | high << (64 - by)),
    }
}

#[inline(always)]
fn combine(out: &mut [u64], inputs: [&[u64]; 3], word: impl Fn(u64, u64, u64) -> u64) {
    let [a, b, c] = inputs.map(|input| input.as_chunks::<LANES>().0);
    for (((out, a), b), c) in out.as_chunks_mut::<LANES>().0.iter_mut().zip(a).zip(b).zip(c) {
        for lane in 0..LANES {
            out[lane] = word(a[lane], b[lane], c[lane]);
        }
    }
}
