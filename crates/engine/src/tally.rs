//! Counts how often each value occurs in bit planes, without taking the cells apart.

/// Some cells whose values agree in their lowest bits.
struct Class {
    bits: usize,
    value: u64,
    count: u64,
}

/// Room that is kept from one band to the next.
#[derive(Default)]
pub(crate) struct Tally {
    /// For each number of bits, the cells of the class in hand that has so many.
    masks: Vec<u64>,
    waiting: Vec<Class>,
}

impl Tally {
    /// Tells `add` each value in a band with its count. `plane` gives each of the value's `bits`,
    /// and `used` says which bits of a word are cells.
    ///
    /// The cells are split by one bit after another, and a class that is empty is not split again.
    #[inline(always)]
    pub fn count<'a>(
        &mut self,
        bits: usize,
        plane: impl Fn(usize) -> &'a [u64],
        used: u64,
        mut add: impl FnMut(u64, u64),
    ) {
        let rows = plane(0).len();
        let cells = rows as u64 * u64::from(used.count_ones());
        if bits == 1 {
            let ones = count_ones(plane(0).iter().map(|word| word & used));
            add(0, cells - ones);
            add(1, ones);
            return;
        }

        self.masks.resize(bits * rows, 0);
        self.masks[..rows].fill(used);
        self.waiting.push(Class { bits: 0, value: 0, count: cells });
        while let Some(class) = self.waiting.pop() {
            let (earlier, later) = self.masks.split_at_mut(class.bits * rows);
            let mask = &mut later[..rows];
            if let Some(last) = class.bits.checked_sub(1) {
                let flip = if class.value >> last == 1 { 0 } else { !0 };
                let parent = &earlier[last * rows..];
                for ((own, parent), word) in mask.iter_mut().zip(parent).zip(plane(last)) {
                    *own = parent & (word ^ flip);
                }
            }

            let ones = count_ones(mask.iter().zip(plane(class.bits)).map(|(own, word)| own & word));
            for (bit, count) in [(0, class.count - ones), (1, ones)] {
                let value = class.value | bit << class.bits;
                match count {
                    0 => {}
                    _ if class.bits + 1 == bits => add(value, count),
                    _ => self.waiting.push(Class { bits: class.bits + 1, value, count }),
                }
            }
        }
    }
}

#[inline(always)]
pub(crate) fn count_ones(words: impl Iterator<Item = u64>) -> u64 {
    let mut ones = 0;
    for word in words {
        ones += u64::from(word.count_ones());
    }
    ones
}
