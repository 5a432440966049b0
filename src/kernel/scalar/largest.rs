/// Zero if there are no words.
pub fn largest(words: &[u32]) -> u32 {
    words.iter().fold(0, |largest, &word| word.max(largest))
}
