use marquetry::internals::column::{ChunkPages, KnownPages, PageStart};
use std::collections::BTreeSet;
use std::rc::Rc;

const PAGES: usize = 30_000;
const PAGE_ROWS: usize = 10;

fn offset(column: usize, page: usize) -> u64 {
    (page * (column + 1)) as u64 * 20_000
}

tests! {
    fn too_many_page_starts_are_thinned_out_and_the_rest_stay_right() {
        let file = Rc::<KnownPages>::default();
        let chunks = [0, 1].map(|column| ChunkPages { file: file.clone(), chunk: (0, column) });
        for (column, chunk) in chunks.iter().enumerate() {
            for page in 1..PAGES {
                let (offset, first_row) = (offset(column, page), page * PAGE_ROWS);
                chunk.insert(PageStart { offset, levels_left: 1, first_row, ordinal: 0, dictionary_bytes: 0 }, 0);
            }
        }
        let mut kept = BTreeSet::new();
        for (column, chunk) in chunks.iter().enumerate() {
            for row in (10..PAGES - 10).map(|page| page * PAGE_ROWS + 3) {
                let (Some(start), Some(next)) = chunk.around(row) else { panic!("row {row}") };
                assert!((start.first_row..next.first_row).contains(&row));
                assert!(next.first_row - start.first_row <= 4 * PAGE_ROWS);
                assert_eq!(start.offset, offset(column, start.first_row / PAGE_ROWS));
                kept.insert((column, start.offset));
            }
        }
        assert!(kept.len() <= 32 * 1024, "{} starts", kept.len());
    }
}
