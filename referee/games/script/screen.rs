//! A script's picture as lines for a terminal. All of its text is made inert here.

use anstyle::{AnsiColor, Style};
use gyoji_core::inert;
use gyoji_script::picture::{Block, Cell, Color, Grid, Piece, Size, TableCell, playing_card};
use unicode_width::UnicodeWidthStr;

const BOLD: Style = Style::new().bold();

/// `names` are the players', by seat.
pub fn lines(blocks: &[Block], names: &[String]) -> Vec<String> {
    blocks.iter().flat_map(|block| block_lines(block, names)).collect()
}

fn block_lines(block: &Block, names: &[String]) -> Vec<String> {
    let name = |seat: usize| inert(&names[seat]);
    match block {
        Block::Text { text, size } => {
            let style = if *size == Some(Size::Large) { BOLD } else { Style::new() };
            text.lines().map(|line| format!("{style}{}{style:#}", inert(line))).collect()
        }
        Block::Speech { seat, text } => vec![format!("{}: \"{}\"", name(*seat), inert(text))],
        Block::Seat { seat, note, active, blocks } => {
            let note = note.as_ref().map(|note| format!(": {}", inert(note))).unwrap_or_default();
            let heading = format!(
                "{}{BOLD}{}{BOLD:#} (seat {seat}){note}",
                if *active { "> " } else { "" },
                name(*seat)
            );
            [heading]
                .into_iter()
                .chain(lines(blocks, names).iter().map(|line| format!("    {line}")))
                .collect()
        }
        Block::Row { blocks } => lines(blocks, names),
        Block::Cards { cards, highlight } => {
            hand(cards.iter().map(|it| it.as_deref().map(card)), highlight)
        }
        Block::Dice { dice, highlight } => {
            hand(dice.iter().map(|die| die.map(|it| it.to_string())), highlight)
        }
        Block::Grid(grid) => grid_lines(grid),
        Block::Table { head, rows } => {
            let words = |cell: &TableCell| match cell {
                TableCell::Text(text) => inert(text),
                TableCell::Number(number) => number.to_string(),
                TableCell::Seat { seat } => name(*seat),
            };
            let rows = (!head.is_empty()).then_some(head).into_iter().chain(rows);
            aligned(
                &Vec::from_iter(
                    rows.map(|row| row.iter().map(|it| (words(it), Style::new())).collect()),
                ),
                "  ",
            )
        }
        Block::Shapes { label, .. } => {
            vec![format!("({})", inert(label.as_deref().unwrap_or("a drawing")))]
        }
    }
}

fn card(text: &str) -> String {
    let sign = |suit| ['♠', '♥', '♦', '♣']["shdc".find(suit).unwrap_or(0)];
    playing_card(text).map_or_else(|| inert(text), |(rank, suit)| format!("{rank}{}", sign(suit)))
}

fn hand(faces: impl Iterator<Item = Option<String>>, highlight: &[usize]) -> Vec<String> {
    let shown = |(at, face): (usize, Option<String>)| {
        let style = if highlight.contains(&at) { BOLD.underline() } else { Style::new() };
        format!("{style}[{}]{style:#}", face.as_deref().unwrap_or("?"))
    };
    vec![Vec::from_iter(faces.enumerate().map(shown)).join(" ")]
}

fn grid_lines(grid: &Grid) -> Vec<String> {
    let label = |text: Option<&String>| {
        (text.map(|text| inert(text)).unwrap_or_default(), Style::new().dimmed())
    };
    // Discs of two colours must differ even where there is no colour.
    let mut colors = Vec::from_iter(grid.cells.iter().flatten().filter_map(|cell| cell.color));
    colors.sort_unstable();
    colors.dedup();
    let row = |(at, cells): (usize, &Vec<Cell>)| {
        [label(grid.row_labels.get(at))]
            .into_iter()
            .chain(cells.iter().map(|it| cell(it, &colors)))
            .collect()
    };
    let mut rows: Vec<Vec<_>> = grid.cells.iter().enumerate().map(row).collect();
    if !grid.column_labels.is_empty() {
        rows.push(
            [None].into_iter().chain(grid.column_labels.iter().map(Some)).map(label).collect(),
        );
    }
    aligned(&rows, " ")
}

fn cell(cell: &Cell, colors: &[Color]) -> (String, Style) {
    let chess = |white: char| match cell.color {
        Some(Color::Black | Color::Seat(1)) => white.to_ascii_lowercase(),
        _ => white,
    };
    let initial = |color| match color {
        Color::Seat(seat) => char::from_digit(seat as u32, 36).unwrap_or('?'),
        named => format!("{named:?}").remove(0),
    };
    let sign = cell.piece.map(|piece| match piece {
        Piece::Disc | Piece::Square if colors.len() > 1 => cell.color.map_or('●', initial),
        Piece::Disc => '●',
        Piece::Square => '■',
        Piece::Ring => 'O',
        Piece::Cross => 'X',
        Piece::King => chess('K'),
        Piece::Queen => chess('Q'),
        Piece::Rook => chess('R'),
        Piece::Bishop => chess('B'),
        Piece::Knight => chess('N'),
        Piece::Pawn => chess('P'),
    });
    let text = String::from_iter(sign) + &inert(cell.text.as_deref().unwrap_or_default());
    let style = Style::new().fg_color(cell.fill.or(cell.color).and_then(ansi).map(Into::into));
    (
        if text.is_empty() { "·".into() } else { text },
        if cell.highlight { style.bold().underline() } else { style },
    )
}

/// Black and white get none, since one of them is the terminal's background.
fn ansi(color: Color) -> Option<AnsiColor> {
    use AnsiColor::*;
    Some(match color {
        Color::Black | Color::White | Color::Gray => return None,
        Color::Red => Red,
        Color::Orange | Color::Yellow | Color::Brown => Yellow,
        Color::Green => Green,
        Color::Blue => Blue,
        Color::Purple => Magenta,
        Color::Seat(seat) => [Blue, Red, Green, Yellow, Magenta, Cyan][seat % 6],
    })
}

fn aligned(rows: &[Vec<(String, Style)>], gap: &str) -> Vec<String> {
    let width =
        |column: usize| rows.iter().filter_map(|row| Some(row.get(column)?.0.width())).max();
    let widths = Vec::from_iter((0..).map_while(width));
    let line = |row: &Vec<(String, Style)>| {
        let padded = |((text, style), width): (&(String, Style), &usize)| {
            format!("{style}{text}{style:#}{}", " ".repeat(width - text.width()))
        };
        Vec::from_iter(row.iter().zip(&widths).map(padded)).join(gap).trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}
