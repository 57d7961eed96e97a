//! One game's rows of one table.

use super::{
    column::{CellTypes, ROW_END, Row},
    schema::Schema,
};

#[derive(Clone)]
pub struct Table {
    pub schema: Schema,
    /// A line for each, which [`Schema::rows`] reads. Text is far smaller than the values.
    pub rows: String,
}

/// A [`Table`] with a row for each item, and each column beside its value. A value's type must be
/// a [`CellValue`](crate::column::CellValue).
///
/// An export adds the plan to every table, and who played to one that has a column `seat`.
#[macro_export]
macro_rules! table {
    ($name:expr, for $item:pat in $items:expr => { $($column:ident: $value:expr),+ $(,)? }) => {
        $crate::Table::new(
            $name,
            &[$(stringify!($column)),+],
            $items.into_iter().map(|$item| $crate::column::Row::EMPTY$(.and(&$value))+),
        )
    };
}

impl Table {
    pub fn new<Types: CellTypes>(
        name: &'static str,
        columns: &[&'static str],
        rows: impl Iterator<Item = Row<Types>>,
    ) -> Self {
        let mut text = Vec::new();
        for row in rows {
            text.extend(row.text);
            text.push(ROW_END as u8);
        }
        Self {
            schema: Schema::new(name, &Types::columns(&mut columns.iter())),
            rows: String::from_utf8(text).expect("JSON is UTF-8"),
        }
    }
}
