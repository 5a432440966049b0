//! Evaluates an expression on decoded rows, to a bit for each. Columns are decoded as dictionaries,
//! so a predicate runs once for each entry, and a row then costs a look-up.

use super::Failure;
use super::geometry::test_native;
use crate::buffer::{Bitmap, Buffer, Layout, Validity, Values};
use crate::column::{ColumnReader, Content, Layers};
use crate::error::{Result, ensure};
use crate::filter::{ClauseTable, Expression, Filter, MAX_CLAUSES, Predicate, Test};
use crate::kernel::gather::gather_fixed;
use crate::schema::DataType;
use alloc::boxed::Box;
use alloc::vec::Vec;

/// With fewer clauses, testing them in turn is faster than a table.
const MIN_CLAUSES: usize = 8;

/// An expression, with what it remembers of the dictionaries of one row group.
pub enum Evaluator {
    Logic {
        is_and: bool,
        operands: Vec<Evaluator>,
    },
    Test(usize, EntryCache),
    /// With the columns that it reads, of which the first gives the lists.
    Any {
        depth: usize,
        is_negated: bool,
        slots: Vec<usize>,
        element: Box<Evaluator>,
    },
    Table(ClauseTable, Vec<EntryCache>),
}

/// The decoded rows, or inside an `$any` the elements, which are the same in all the columns that an expression reads.
pub struct Rows<'a> {
    pub filter: &'a Filter,
    pub readers: &'a [ColumnReader],
    /// A column may hold further rows.
    pub count: usize,
}

impl Evaluator {
    pub fn new(filter: &Filter, expression: &Expression) -> Result<Self> {
        let (expressions, is_and) = match expression {
            Expression::Test(test) => return Ok(Self::Test(*test, EntryCache::default())),
            Expression::Any(any) => {
                let (slots, element) =
                    (filter.slots_of(expression), Self::new(filter, &any.element)?.into());
                return Ok(Self::Any {
                    depth: any.depth,
                    is_negated: any.is_negated,
                    slots,
                    element,
                });
            }
            Expression::And(operands) => (operands, true),
            Expression::Or(operands) => (operands, false),
        };
        let mut operands = Vec::new();
        for group in expressions.chunks(MAX_CLAUSES) {
            let (mut clauses, mut slots) = (Vec::new(), Vec::new());
            for operand in group {
                match ClauseTable::clause(filter, operand, is_and, &mut slots) {
                    Some(tests) if group.len() >= MIN_CLAUSES => clauses.push(tests),
                    _ => operands.push(Self::new(filter, operand)?),
                }
            }
            if !clauses.is_empty() {
                let table = ClauseTable::new(&clauses, is_and)?;
                let caches = table.columns.iter().map(|_| EntryCache::default()).collect();
                operands.push(Self::Table(table, caches));
            }
        }
        Ok(Self::Logic { is_and, operands })
    }

    /// About how many passes over the rows an evaluation takes.
    pub fn passes(&self, filter: &Filter) -> usize {
        match self {
            Self::Logic { operands, .. } => operands.iter().map(|it| it.passes(filter)).sum(),
            Self::Test(test, _) => filter.tests[*test].predicate.cost(),
            Self::Any { element, .. } => 4 * element.passes(filter),
            Self::Table(table, _) => 8 * table.columns.len(),
        }
    }

    pub fn evaluate(&mut self, rows: &Rows, scratch: &mut Buffer) -> Result<Bitmap, Failure> {
        match self {
            Self::Logic { is_and, operands } => {
                let mut matches = Bitmap::filled(*is_and, rows.count)?;
                for operand in operands {
                    if matches.count_ones() == if *is_and { 0 } else { rows.count } {
                        break;
                    }
                    let combine = if *is_and { |a, b| a & b } else { |a, b| a | b };
                    matches.combine(&operand.evaluate(rows, scratch)?, combine);
                }
                Ok(matches)
            }
            Self::Test(test, cache) => {
                let test = &rows.filter.tests[*test];
                let reader = &rows.readers[test.slot];
                let matches = match test.predicate.as_box().zip(test.y_slot()) {
                    Some((predicate, y)) => {
                        test_native(predicate, [reader, &rows.readers[y]], test.depth, rows.count)
                    }
                    None => evaluate_test(test, reader, cache, scratch),
                };
                let column = rows.filter.columns[test.slot].index;
                let mut matches = matches.map_err(|error| Failure::in_column(error, column))?;
                matches.truncate(rows.count);
                Ok(matches)
            }
            Self::Any { depth, is_negated, slots, element } => {
                let layers = |slot: usize| &rows.readers[slot].decoded.layers;
                let (lists, start) =
                    (layers(slots[0]), |slot, list| layers(slot).first_child(*depth, list));
                let is_same = |&slot: &usize| {
                    (1..=rows.count).all(|list| start(slot, list) == start(slots[0], list))
                };
                ensure!(
                    slots[1..].iter().all(is_same),
                    "The columns of one list disagree about its length."
                );
                let count = lists.first_child(*depth, rows.count);
                let elements = element.evaluate(&Rows { count, ..*rows }, scratch)?;
                Ok(any_in_lists(lists, *depth, rows.count, &elements, *is_negated)?)
            }
            Self::Table(table, caches) => {
                let mut columns = Vec::new();
                for (column, cache) in table.columns.iter().zip(caches) {
                    let reader = &rows.readers[column.slot];
                    let mut ranks = cache.map(reader, size_of::<u32>(), &mut |values, out| {
                        let ranks = bytemuck::cast_slice_mut(out);
                        column.endpoints.rank_all(values, ranks)?;
                        ranks.iter_mut().for_each(|rank| *rank += 1);
                        Ok(())
                    })?;
                    let validity = reader.decoded.layers.leaf().bits();
                    validity.map_or(Ok(()), |validity| ranks.spread(validity))?;
                    columns.push(ranks);
                }
                let ranks: Vec<&[u32]> = columns.iter().map(|it| it.data().typed()).collect();
                Ok(table.test(&ranks, rows.count)?)
            }
        }
    }
}

