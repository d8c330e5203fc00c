//! The bytes that each asset loads, itself included.
//!
//! Sums cannot be added up along the references, since two of them may lead to one asset. So each asset gets a bit for
//! every other that it reaches, a block of bits at a time.

use rayon::prelude::{IntoParallelIterator, ParallelIterator};

use super::graph::HardGraph;
use crate::capture::catalog::AssetId;

const WORDS: usize = 8;
const BLOCK: usize = 64 * WORDS;

/// By asset.
pub fn inclusive_bytes(graph: &HardGraph) -> Vec<u64> {
    let (merged, numbers) = merge_cycles(graph);
    let count = merged.bytes.len();
    let add = |mut sums: Vec<u64>, others: Vec<u64>| {
        for (sum, other) in sums.iter_mut().zip(others) {
            *sum = sum.saturating_add(other);
        }
        sums
    };
    let blocks = (0..count.div_ceil(BLOCK)).into_par_iter().map(|block| reached_in_block(&merged, block * BLOCK));
    let sums = blocks.reduce(|| vec![0; count], add);
    numbers.iter().map(|number| sums[number.index()]).collect()
}

/// Makes each cycle one node (Kosaraju's method), numbered before all that it refers to. Gives each asset's node too.
fn merge_cycles(graph: &HardGraph) -> (HardGraph, Vec<AssetId>) {
    let (reversed, mut is_seen) = (graph.reversed(), graph.none_seen());
    let (mut numbers, mut bytes) = (vec![AssetId(0); graph.bytes.len()], Vec::new());
    let cycles = graph.outermost_first().map(|asset| reversed.reach([asset], &mut is_seen));
    for cycle in cycles.filter(|cycle| !cycle.is_empty()) {
        for asset in &cycle {
            numbers[asset.index()] = AssetId(bytes.len() as u32);
        }
        bytes.push(cycle.iter().map(|asset| graph.bytes[asset.index()]).fold(0, u64::saturating_add));
    }
    (HardGraph::new(bytes, graph.edges().map(|(from, to)| (numbers[from.index()], numbers[to.index()]))), numbers)
}

/// For each node up to the block's end, the bytes that it reaches in the block. No later node reaches any.
fn reached_in_block(graph: &HardGraph, start: usize) -> Vec<u64> {
    let end = graph.bytes.len().min(start + BLOCK);
    let tables: Vec<[u64; 256]> = graph.bytes[start..end].chunks(8).map(sums_by_bits).collect();
    let (mut reached, mut sums) = (vec![[0u64; WORDS]; end], vec![0u64; end]);
    for node in (0..end).rev() {
        let (mut bits, mut heaviest) = ([0; WORDS], node);
        for target in graph.targets(AssetId(node as u32)).iter().map(|it| it.index()).take_while(|it| *it < end) {
            bits = std::array::from_fn(|word| bits[word] | reached[target][word]);
            heaviest = if sums[target] > sums[heaviest] { target } else { heaviest };
        }
        if let Some(own) = node.checked_sub(start) {
            bits[own / 64] |= 1 << (own % 64);
        }
        // Most of it is known from the heaviest target.
        let mut sum = sums[heaviest];
        for (word, tables) in tables.chunks(8).enumerate() {
            let more = bits[word] & !reached[heaviest][word];
            for (table, byte) in tables.iter().zip(more.to_le_bytes()).take_while(|_| more != 0) {
                sum = sum.saturating_add(table[usize::from(byte)]);
            }
        }
        (reached[node], sums[node]) = (bits, sum);
    }
    sums
}

/// The sum of each choice among up to eight.
fn sums_by_bits(bytes: &[u64]) -> [u64; 256] {
    let mut sums = [0u64; 256];
    for bits in 1..sums.len() {
        let lowest = bytes.get(bits.trailing_zeros() as usize).copied().unwrap_or(0);
        sums[bits] = sums[bits & (bits - 1)].saturating_add(lowest);
    }
    sums
}
