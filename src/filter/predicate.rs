//! What a filter asks of a column's values. A predicate has two jobs: it judges bounds, so that
//! rows can be skipped unread, and it tests values.

use super::{Bounds, Domain, Endpoints, IntervalSet, Scalar, Verdict};
use crate::buffer::{Buffer, Cursor, Values};
use crate::error::Result;

pub enum Predicate {
    /// The same for every value. It tells nulls from the rest, also in a struct.
    Constant(bool),
    /// All the comparisons, `$in`, and whatever AND, OR and NOT make of them.
    Intervals(IntervalSet),
}

impl Predicate {
    /// Reads what `encodePredicate` in `src/js/file/filter/encode.ts` writes.
    pub fn decode(cursor: &mut Cursor, domain: Domain) -> Result<Self> {
        let (has_lowest, count) = (cursor.length()? == 1, cursor.length()?);
        let mut set = IntervalSet { endpoints: Endpoints::new(domain), has_lowest };
        for _ in 0..count {
            let length = cursor.length()?;
            set.push(domain.decode(cursor.take(length)?))?;
        }
        Ok(match set.endpoints.count() {
            0 => Self::Constant(set.has_lowest),
            _ => Self::Intervals(set),
        })
    }

    /// The verdict on the values within some bounds, nulls aside.
    pub fn judge(&self, bounds: &Bounds) -> Verdict {
        match self {
            Self::Constant(matches) => Verdict::of(*matches),
            Self::Intervals(set) => {
                let rank = |scalar| set.endpoints.rank(scalar);
                let lowest = bounds.min.map_or(0, rank);
                if lowest != bounds.max.map_or(set.endpoints.count(), rank) {
                    return Verdict::Maybe;
                }
                let verdict = Verdict::of(set.has_rank(lowest));
                if bounds.may_have_nan {
                    return verdict.join(Verdict::of(set.contains(Scalar::NAN)));
                }
                verdict
            }
        }
    }

    /// Fills `matches` with a byte for each value: 1 if it matches, and 0 if not.
    pub fn test(&self, values: &Values, matches: &mut [u8], scratch: &mut Buffer) -> Result<()> {
        match self {
            Self::Constant(all) => matches.fill((*all).into()),
            Self::Intervals(set) => {
                scratch.clear();
                let ranks = scratch.grow(values.len())?;
                set.endpoints.rank_all(values, ranks)?;
                let pairs = matches.iter_mut().zip(ranks);
                pairs.for_each(|(matches, rank)| *matches = set.has_rank(*rank as usize).into());
            }
        }
        Ok(())
    }
}
