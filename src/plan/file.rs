use crate::buffer::try_push;
use crate::column::KnownPages;
use crate::error::Result;
use crate::filter::ChunkStatistics;
use crate::format::Footer;
use crate::limits::Limits;
use crate::schema::Schema;
use alloc::rc::Rc;
use alloc::vec::Vec;
use core::ops::Range;

/// All that the reads of one file share.
pub struct File {
    pub footer: Footer,
    pub schema: Schema,
    pub limits: Limits,
    /// Where the footer starts, if the file's size is known.
    pub data_end: Option<u64>,
    pub known_pages: Rc<KnownPages>,
    /// Of each row group, and then the number of rows.
    first_rows: Vec<u64>,
}

impl File {
    pub fn open(footer: Vec<u8>, data_end: Option<u64>, limits: Limits) -> Result<Self> {
        let footer = Footer::parse(footer)?;
        let schema = Schema::new(&footer, &limits)?;
        let mut first_rows = alloc::vec![0];
        for (index, group) in footer.row_groups.iter().enumerate() {
            let end = first_rows[index] + group.rows as u64;
            try_push(&mut first_rows, end)?;
        }
        Ok(Self { schema, footer, limits, data_end, known_pages: Rc::default(), first_rows })
    }

    pub fn rows(&self) -> u64 {
        self.first_rows[self.footer.row_groups.len()]
    }

    pub fn rows_of(&self, row_group: usize) -> Range<u64> {
        self.first_rows[row_group]..self.first_rows[row_group + 1]
    }

    pub fn statistics(&self, row_group: usize, column: usize) -> Option<ChunkStatistics<'_>> {
        ChunkStatistics::new(&self.footer, row_group, column, &self.schema.leaves[column])
    }

    pub fn column_path(&self, column: usize) -> Vec<&str> {
        self.schema.path(&self.footer, column)
    }
}
