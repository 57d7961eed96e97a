//! Finds the cells that a message names. Players write them as bare numbers, so a number is taken
//! for a cell unless the words around it make it a count, a turn or a rank.

use gyoji_landwars::{Cell, CellSet};

/// After these a number is surely a cell.
const BEFORE_A_CELL: &str = "cell cells hex hexes resource tile tiles";
const BEFORE_A_COUNT: &str = "turn turns t rank ranked seat player model about around near nearly roughly least just only gains gain \
     reach reaches than by net ターン 席 第 約";
/// "You have 43 and 45" names cells, but "I have 26" does not.
const BEFORE_A_LONE_COUNT: &str = "has had have";
/// "My army is on 54" names a cell, but "I am on 29" does not if some player holds about 29.
const BEFORE_A_SCORE: &str = "on at to for admits";
const SCORE_SLACK: u32 = 3;
const AFTER_A_COUNT: &str = "of troop troops cell cells hex hexes tile tiles turn turns stack stacks resource resources army armies unit units \
     each more extra spare apiece per times points ahead behind ターン 体 個 位 人 兵 回 点 マス つ";
/// These join the numbers of a list, which are all of one kind.
const JOINS: [&str; 10] = [",", "and", "or", ", and", ", or", "/", "&", "、", "と", "・"];
/// A range of more cells than a wedge has is something else.
const RANGE_MAX: i64 = 20;

/// A message in pieces, each with the cells that it names. Most name none. `scores` are the
/// numbers of cells that the players held when it was written.
pub fn pieces<'a>(text: &'a str, scores: &[u32]) -> Vec<(&'a str, CellSet)> {
    let mut pieces = Vec::new();
    let (mut given, mut read, mut is_counting) = (0, 0, false);
    while let Some(start) = next_digit(text, read) {
        let (cells, end) = number_or_range(text, start);
        let (before, after) = (&text[..start], &text[end..]);
        let gap_ahead = next_digit(text, end).map(|next| text[end..next].trim());
        if read == 0 || !JOINS.contains(&text[read..start].trim()) {
            let is_near = |cell: Cell| {
                scores.iter().any(|it| it.abs_diff(cell.index() as u32) <= SCORE_SLACK)
            };
            let is_lone = gap_ahead.is_none_or(|gap| !JOINS.contains(&gap));
            is_counting = ends_with_one_of(before, BEFORE_A_COUNT)
                || (is_lone && ends_with_one_of(before, BEFORE_A_LONE_COUNT))
                || (is_lone
                    && ends_with_one_of(before, BEFORE_A_SCORE)
                    && cells.iter().any(is_near));
        }
        // As in "4 a turn" and "9 on 50".
        let is_amount = after.starts_with(" a turn") || gap_ahead == Some("on");
        let is_count = is_counting || is_amount || starts_with_one_of(after, AFTER_A_COUNT);
        let is_cell = !is_count || ends_with_one_of(before, BEFORE_A_CELL);
        if is_cell && !cells.is_empty() && stands_alone(before, after) {
            pieces.extend([(&text[given..start], CellSet::default()), (&text[start..end], cells)]);
            given = end;
        }
        read = end;
    }
    pieces.push((&text[given..], CellSet::default()));
    pieces
}

fn next_digit(text: &str, from: usize) -> Option<usize> {
    Some(from + text.as_bytes()[from..].iter().position(u8::is_ascii_digit)?)
}

/// The cells of "58" or "58-61" at `start`, and where that ends.
fn number_or_range(text: &str, start: usize) -> (CellSet, usize) {
    let number_at = |start: usize| {
        let end = start + text[start..].bytes().take_while(u8::is_ascii_digit).count();
        (text[start..end].parse::<u8>().map(i64::from), end)
    };
    let (first, end) = number_at(start);
    let dash = text[end..].chars().next().filter(|it| matches!(it, '-' | '–' | '〜'));
    let (last, end) = match (&first, dash.map(|dash| number_at(end + dash.len_utf8()))) {
        (&Ok(first), Some((Ok(last), end))) if (first + 1..=first + RANGE_MAX).contains(&last) => {
            (Ok(last), end)
        }
        _ => (first.clone(), end),
    };
    let mut cells = CellSet::default();
    if let (Ok(first), Ok(last)) = (first, last) {
        (first..=last).filter_map(Cell::new).for_each(|cell| _ = cells.insert(cell));
    }
    (cells, end)
}

