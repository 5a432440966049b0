use super::DataType;
use alloc::string::String;
use alloc::vec::Vec;

pub type Metadata = Vec<(String, String)>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    /// `column` indexes the schema's leaves.
    Leaf {
        column: usize,
        data_type: DataType,
        is_dictionary: bool,
        /// Arrow's flag for a dictionary whose order has a meaning.
        is_ordered: bool,
        /// Whether bytes of a string that are not UTF-8 become U+FFFD, and are no error.
        replaces_invalid_utf8: bool,
    },
    Struct,
    List,
    FixedSizeList(usize),
    /// Its one child is a struct of the key and the value.
    Map {
        keys_sorted: bool,
    },
}

impl Kind {
    pub fn is_repeated(&self) -> bool {
        !matches!(self, Self::Leaf { .. } | Self::Struct)
    }
}

/// What a read makes of a geometry column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GeometryOutput {
    /// It is in a native encoding, and stays so.
    Stored,
    /// See `geometry::to_numbers`.
    Numbers,
    /// With the index of a `GeometryType`.
    GeoArrow(u8),
}

/// An Arrow field, with what ties it to the Parquet schema.
#[derive(Clone, Debug)]
pub struct Field {
    /// Its place in a pre-order walk of the file's fields. Options name fields by it.
    pub id: usize,
    pub name: String,
    pub kind: Kind,
    pub is_nullable: bool,
    /// The lowest definition level at which it is not null. A list at this level is empty.
    pub defined_at: u8,
    /// The schema element that it stands for. A list implied by a repeated field has none.
    pub element: Option<usize>,
    pub geometry: Option<GeometryOutput>,
    pub metadata: Metadata,
    pub children: Vec<Field>,
}

impl Field {
    /// The id after those of all its descendants.
    pub fn end_id(&self) -> usize {
        self.children.last().map_or(self.id + 1, Self::end_id)
    }

    /// The column of each leaf under some fields, and whether it is a dictionary.
    pub fn leaves(fields: &[Self]) -> Vec<(usize, bool)> {
        let mut leaves = Vec::new();
        for field in fields {
            match field.kind {
                Kind::Leaf { column, is_dictionary, .. } => leaves.push((column, is_dictionary)),
                _ => leaves.extend(Self::leaves(&field.children)),
            }
        }
        leaves
    }

    pub fn leaf_count(&self) -> usize {
        match self.kind {
            Kind::Leaf { .. } => 1,
            _ => self.children.iter().map(Self::leaf_count).sum(),
        }
    }
}
