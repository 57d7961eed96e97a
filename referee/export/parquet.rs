//! A table as a Parquet file.

use std::{io::Write, sync::Arc};

use anyhow::{Result, bail};
use gyoji_research::column::{Column, ColumnType};
use parquet::{
    basic::{Compression, LogicalType, Repetition, Type as PhysicalType},
    data_type::{BoolType, ByteArray, ByteArrayType, DataType, Int64Type},
    file::{
        properties::WriterProperties,
        writer::{SerializedColumnWriter, SerializedFileWriter},
    },
    schema::types::Type,
};

/// A group of rows is held in memory until it is written.
const GROUP_BYTES: usize = 4 << 20;

pub struct ParquetWriter<W: Write + Send> {
    file: SerializedFileWriter<W>,
    /// For each column, the cells of the group so far, as a line of JSON each.
    group: Vec<(ColumnType, String)>,
    group_bytes: usize,
}

impl<W: Write + Send> ParquetWriter<W> {
    pub fn new(out: W, columns: &[Column]) -> Result<Self> {
        let fields = columns.iter().map(field).collect::<Result<_>>()?;
        let schema = Type::group_type_builder("schema").with_fields(fields).build()?;
        let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
        Ok(Self {
            file: SerializedFileWriter::new(out, Arc::new(schema), Arc::new(properties))?,
            group: columns.iter().map(|column| (column.holds, String::new())).collect(),
            group_bytes: 0,
        })
    }

    /// Each cell is JSON.
    pub fn push(&mut self, row: &[&str]) -> Result<()> {
        for ((_, cells), cell) in self.group.iter_mut().zip(row) {
            cells.extend([cell, "\n"]);
            self.group_bytes += cell.len() + 1;
        }
        if self.group_bytes >= GROUP_BYTES { self.write_group() } else { Ok(()) }
    }

    pub fn finish(mut self) -> Result<()> {
        if self.group_bytes > 0 {
            self.write_group()?;
        }
        self.file.close()?;
        Ok(())
    }

    fn write_group(&mut self) -> Result<()> {
        let mut group = self.file.next_row_group()?;
        for (holds, cells) in &mut self.group {
            let mut column = group.next_column()?.expect("the schema has each column");
            match holds {
                ColumnType::Integer => write::<Int64Type>(&mut column, cells, |it| Ok(it.parse()?)),
                ColumnType::Boolean => write::<BoolType>(&mut column, cells, |it| Ok(it.parse()?)),
                _ => write::<ByteArrayType>(&mut column, cells, |it| {
                    Ok(ByteArray::from(serde_json::from_str::<String>(it)?.into_bytes()))
                }),
            }?;
            column.close()?;
            cells.clear();
        }
        group.close()?;
        self.group_bytes = 0;
        Ok(())
    }
}

fn field(column: &Column) -> Result<Arc<Type>> {
    let (physical, logical) = match column.holds {
        ColumnType::String => (PhysicalType::BYTE_ARRAY, Some(LogicalType::String)),
        ColumnType::Integer => (PhysicalType::INT64, None),
        ColumnType::Boolean => (PhysicalType::BOOLEAN, None),
        ColumnType::Messages => bail!("the column {} can only be written as JSON", column.name),
    };
    let field = Type::primitive_type_builder(column.name, physical).with_logical_type(logical);
    Ok(Arc::new(field.with_repetition(Repetition::OPTIONAL).build()?))
}

fn write<T: DataType>(
    column: &mut SerializedColumnWriter<'_>,
    cells: &str,
    parse: fn(&str) -> Result<T::T>,
) -> Result<()> {
    let (mut values, mut is_present) = (Vec::new(), Vec::new());
    // A game's digest and its players fill many rows in a row, and are parsed once for each run.
    let mut last: Option<(&str, T::T)> = None;
    for cell in cells.lines() {
        is_present.push(i16::from(cell != "null"));
        if cell != "null" {
            let same = last.take().filter(|(text, _)| *text == cell);
            let value = same.map_or_else(|| parse(cell), |(_, value)| Ok(value))?;
            values.push(last.insert((cell, value)).1.clone());
        }
    }
    column.typed::<T>().write_batch(&values, Some(&is_present), None)?;
    Ok(())
}
