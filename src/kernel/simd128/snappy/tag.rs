//! What a tag byte says. Its low two bits give the kind of element.
//!
//! | Kind | Tag | Length | After the tag |
//! |---|---|---|---|
//! | Literal | `nnnnnn00` | n + 1, up to 60 | The bytes |
//! | Long literal | `1111kk00` | What follows, plus 1 | k + 1 bytes of length, then the bytes |
//! | `COPY_1` | `hhhnnn01` | n + 4 | The offset's low byte; `hhh` are its high bits |
//! | `COPY_2` | `nnnnnn10` | n + 1 | 2 bytes of offset |
//! | `COPY_4` | `nnnnnn11` | n + 1 | 4 bytes of offset |

pub const LITERAL: usize = 0;
pub const COPY_1: usize = 1;
pub const COPY_2: usize = 2;

/// The longest literal whose length fits in its tag.
pub const LONGEST_IN_TAG: usize = 60;

pub const fn kind(tag: usize) -> usize {
    tag & 3
}

/// For a long literal, this is `LONGEST_IN_TAG` plus the number of bytes that hold its length.
pub const fn len(tag: usize) -> usize {
    if kind(tag) == COPY_1 { (tag >> 2 & 7) + 4 } else { (tag >> 2) + 1 }
}

/// The bits of its offset that the tag of a `COPY_1` holds.
pub const fn high_offset(tag: usize) -> usize {
    tag >> 5 << 8
}

/// How to decode a `COPY_1` or a `COPY_2`. Both are common, so a branch would be a toss-up.
#[derive(Clone, Copy)]
#[repr(align(8))]
pub struct CopyTag {
    len: u16,
    offset_mask: u16,
    high_offset: u16,
}

impl CopyTag {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len.into()
    }

    /// `after` is the two bytes after the tag.
    #[inline(always)]
    pub fn offset(&self, after: usize) -> usize {
        after & usize::from(self.offset_mask) | usize::from(self.high_offset)
    }
}

/// By tag. Literals and `COPY_4` get the invalid offset 0, and so need no test of their own.
pub static COPIES: [CopyTag; 256] = {
    let mut table = [CopyTag { len: 0, offset_mask: 0, high_offset: 0 }; 256];
    let mut tag = 0;
    while tag < 256 {
        let (len, high_offset) = (len(tag) as u16, high_offset(tag) as u16);
        match kind(tag) {
            COPY_1 => table[tag] = CopyTag { len, offset_mask: 0xff, high_offset },
            COPY_2 => table[tag] = CopyTag { len, offset_mask: 0xffff, high_offset: 0 },
            _ => {}
        }
        tag += 1;
    }
    table
};
