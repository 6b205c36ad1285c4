//! A numbering of the positions inside a shape, under which every bite raises the rank.
//!
//! Write a position as its row lengths `a[1] >= a[2] >= ...`. `Block(L, t)` is every setting of rows
//! 1..=L inside the shape with `a[L] >= t`. With the rows above L fixed it is one interval of ranks:
//!
//! ```text
//!  Block(L, t) = [ Block(L, t+1) | Block(L-1, t) ]
//!                  a[L] > t        a[L] = t          solved right to left
//! ```
//!
//! So the whole shape has rank 0, the empty board has the last rank, and `Block(L, t+1)` is a prefix
//! of `Block(L, t)`.

/// A bite in `row` that leaves it `cut` squares, and the rank that it leads to.
pub(crate) struct Bitten {
    pub row: usize,
    pub cut: usize,
    pub rank: u64,
}

/// The size of every block of one shape.
pub(crate) struct Ranking {
    /// `sizes[starts[L] + t]` is the size of `Block(L, t)`, for t up to the length of row L. A zero
    /// follows.
    sizes: Vec<u64>,
    starts: Vec<usize>,
}

impl Ranking {
    /// Ranks the shape with these row lengths, or gives `None` if a rank would not fit in 63 bits.
    pub fn new(lengths: &[usize]) -> Option<Self> {
        Self::with_line_size(lengths, |positions| positions)
    }

    /// As [`Ranking::new`], where a block of one row with n positions takes `line_size(n)` places.
    pub fn with_line_size(lengths: &[usize], line_size: impl Fn(u64) -> u64) -> Option<Self> {
        let mut sizes = vec![1; lengths[0] + 1];
        sizes.push(0);
        let mut starts = vec![0, sizes.len()];
        sizes.extend((0..=lengths[0] as u64 + 1).rev().map(line_size));
        for &length in &lengths[1..] {
            let (below, start) = (starts[starts.len() - 1], sizes.len());
            starts.push(start);
            sizes.extend_from_within(below..=below + length);
            sizes.push(0);
            for t in (start..start + length).rev() {
                sizes[t] = sizes[t].checked_add(sizes[t + 1]).filter(|&size| size < 1 << 63)?;
            }
        }
        starts.push(sizes.len());
        Some(Self { sizes, starts })
    }

    pub fn rows(&self) -> usize {
        self.starts.len() - 2
    }

    /// The sizes of `Block(rows, 0)`, `Block(rows, 1)` and so on, to the last that is not empty.
    #[inline]
    pub fn sizes(&self, rows: usize) -> &[u64] {
        &self.sizes[self.starts[rows]..self.starts[rows + 1] - 1]
    }

    /// The length of a row of the shape.
    #[inline]
    pub fn length(&self, row: usize) -> usize {
        self.sizes(row).len() - 1
    }

    /// The size of `Block(rows, least)`, where `least` is at most one more than the row's length.
    #[inline]
    pub fn size(&self, rows: usize, least: usize) -> u64 {
        debug_assert!(least <= self.length(rows) + 1);
        self.sizes[self.starts[rows] + least]
    }

    /// The number of positions, the empty board included.
    pub fn total(&self) -> u64 {
        self.size(self.rows(), 0)
    }

    /// What a row of this length adds to a rank.
    #[inline]
    pub fn term(&self, row: usize, length: usize) -> u64 {
        self.size(row, length + 1)
    }

    /// The rank of a setting of the first rows.
    pub fn rank(&self, lengths: &[usize]) -> u64 {
        (1..).zip(lengths).map(|(row, &length)| self.term(row, length)).sum()
    }

    /// Every bite of a setting of the first rows that leaves at least `least` squares in its row.
    pub fn options(&self, lengths: &[usize], least: usize) -> impl Iterator<Item = Bitten> {
        let own_rank = self.rank(lengths);
        (least..lengths[0]).flat_map(move |cut| {
            let rows = (1..=lengths.partition_point(|&length| length > cut)).rev();
            rows.scan(own_rank, move |rank, row| {
                *rank += self.term(row, cut) - self.term(row, lengths[row - 1]);
                Some(Bitten { row, cut, rank: *rank })
            })
        })
    }

    /// Fills `lengths` with the setting of that many rows that has this rank.
    pub fn unrank(&self, mut rank: u64, lengths: &mut [usize]) {
        for (index, length) in lengths.iter_mut().enumerate().rev() {
            *length = self.sizes(index + 1).partition_point(|&size| size > rank) - 1;
            rank -= self.term(index + 1, *length);
        }
    }
}
