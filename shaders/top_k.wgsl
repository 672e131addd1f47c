// Exact top-k by 8-bit dot product. A thread owns one row and its list of best columns, so selection needs no
// atomics and no sum is ever stored for a pair that loses. A workgroup shares each tile of columns.

requires packed_4x8_integer_dot_product;

// The threads of a workgroup, and the rows of a group in memory. A row is `depth` words of 16 dimensions, and
// a group holds the first word of each of its rows, then the second, so that neighbouring threads read side by side.
const GROUP_ROWS = 64u;
const TILE_COLUMNS = 32u;
const TILE_DEPTH = 8u;
// Sums start here and so stay positive: a list of zeros is an empty one.
const BIAS = 1 << 30;

struct Slice {
    depth: u32,
    k: u32,
    // The number of rows in `rows`, and the index in the whole input of the first.
    row_count: u32,
    row_origin: u32,
    // The span of `columns` to scan, which starts at a whole tile, and the index in the whole input of column 0.
    column_start: u32,
    column_end: u32,
    column_origin: u32,
}

@group(0) @binding(0) var<uniform> slice: Slice;
@group(0) @binding(1) var<storage, read> rows: array<vec4u>;
@group(0) @binding(2) var<storage, read> columns: array<vec4u>;
// Entry `slot` of a row's list, best first, is at `slot * row_count + row`. The lists carry over between slices.
@group(0) @binding(3) var<storage, read_write> best_sums: array<i32>;
@group(0) @binding(4) var<storage, read_write> best_columns: array<u32>;

var<workgroup> tile: array<vec4u, TILE_COLUMNS * TILE_DEPTH>;

fn address(row: u32, word: u32) -> u32 {
    return (row / GROUP_ROWS * slice.depth + word) * GROUP_ROWS + row % GROUP_ROWS;
}

fn dot16(a: vec4u, b: vec4u) -> i32 {
    return dot4I8Packed(a.x, b.x) + dot4I8Packed(a.y, b.y) + dot4I8Packed(a.z, b.z) + dot4I8Packed(a.w, b.w);
}

fn four_columns(own: vec4u, at: u32) -> vec4i {
    return vec4(dot16(own, tile[at]), dot16(own, tile[at + 1]), dot16(own, tile[at + 2]), dot16(own, tile[at + 3]));
}

fn bits_above(sums: vec4i, to_beat: i32) -> u32 {
    return dot(select(vec4u(), vec4u(1, 2, 4, 8), sums > vec4(to_beat)), vec4u(1));
}

// Columns come by rising index and a tie stays behind. Returns the list's new last sum.
fn insert(row: u32, sum: i32, column: u32) -> i32 {
    let stride = slice.row_count;
    let last = (slice.k - 1) * stride + row;
    var at = last;
    for (; at != row && best_sums[at - stride] < sum; at -= stride) {
        best_sums[at] = best_sums[at - stride];
        best_columns[at] = best_columns[at - stride];
    }
    best_sums[at] = sum;
    best_columns[at] = column;
    return best_sums[last];
}

@compute @workgroup_size(GROUP_ROWS)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let row = id.x;
    // A thread past the last row still helps to load tiles, but nothing beats its list.
    var to_beat = 0x7fffffff;
    if row < slice.row_count {
        to_beat = best_sums[(slice.k - 1) * slice.row_count + row];
    }

    for (var first = slice.column_start; first < slice.column_end; first += TILE_COLUMNS) {
        // Named one by one, so that they stay in registers whether or not the driver unrolls loops.
        var s0 = vec4i(BIAS); var s1 = s0; var s2 = s0; var s3 = s0;
        var s4 = s0; var s5 = s0; var s6 = s0; var s7 = s0;
        for (var word = 0u; word < slice.depth; word += TILE_DEPTH) {
            let words = min(TILE_DEPTH, slice.depth - word);
            workgroupBarrier();
            for (var at = thread; at < words * TILE_COLUMNS; at += GROUP_ROWS) {
                tile[at] = columns[address(first + at % TILE_COLUMNS, word + at / TILE_COLUMNS)];
            }
            workgroupBarrier();
            for (var layer = 0u; layer < words; layer++) {
                let own = rows[address(row, word + layer)];
                let at = layer * TILE_COLUMNS;
                s0 += four_columns(own, at);
                s1 += four_columns(own, at + 4);
                s2 += four_columns(own, at + 8);
                s3 += four_columns(own, at + 12);
                s4 += four_columns(own, at + 16);
                s5 += four_columns(own, at + 20);
                s6 += four_columns(own, at + 24);
                s7 += four_columns(own, at + 28);
            }
        }

        let top = max(max(max(s0, s1), max(s2, s3)), max(max(s4, s5), max(s6, s7)));
        if any(top > vec4(to_beat)) {
            var sums = array(s0, s1, s2, s3, s4, s5, s6, s7);
            var hits = 0u;
            for (var quad = 0u; quad < TILE_COLUMNS / 4; quad++) {
                hits |= bits_above(sums[quad], to_beat) << (4 * quad);
            }
            // Walking the hits rather than the columns lets the threads of a wave insert at the same time.
            for (; hits != 0; hits &= hits - 1) {
                let at = firstTrailingBit(hits);
                let sum = sums[at / 4][at % 4];
                let column = slice.column_origin + first + at;
                if sum > to_beat && first + at < slice.column_end && column != slice.row_origin + row {
                    to_beat = insert(row, sum, column);
                }
            }
        }
    }
}
