use crate::buffer::Values;
use memchr::memmem::Finder;

/// Sets a byte for each of `strings` that has `needle`, which is not empty, and clears the others.
/// The strings lie back to back, so one search goes through them all.
pub fn find_in_strings(needle: &[u8], strings: &Values, matches: &mut [u8]) {
    let (finder, offsets) = (Finder::new(needle), strings.offsets());
    matches.fill(0);
    let mut string = 0;
    while let Some(found) = finder.find(&strings.data()[offsets[string] as usize..]) {
        let start = offsets[string] as usize + found;
        while offsets[string + 1] as usize <= start {
            string += 1;
        }
        // A match that runs on into the next string is none, and leaves no room for a later one.
        matches[string] = (start + needle.len() <= offsets[string + 1] as usize).into();
        string += 1;
    }
}
