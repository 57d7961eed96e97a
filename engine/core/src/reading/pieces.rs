//! Walks a reply from its start, and gives its thoughts and objects. Prose is passed over. An
//! object is taken whole, so a tag or a brace within one of its strings is only text.

use std::ops::Range;

use super::{
    lenient::Object,
    lenient::{self, Parser},
    slip::Slip,
    thoughts::{self, Role},
};

/// How often text may begin like JSON and have no end. Each time may cost a pass over the rest of
/// the reply.
const FALSE_STARTS_MAX: u32 = 100;

pub enum Piece {
    /// `span` includes the tags, and `words` does not. Some servers drop the opening tag, so a closing
    /// tag that has none shows that the thought `began_earlier`, at the start of the reply.
    Thought {
        span: Range<usize>,
        words: Range<usize>,
        began_earlier: bool,
    },
    Object {
        object: Object,
        span: Range<usize>,
    },
    /// If its braces never balance, `span` reaches the end of the reply.
    Broken {
        slip: Slip,
        span: Range<usize>,
    },
    /// There were too many false starts, and the rest was not looked at.
    Unsearched {
        at: usize,
    },
}

pub struct Pieces<'a> {
    text: &'a str,
    at: usize,
    /// An object that starts before this is a part of a broken one, or is quoted in it.
    objects_from: usize,
    false_starts: u32,
}

impl<'a> Pieces<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, objects_from: 0, false_starts: 0 }
    }

    fn thought(&mut self) -> Option<Piece> {
        let (start, marker) = (self.at, thoughts::marker(self.text, self.at)?);
        let after = start + marker.length;
        let (words, end, began_earlier) = match marker.role {
            Role::Opens | Role::OpensReply => {
                match thoughts::closer(self.text, after, marker.family) {
                    Some(closer) => (after..closer.start, closer.end, false),
                    // The opener may only have been quoted, within a thought of another family.
                    None => (
                        after..self.text.len(),
                        self.text.len(),
                        thoughts::has_closer(self.text, after),
                    ),
                }
            }
            Role::Closes => (start..start, after, true),
            Role::EndsMessage => return None,
        };
        (self.at, self.objects_from) = (end, end);
        Some(Piece::Thought { span: start..end, words, began_earlier })
    }

    fn object(&mut self) -> Option<Piece> {
        let (start, rest) = (self.at, &self.text[self.at..]);
        if start < self.objects_from {
            return None;
        }
        let mut parser = Parser::new(self.text, start);
        let object = if rest.starts_with("\"{") {
            let decoded = parser.string().ok().and_then(|it| lenient::whole_object(&it));
            self.false_starts += u32::from(decoded.is_none());
            decoded?
        } else if lenient::opens_object(rest) || rest.starts_with("{}") {
            match parser.object() {
                Ok(object) => object,
                Err(slip) => return Some(self.broken(slip, &parser)),
            }
        } else {
            return None;
        };
        self.at = parser.at;
        Some(Piece::Object { object, span: start..self.at })
    }

    fn broken(&mut self, slip: Slip, parser: &Parser<'_>) -> Piece {
        let (start, end) = (self.at, parser.end_of_broken());
        self.at = end.unwrap_or_else(|| {
            // It may have been abandoned, so another answer may follow a tag, or on a later line.
            let line = self.text[parser.last_token..].find('\n');
            self.objects_from = line.map_or(self.text.len(), |it| parser.last_token + it);
            self.false_starts += 1;
            parser.last_token.max(start + 1)
        });
        Piece::Broken { slip, span: start..end.unwrap_or(self.text.len()) }
    }
}

impl Iterator for Pieces<'_> {
    type Item = Piece;

    fn next(&mut self) -> Option<Piece> {
        loop {
            let character = self.text[self.at..].chars().next()?;
            if self.false_starts > FALSE_STARTS_MAX {
                let at = std::mem::replace(&mut self.at, self.text.len());
                return Some(Piece::Unsearched { at });
            }
            if let Some(piece) = self.thought().or_else(|| self.object()) {
                return Some(piece);
            }
            self.at += character.len_utf8();
        }
    }
}
