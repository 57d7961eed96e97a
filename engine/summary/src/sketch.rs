//! A picture that is made of outlines and short labels, for a game whose look only its script knows.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sketch {
    pub size: (i32, i32),
    /// In the order in which they are drawn. The labels come after them.
    pub outlines: Vec<Outline>,
    pub labels: Vec<Label>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    /// Where the origin of its path is.
    pub at: (i32, i32),
    /// As SVG writes one. It is made from numbers, and holds no text of a script's.
    pub path: String,
    pub fill: Option<Ink>,
    pub stroke: Option<Ink>,
}

/// It is centred on its point.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Label {
    pub at: (i32, i32),
    pub size: i32,
    pub ink: Ink,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Ink {
    /// These two follow the page's theme.
    Text,
    Ground,
    Seat {
        seat: usize,
        seats: usize,
    },
    /// As 0xRRGGBB.
    Fixed(u32),
}

impl Sketch {
    pub(crate) fn blank(width: i32, height: i32) -> Self {
        Self { size: (width, height), ..Self::default() }
    }

    pub(crate) fn outline(&mut self, path: String, fill: Option<Ink>, stroke: Option<Ink>) {
        self.outlines.push(Outline { at: (0, 0), path, fill, stroke });
    }

    pub(crate) fn place(&mut self, Self { outlines, labels, .. }: Self, (x, y): (i32, i32)) {
        let moved = |at: (i32, i32)| (at.0 + x, at.1 + y);
        self.outlines.extend(outlines.into_iter().map(|it| Outline { at: moved(it.at), ..it }));
        self.labels.extend(labels.into_iter().map(|it| Label { at: moved(it.at), ..it }));
    }

    /// The parts side by side, in centred lines that wrap at `width`. `None` if there are none.
    pub(crate) fn flow(
        parts: impl IntoIterator<Item = Self>,
        width: i32,
        gap: i32,
    ) -> Option<Self> {
        let mut lines: Vec<(i32, Vec<Self>)> = Vec::new();
        for part in parts {
            match lines.last_mut().filter(|(used, _)| used + gap + part.size.0 <= width) {
                Some((used, line)) => {
                    *used += gap + part.size.0;
                    line.push(part);
                }
                None => lines.push((part.size.0, vec![part])),
            }
        }
        let mut whole = Self::blank(lines.iter().map(|line| line.0).max()?, -gap);
        for (used, line) in lines {
            let height = line.iter().map(|part| part.size.1).max()?;
            let (mut left, top) = ((whole.size.0 - used) / 2, whole.size.1 + gap);
            for part in line {
                let (across, down) = part.size;
                whole.place(part, (left, top + (height - down) / 2));
                left += across + gap;
            }
            whole.size.1 = top + height;
        }
        Some(whole)
    }
}
