//! A table's columns, which are the game's own and the common ones, and its rows in each format.

use super::{
    cell,
    column::{CELL_END, Column, ColumnType, ROW_END},
    common::{CommonCells, OF_GAME, OF_SEAT},
};

/// Without it, Excel takes a CSV file to be in the system's own encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const NULL: &str = "null";

#[derive(Clone, Copy)]
pub enum TextFormat {
    Csv,
    JsonLines,
}

impl TextFormat {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::JsonLines => "jsonl",
        }
    }
}

/// Where a column's cells come from, with its place there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Source {
    Own(usize),
    Seat(usize),
    Game(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Schema {
    pub name: &'static str,
    columns: Vec<(Column, Source)>,
    /// The place of the column `seat`.
    seat: Option<usize>,
    has_nulls: bool,
}

impl Schema {
    /// The common columns that `own` lacks come after it, so that no column ever moves.
    pub(super) fn new(name: &'static str, own: &[Column]) -> Self {
        let place = |name| own.iter().position(|column| column.name == name);
        let seat = place("seat");
        let mut columns = Vec::from_iter(own.iter().copied().zip((0..).map(Source::Own)));
        let of_seat = seat.into_iter().flat_map(|seat| {
            let column = move |common: Column| Column {
                is_nullable: common.is_nullable || own[seat].is_nullable,
                ..common
            };
            OF_SEAT.map(column).into_iter().zip((0..).map(Source::Seat))
        });
        for common in of_seat.chain(OF_GAME.into_iter().zip((0..).map(Source::Game))) {
            match place(common.0.name) {
                Some(at) if common.0.name == "identity" => columns[at] = common,
                Some(_) => {}
                None => columns.push(common),
            }
        }
        Self { name, columns, seat, has_nulls: true }
    }

    /// For readers that fix a column's type by its first rows, and fail if those are all null.
    pub(crate) fn without_nulls(self) -> Self {
        Self { has_nulls: false, ..self }
    }

    pub fn columns(&self) -> impl Iterator<Item = &Column> {
        self.columns.iter().map(|(column, _)| column)
    }

    /// The JSON that is written in place of null, if the table has no nulls and this column needs one.
    pub fn stand_in_for_null(&self, column: &Column) -> Option<&'static str> {
        let stand_in = if column.holds == ColumnType::Integer { "-1" } else { "\"\"" };
        (column.is_nullable && !self.has_nulls).then_some(stand_in)
    }

    /// Each row's cells, as JSON. `own` is some whole rows of one game's [`Table`](super::Table).
    pub fn rows<'a>(
        &'a self,
        own: &'a str,
        common: &'a CommonCells,
    ) -> impl Iterator<Item = Vec<&'a str>> {
        own.split_terminator(ROW_END).map(move |row| {
            let own = Vec::from_iter(row.split_terminator(CELL_END));
            let seat = self.seat.and_then(|at| common.by_seat.get(own[at].parse::<usize>().ok()?));
            let cell = |(column, source): &(Column, Source)| {
                let cell = match *source {
                    Source::Own(at) => own[at],
                    Source::Seat(at) => seat.map_or(NULL, |cells| &cells[at]),
                    Source::Game(at) => &common.of_game[at],
                };
                self.stand_in_for_null(column).filter(|_| cell == NULL).unwrap_or(cell)
            };
            self.columns.iter().map(cell).collect()
        })
    }

    /// What a file begins with.
    pub fn heading(&self, format: TextFormat) -> Vec<u8> {
        let names = Vec::from_iter(self.columns().map(|column| column.name));
        match format {
            TextFormat::Csv => format!("{BYTE_ORDER_MARK}{}\n", names.join(",")).into_bytes(),
            TextFormat::JsonLines => Vec::new(),
        }
    }

    /// [`Self::rows`], as the lines of a file.
    pub fn lines(&self, format: TextFormat, own: &str, common: &CommonCells) -> Vec<u8> {
        let rows = self.rows(own, common);
        match format {
            TextFormat::Csv => {
                let mut csv = csv::Writer::from_writer(Vec::new());
                let spelled = |json| {
                    cell::for_spreadsheet(&serde_json::from_str(json).expect("cells are JSON"))
                };
                for row in rows {
                    csv.write_record(row.into_iter().map(spelled)).expect("rows are alike");
                }
                csv.into_inner().expect("memory can be written")
            }
            TextFormat::JsonLines => {
                let mut lines = String::with_capacity(2 * own.len());
                for row in rows {
                    for (at, (column, cell)) in self.columns().zip(row).enumerate() {
                        lines.extend([
                            if at == 0 { "{\"" } else { ",\"" },
                            column.name,
                            "\":",
                            cell,
                        ]);
                    }
                    lines += "}\n";
                }
                lines.into_bytes()
            }
        }
    }
}
