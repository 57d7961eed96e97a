//! Where the seats, their names and the arrows lie in the ring.

use std::f64::consts::TAU;

pub const VIEW_BOX: &str = "-335 -294 670 588";

/// Past so many, there is room only for numbers, and the cast's list gives the names.
const NAMED_MAX: usize = 12;
const LINE: f64 = 26.0;
/// Of a label's line, in halves of a square character.
const LABEL_HALVES: usize = 10;
const LABEL_WIDTH: f64 = 122.0;

type Point = (f64, f64);

pub struct LabelLine {
    pub at: (i32, i32),
    pub words: String,
    pub is_role: bool,
}

pub struct Layout {
    seats: usize,
    pub radius: f64,
    pub disc: f64,
}

impl Layout {
    pub fn new(seats: usize) -> Self {
        let (radius, disc) = if seats <= NAMED_MAX { (174.0, 27.0) } else { (250.0, 22.0) };
        Self { seats, radius, disc }
    }

    /// From the centre towards a seat. The first is at the top, and they go clockwise.
    fn outward(&self, seat: usize) -> Point {
        let (sin, cos) = (TAU * seat as f64 / self.seats as f64).sin_cos();
        (sin, -cos)
    }

    fn centre(&self, seat: usize) -> Point {
        along((0.0, 0.0), self.outward(seat), self.radius)
    }

    pub fn seat(&self, seat: usize) -> (i32, i32) {
        whole(self.centre(seat))
    }

    /// Where a seat's count of votes stands.
    pub fn badge(&self, seat: usize) -> (i32, i32) {
        let side =
            if self.seats <= NAMED_MAX { across(self.outward(seat)) } else { self.outward(seat) };
        whole(along(self.centre(seat), side, self.disc + 9.0))
    }

    /// The lines that stand outside a seat: its name on one or two, and then its role.
    pub fn label(&self, seat: usize, name: &str, role: Option<&str>) -> Vec<LabelLine> {
        if self.seats > NAMED_MAX {
            return Vec::new();
        }
        let mut lines = Vec::from_iter(wrapped(name, 2).into_iter().map(|line| (false, line)));
        lines.extend(role.map(|role| (true, wrapped(role, 1).concat())));
        let ((x, y), outward) = (self.centre(seat), self.outward(seat));
        let (height, gap) = (LINE * lines.len() as f64, self.disc + 11.0);
        // A box touches a circle sooner at its corner, so it moves aside faster than the seat does.
        let lean = |part: f64| (part * 1.5).clamp(-1.0, 1.0);
        let x = x + outward.0 * gap + lean(outward.0) * LABEL_WIDTH * 0.5;
        let top = y + outward.1 * gap + (lean(outward.1) - 1.0) * height / 2.0;
        let place = |(row, (is_role, words)): (usize, (bool, String))| LabelLine {
            at: whole((x, top + LINE * (row as f64 + 0.5))),
            words: words.trim().into(),
            is_role,
        };
        lines.into_iter().enumerate().map(place).collect()
    }

    /// A shaft and a head. It bows to one side, so that two who choose each other have one each.
    pub fn arrow(&self, from: usize, to: usize) -> [String; 2] {
        let (a, b) = (self.centre(from), self.centre(to));
        if from == to {
            let (inward, side) = (towards(a, (0.0, 0.0)), across(self.outward(from)));
            let at = |depth, aside| along(along(a, inward, self.disc + depth), side, aside);
            let (tip, pull) = (at(3.0, 10.0), at(70.0, 36.0));
            let (base, head) = head(pull, tip);
            let points = [at(0.0, -10.0), at(70.0, -36.0), pull, base].map(pair);
            return [format!("M{}C{}", points[0], points[1..].join(" ")), head];
        }
        let middle = ((a.0 + b.0) * 0.38, (a.1 + b.1) * 0.38);
        let pull = along(middle, across(towards(a, b)), 18.0);
        let start = along(a, towards(a, pull), self.disc + 3.0);
        let (base, head) = head(pull, along(b, towards(b, pull), self.disc + 11.0));
        [format!("M{}Q{} {}", pair(start), pair(pull), pair(base)), head]
    }
}

fn along(from: Point, direction: Point, length: f64) -> Point {
    (from.0 + direction.0 * length, from.1 + direction.1 * length)
}

fn towards(from: Point, to: Point) -> Point {
    let (x, y) = (to.0 - from.0, to.1 - from.1);
    let length = (x * x + y * y).sqrt().max(1.0);
    (x / length, y / length)
}

fn across((x, y): Point) -> Point {
    (-y, x)
}

fn whole((x, y): Point) -> (i32, i32) {
    (x.round() as i32, y.round() as i32)
}

fn pair(point: Point) -> String {
    let (x, y) = whole(point);
    format!("{x} {y}")
}

/// Where the shaft ends, and the outline of the head.
fn head(from: Point, tip: Point) -> (Point, String) {
    let back = towards(tip, from);
    let base = along(tip, back, 15.0);
    let [left, right] = [6.5, -6.5].map(|aside| pair(along(base, across(back), aside)));
    (base, format!("M{}L{left} {right}z", pair(tip)))
}

/// Words on so many lines at most, cut short if need be. The cast's list has them whole.
fn wrapped(words: &str, most: usize) -> Vec<String> {
    let halves =
        |text: &str| text.chars().map(|one| if one < '\u{2e80}' { 1 } else { 2 }).sum::<usize>();
    let mut lines = vec![String::new()];
    for word in words.split_inclusive([' ', '・', '/', '-']) {
        for (index, one) in word.char_indices() {
            let (count, line) = (lines.len(), lines.last_mut().expect("there is a line"));
            let rest = if index == 0 && count < most {
                word.trim_end()
            } else {
                &word[index..index + one.len_utf8()]
            };
            if line.is_empty() || one == ' ' || halves(line) + halves(rest) <= LABEL_HALVES {
                line.push(one);
            } else if count < most {
                lines.push(one.into());
            } else {
                line.pop();
                line.push('…');
                return lines;
            }
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seats_go_clockwise_from_the_top() {
        let layout = Layout::new(4);
        assert_eq!(
            [0, 1, 2, 3].map(|seat| layout.seat(seat)),
            [(0, -174), (174, 0), (0, 174), (-174, 0)]
        );
    }

    #[test]
    fn two_who_choose_each_other_have_an_arrow_each() {
        let layout = Layout::new(6);
        let bend = |from, to| {
            layout.arrow(from, to)[0].split(['Q', ' ']).nth(2).unwrap().parse::<i32>().unwrap()
        };
        assert_eq!([bend(0, 3), bend(3, 0)], [-18, 18]);
    }

    #[test]
    fn a_name_wraps_between_words_and_is_cut_short_on_its_last_line() {
        assert_eq!(wrapped("Nan Sedge-Smythe", 2), ["Nan Sedge-", "Smythe"]);
        assert_eq!(wrapped("勘解由小路・アレクサンドラ", 2), ["勘解由小路", "・アレク…"]);
        assert!(Layout::new(13).label(0, "Ada", None).is_empty());
    }
}
