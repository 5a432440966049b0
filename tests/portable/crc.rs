//! The CRC-32, which shortens a long page first, against the `crc` crate on the whole.

use crate::patterns::bytes;
use ::crc::{CRC_32_ISO_HDLC, Crc};
use fastrand::Rng;
use marquetry::internals::kernel::crc::crc32;

tests! {
    fn equals_the_plain_crc() {
        let plain = Crc::<u32>::new(&CRC_32_ISO_HDLC);
        let random = bytes(&mut Rng::with_seed(1), 70_000);
        // Around the shortest page that is divided, and the ends of its first two blocks.
        let edges = [9, 4800, 10_592, 18_784, 69_000];
        for len in edges.into_iter().flat_map(|edge| edge - 9..edge + 10) {
            for page in [&random[len % 3..][..len], &vec![0; len], &vec![0xff; len]] {
                assert_eq!(crc32(page), plain.checksum(page), "{len} bytes");
            }
        }
    }
}
