//! Unchecked access to a slice. With debug assertions, as in the tests and under the fuzzer, each
//! access is checked after all, and against the slice itself and not just its allocation.

use super::vector::Vector;

#[derive(Clone, Copy)]
pub struct Region {
    pub start: *mut u8,
    end: *mut u8,
}

impl Region {
    #[inline(always)]
    pub fn readable(bytes: &[u8]) -> Self {
        let range = bytes.as_ptr_range();
        Self { start: range.start.cast_mut(), end: range.end.cast_mut() }
    }

    #[inline(always)]
    pub fn writable(bytes: &mut [u8]) -> Self {
        let range = bytes.as_mut_ptr_range();
        Self { start: range.start, end: range.end }
    }

    #[inline(always)]
    pub fn bytes_before(self, place: *mut u8) -> usize {
        place.addr() - self.start.addr()
    }

    #[inline(always)]
    pub fn bytes_from(self, place: *mut u8) -> usize {
        self.end.addr() - place.addr()
    }

    /// # Safety
    /// The slice is still borrowed, and has 16 bytes at `place`.
    #[inline(always)]
    pub unsafe fn load(self, place: *mut u8) -> Vector {
        debug_assert!(self.has_vector_at(place));
        // SAFETY: by the caller's word. Any bytes are a valid vector.
        unsafe { place.cast::<Vector>().read_unaligned() }
    }

    /// # Safety
    /// The region is writable, and its slice is still borrowed and has 16 bytes at `place`.
    #[inline(always)]
    pub unsafe fn store(self, place: *mut u8, vector: Vector) {
        debug_assert!(self.has_vector_at(place));
        // SAFETY: by the caller's word.
        unsafe { place.cast::<Vector>().write_unaligned(vector) }
    }

    fn has_vector_at(self, place: *mut u8) -> bool {
        (self.start..=self.end).contains(&place) && size_of::<Vector>() <= self.bytes_from(place)
    }
}
