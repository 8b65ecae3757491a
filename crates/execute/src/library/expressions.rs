//! polars' expressions: columns by name and operators on them, which wait for a table.

use std::rc::Rc;

use statproof_core::Operator;

use crate::fault::Eval;
use crate::machine::Machine;
use crate::value::{Deferred, Value};

impl Machine<'_> {
    /// The value of an expression over this table. Any other value stands for itself.
    pub(super) fn over_table(&mut self, table: &Value, value: &Value) -> Eval {
        let Value::Deferred(deferred) = value else { return Ok(value.clone()) };
        self.spend(1)?;
        match &**deferred {
            Deferred::Column(name) => table.table()?.column(name).map(Value::Sequence),
            Deferred::Binary(operator, left, right) => {
                let (left, right) = (self.over_table(table, left)?, self.over_table(table, right)?);
                self.binary(*operator, &left, &right)
            }
        }
    }
}

pub(crate) fn defer(operator: Operator, left: &Value, right: &Value) -> Value {
    Value::Deferred(Rc::new(Deferred::Binary(operator, left.clone(), right.clone())))
}
