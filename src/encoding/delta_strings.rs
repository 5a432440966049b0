//! DELTA_LENGTH_BYTE_ARRAY: all the lengths as deltas, then all the bytes. DELTA_BYTE_ARRAY puts
//! before that how many bytes each value shares with the one before.
//! <https://parquet.apache.org/docs/file-format/data-pages/encodings/>
//!
//! So `fern`, `ferry`, `fig` become prefix lengths 0 3 1, suffix lengths 4 2 2, and `fernryig`.

use super::BLOCK;
use super::delta::DeltaDecoder;
use crate::buffer::{Buffer, Cursor, Layout, Values};
use crate::error::{Result, ensure};
use crate::kernel::{self, StringSink};

pub struct DeltaByteArrayDecoder {
    prefixes: Option<DeltaDecoder>,
    suffixes: DeltaDecoder,
    /// Of the next suffix.
    position: usize,
    /// A second reader of the prefix lengths, a block ahead. A small page can expand to very long
    /// values, so the next block's size must be known before it is decoded.
    ahead: Option<DeltaDecoder>,
    longest_prefix: u32,
}

impl DeltaByteArrayDecoder {
    pub fn open(bytes: &[u8], has_prefixes: bool) -> Result<Self> {
        let prefixes = has_prefixes.then(|| DeltaDecoder::open(bytes, 0)).transpose()?;
        let suffixes =
            DeltaDecoder::open(bytes, prefixes.map_or(Ok(0), |deltas| deltas.end(bytes))?)?;
        let position = suffixes.end(bytes)?;
        let mut strings = Self { prefixes, suffixes, position, ahead: prefixes, longest_prefix: 0 };
        strings.look_ahead(bytes, &mut [0; BLOCK])?;
        Ok(strings)
    }

    /// No value in the next block shares more bytes than this.
    pub fn longest_prefix(&self) -> usize {
        self.longest_prefix as usize
    }

    fn look_ahead(&mut self, bytes: &[u8], scratch: &mut [u32]) -> Result<()> {
        let Some(ahead) = &mut self.ahead else { return Ok(()) };
        let count = ahead.left().min(scratch.len());
        ahead.read_32(bytes, &mut scratch[..count])?;
        self.longest_prefix = scratch[..count].iter().copied().fold(self.longest_prefix, u32::max);
        Ok(())
    }

    /// `scratch` has three words for each value. `previous` holds the last value read.
    #[inline(never)]
    pub fn read(
        &mut self,
        bytes: &[u8],
        scratch: &mut [u32],
        previous: &mut Buffer,
        out: &mut Values,
    ) -> Result<()> {
        let count = scratch.len() / 3;
        let (suffixes, scratch) = scratch.split_at_mut(count);
        let (prefixes, ends) = scratch.split_at_mut(count);
        self.look_ahead(bytes, ends)?;
        self.suffixes.read_32(bytes, suffixes)?;
        let suffix_bytes = total(suffixes);
        let input = &bytes[self.position..];
        Cursor::new(input, 0).take(suffix_bytes)?;
        self.position += suffix_bytes;

        match &mut self.prefixes {
            Some(deltas) => deltas.read_32(bytes, prefixes)?,
            None if out.layout() == Layout::Variable => {
                return append(suffixes, &input[..suffix_bytes], out);
            }
            None => prefixes.fill(0),
        }
        check_lengths(prefixes, suffixes, previous.len(), out.layout())?;
        let sink = match out.layout() {
            Layout::Fixed(_) => StringSink { base: 0, ends, data: out.grow(count)? },
            Layout::Variable => out.sink(count, total(prefixes).saturating_add(suffix_bytes))?,
        };
        kernel::join_prefixes((prefixes, suffixes), input, previous, sink);
        if out.layout() == Layout::Variable {
            out.commit(count);
        }
        previous.clear();
        previous.extend(out.get(out.len() - 1))
    }
}

fn total(lengths: &[u32]) -> usize {
    lengths.iter().map(|&length| u64::from(length)).sum::<u64>().try_into().unwrap_or(usize::MAX)
}

fn append(lengths: &[u32], bytes: &[u8], out: &mut Values) -> Result<()> {
    let sink = out.sink(lengths.len(), bytes.len())?;
    sink.data[..bytes.len()].copy_from_slice(bytes);
    sink.ends.copy_from_slice(lengths);
    kernel::prefix_sum(sink.ends, 0, sink.base);
    out.commit(lengths.len());
    Ok(())
}

/// Checks that no prefix is longer than the value before it. Suffixes lie within the page, so a
/// length can overflow only if its prefix is too long, which fails the check anyway.
fn check_lengths(
    prefixes: &[u32],
    suffixes: &[u32],
    previous: usize,
    layout: Layout,
) -> Result<()> {
    let lengths =
        prefixes.iter().zip(suffixes).map(|(prefix, suffix)| prefix.wrapping_add(*suffix));
    let fit = prefixes[1..]
        .iter()
        .zip(lengths.clone())
        .fold(true, |fit, (&prefix, before)| fit & (prefix <= before));
    ensure!(
        fit && prefixes[0] as usize <= previous,
        "A value shares more bytes than the one before it has."
    );
    if let Layout::Fixed(width) = layout {
        let mut lengths = lengths;
        ensure!(
            lengths.all(|length| length as usize == width),
            "A fixed-length value has another length."
        );
    }
    Ok(())
}
