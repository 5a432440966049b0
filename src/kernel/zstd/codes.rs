//! How the three numbers of a sequence are written: as a code, which stands for a baseline, and
//! extra bits to add to it. Literals length code 20 has the baseline 24 and two extra bits, so
//! it covers 24 to 27.
//! <https://www.rfc-editor.org/rfc/rfc8878#section-3.1.1.3.2.1.1>

/// The numbers of a sequence, in the order in which a block describes their tables.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Field {
    LiteralsLength,
    Offset,
    MatchLength,
}

#[derive(Clone, Copy)]
pub struct Code {
    pub baseline: u32,
    pub extra_bits: u8,
}

impl Field {
    pub const ALL: [Self; 3] = [Self::LiteralsLength, Self::Offset, Self::MatchLength];

    /// A table has at most two to the power of this many states.
    pub fn max_accuracy_log(self) -> u32 {
        if self == Self::Offset { 8 } else { 9 }
    }

    /// No length reaches 2^18, and no offset 2^32.
    pub fn codes(self) -> &'static [Code] {
        match self {
            Self::LiteralsLength => &LITERALS_LENGTHS,
            Self::Offset => &OFFSETS,
            Self::MatchLength => &MATCH_LENGTHS,
        }
    }
}

static LITERALS_LENGTHS: [Code; 36] =
    codes(0, &[1, 1, 1, 1, 2, 2, 3, 3, 4, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]);
static MATCH_LENGTHS: [Code; 53] =
    codes(3, &[1, 1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]);
static OFFSETS: [Code; 32] = codes(
    1,
    &[
        1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25,
        26, 27, 28, 29, 30, 31,
    ],
);

/// Codes that cover the numbers from `smallest` up without a gap. The last ones have these
/// `extra_bits`, and those before them have none.
const fn codes<const COUNT: usize>(smallest: u32, extra_bits: &[u8]) -> [Code; COUNT] {
    let mut codes = [Code { baseline: smallest, extra_bits: 0 }; COUNT];
    let mut index = 1;
    while index < COUNT {
        codes[index].baseline = codes[index - 1].baseline + (1 << codes[index - 1].extra_bits);
        if let Some(position) = index.checked_sub(COUNT - extra_bits.len()) {
            codes[index].extra_bits = extra_bits[position];
        }
        index += 1;
    }
    codes
}
