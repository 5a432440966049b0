//! What a filter asks of a column's values. A predicate has two jobs: it judges bounds, so that
//! rows can be skipped unread, and it tests values.

use super::search::find_in_strings;
use super::{Bounds, Domain, IntervalSet, Scalar, Scalars, Verdict};
use crate::buffer::{Buffer, Cursor, Layout, Values};
use crate::error::{Result, ensure};
use crate::geometry::{self, BoxPredicate};
use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::vec::Vec;

/// The host's engine for regular expressions. Given a pattern's number and some strings, it sets a
/// byte for each: 1 if that matches, and 0 if not.
pub type Matcher = Rc<dyn Fn(usize, &Values, &mut [u8]) -> Result<()>>;

pub enum Predicate {
    /// The same for every value. It tells nulls from the rest, also in a struct.
    Constant(bool),
    /// The comparisons, `$startsWith`, `$in`, and whatever AND, OR and NOT make of them.
    Intervals(IntervalSet),
    Contains {
        needle: Vec<u8>,
        is_negated: bool,
    },
    Pattern {
        matcher: Matcher,
        number: usize,
        is_negated: bool,
    },
    Box(Box<BoxPredicate>),
}

/// `PREDICATE_TAGS` in `src/js/file/filter/encode.ts`.
const INTERVALS: usize = 0;
const LIST: usize = 1;
const CONTAINS: usize = 2;
const PATTERN: usize = 3;

impl Predicate {
    /// Also gives the values of a long `$in`. Its set is empty until they are added.
    pub fn decode(
        cursor: &mut Cursor,
        domain: Domain,
        matcher: Option<&Matcher>,
    ) -> Result<(Self, Option<Scalars>)> {
        let (tag, is_negated, number) = (cursor.length()?, cursor.length()? == 1, cursor.length()?);
        let predicate = match (tag, matcher) {
            (INTERVALS | LIST, _) => {
                let (mut set, mut list) =
                    (IntervalSet::new(domain, is_negated), Scalars::new(domain));
                for _ in 0..number {
                    let length = cursor.length()?;
                    match domain.decode(cursor.take(length)?) {
                        scalar if tag == INTERVALS => set.push(scalar)?,
                        scalar if domain.beyond_range(scalar).is_eq() => list.push(scalar)?,
                        _ => {}
                    }
                }
                match (set.endpoints.count(), list.count()) {
                    (0, 0) => Self::Constant(set.has_lowest),
                    (0, _) => return Ok((Self::Intervals(set), Some(list))),
                    _ => Self::Intervals(set),
                }
            }
            (PATTERN, Some(matcher)) => {
                Self::Pattern { matcher: matcher.clone(), number, is_negated }
            }
            _ => {
                ensure!(tag == CONTAINS && number > 0, "The filter has an unknown predicate.");
                Self::Contains { needle: cursor.take(number)?.into(), is_negated }
            }
        };
        Ok((predicate, None))
    }

    pub fn as_box(&self) -> Option<&BoxPredicate> {
        match self {
            Self::Box(predicate) if geometry::IS_BUILT => Some(predicate),
            _ => None,
        }
    }

    /// About what a value costs to test, against a comparison.
    pub fn cost(&self) -> usize {
        match self {
            Self::Constant(_) | Self::Intervals(_) => 1,
            Self::Contains { .. } | Self::Box(_) => 8,
            Self::Pattern { .. } => 256,
        }
    }

    /// Whether a column index is worth fetching for it.
    pub fn can_be_judged(&self) -> bool {
        matches!(self, Self::Constant(_) | Self::Intervals(_))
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
            Self::Contains { .. } | Self::Pattern { .. } | Self::Box(_) => Verdict::Maybe,
        }
    }

    /// Fills `matches` with a byte for each value: 1 if it matches, and 0 if not.
    pub fn test(&self, values: &Values, matches: &mut [u8], scratch: &mut Buffer) -> Result<()> {
        let is_negated = match self {
            Self::Constant(all) => {
                matches.fill(0);
                all
            }
            Self::Intervals(set) => {
                scratch.clear();
                let ranks = scratch.grow(values.len())?;
                set.endpoints.rank_all(values, ranks)?;
                matches
                    .iter_mut()
                    .zip(ranks)
                    .for_each(|(matches, rank)| *matches = *rank as u8 & 1);
                &set.has_lowest
            }
            Self::Box(_) => return self.as_box().map_or(Ok(()), |it| it.test(values, matches)),
            _ if values.layout() != Layout::Variable => {
                let mut strings = Values::new(Layout::Variable);
                values.iter().try_for_each(|value| strings.push(value))?;
                return self.test(&strings, matches, scratch);
            }
            Self::Contains { needle, is_negated } => {
                find_in_strings(needle, values, matches);
                is_negated
            }
            Self::Pattern { matcher, number, is_negated } => {
                matcher(*number, values, matches)?;
                is_negated
            }
        };
        if *is_negated {
            matches.iter_mut().for_each(|matches| *matches ^= 1);
        }
        Ok(())
    }
}
