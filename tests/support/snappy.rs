//! Writes Snappy streams element by element, in forms that no compressor would choose too.

use std::sync::LazyLock;

/// The elements of a stream, and how much output they claim.
#[derive(Clone, Default)]
pub struct Elements {
    pub bytes: Vec<u8>,
    pub size: usize,
}

impl Elements {
    /// The length takes `width` bytes after the tag, from 0 to 4.
    pub fn literal(&mut self, bytes: &[u8], width: usize) -> &mut Self {
        let stored = bytes.len() - 1;
        assert!(if width == 0 { stored < 60 } else { (stored as u64) < 1 << (8 * width) });
        self.bytes.push((if width == 0 { stored } else { 59 + width } << 2) as u8);
        self.bytes.extend(&stored.to_le_bytes()[..width]);
        self.bytes.extend(bytes);
        self.size += bytes.len();
        self
    }

    /// The offset takes `width` bytes after the tag: 1, 2 or 4.
    pub fn copy(&mut self, offset: usize, len: usize, width: usize) -> &mut Self {
        assert!(can_copy(offset, len, width));
        let tag = match width {
            1 => offset >> 8 << 5 | (len - 4) << 2 | 1,
            2 => (len - 1) << 2 | 2,
            _ => (len - 1) << 2 | 3,
        };
        self.bytes.push(tag as u8);
        self.bytes.extend(&offset.to_le_bytes()[..width]);
        self.size += len;
        self
    }

    /// The stream, with `size` in its preamble.
    pub fn stream(&self, mut size: usize) -> Vec<u8> {
        let mut stream = Vec::new();
        while size >= 0x80 {
            stream.push(size as u8 | 0x80);
            size >>= 7;
        }
        stream.push(size as u8);
        stream.extend(&self.bytes);
        stream
    }
}

pub fn can_copy(offset: usize, len: usize, width: usize) -> bool {
    match width {
        1 => (4..12).contains(&len) && offset < 1 << 11,
        2 => (1..=64).contains(&len) && offset < 1 << 16,
        _ => (1..=64).contains(&len),
    }
}

/// Turns any bytes into a stream and the size to decode it to. The first four choose a length and
/// a flaw, or none. Each further four give a run of valid elements.
pub fn from_recipe(recipe: &[u8]) -> (Vec<u8>, usize) {
    let Some((&[flaw, low, high, value], steps)) = recipe.as_chunks().0.split_first() else {
        return (vec![0], 0);
    };
    let mut elements = Elements::default();
    let place = usize::from(u16::from_le_bytes([low, high]));
    // Long streams are slow to check, so they are rare.
    let enough = [300, 1000, 4000, 4000, 4000, 1000, 300, 8000][usize::from(flaw >> 3 & 7)];
    let enough = if flaw >= 0xf8 && value >= 0x80 { 100_000 } else { enough };
    for (index, &step) in steps.iter().enumerate() {
        if elements.size > enough {
            break;
        }
        add_run(&mut elements, step);
        if flaw % 8 == 0 && index == place % 64 {
            // An offset just before the output's start, or 0.
            let offset = if value & 1 == 0 { elements.size + 1 } else { 0 };
            add_copy(&mut elements, offset, usize::from(value >> 2) + 1, value >> 1 & 1);
        }
    }
    let size = match flaw % 8 {
        1 => elements.size.saturating_sub(place >> (value % 16)),
        2 => elements.size + usize::from(value),
        _ => elements.size,
    };
    let mut stream = elements.stream(size);
    let at = stream.len() - 1 - place % stream.len();
    match flaw % 8 {
        3 => stream.truncate(at),
        4 => stream[at] = value,
        _ => {}
    }
    (stream, size)
}

fn add_run(elements: &mut Elements, [choice, a, b, c]: [u8; 4]) {
    let count = [1, 1, 1, 1, 2, 5, 40, 300][usize::from(choice >> 5)];
    let (form, number) = (choice >> 3 & 3, usize::from(u16::from_le_bytes([b, c])));
    let len = usize::from(a);
    for _ in 0..count {
        let size = elements.size;
        // These offsets are valid, and 0 stands for the output's very start.
        let within = |offset: usize| if offset == 0 { size } else { offset.min(size) };
        match choice & 7 {
            _ if size == 0 => add_literal(elements, len + 1, form),
            0 => add_literal(elements, len % 16 + 1, 0),
            1 => add_literal(elements, if count == 1 { len + 1 } else { len % 64 + 1 }, form),
            2 | 3 => add_copy(elements, within(number), len % 16 + 1, form),
            4 => add_copy(elements, within(number), len % 64 + 1, form),
            5 => add_copy(elements, within(number % 80), len % 64 + 1, form),
            // As in a column of 64-bit values.
            _ => {
                add_literal(elements, len % 5 + 1, 0);
                add_copy(elements, within(number >> (len >> 4)), 7 - len % 5, form & 1);
            }
        }
    }
}

fn add_literal(elements: &mut Elements, len: usize, form: u8) {
    // Bytes that depend on their position show a copy from the wrong place.
    static NOISE: LazyLock<Vec<u8>> = LazyLock::new(|| {
        (0..4096).map(|at: u32| ((at * at).wrapping_mul(0x9e37_79b1) >> 24) as u8).collect()
    });
    let width = if form < 3 { usize::from(len > 60) } else { 1 + elements.size % 4 };
    elements.literal(&NOISE[elements.size % 3833..][..len], width);
}

/// In the narrowest width that fits, or wider if `form` says so.
fn add_copy(elements: &mut Elements, offset: usize, len: usize, form: u8) {
    let least = [1, 2, 1, 4][usize::from(form)];
    let fits = |&width: &usize| width >= least && can_copy(offset, len, width);
    elements.copy(offset, len, [1, 2, 4].into_iter().find(fits).unwrap());
}