/// False for a part of a word, a decimal or a signed number, as in "4th", "gpt-4", "2.5" and "+3".
fn stands_alone(before: &str, after: &str) -> bool {
    let (mut back, mut on) = (before.bytes().rev(), after.bytes());
    let is_glued_behind = match (back.next(), back.next()) {
        (Some(b'.'), Some(digit)) => digit.is_ascii_digit(),
        (Some(b'-'), earlier) => !earlier.is_some_and(|it| it.is_ascii_digit()),
        (sign, _) => {
            sign.is_some_and(|it| it.is_ascii_alphabetic() || matches!(it, b'+' | b'~' | b'$'))
        }
    };
    let is_glued_ahead = match (on.next(), on.next()) {
        (Some(b'.'), Some(digit)) => digit.is_ascii_digit(),
        (sign, _) => sign.is_some_and(|it| it.is_ascii_alphabetic() || matches!(it, b'%' | b'+')),
    };
    !is_glued_behind && !is_glued_ahead
}

/// Japanese has no spaces, so only an English word must be whole.
fn is_word(found: &[u8], word: &str, neighbour: Option<&u8>) -> bool {
    found.eq_ignore_ascii_case(word.as_bytes())
        && !(word.is_ascii() && neighbour.is_some_and(u8::is_ascii_alphabetic))
}

fn ends_with_one_of(text: &str, words: &str) -> bool {
    let text = text.trim_end_matches([' ', '#']).as_bytes();
    words.split(' ').any(|word| {
        let at = text.len().saturating_sub(word.len());
        is_word(&text[at..], word, text[..at].last())
    })
}

fn starts_with_one_of(text: &str, words: &str) -> bool {
    let text = text.trim_start_matches([' ', '-']).as_bytes();
    words
        .split(' ')
        .any(|word| is_word(&text[..word.len().min(text.len())], word, text.get(word.len())))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named(text: &str) -> Vec<usize> {
        let pieces = pieces(text, &[30, 27, 25, 22, 18, 5]);
        assert_eq!(String::from_iter(pieces.iter().map(|(words, _)| *words)), text);
        pieces.iter().flat_map(|(_, cells)| cells.iter()).map(Cell::index).collect()
    }

    #[test]
    fn numbers_lists_and_ranges_name_cells() {
        assert_eq!(
            named("I take 44, 46 and 58-61. Halt at 53/54."),
            [44, 46, 58, 59, 60, 61, 53, 54]
        );
        assert_eq!(named("0 is the centre, and Cell #7 is mine"), [0, 7]);
        assert_eq!(named("Your cell 12 troops may leave"), [12]);
        assert_eq!(named("85と86を取ります。マス12は守ります"), [85, 86, 12]);
    }

    #[test]
    fn counts_turns_and_ranks_do_not() {
        for text in [
            "Peace through turn 12, or turns 7 and 8 at least",
            "You get my 16-stack, 15 troops and 4 a turn",
            "I am rank 2 with about 28-29, and 4th by troops",
            "His rear is bare 3s; gpt-4 gave +5 at 2.5 to 40%",
            "Seat 3 has 26 cells",
            "127 and 99999999999999999999 are off the board",
            "ターン5に3体で攻めます。今は2位です",
        ] {
            assert_eq!(named(text), [0; 0], "{text}");
        }
    }

    #[test]
    fn one_sentence_may_hold_both() {
        assert_eq!(named("12 has 15 troops, and 43 has just 3"), [12, 43]);
        assert_eq!(named("I am on 29, and B has 9 on 54"), [54]);
        assert_eq!(named("You have 43 and 45, and I have 26. You killed 5 of mine"), [43, 45]);
    }

    #[test]
    fn the_pieces_of_any_real_message_make_the_message() {
        let story = crate::six_models();
        let inputs = story.chapters.iter().flat_map(|chapter| &chapter.inputs.0);
        let messages = inputs.filter_map(|input| input.sheet()).flat_map(|sheet| &sheet.messages);
        assert!(messages.map(|message| named(&message.text).len()).sum::<usize>() > 300);
    }
}
