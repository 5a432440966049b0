//! The FSE tables of a block's sequences, laid out for the loop that reads them. `codec::zstd::fse`
//! explains FSE.

use super::codes::Field;
use alloc::boxed::Box;

pub const MAX_STATES: usize = 512;
/// The most bits that a sequence's three next states take.
pub(super) const MAX_STATE_BITS: u32 = 9 + 8 + 9;

/// A row of an FSE table. The next state is `baseline` plus the next `bit_count` bits.
#[derive(Clone, Copy, Default)]
pub struct State {
    pub symbol: u8,
    pub bit_count: u8,
    pub baseline: u16,
}

/// A [`State`] together with its symbol's code, and all that can be worked out ahead. It has 16
/// bytes in wasm.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
pub(super) struct Entry {
    pub value_baseline: u32,
    extra_mask: u32,
    /// The address of the entry for [`State::baseline`]. An index would cost the loop a register
    /// for the table's start, and it has none to spare.
    next_address: usize,
    /// The mask of the next state's bits, times the size of an entry.
    step_mask: u16,
    pub extra_bits: u8,
    state_bits: u8,
}

impl Entry {
    /// The code's extra bits, which are the lowest of `word`.
    #[inline(always)]
    pub fn extra(&self, word: u64) -> usize {
        (word as u32 & self.extra_mask) as usize
    }
}

/// Shifted left by this, a number of entries is a number of bytes.
pub(super) const ENTRY_SHIFT: u32 = size_of::<Entry>().ilog2();

/// One table for each [`Field`].
///
/// Every entry, whether in use or not, has a code of its table's field, and leads only to entries
/// of the same table. Only [`Self::set`] writes them, and the box keeps them at their addresses.
pub struct SequenceTables(Box<[[Entry; MAX_STATES]]>);

impl Default for SequenceTables {
    fn default() -> Self {
        let mut tables = Self(alloc::vec![[Entry::default(); MAX_STATES]; 3].into());
        for field in Field::ALL {
            tables.set(field, &[State::default(); MAX_STATES]);
        }
        tables
    }
}

impl SequenceTables {
    /// Panics if a symbol is no code of `field`, or if a state has too many bits for `field` or
    /// leads beyond [`MAX_STATES`].
    #[inline(never)]
    pub fn set(&mut self, field: Field, states: &[State]) {
        let (table, codes) = (&mut self.0[field as usize], field.codes());
        let max_log = field.max_accuracy_log();
        let address = table.as_ptr().addr();
        for (entry, state) in table.iter_mut().zip(states) {
            let code = codes[usize::from(state.symbol)];
            let (baseline, state_mask) = (usize::from(state.baseline), mask(state.bit_count));
            assert!(
                u32::from(state.bit_count) <= max_log
                    && baseline + (state_mask as usize) < MAX_STATES
            );
            *entry = Entry {
                value_baseline: code.baseline,
                extra_mask: mask(code.extra_bits),
                next_address: address + baseline * size_of::<Entry>(),
                step_mask: (state_mask << ENTRY_SHIFT) as u16,
                extra_bits: code.extra_bits,
                state_bits: state.bit_count,
            };
        }
    }

    #[inline(always)]
    pub(super) fn entry(&self, field: Field, state: usize) -> &Entry {
        &self.0[field as usize][state]
    }

    #[inline(always)]
    pub(super) fn state_of(&self, entry: &Entry) -> usize {
        (core::ptr::from_ref(entry).addr() - self.0.as_ptr().addr()) / size_of::<Entry>()
            % MAX_STATES
    }

    /// The entry after `entry`. Rotates the next state's bits into `word`, and counts them. They
    /// must come to rest at bit [`ENTRY_SHIFT`], where they need no shift to be added to an address.
    ///
    /// # Safety
    /// `entry` is one of these tables'.
    #[inline(always)]
    pub(super) unsafe fn next(&self, entry: &Entry, word: &mut u64, bit_count: &mut u32) -> &Entry {
        *word = word.rotate_left(entry.state_bits.into());
        *bit_count += u32::from(entry.state_bits);
        let entries = self.0.as_flattened();
        let step = *word as usize & usize::from(entry.step_mask);
        // SAFETY: `set` has checked that the baseline plus the whole mask lies in the table.
        unsafe {
            let next = entries.as_ptr().with_addr(entry.next_address).byte_add(step);
            debug_assert!(entries.as_ptr_range().contains(&next));
            &*next
        }
    }
}

#[inline(always)]
fn mask(bit_count: u8) -> u32 {
    (1 << bit_count) - 1
}
