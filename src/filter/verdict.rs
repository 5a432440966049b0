/// Whether some rows match. The order makes AND the least verdict, and OR the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Never,
    /// Only their values can tell.
    Maybe,
    Always,
}

impl Verdict {
    pub fn of(matches: bool) -> Self {
        if matches { Self::Always } else { Self::Never }
    }

    /// The verdict on these rows and others together.
    pub fn join(self, other: Self) -> Self {
        if self == other { self } else { Self::Maybe }
    }
}
