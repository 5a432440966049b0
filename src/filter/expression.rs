use super::Verdict;
use alloc::boxed::Box;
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
    Any(Box<AnyElement>),
}

/// Whether some element of a list meets an expression, or none does. Neither holds for a null.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AnyElement {
    /// One of the filter's columns under the list, and the list's depth on the path down to it.
    pub slot: usize,
    pub depth: usize,
    pub is_negated: bool,
    pub element: Expression,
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
            Self::Any(any) => {
                let element = any.element.residual(verdicts);
                if element.verdict() == Verdict::Never && !any.is_negated {
                    return element;
                }
                return Self::Any(Box::new(AnyElement { element, ..**any }));
            }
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
        self.visit(&mut |part| {
            tests.extend(if let Self::Test(test) = part { Some(test) } else { None })
        });
        tests
    }

    /// Visits it, and then all its parts.
    pub fn visit(&self, visitor: &mut dyn FnMut(&Self)) {
        visitor(self);
        match self {
            Self::And(operands) | Self::Or(operands) => {
                operands.iter().for_each(|it| it.visit(visitor))
            }
            Self::Any(any) => any.element.visit(visitor),
            Self::Test(_) => {}
        }
    }
}
