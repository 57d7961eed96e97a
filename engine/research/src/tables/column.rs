//! The types of columns. They follow from the Rust types of the values, so a table with no rows has
//! them too, and a value of another type cannot get into a column.

use std::marker::PhantomData;

use gyoji_core::{Absence, Digest, Finish, Kind, Signer};
use serde::Serialize;

use crate::Reason;

/// Neither can occur in compact JSON, so a row is split without being parsed.
pub(super) const CELL_END: char = '\t';
pub(super) const ROW_END: char = '\n';

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ColumnType {
    String,
    Integer,
    Boolean,
    /// A list of `{role, content}`.
    Messages,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Column {
    pub name: &'static str,
    pub holds: ColumnType,
    pub is_nullable: bool,
}

/// A value that a table can hold.
pub trait CellValue: Serialize {
    type Type: CellType;
}

/// A column's type as a Rust type. Unlike the value's own type, it borrows nothing.
pub trait CellType {
    const HOLDS: ColumnType;
    const IS_NULLABLE: bool = false;
}

pub struct Text;
pub struct Integer;
pub struct Boolean;
pub struct Nullable<T>(PhantomData<T>);

impl CellType for Text {
    const HOLDS: ColumnType = ColumnType::String;
}

impl CellType for Integer {
    const HOLDS: ColumnType = ColumnType::Integer;
}

impl CellType for Boolean {
    const HOLDS: ColumnType = ColumnType::Boolean;
}

impl<T: CellType> CellType for Nullable<T> {
    const HOLDS: ColumnType = T::HOLDS;
    const IS_NULLABLE: bool = true;
}

impl<T: CellValue> CellValue for Option<T> {
    type Type = Nullable<T::Type>;
}

impl<T: CellValue + ?Sized> CellValue for &T {
    type Type = T::Type;
}

/// Declares the type of column that some Rust types serialise as: `Text`, `Integer` or `Boolean`.
#[macro_export]
macro_rules! cell_values {
    ($type:ident: $($value:ty),+) => {
        $(impl $crate::column::CellValue for $value {
            type Type = $crate::column::$type;
        })+
    };
}

/// Keeps the place of `identity` in a table. Only all the logs together can say who a player is, so
/// the export fills it in.
#[derive(Serialize)]
pub struct FilledIn;

cell_values!(Text: str, String, Absence, Digest, FilledIn, Finish, Kind, Reason, Signer);
cell_values!(Integer: u8, u16, u32, u64, usize, i8, i16, i32, i64);
cell_values!(Boolean: bool);

/// The cells of a row so far, each as JSON. `Types` is `((((), First), Second), …)`.
pub struct Row<Types> {
    pub(super) text: Vec<u8>,
    types: PhantomData<Types>,
}

impl Row<()> {
    pub const EMPTY: Self = Self { text: Vec::new(), types: PhantomData };
}

impl<Types> Row<Types> {
    #[must_use]
    pub fn and<T: CellValue + ?Sized>(mut self, value: &T) -> Row<(Types, T::Type)> {
        push_cell(&mut self.text, value);
        Row { text: self.text, types: PhantomData }
    }
}

/// It is apart from [`Row`] so that it is compiled once for a type of value, and not for each column.
fn push_cell<T: Serialize + ?Sized>(text: &mut Vec<u8>, value: &T) {
    serde_json::to_writer(&mut *text, value).expect("a cell's value serialises");
    text.push(CELL_END as u8);
}

/// The types of a row's cells.
pub trait CellTypes {
    /// Takes the columns' names in order.
    fn columns(names: &mut std::slice::Iter<'_, &'static str>) -> Vec<Column>;
}

impl CellTypes for () {
    fn columns(_: &mut std::slice::Iter<'_, &'static str>) -> Vec<Column> {
        Vec::new()
    }
}

impl<Earlier: CellTypes, Last: CellType> CellTypes for (Earlier, Last) {
    fn columns(names: &mut std::slice::Iter<'_, &'static str>) -> Vec<Column> {
        let mut columns = Earlier::columns(names);
        let name = names.next().expect("each cell has a name");
        columns.push(Column { name, holds: Last::HOLDS, is_nullable: Last::IS_NULLABLE });
        columns
    }
}
