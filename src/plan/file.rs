use crate::column::KnownPages;
use crate::error::Result;
use crate::format::Footer;
use crate::limits::Limits;
use crate::schema::Schema;
use alloc::rc::Rc;
use alloc::vec::Vec;

/// All that the reads of one file share.
pub struct File {
    pub footer: Footer,
    pub schema: Schema,
    pub limits: Limits,
    /// Where the footer starts, if the file's size is known.
    pub data_end: Option<u64>,
    pub known_pages: Rc<KnownPages>,
}

impl File {
    pub fn open(footer: Vec<u8>, data_end: Option<u64>, limits: Limits) -> Result<Self> {
        let footer = Footer::parse(footer)?;
        let schema = Schema::new(&footer, &limits)?;
        Ok(Self { schema, footer, limits, data_end, known_pages: Rc::default() })
    }

    pub fn rows(&self) -> u64 {
        self.footer.row_groups.iter().map(|group| group.rows as u64).sum()
    }

    pub fn column_path(&self, column: usize) -> Vec<&str> {
        self.schema.path(&self.footer, column)
    }
}
