use super::{Bounds, Node, Test};

/// How many of some rows match. The order makes AND the least verdict, and OR the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Never,
    /// Or it is not known.
    Maybe,
    Always,
}

impl Verdict {
    pub fn of(matches: bool) -> Self {
        if matches { Self::Always } else { Self::Never }
    }

    /// Of these rows and others together.
    fn join(self, other: Self) -> Self {
        if self == other { self } else { Self::Maybe }
    }
}

impl Test {
    pub fn judge(&self, bounds: &Bounds) -> Verdict {
        if !bounds.may_have_value {
            return Verdict::of(self.matches_null);
        }
        let lowest = bounds.min.map_or(0, |min| self.rank(&min));
        let highest = bounds.max.map_or(self.edges.len(), |max| self.rank(&max));
        let mut verdict =
            if lowest == highest { Verdict::of(self.matches_rank(lowest)) } else { Verdict::Maybe };
        if bounds.may_have_nan {
            verdict = verdict.join(Verdict::of(self.matches_nan));
        }
        if bounds.may_have_null {
            verdict = verdict.join(Verdict::of(self.matches_null));
        }
        verdict
    }
}

impl Node {
    /// `tests` has the verdict of each test.
    pub fn judge(&self, tests: &[Verdict]) -> Verdict {
        match self {
            Self::All(children) => {
                children.iter().map(|it| it.judge(tests)).min().unwrap_or(Verdict::Always)
            }
            Self::Any(children) => {
                children.iter().map(|it| it.judge(tests)).max().unwrap_or(Verdict::Never)
            }
            Self::Test(test) => tests[*test],
        }
    }

    /// Visits the tests that are undecided and on which the outcome depends.
    pub fn visit_open_tests(&self, tests: &[Verdict], visit: &mut dyn FnMut(usize)) {
        match self {
            _ if self.judge(tests) != Verdict::Maybe => {}
            Self::All(children) | Self::Any(children) => {
                children.iter().for_each(|child| child.visit_open_tests(tests, visit));
            }
            Self::Test(test) => visit(*test),
        }
    }
}
