//! HashLife's memory: each distinct square exists once.

use super::square::{EMPTY, Id, LEAF_SIDE, LeafPlane};

/// Set in the id of every leaf but the empty one. Leaves and branches are numbered apart.
const LEAF: Id = 1 << 31;
/// Two constants of SplitMix64, whose bits are well mixed.
const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
const SECOND_MULTIPLIER: u64 = 0xbf58_476d_1ce4_e5b9;
const FEWEST_BUCKETS: usize = 256;

/// The [`Branch::jump`] of a branch with no memo.
const NO_JUMP: u16 = 0;

/// What garbage collection does with the memos of the squares that stay.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Memos {
    Keep,
    Drop,
}

/// A square above the leaves, with the memo of its middle some time later.
#[derive(Clone, Copy, Default)]
pub(super) struct Branch {
    /// NW, NE, SW, SE.
    pub quarters: [Id; 4],
    pub result: Id,
    next_in_bucket: Id,
    /// Which jump `result` is for.
    pub jump: u16,
}

/// The first id of each bucket's chain, which ends at [`EMPTY`].
struct Buckets(Vec<Id>);

impl Buckets {
    /// At most half are in use, since each further link of a chain is a wait for memory.
    fn for_count(count: usize) -> Self {
        Self(vec![EMPTY; (2 * count + 1).next_power_of_two().max(FEWEST_BUCKETS)])
    }

    #[inline(always)]
    fn head(&mut self, hash: u64) -> &mut Id {
        // The high half is the better mixed, and the length is a power of two.
        let index = (hash >> 32) as usize & (self.0.len() - 1);
        &mut self.0[index]
    }
}

/// One wide multiplication mixes all four, and folding its halves keeps the effect of every bit.
#[inline(always)]
fn hash_quarters([nw, ne, sw, se]: [Id; 4]) -> u64 {
    let top = u64::from(nw) << 32 | u64::from(ne);
    let bottom = u64::from(sw) << 32 | u64::from(se);
    let product = u128::from(top ^ MULTIPLIER) * u128::from(bottom ^ SECOND_MULTIPLIER);
    product as u64 ^ (product >> 64) as u64
}

/// Eight rows are as many bits as four ids, and are hashed as those.
#[inline(always)]
fn hash_leaf(planes: &[LeafPlane]) -> u64 {
    let mut hash = 0u64;
    for rows in planes.as_flattened().as_chunks::<8>().0 {
        let pair = |index: usize| u32::from(rows[2 * index]) | u32::from(rows[2 * index + 1]) << 16;
        let part = hash_quarters(std::array::from_fn(pair));
        hash = (hash.rotate_left(23) ^ part).wrapping_mul(MULTIPLIER);
    }
    hash
}

/// The first branch and the first leaf are the empty square.
pub(super) struct Store {
    pub branches: Vec<Branch>,
    branch_buckets: Buckets,
    /// Entries of `leaves` for each leaf.
    planes: usize,
    leaves: Vec<LeafPlane>,
    next_leaf_in_bucket: Vec<Id>,
    leaf_buckets: Buckets,
}

impl Store {
    pub fn new(planes: usize) -> Self {
        Self {
            branches: vec![Branch::default()],
            branch_buckets: Buckets::for_count(0),
            planes,
            leaves: vec![[0; LEAF_SIDE]; planes],
            next_leaf_in_bucket: vec![EMPTY],
            leaf_buckets: Buckets::for_count(0),
        }
    }

    pub fn plane_count(&self) -> usize {
        self.planes
    }

    pub fn bytes(&self) -> usize {
        let ids = self.branch_buckets.0.len()
            + self.leaf_buckets.0.len()
            + self.next_leaf_in_bucket.len();
        size_of_val(&self.branches[..]) + size_of_val(&self.leaves[..]) + ids * size_of::<Id>()
    }

    /// Whether ids are about to run out.
    pub fn is_full(&self) -> bool {
        self.branches.len().max(self.next_leaf_in_bucket.len()) > LEAF as usize / 2
    }

    #[inline(always)]
    pub fn quarters(&self, id: Id) -> [Id; 4] {
        self.branches[id as usize].quarters
    }

    #[inline(always)]
    pub fn planes(&self, leaf: Id) -> &[LeafPlane] {
        &self.leaves[(leaf & !LEAF) as usize * self.planes..][..self.planes]
    }

    /// The square with these quarters, which is added if it is new.
    #[inline(always)]
    pub fn branch(&mut self, quarters: [Id; 4]) -> Id {
        if quarters == [EMPTY; 4] {
            return EMPTY;
        }
        let head = self.branch_buckets.head(hash_quarters(quarters));
        let mut id = *head;
        while id != EMPTY {
            let branch = &self.branches[id as usize];
            if branch.quarters == quarters {
                return id;
            }
            id = branch.next_in_bucket;
        }
        id = self.branches.len() as Id;
        self.branches.push(Branch {
            quarters,
            next_in_bucket: std::mem::replace(head, id),
            ..Branch::default()
        });
        if 2 * self.branches.len() > self.branch_buckets.0.len() {
            self.index_branches();
        }
        id
    }

