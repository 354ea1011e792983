//! Runs a function of whole numbers for many arguments at once.
//!
//! A call costs microseconds, and a wide rule has a border of a hundred thousand points. So the
//! function is given values that each hold a number for every point. A comparison answers for the
//! first point, and drops those that would go the other way, which then get a run of their own.

use crate::sandbox::RhaiResult;
use rhai::{AST, ASTNode, Dynamic, Engine, Expr, FnCallExpr, Scope, Stmt};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Each value takes memory that the limits on scripts do not count.
const MOST_OPERATIONS: usize = 1000;

type Arithmetic = fn(i64, i64) -> Option<i64>;
type Comparison = fn(&i64, &i64) -> bool;

/// Each gives `None` where Rhai's own gives an error.
const ARITHMETIC: [(&str, Arithmetic); 10] = [
    ("+", i64::checked_add),
    ("-", i64::checked_sub),
    ("*", i64::checked_mul),
    ("/", i64::checked_div),
    ("%", i64::checked_rem),
    ("&", |a, b| Some(a & b)),
    ("|", |a, b| Some(a | b)),
    ("^", |a, b| Some(a ^ b)),
    ("min", |a, b| Some(a.min(b))),
    ("max", |a, b| Some(a.max(b))),
];
const UNARY: [(&str, Arithmetic); 2] =
    [("-", |a, _| a.checked_neg()), ("abs", |a, _| a.checked_abs())];
const COMPARISONS: [(&str, Comparison); 6] = [
    ("==", i64::eq),
    ("!=", i64::ne),
    ("<", i64::lt),
    ("<=", i64::le),
    (">", i64::gt),
    (">=", i64::ge),
];

struct Progress {
    /// For each point, whether the run so far is its own.
    is_kept: Vec<bool>,
    operations: usize,
}

/// One run for some points.
#[derive(Clone)]
pub struct Crowd(Arc<Mutex<Progress>>);

impl Crowd {
    pub fn new(count: usize) -> Self {
        Self(Arc::new(Mutex::new(Progress { is_kept: vec![true; count], operations: 0 })))
    }

    /// An argument, with a number for each point.
    pub fn many(&self, numbers: impl Iterator<Item = i64>) -> Many {
        Many { numbers: numbers.collect(), crowd: self.clone() }
    }

    /// For each point, whether the run's result holds for it.
    pub fn kept(&self) -> Vec<bool> {
        self.progress().is_kept.clone()
    }

    fn progress(&self) -> MutexGuard<'_, Progress> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A whole number for each point.
#[derive(Clone)]
pub struct Many {
    pub numbers: Arc<[i64]>,
    crowd: Crowd,
}

impl Many {
    /// `number` for each of the same points.
    fn like(&self, number: i64) -> Self {
        self.crowd.many(std::iter::repeat_n(number, self.numbers.len()))
    }

    fn combine(&self, other: &Self, operation: Arithmetic) -> RhaiResult<Self> {
        let mut progress = self.crowd.progress();
        progress.operations += 1;
        let all = self.numbers.iter().zip(&*other.numbers).zip(&mut progress.is_kept);
        let numbers = all.map(|((&a, &b), is_kept)| {
            let result = operation(a, b);
            *is_kept &= result.is_some();
            result.unwrap_or(0)
        });
        let result = self.crowd.many(numbers);
        if !progress.is_kept[0] || progress.operations > MOST_OPERATIONS {
            return Err("the points must be run one by one".into());
        }
        Ok(result)
    }

    fn compare(&self, other: &Self, holds: Comparison) -> bool {
        let first = holds(&self.numbers[0], &other.numbers[0]);
        let pairs = self.numbers.iter().zip(&*other.numbers);
        for ((a, b), is_kept) in pairs.zip(&mut self.crowd.progress().is_kept) {
            *is_kept &= holds(a, b) == first;
        }
        first
    }
}

/// Teaches `engine` the operations on [`Many`].
pub fn register(engine: &mut Engine) {
    for (name, operation) in ARITHMETIC {
        engine.register_fn(name, move |a: Many, b: Many| a.combine(&b, operation));
        engine.register_fn(name, move |a: Many, b: i64| a.combine(&a.like(b), operation));
        engine.register_fn(name, move |a: i64, b: Many| b.like(a).combine(&b, operation));
    }
    for (name, operation) in UNARY {
        engine.register_fn(name, move |a: Many| a.combine(&a, operation));
    }
    for (name, holds) in COMPARISONS {
        engine.register_fn(name, move |a: Many, b: Many| a.compare(&b, holds));
        engine.register_fn(name, move |a: Many, b: i64| a.compare(&a.like(b), holds));
        engine.register_fn(name, move |a: i64, b: Many| b.like(a).compare(&b, holds));
    }
}

/// Whether the script's functions can tell a [`Many`] from a number only by failing. A `switch`, a
/// comparison with a fraction, or a string would take it for something else without a word.
pub fn suits(ast: &AST, constants: &Scope<'_>) -> bool {
    let is_known = |call: &FnCallExpr| {
        let name = call.name.as_str();
        ARITHMETIC.iter().chain(&UNARY).any(|&(known, _)| known == name)
            || COMPARISONS.iter().any(|&(known, _)| known == name)
            || name == "!"
            || ast
                .iter_functions()
                .any(|own| own.name == name && own.params.len() == call.args.len())
    };
    let is_plain = |node: &ASTNode<'_>| match node {
        ASTNode::Stmt(Stmt::FnCall(call, _)) | ASTNode::Expr(Expr::FnCall(call, _)) => {
            is_known(call)
        }
        ASTNode::Expr(Expr::Variable(variable, ..)) => {
            constants.get(&variable.1).is_none_or(is_whole)
        }
        ASTNode::Expr(Expr::DynamicConstant(value, _)) => is_whole(value),
        ASTNode::Expr(expr) => matches!(
            expr,
            Expr::IntegerConstant(..)
                | Expr::BoolConstant(..)
                | Expr::Unit(_)
                | Expr::Array(..)
                | Expr::And(..)
                | Expr::Or(..)
                | Expr::Stmt(_)
        ),
        ASTNode::Stmt(stmt) => matches!(
            stmt,
            Stmt::Noop(_)
                | Stmt::If(..)
                | Stmt::While(..)
                | Stmt::Var(..)
                | Stmt::Assignment(_)
                | Stmt::Block(_)
                | Stmt::Expr(_)
                | Stmt::BreakLoop(..)
                | Stmt::Return(..)
        ),
        _ => false,
    };
    ast.clone_functions_only().walk(&mut |path: &[ASTNode<'_>]| path.last().is_some_and(is_plain))
}

fn is_whole(value: &Dynamic) -> bool {
    let is_list_of_numbers =
        value.as_array_ref().is_ok_and(|list| list.iter().all(Dynamic::is_int));
    value.is_int() || value.is_bool() || is_list_of_numbers
}
