//! Literals sections.

use super::entropy::{Bits, Fse, backward, little_endian};
use super::recipe::Recipe;

#[derive(Clone)]
pub struct Huffman {
    codes: Vec<(u8, Bits)>,
    description: Vec<u8>,
}

impl Huffman {
    /// `None` if neither kind of description can hold the weights.
    fn new(recipe: &mut Recipe) -> Option<Self> {
        // Splitting leaves keeps the tree complete. Splitting the latest makes it deep.
        let (max_length, is_deep) = (1 + recipe.choose(12) as u32, recipe.choose(2) == 0);
        let mut lengths = vec![1, 1];
        for _ in 0..recipe.size(9) {
            let latest = lengths.len() - 1;
            let leaf = if is_deep && lengths[latest] < max_length {
                latest
            } else {
                recipe.random(latest + 1)
            };
            if lengths[leaf] < max_length && lengths.len() < 256 {
                lengths[leaf] += 1;
                lengths.push(lengths[leaf]);
            }
        }
        let longest = *lengths.iter().max()?;
        let mut weights: Vec<_> =
            lengths.iter().map(|length| (longest + 1 - length) as usize).collect();
        for _ in 0..recipe.size(8).min(256 - weights.len()) {
            weights.insert(recipe.random(weights.len()), 0);
        }

        let mut symbols: Vec<_> = (0..weights.len()).filter(|&s| weights[s] > 0).collect();
        symbols.sort_by_key(|&symbol| weights[symbol]);
        let mut row = 0;
        let code = |symbol: usize| {
            let unused_bits = weights[symbol] as u32 - 1;
            row += 1 << unused_bits;
            (symbol as u8, ((row >> unused_bits) - 1, longest - unused_bits))
        };
        let codes = symbols.into_iter().map(code).collect();
        let stated = &weights[..weights.len() - 1];
        let is_direct = stated.len() < 2 || stated.len() <= 128 && recipe.choose(2) == 0;
        let description = if is_direct { direct(stated) } else { compressed(stated, recipe)? };
        Some(Self { codes, description })
    }
}

fn direct(weights: &[usize]) -> Vec<u8> {
    let pairs = weights.chunks(2).map(|pair| pair[0] << 4 | pair.get(1).unwrap_or(&0));
    [127 + weights.len()].into_iter().chain(pairs).map(|byte| byte as u8).collect()
}

fn compressed(weights: &[usize], recipe: &mut Recipe) -> Option<Vec<u8>> {
    // With two symbols or more, the last states need bits, and their lack ends the stream.
    let symbols: Vec<_> =
        (0..=12).filter(|weight| *weight < 2 || weights.contains(weight)).collect();
    let table = Fse::covering(&symbols, if symbols.contains(&12) { 5 } else { 6 }, recipe);
    let turns = [0, 1].map(|first| {
        table.encode(&weights[first..].iter().copied().step_by(2).collect::<Vec<_>>())
    });
    let fields: Vec<_> = (0..weights.len()).map(|index| turns[index % 2][index / 2]).collect();
    let bytes = [table.description(), backward(&fields)].concat();
    (bytes.len() < 128).then(|| [vec![bytes.len() as u8], bytes].concat())
}

/// A section of `count` literals, and those literals. `table` is the frame's latest.
pub fn section(
    count: usize,
    table: &mut Option<Huffman>,
    recipe: &mut Recipe,
) -> (Vec<u8>, Vec<u8>) {
    let kind = [0, 1, 2, 2, 2, 3, 3, 3][recipe.choose(8)];
    let huffman = match kind {
        2 => Huffman::new(recipe),
        3 => table.clone(),
        _ => None,
    };
    if let Some(section) = huffman.as_ref().and_then(|huffman| coded(kind, count, huffman, recipe))
    {
        *table = huffman;
        return section;
    }
    let is_rle = kind == 1;
    let stored = recipe.bytes(if is_rle { 1 } else { count });
    let literals = if is_rle { stored.repeat(count) } else { stored.clone() };
    let (format, byte_count, shift) = match recipe.choose(3) {
        0 if count < 1 << 5 => (0, 1, 3),
        0 | 1 if count < 1 << 12 => (1, 2, 4),
        _ => (3, 3, 4),
    };
    let header = (count as u64) << shift | format << 2 | u64::from(is_rle);
    ([little_endian(header, byte_count), stored].concat(), literals)
}

fn coded(
    kind: u64,
    count: usize,
    huffman: &Huffman,
    recipe: &mut Recipe,
) -> Option<(Vec<u8>, Vec<u8>)> {
    // Any stretch of the codes, which are in order of length: all long, all short, or mixed.
    let codes = &huffman.codes[recipe.choose(huffman.codes.len())..];
    let codes = &codes[..=recipe.choose(codes.len())];
    let (literals, fields): (Vec<u8>, Vec<Bits>) =
        (0..count).map(|_| codes[recipe.random(codes.len())]).unzip();

    let has_one_stream = count < 6 || count < 600 && recipe.choose(2) == 0;
    let mut stored = if kind == 2 { huffman.description.clone() } else { Vec::new() };
    if has_one_stream {
        stored.extend(backward(&fields));
    } else {
        let bound = |index: usize| count.min(index * count.div_ceil(4));
        let streams = [0, 1, 2, 3].map(|index| backward(&fields[bound(index)..bound(index + 1)]));
        stored.extend(streams[..3].iter().flat_map(|stream| (stream.len() as u16).to_le_bytes()));
        stored.extend(streams.concat());
    }
    let formats = [(0, 3, 10), (1, 3, 10), (2, 4, 14), (3, 5, 18)];
    let allowed = if has_one_stream { &formats[..1] } else { &formats[1 + recipe.choose(3)..] };
    let &(format, byte_count, width) =
        allowed.iter().find(|(.., width)| count.max(stored.len()) < 1 << width)?;
    let header = ((stored.len() as u64) << width | count as u64) << 4 | format << 2 | kind;
    Some(([little_endian(header, byte_count), stored].concat(), literals))
}
