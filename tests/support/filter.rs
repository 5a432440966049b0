//! Filters as trees, and their encoding.

#[derive(Clone, Debug)]
pub enum Filter {
    And(Vec<Filter>),
    Or(Vec<Filter>),
    /// Membership starts as `has_lowest`, and turns at each endpoint. Integers are little-endian.
    Test {
        field: usize,
        matches_null: bool,
        has_lowest: bool,
        endpoints: Vec<Vec<u8>>,
    },
    /// With the doubles of `src/js/file/filter/bbox.ts`.
    Box {
        field: usize,
        is_negated: bool,
        doubles: [f64; 15],
    },
}

impl Filter {
    pub fn encode(&self) -> Vec<u8> {
        let numbers = |numbers: &[usize]| -> Vec<u8> {
            numbers.iter().flat_map(|&number| (number as u32).to_le_bytes()).collect()
        };
        let (head, parts): (_, Vec<_>) = match self {
            Self::And(operands) | Self::Or(operands) => (
                numbers(&[matches!(self, Self::Or(_)).into(), operands.len()]),
                operands.iter().map(Self::encode).collect(),
            ),
            &Self::Test { field, matches_null, has_lowest, ref endpoints } => (
                numbers(&[2, field, matches_null.into(), 0, has_lowest.into(), endpoints.len()]),
                endpoints.iter().map(|it| [numbers(&[it.len()]), it.clone()].concat()).collect(),
            ),
            &Self::Box { field, is_negated, doubles } => (
                numbers(&[4, field, is_negated.into()]),
                doubles.iter().map(|it| it.to_le_bytes().into()).collect(),
            ),
        };
        [head, parts.concat()].concat()
    }
}
