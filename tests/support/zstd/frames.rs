//! Frames and blocks.

use super::entropy::little_endian;
use super::literals::{self, Huffman};
use super::recipe::{MAX_BLOCK, Recipe};
use super::sequences::{self, Context};

#[derive(Default)]
pub struct Page {
    pub stored: Vec<u8>,
    pub content: Vec<u8>,
    pub longest_offset: usize,
}

/// One frame or a few, some of them skippable. The content has at most 3 MiB.
pub fn from_recipe(recipe: &[u8]) -> Page {
    let recipe = &mut Recipe::new(recipe);
    let mut page = Page::default();
    for _ in 0..[1, 1, 1, 1, 1, 1, 2, 3][recipe.choose(8)] {
        if recipe.choose(16) == 15 {
            let size = recipe.size(4);
            page.stored.extend((0x184d_2a50 + recipe.choose(16) as u32).to_le_bytes());
            page.stored.extend([little_endian(size as u64, 4), recipe.bytes(size)].concat());
        }
        let mut frame = Blocks::default();
        for _ in 0..=recipe.size(3) {
            frame.add_any(recipe);
        }
        frame.finish(recipe, &mut page);
    }
    page
}

/// A frame whose sequences can reach `history` bytes back.
pub fn after_history(history: usize, recipe: &[u8]) -> Page {
    let recipe = &mut Recipe::new(recipe);
    recipe.is_large = true;
    let mut frame = Blocks::default();
    while frame.content.len() < history {
        let bytes = recipe.bytes(MAX_BLOCK);
        frame.add(0, MAX_BLOCK, &bytes, &bytes);
    }
    for _ in 0..200 {
        frame.add_compressed(recipe);
    }
    let mut page = Page::default();
    frame.finish(recipe, &mut page);
    page
}

#[derive(Default)]
struct Blocks {
    stored: Vec<u8>,
    content: Vec<u8>,
    last_header: usize,
    largest: usize,
    longest_offset: usize,
    huffman: Option<Huffman>,
    context: Context,
}

impl Blocks {
    fn add(&mut self, kind: u64, size: usize, stored: &[u8], content: &[u8]) {
        self.last_header = self.stored.len();
        self.largest = self.largest.max(size);
        self.stored.extend(little_endian((size as u64) << 3 | kind << 1, 3));
        self.stored.extend(stored);
        self.content.extend(content);
    }

    fn add_any(&mut self, recipe: &mut Recipe) {
        let kind = recipe.choose(6);
        if kind >= 2 {
            return self.add_compressed(recipe);
        }
        let size = recipe.size(18).min(MAX_BLOCK);
        let stored = recipe.bytes(if kind == 0 { size } else { 1 });
        self.add(kind as u64, size, &stored, &stored.repeat(if kind == 0 { 1 } else { size }));
    }

    fn add_compressed(&mut self, recipe: &mut Recipe) {
        let (mut huffman, mut context) = (self.huffman.clone(), self.context.clone());
        let (second, sequences) = sequences::section(self.content.len(), &mut context, recipe);
        let sum = |field: usize| sequences.iter().map(|sequence| sequence[field]).sum::<usize>();
        let left_over = recipe.size(13).min(MAX_BLOCK - sum(0) - sum(2));
        let (first, literals) = literals::section(sum(0) + left_over, &mut huffman, recipe);
        let stored = [first, second].concat();
        if stored.len() > MAX_BLOCK {
            return self.add(0, 0, &[], &[]);
        }
        (self.huffman, self.context) = (huffman, context);
        self.largest = self.largest.max(literals.len() + sum(2));

        let mut literals = &literals[..];
        for [literals_length, offset, mut match_length] in sequences {
            self.content.extend(literals.split_off(..literals_length).expect("enough literals"));
            self.longest_offset = self.longest_offset.max(offset);
            let from = self.content.len() - offset;
            while match_length > 0 {
                let count = match_length.min(self.content.len() - from);
                self.content.extend_from_within(from..from + count);
                match_length -= count;
            }
        }
        self.add(2, stored.len(), &stored, literals);
    }

    fn finish(mut self, recipe: &mut Recipe, page: &mut Page) {
        self.stored[self.last_header] |= 1;
        let size = self.content.len();
        let is_single_segment = self.largest <= size && recipe.choose(2) == 0;
        let (size_flag, size_field) = match recipe.choose(4) {
            0 if !is_single_segment => (0, Vec::new()),
            0 if size < 256 => (0, vec![size as u8]),
            0 | 1 if (256..65792).contains(&size) => (1, little_endian(size as u64 - 256, 2)),
            3 => (3, little_endian(size as u64, 8)),
            _ => (2, little_endian(size as u64, 4)),
        };
        let (dictionary_flag, has_checksum) = (recipe.choose(4), recipe.choose(4) == 3);

        page.stored.extend(0xfd2f_b528u32.to_le_bytes());
        let flags = u8::from(is_single_segment) << 5 | u8::from(has_checksum) << 2;
        page.stored.push(size_flag << 6 | flags | dictionary_flag as u8);
        if !is_single_segment {
            // The smallest window that will do, or any up to 2 GiB.
            let window = |descriptor: u8| (8 + u64::from(descriptor % 8)) << (7 + descriptor / 8);
            let least = if recipe.choose(2) == 0 { 0 } else { recipe.choose(169) as u8 };
            page.stored.extend((least..).find(|&d| window(d) >= size.max(self.largest) as u64));
        }
        page.stored.extend(vec![0; [0, 1, 2, 4][dictionary_flag]]);
        page.stored.extend(size_field);
        page.stored.extend(self.stored);
        if has_checksum {
            page.stored.extend(little_endian(xxhash_rust::xxh64::xxh64(&self.content, 0), 4));
        }
        page.content.extend(self.content);
        page.longest_offset = page.longest_offset.max(self.longest_offset);
    }
}
