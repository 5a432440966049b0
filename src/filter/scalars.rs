use super::{Domain, Scalar};
use crate::buffer::{Layout, Values, try_push};
use crate::error::Result;
use crate::sort::{Item, sort};
use alloc::vec::Vec;

/// A list of scalars of one domain.
pub struct Scalars {
    pub domain: Domain,
    pub prefixes: Vec<i64>,
    /// The encoded scalars, unless the prefixes tell all.
    encoded: Values,
}

impl Scalars {
    pub fn new(domain: Domain) -> Self {
        Self { domain, prefixes: Vec::new(), encoded: Values::new(Layout::Variable) }
    }

    pub fn count(&self) -> usize {
        self.prefixes.len()
    }

    pub fn byte_size(&self) -> usize {
        size_of_val(self.prefixes.as_slice()) + self.encoded.byte_size()
    }

    pub fn get(&self, index: usize) -> Scalar<'_> {
        if self.domain.has_exact_prefixes() {
            return self.domain.of_exact_prefix(self.prefixes[index]);
        }
        self.domain.decode(self.encoded.get(index))
    }

    pub fn iter(&self) -> impl Iterator<Item = Scalar<'_>> {
        (0..self.count()).map(|index| self.get(index))
    }

    pub fn push(&mut self, scalar: Scalar) -> Result<()> {
        if !self.domain.has_exact_prefixes() {
            scalar.encode(|bytes| self.encoded.push(bytes))?;
        }
        try_push(&mut self.prefixes, self.domain.prefix(scalar))
    }

    /// Their indices, in the order of the scalars.
    pub async fn sorted(&self) -> Result<Vec<Item>> {
        // What all strings start with, as URLs do, would make their prefixes equal.
        let shared = if self.domain == Domain::Bytes { self.shared_start() } else { 0 };
        let item = |index: usize| {
            let prefix = match shared {
                0 => self.prefixes[index],
                _ => self.domain.prefix(Scalar::Bytes(&self.encoded.get(index)[shared..])),
            };
            Some(Item { prefix, index: index as u32 })
        };
        let order = |a, b| self.get(a).cmp(&self.get(b));
        sort(
            self.count(),
            &item,
            if self.domain.has_exact_prefixes() { None } else { Some(&order) },
        )
        .await
    }

    fn shared_start(&self) -> usize {
        let mut strings = self.encoded.iter();
        let first = strings.next().unwrap_or_default();
        strings.fold(first.len(), |shared, string| {
            first[..shared].iter().zip(string).take_while(|(a, b)| a == b).count()
        })
    }
}
