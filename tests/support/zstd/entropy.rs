//! Bitstreams and FSE, from the writer's side.

use super::recipe::Recipe;

/// A value and its number of bits.
pub type Bits = (usize, u32);

pub fn little_endian(value: u64, byte_count: usize) -> Vec<u8> {
    value.to_le_bytes()[..byte_count].into()
}

fn forward(fields: impl Iterator<Item = Bits>) -> Vec<u8> {
    let (mut bytes, mut pending, mut count) = (Vec::new(), 0u64, 0);
    for (value, bit_count) in fields {
        pending |= (value as u64) << count;
        count += bit_count;
        while count >= 8 {
            bytes.push(pending as u8);
            (pending, count) = (pending >> 8, count - 8);
        }
    }
    bytes.extend((count > 0).then_some(pending as u8));
    bytes
}

/// `fields` are in the order of reading.
pub fn backward(fields: &[Bits]) -> Vec<u8> {
    forward(fields.iter().rev().copied().chain([(1, 1)]))
}

#[derive(Clone)]
pub struct Fse {
    log: u32,
    probabilities: Vec<i32>,
    /// By state.
    pub symbols: Vec<usize>,
    /// By symbol, in rising order.
    states: Vec<Vec<usize>>,
}

impl Fse {
    pub fn new(log: u32, probabilities: Vec<i32>) -> Self {
        let size = 1 << log;
        let rare: Vec<_> = (0..probabilities.len()).filter(|&s| probabilities[s] < 0).collect();
        let mut symbols = vec![0; size - rare.len()];
        let places = (0..size).map(|turn| turn * (size / 2 + size / 8 + 3) % size);
        let owners = probabilities.iter().enumerate().flat_map(|(s, &p)| (0..p).map(move |_| s));
        for (place, symbol) in places.filter(|&place| place < size - rare.len()).zip(owners) {
            symbols[place] = symbol;
        }
        symbols.extend(rare.iter().rev());
        let mut states = vec![Vec::new(); probabilities.len()];
        for (state, &symbol) in symbols.iter().enumerate() {
            states[symbol].push(state);
        }
        Self { log, probabilities, symbols, states }
    }

    pub fn rle(symbol: usize) -> Self {
        Self::new(0, [vec![0; symbol], vec![1]].concat())
    }

    /// A table in which each of `symbols`, at most 32, can occur.
    pub fn covering(symbols: &[usize], max_log: u32, recipe: &mut Recipe) -> Self {
        let log = 5 + recipe.choose(max_log as usize - 4) as u32;
        let mut probabilities = vec![0; symbols.iter().max().expect("a symbol") + 1];
        for &symbol in symbols {
            probabilities[symbol] = [1, -1][recipe.random(2)];
        }
        let owned = probabilities.iter().filter(|&&probability| probability != 0).count();
        let favoured = 1 + recipe.choose(symbols.len());
        for _ in owned..1 << log {
            let probability = &mut probabilities[symbols[recipe.random(favoured)]];
            *probability = i32::abs(*probability) + 1;
        }
        Self::new(log, probabilities)
    }

    pub fn description(&self) -> Vec<u8> {
        let mut fields = vec![(self.log as usize - 5, 4)];
        let mut max: usize = (1 << self.log) + 1;
        let mut rest = &self.probabilities[..];
        while let Some(&probability) = rest.split_off_first() {
            let (value, width) = ((probability + 1) as usize, max.ilog2() + 1);
            let spare = (1 << width) - 1 - max;
            fields.push(match value {
                _ if value < spare => (value, width - 1),
                _ if value < 1 << (width - 1) => (value, width),
                _ => (value + spare, width),
            });
            max -= probability.unsigned_abs() as usize;
            if probability == 0 {
                let zeros = rest.iter().take_while(|&&next| next == 0).count();
                rest = &rest[zeros..];
                fields.extend((0..zeros / 3).map(|_| (3, 2)).chain([(zeros % 3, 2)]));
            }
        }
        forward(fields.into_iter())
    }

    /// For each symbol, the bits that lead to its state. The last state is one with the most bits.
    pub fn encode(&self, symbols: &[usize]) -> Vec<Bits> {
        let (&last, earlier) = symbols.split_last().expect("a symbol");
        let mut state = self.states[last][0];
        let mut fields = Vec::new();
        for &symbol in earlier.iter().rev() {
            let (states, target) = (&self.states[symbol], state + (1 << self.log));
            let bit_count = (target / states.len()).ilog2();
            fields.push((target % (1 << bit_count), bit_count));
            state = states[(target >> bit_count) - states.len()];
        }
        fields.push((state, self.log));
        fields.reverse();
        fields
    }
}