/// A bit for each slot of the test's field.
fn evaluate_test(
    test: &Test,
    reader: &ColumnReader,
    cache: &mut EntryCache,
    scratch: &mut Buffer,
) -> Result<Bitmap> {
    let validity = &reader.decoded.layers.all()[test.depth].validity;
    if test.is_on_leaf && reader.chunk.leaf.data_type == DataType::Null {
        return Bitmap::filled(test.matches_null, validity.len());
    }
    let mut matches = Bitmap::default();
    if let Predicate::Constant(all) = test.predicate {
        matches.push_run(all, validity.valid_count())?;
    } else {
        let test_values = &mut |values: &_, out: &mut _| test.predicate.test(values, out, scratch);
        matches.push_flags(cache.map(reader, 1, test_values)?.data())?;
    }
    with_nulls(matches, validity, test.matches_null)
}

/// For each of `count` lists at `depth`, whether one of its elements has its bit set, or with
/// `is_negated` whether none has. Neither holds for a null list.
fn any_in_lists(
    layers: &Layers,
    depth: usize,
    count: usize,
    elements: &Bitmap,
    is_negated: bool,
) -> Result<Bitmap> {
    let (validity, mut matches) = (&layers.all()[depth].validity, Bitmap::default());
    let mut next_match = elements.find_one(0, 0);
    for list in 0..count {
        let end = layers.first_child(depth, list + 1);
        let has_match = next_match.is_some_and(|element| element < end);
        if has_match {
            next_match = elements.find_one(end, 0);
        }
        matches.push_word((has_match != is_negated && validity.is_valid(list)).into(), 1)?;
    }
    Ok(matches)
}

/// From a bit for each value to a bit for each slot.
fn with_nulls(values: Bitmap, validity: &Validity, matches_null: bool) -> Result<Bitmap> {
    let Some(valid) = validity.bits() else { return Ok(values) };
    let mut slots = values.spread(valid)?;
    if matches_null {
        let mut nulls = Bitmap::filled(true, valid.len())?;
        nulls.combine(valid, |all, valid| all & !valid);
        slots.combine(&nulls, |matches, nulls| matches | nulls);
    }
    Ok(slots)
}

/// A result for each entry of a column chunk's dictionary.
#[derive(Default)]
pub struct EntryCache {
    results: Buffer,
    /// The reader's number for that dictionary.
    dictionary: Option<usize>,
}

type Compute<'a> = dyn FnMut(&Values, &mut [u8]) -> Result<()> + 'a;

impl EntryCache {
    /// A result of `width` bytes for each decoded value. `compute` gives those of some values.
    pub fn map(
        &mut self,
        reader: &ColumnReader,
        width: usize,
        compute: &mut Compute,
    ) -> Result<Values> {
        let mut results = Values::new(Layout::Fixed(width));
        let indexed = match &reader.decoded.content {
            Content::Indexed(indexed) => indexed,
            Content::Values(values) => {
                return compute(values, results.grow(values.len())?).map(|()| results);
            }
        };
        let (entries, out) =
            (indexed.entries(&reader.chunk.dictionary), results.grow(indexed.indices.len())?);
        if indexed.is_identity() {
            return compute(entries, out).map(|()| results);
        }
        let dictionary = (!indexed.has_own_entries()).then_some(reader.chunk.dictionary_number);
        if dictionary.is_none() || dictionary != self.dictionary {
            self.results.clear();
            compute(entries, self.results.grow(entries.len() * width)?)?;
            self.dictionary = dictionary;
        }
        gather_fixed(&self.results, width, indexed.indices.data().typed(), out);
        Ok(results)
    }
}
