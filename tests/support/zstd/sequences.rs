//! Sequences sections. Arrays of three are for the literals length, the offset and the match length.

use super::entropy::{Bits, Fse, backward};
use super::recipe::Recipe;

/// What a block leaves to the next.
#[derive(Clone)]
pub struct Context {
    tables: Option<[Fse; 3]>,
    offsets: [usize; 3],
}

impl Default for Context {
    fn default() -> Self {
        Self { tables: None, offsets: [1, 4, 8] }
    }
}

/// The baseline and the number of extra bits.
fn code(field: usize, code: usize) -> Bits {
    const LITERALS: [usize; 21] = [
        16, 18, 20, 22, 24, 28, 32, 40, 48, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384,
        32768, 65536, 131072,
    ];
    const MATCHES: [usize; 22] = [
        35, 37, 39, 41, 43, 47, 51, 59, 67, 83, 99, 131, 259, 515, 1027, 2051, 4099, 8195, 16387,
        32771, 65539, 131075,
    ];
    let first_of = |baselines: &[usize]| (baselines[0], (baselines[1] - baselines[0]).ilog2());
    match (field, code) {
        (0, ..16) => (code, 0),
        (0, _) => first_of(&LITERALS[code - 16..]),
        (1, _) => (1 << code, code as u32),
        (_, ..32) => (code + 3, 0),
        _ => first_of(&MATCHES[code - 32..]),
    }
}

fn predefined(field: usize) -> Fse {
    // A zero stands for "less than one".
    let (log, digits) = [
        (6, "432222222222211122222222232111110000"),
        (5, "11111122211111111111111100000"),
        (6, "14322222211111111111111111111111111111111111110000000"),
    ][field];
    Fse::new(
        log,
        digits.bytes().map(|d| if d == b'0' { -1 } else { i32::from(d - b'0') }).collect(),
    )
}

/// A section for a block that follows `history` bytes, and its sequences with their true offsets.
pub fn section(
    history: usize,
    context: &mut Context,
    recipe: &mut Recipe,
) -> (Vec<u8>, Vec<[usize; 3]>) {
    let mut header = vec![0];
    let tables = [0, 1, 2].map(|field| {
        let limit = 1 + recipe.choose([36, 32, 53][field]);
        let (mode, table) = match (recipe.choose(6), &context.tables) {
            (0, _) => (0, predefined(field)),
            (1, _) => {
                header.push(limit as u8 - 1);
                (1, Fse::rle(limit - 1))
            }
            (2 | 3, Some(tables)) => (3, tables[field].clone()),
            _ => {
                let symbols: Vec<_> = (0..=recipe.size(5)).map(|_| recipe.random(limit)).collect();
                let table = Fse::covering(&symbols, [9, 8, 9][field], recipe);
                header.extend(table.description());
                (2, table)
            }
        };
        header[0] |= mode << (6 - 2 * field);
        table
    });

    let wanted = if recipe.is_large && recipe.choose(16) == 15 {
        0x7eff + recipe.size(8)
    } else {
        recipe.size(11)
    };
    let (mut sequences, mut extras, mut symbols) =
        (Vec::new(), Vec::new(), [const { Vec::new() }; 3]);
    let (mut size, mut misfits) = (0, 0);
    while sequences.len() < wanted && misfits < 30 {
        let drawn =
            tables.each_ref().map(|table| table.symbols[recipe.random(table.symbols.len())]);
        let codes = [0, 1, 2].map(|field| code(field, drawn[field]));
        let extra = codes.map(|(_, bit_count)| (recipe.random(1 << bit_count), bit_count));
        let [literals, value, matched] = [0, 1, 2].map(|field| codes[field].0 + extra[field].0);
        let [first, second, third] = context.offsets;
        let offsets = match (value, literals) {
            (1, 1..) => [first, second, third],
            (1, 0) | (2, 1..) => [second, first, third],
            (2, 0) | (3, 1..) => [third, first, second],
            (3, 0) => [first - 1, first, second],
            _ => [value - 3, first, second],
        };
        if !(1..=history + size + literals).contains(&offsets[0])
            || size + literals + matched > recipe.max_block()
        {
            misfits += 1;
            continue;
        }
        (context.offsets, misfits) = (offsets, 0);
        size += literals + matched;
        sequences.push([literals, offsets[0], matched]);
        extras.push(extra);
        symbols.iter_mut().zip(drawn).for_each(|(symbols, symbol)| symbols.push(symbol));
    }

    let count = match sequences.len() {
        count @ ..128 if recipe.choose(4) > 0 => vec![count as u8],
        count @ ..0x7f00 => (0x8000 + count as u16).to_be_bytes().into(),
        count => [&[255][..], &(count as u16 - 0x7f00).to_le_bytes()].concat(),
    };
    if sequences.is_empty() {
        return (count, sequences);
    }
    let states = [0, 1, 2].map(|field| tables[field].encode(&symbols[field]));
    let mut fields = Vec::new();
    for (index, extra) in extras.iter().enumerate() {
        let order = if index == 0 { [0, 1, 2] } else { [0, 2, 1] };
        fields.extend(order.map(|field| states[field][index]));
        fields.extend([extra[1], extra[2], extra[0]]);
    }
    context.tables = Some(tables);
    ([count, header, backward(&fields)].concat(), sequences)
}
