//! Numbered things that are joined into groups.

/// For each thing, an earlier one of its group. The first of a group has itself.
pub(super) struct Links(Vec<usize>);

impl Links {
    /// So many things, each in a group of its own.
    pub fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    fn first(&mut self, mut index: usize) -> usize {
        while self.0[index] != index {
            // Halves the way for the next time.
            self.0[index] = self.0[self.0[index]];
            index = self.0[index];
        }
        index
    }

    pub fn join(&mut self, one: usize, other: usize) {
        let one = self.first(one);
        let other = self.first(other);
        self.0[one.max(other)] = one.min(other);
    }

    /// The number of each thing's group, and how many groups there are. They come in the order of
    /// their first things.
    pub fn into_groups(self) -> (Vec<usize>, usize) {
        let mut groups = self.0;
        let mut count = 0;
        for index in 0..groups.len() {
            // The earlier one has its number already.
            let earlier = groups[index];
            groups[index] = if earlier == index { count } else { groups[earlier] };
            count += usize::from(earlier == index);
        }
        (groups, count)
    }
}
