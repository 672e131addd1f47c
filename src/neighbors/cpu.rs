//! Top-k in SIMD. Each pair of rows is multiplied once and offered to both.

use std::ops::Range;

use super::quantized::Quantized;
use crate::simd::similarity::{PANEL_ROWS, Pairs, TILE_ROWS, Tile, multiply};

/// A block of rows stays in the first-level cache while the later rows stream past it.
const BLOCK_BYTES: usize = 16 << 10;
/// Multiplications in a slice: a few milliseconds.
const SLICE_WORK: usize = 1 << 27;

pub struct Search {
    rows: usize,
    /// The length of one panel.
    depth: usize,
    panels: Vec<Pairs>,
    best: Best,
    /// The first panel that has not met those after it.
    next: usize,
}

impl Search {
    /// `k` is at least 1 and less than the number of rows.
    pub fn new(rows: &Quantized, k: usize) -> Self {
        let (depth, count) = (rows.width / 2, rows.len().div_ceil(PANEL_ROWS));
        let mut panels = vec![Pairs::default(); count * depth];
        for (index, row) in rows.values.chunks_exact(rows.width).enumerate() {
            for (pairs, pair) in panels[index / PANEL_ROWS * depth..].iter_mut().zip(row.as_chunks::<2>().0) {
                pairs.0[index % PANEL_ROWS] = pair.map(i16::from);
            }
        }
        let floors = vec![[i32::MIN; PANEL_ROWS]; count];
        let best = Best { k, lists: vec![(i32::MIN, 0); rows.len() * k], floors };
        Self { rows: rows.len(), depth, panels, best, next: 0 }
    }

    /// Works for a few milliseconds. Returns the share of the pairs that is done, or `None` when all are.
    pub fn advance(&mut self) -> Option<f64> {
        let count = self.best.floors.len();
        let block = (BLOCK_BYTES / (self.depth * size_of::<Pairs>())).max(1);
        let mut tiles_left = SLICE_WORK / (PANEL_ROWS * PANEL_ROWS * 2 * self.depth);
        while self.next < count {
            let panels = self.next..count.min(self.next + block);
            tiles_left = tiles_left.saturating_sub(panels.len() * (count - panels.start));
            self.next = panels.end;
            self.scan(panels);
            if tiles_left == 0 {
                break;
            }
        }
        (self.next < count).then(|| 1.0 - ((count - self.next) as f64 / count as f64).powi(2))
    }

    /// Each row's `k` nearest, nearest first.
    pub fn finish(self) -> Vec<u32> {
        self.best.lists.into_iter().map(|(_, index)| index).collect()
    }

    /// In this order every row meets the others by rising index, so a tie never displaces an entry.
    fn scan(&mut self, block: Range<usize>) {
        let Self { rows: count, depth, ref panels, ref mut best, .. } = *self;
        let panel = |index: usize| &panels[index * depth..][..depth];
        let mut tile = Tile::default();
        for right in block.start..best.floors.len() {
            for left in block.start..block.end.min(right + 1) {
                let (rows, columns) = (panel(left), panel(right));
                let (row, column) = (left * PANEL_ROWS, right * PANEL_ROWS);
                let hits = multiply::<0>(rows, columns, &best.floors[left], &best.floors[right], &mut tile);
                if hits != 0 {
                    best.offer_tile(&tile, hits, row, column..count);
                }
                let hits = multiply::<TILE_ROWS>(rows, columns, &best.floors[left], &best.floors[right], &mut tile);
                if hits != 0 {
                    best.offer_tile(&tile, hits, row + TILE_ROWS, column..count);
                }
            }
        }
    }
}

struct Best {
    k: usize,
    /// Each row's best sums so far, with the rows that gave them, best first.
    lists: Vec<(i32, u32)>,
    /// The sum that a newcomer must beat, for each row of each panel.
    floors: Vec<[i32; PANEL_ROWS]>,
}

impl Best {
    #[inline(never)]
    fn offer_tile(&mut self, tile: &Tile, mut hits: u32, first_row: usize, columns: Range<usize>) {
        while hits != 0 {
            let at = hits.trailing_zeros() as usize;
            hits &= hits - 1;
            let (row, column) = (first_row + at / PANEL_ROWS, columns.start + at % PANEL_ROWS);
            if row < column && column < columns.end {
                let sum = tile.as_flattened()[at];
                self.offer(row, column, sum);
                self.offer(column, row, sum);
            }
        }
    }

    #[inline(always)]
    fn offer(&mut self, row: usize, other: usize, sum: i32) {
        let floor = &mut self.floors.as_flattened_mut()[row];
        if sum <= *floor {
            return;
        }
        let list = &mut self.lists[row * self.k..][..self.k];
        let mut slot = self.k - 1;
        while slot > 0 && list[slot - 1].0 < sum {
            list[slot] = list[slot - 1];
            slot -= 1;
        }
        list[slot] = (sum, other as u32);
        *floor = list[self.k - 1].0;
    }
}
