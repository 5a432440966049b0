use super::Verdict;
use alloc::vec::Vec;

/// The logic of a filter. It has no NOT: `src/js/file/filter` has pushed those into the tests. So
/// a row matches or does not, and SQL's third truth value is gone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expression {
    /// Without operands, it is true.
    And(Vec<Expression>),
    /// Without operands, it is false.
    Or(Vec<Expression>),
    /// An index into the filter's tests.
    Test(usize),
}

impl Expression {
    pub fn constant(value: bool) -> Self {
        if value { Self::And(Vec::new()) } else { Self::Or(Vec::new()) }
    }

    /// What is left to find out, given a verdict on each test. If `a` always holds and `b` never
    /// does, `a and (b or c)` leaves `c`.
    pub fn residual(&self, verdicts: &[Verdict]) -> Self {
        let (operands, is_and) = match self {
            Self::Test(test) if verdicts[*test] == Verdict::Maybe => return self.clone(),
            Self::Test(test) => return Self::constant(verdicts[*test] == Verdict::Always),
            Self::And(operands) => (operands, true),
            Self::Or(operands) => (operands, false),
        };
        let mut left = Vec::new();
        for operand in operands.iter().map(|operand| operand.residual(verdicts)) {
            match operand {
                Self::And(inner) if is_and => left.extend(inner),
                Self::Or(inner) if !is_and => left.extend(inner),
                _ if operand.verdict() != Verdict::Maybe => return operand,
                _ => left.push(operand),
            }
        }
        match left.len() {
            1 => left.swap_remove(0),
            _ if is_and => Self::And(left),
            _ => Self::Or(left),
        }
    }

    /// The verdict that a residual stands for.
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::And(operands) if operands.is_empty() => Verdict::Always,
            Self::Or(operands) if operands.is_empty() => Verdict::Never,
            _ => Verdict::Maybe,
        }
    }

    /// The expressions that must all hold.
    pub fn conjuncts(&self) -> &[Self] {
        match self {
            Self::And(operands) => operands,
            _ => core::slice::from_ref(self),
        }
    }

    pub fn tests(&self) -> Vec<usize> {
        let mut tests = Vec::new();
        self.add_tests(&mut tests);
        tests
    }

    fn add_tests(&self, tests: &mut Vec<usize>) {
        match self {
            Self::And(operands) | Self::Or(operands) => {
                operands.iter().for_each(|operand| operand.add_tests(tests));
            }
            Self::Test(test) => tests.push(*test),
        }
    }
}