    /// [`branch`](Self::branch) for each. Most of its time is spent waiting for memory, so all the
    /// chains' first links are read ahead, and those waits overlap.
    #[inline(always)]
    pub fn branches_of<const N: usize>(&mut self, squares: [[Id; 4]; N]) -> [Id; N] {
        let mut ids = [EMPTY; N];
        for (id, quarters) in ids.iter_mut().zip(squares) {
            *id = *self.branch_buckets.head(hash_quarters(quarters));
        }
        for id in ids {
            std::hint::black_box(self.branches[id as usize].quarters[0]);
        }
        for (id, quarters) in ids.iter_mut().zip(squares) {
            *id = self.branch(quarters);
        }
        ids
    }

    /// The leaf with these planes, which is added if it is new.
    #[inline(always)]
    pub fn leaf(&mut self, planes: &[LeafPlane]) -> Id {
        if planes.iter().all(|plane| *plane == [0; LEAF_SIDE]) {
            return EMPTY;
        }
        let hash = hash_leaf(planes);
        let mut id = *self.leaf_buckets.head(hash);
        while id != EMPTY {
            if self.planes(id).iter().zip(planes).all(|(a, b)| a == b) {
                return id | LEAF;
            }
            id = self.next_leaf_in_bucket[id as usize];
        }
        id = self.next_leaf_in_bucket.len() as Id;
        self.leaves.extend_from_slice(planes);
        self.next_leaf_in_bucket.push(std::mem::replace(self.leaf_buckets.head(hash), id));
        if 2 * self.next_leaf_in_bucket.len() > self.leaf_buckets.0.len() {
            self.index_leaves();
        }
        id | LEAF
    }

    /// Drops all that `root` does not need, and returns its new id.
    ///
    /// The chains are rebuilt at the end, so until then their links serve as marks and then as new
    /// ids. A link of [`EMPTY`] is a square to drop.
    pub fn collect_garbage(&mut self, root: Id, memos: Memos) -> Id {
        self.mark(root, memos);
        self.renumber();
        let root = *self.link(root);
        self.drop_unmarked();
        self.index_branches();
        self.index_leaves();
        root
    }

    fn link(&mut self, id: Id) -> &mut Id {
        if id & LEAF == 0 {
            &mut self.branches[id as usize].next_in_bucket
        } else {
            &mut self.next_leaf_in_bucket[(id & !LEAF) as usize]
        }
    }

    fn mark(&mut self, root: Id, memos: Memos) {
        const MARKED: Id = 1;
        for branch in &mut self.branches {
            branch.next_in_bucket = EMPTY;
        }
        self.next_leaf_in_bucket.fill(EMPTY);

        let mut stack = vec![root];
        while let Some(id) = stack.pop() {
            if id == EMPTY {
                continue;
            }
            let was_marked = std::mem::replace(self.link(id), MARKED) == MARKED;
            if was_marked || id & LEAF != 0 {
                continue;
            }
            let branch = &mut self.branches[id as usize];
            if memos == Memos::Drop {
                branch.result = EMPTY;
                branch.jump = NO_JUMP;
            }
            stack.extend(branch.quarters);
            stack.push(branch.result);
        }
    }

    /// Turns each mark into the square's new id, and makes the branches refer to those.
    fn renumber(&mut self) {
        let branch_links = self.branches.iter_mut().map(|branch| &mut branch.next_in_bucket);
        for (link, id) in branch_links.filter(|link| **link != EMPTY).zip(1..) {
            *link = id;
        }
        let leaf_links = self.next_leaf_in_bucket.iter_mut();
        for (link, id) in leaf_links.filter(|link| **link != EMPTY).zip(1..) {
            *link = id | LEAF;
        }

        for id in 1..self.branches.len() {
            let Branch { quarters, result, .. } = self.branches[id];
            self.branches[id].quarters = quarters.map(|quarter| *self.link(quarter));
            self.branches[id].result = *self.link(result);
        }
    }

    fn drop_unmarked(&mut self) {
        // The empty square stays, though it has no mark.
        let mut kept = 1;
        for id in 1..self.branches.len() {
            if self.branches[id].next_in_bucket != EMPTY {
                self.branches[kept] = self.branches[id];
                kept += 1;
            }
        }
        self.branches.truncate(kept);

        let mut kept = 1;
        for id in 1..self.next_leaf_in_bucket.len() {
            if self.next_leaf_in_bucket[id] != EMPTY {
                let planes = id * self.planes..(id + 1) * self.planes;
                self.leaves.copy_within(planes, kept * self.planes);
                kept += 1;
            }
        }
        self.leaves.truncate(kept * self.planes);
        self.next_leaf_in_bucket.truncate(kept);
    }

    #[cold]
    fn index_branches(&mut self) {
        // Freed first, so that the old and the new buckets are never in memory together.
        self.branch_buckets.0 = Vec::new();
        self.branch_buckets = Buckets::for_count(self.branches.len());
        for (id, branch) in self.branches.iter_mut().enumerate().skip(1) {
            let head = self.branch_buckets.head(hash_quarters(branch.quarters));
            branch.next_in_bucket = std::mem::replace(head, id as Id);
        }
    }

    #[cold]
    fn index_leaves(&mut self) {
        self.leaf_buckets = Buckets::for_count(self.next_leaf_in_bucket.len());
        for (id, planes) in self.leaves.chunks(self.planes).enumerate().skip(1) {
            let head = self.leaf_buckets.head(hash_leaf(planes));
            self.next_leaf_in_bucket[id] = std::mem::replace(head, id as Id);
        }
    }
}
