//! Parses JSON, and those departures from it that have exactly one meaning.

use serde_json::{Map, Value};

use super::slip::{Fault, Slip};

pub type Object = Map<String, Value>;

const DEPTH_MAX: u32 = 128;

pub fn is_quote(character: char) -> bool {
    matches!(character, '"' | '\'' | '“' | '”' | '‘' | '’')
}

pub fn is_comma(character: char) -> bool {
    matches!(character, ',' | '，' | '、')
}

/// Whether a name without quotes may have this character.
pub fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '-')
}

fn is_colon(character: char) -> bool {
    matches!(character, ':' | '：')
}

/// They are listed, since Unicode's own list may change with the compiler.
fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\r' | '\n' | '\u{a0}' | '\u{3000}' | '\u{feff}')
}

fn opens_comment(text: &str) -> bool {
    text.starts_with('#') || text.starts_with("//") || text.starts_with("/*")
}

/// Whether a colon comes next, or the `=` that is written for one by mistake.
pub fn starts_with_colon(text: &str) -> bool {
    text.trim_start_matches(is_space).starts_with(|it| is_colon(it) || it == '=')
}

/// Whether the text begins like an object with a member, rather than like a brace in prose.
pub fn opens_object(text: &str) -> bool {
    text.strip_prefix('{').map(|it| it.trim_start_matches(is_space)).is_some_and(|inside| {
        inside.strip_prefix('\\').unwrap_or(inside).starts_with(is_quote)
            || opens_comment(inside)
            || starts_with_colon(inside.trim_start_matches(is_in_name))
    })
}

/// The object that is all of this text.
pub fn whole_object(text: &str) -> Option<Object> {
    let text = text.trim_ascii();
    let mut parser = Parser::new(text, 0);
    let object = text.starts_with('{').then(|| parser.object().ok())??;
    (parser.at == text.len()).then_some(object)
}

pub struct Parser<'a> {
    text: &'a str,
    /// How far it has read, in bytes.
    pub at: usize,
    /// Where the last name or value began.
    pub last_token: usize,
    depth: u32,
    open_objects: u32,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, at: usize) -> Self {
        Self { text, at, last_token: at, depth: 0, open_objects: 0 }
    }

    /// Reads the object whose brace is next.
    pub fn object(&mut self) -> Result<Object, Slip> {
        let mut object = Object::new();
        self.open_objects += 1;
        self.items('}', &mut |parser| {
            let (at, name) = (parser.at, parser.name()?);
            parser.space()?;
            if !parser.eat(is_colon) {
                return Err(parser.expected(Fault::Colon));
            }
            parser.space()?;
            let value = parser.value()?;
            if object.get(&name).is_some_and(|earlier| *earlier != value) {
                return Err(Slip { at, fault: Fault::RepeatedName });
            }
            object.insert(name, value);
            Ok(())
        })?;
        self.open_objects -= 1;
        // Another crate in a build may make serde_json keep the order of insertion.
        object.sort_keys();
        Ok(object)
    }

    /// Reads the string whose opening quote is next.
    pub fn string(&mut self) -> Result<String, Slip> {
        let (start, opener, mut string) = (self.at, self.take(), String::new());
        let closer = match opener {
            Some('“') => Some('”'),
            Some('‘') => Some('’'),
            same => same,
        };
        loop {
            // ASCII that is no quote or escape is copied in one piece.
            let is_plain = |&byte: &u8| byte < 0x80 && !matches!(byte, b'"' | b'\'' | b'\\');
            let run = self.rest().bytes().take_while(is_plain).count();
            string += &self.rest()[..run];
            self.at += run;
            let at = self.at;
            match self.take() {
                None => return Err(Slip { at: start, fault: Fault::OpenString }),
                next if next == closer => return Ok(string),
                next if next == opener => return Err(Slip { at, fault: Fault::Quote }),
                Some('\\') => string.push(self.escape().ok_or(Slip { at, fault: Fault::Escape })?),
                Some(character) => string.push(character),
            }
        }
    }

    /// After a slip, where the object's braces balance. Quotes can no longer be trusted, so braces
    /// are counted from the last name or value, which may itself have run on into another object.
    pub fn end_of_broken(&self) -> Option<usize> {
        let mut open = self.open_objects;
        for (at, byte) in self.text.bytes().enumerate().skip(self.last_token) {
            match byte {
                b'{' => open += 1,
                b'}' if at >= self.at || open > self.open_objects => open -= 1,
                _ => {}
            }
            if open == 0 {
                return Some(at + 1);
            }
        }
        None
    }

    /// Reads from an opening bracket to its `closer`, with `item` for what is between the commas.
    fn items(
        &mut self,
        closer: char,
        item: &mut dyn FnMut(&mut Self) -> Result<(), Slip>,
    ) -> Result<(), Slip> {
        self.at += 1;
        self.last_token = self.at;
        self.depth += 1;
        if self.depth > DEPTH_MAX {
            return Err(self.expected(Fault::TooDeep));
        }
        self.space()?;
        while !self.eat(|it| it == closer) {
            item(self)?;
            self.separator(closer)?;
        }
        self.depth -= 1;
        self.last_token = self.at;
        Ok(())
    }

    /// Reads what follows a value, up to the next item or the `closer`.
    fn separator(&mut self, closer: char) -> Result<(), Slip> {
        let (end, last) = (self.at, self.text[..self.at].chars().next_back().unwrap_or(closer));
        self.space()?;
        let gap = &self.text[end..self.at];
        let line = gap.split_once('\n').map_or(gap, |(line, _)| line);
        // In `"we are "#1" now"` and in `10 // 2`, what looks like a comment may be the value's.
        if is_quote(last) && line.contains(last) {
            return Err(Slip { at: end - last.len_utf8(), fault: Fault::Quote });
        }
        let divisor = line.trim_ascii().strip_prefix("//").map(|it| it.trim_matches([' ', ',']));
        if last.is_ascii_digit() && divisor.is_some_and(|it| it.parse::<u64>().is_ok()) {
            return Err(Slip { at: end, fault: Fault::Arithmetic });
        }
        if self.eat(is_comma) {
            return self.space();
        }
        let (fault, at) = match self.rest().chars().next() {
            Some(next) if next == closer => return Ok(()),
            Some('}' | ']') => (Fault::WrongBracket, self.at),
            Some('+' | '-' | '*' | '/' | '×') if last.is_ascii_digit() => {
                (Fault::Arithmetic, self.at)
            }
            None | Some('`') => (Fault::Unfinished, end),
            Some(next) if is_quote(last) && gap == line && (gap.is_empty() || !is_quote(next)) => {
                (Fault::Quote, end - last.len_utf8())
            }
            Some(_) => (Fault::Comma, end),
        };
        Err(Slip { at, fault })
    }

    fn name(&mut self) -> Result<String, Slip> {
        self.last_token = self.at;
        if self.rest().starts_with(is_quote) {
            return self.string();
        }
        match self.take_while(is_in_name) {
            "" if self.rest().starts_with(']') => Err(self.expected(Fault::WrongBracket)),
            "" => Err(self.expected(Fault::Name)),
            name => Ok(name.into()),
        }
    }

    fn value(&mut self) -> Result<Value, Slip> {
        self.last_token = self.at;
        match self.rest().chars().next() {
            Some('{') => self.object().map(Value::Object),
            Some('[') => {
                let mut items = Vec::new();
                self.items(']', &mut |parser| parser.value().map(|item| items.push(item)))?;
                Ok(Value::Array(items))
            }
            Some(quote) if is_quote(quote) => self.string().map(Value::String),
            None => Err(self.expected(Fault::Value)),
            Some(_) => self.word(),
        }
    }

    fn word(&mut self) -> Result<Value, Slip> {
        let at = self.at;
        let word = self.take_while(|it| is_in_name(it) || matches!(it, '+' | '.'));
        let digits = word.strip_prefix(['+', '-']).unwrap_or(word);
        match word {
            "true" | "True" => Ok(Value::Bool(true)),
            "false" | "False" => Ok(Value::Bool(false)),
            "null" | "None" => Ok(Value::Null),
            _ if !digits.starts_with(|it: char| it.is_ascii_digit()) => {
                Err(Slip { at, fault: Fault::Value })
            }
            _ => serde_json::from_str(word.strip_prefix('+').unwrap_or(word)).map_err(|_| {
                let is_sum = digits.contains(['+', '-']);
                Slip { at, fault: if is_sum { Fault::Arithmetic } else { Fault::Number } }
            }),
        }
    }

    /// The character for the escape whose backslash has been read.
    fn escape(&mut self) -> Option<char> {
        Some(match self.take()? {
            'b' => '\u{8}',
            'f' => '\u{c}',
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            'u' => {
                let first = code_unit(self.rest())?;
                self.at += 4;
                let second = self.rest().strip_prefix("\\u").and_then(code_unit);
                let decoded = char::decode_utf16([first, second.unwrap_or(0)]).next()?;
                let character = decoded.unwrap_or(char::REPLACEMENT_CHARACTER);
                self.at += (character.len_utf16() - 1) * "\\u0000".len();
                character
            }
            mark if mark.is_ascii_punctuation() || is_quote(mark) => mark,
            _ => return None,
        })
    }

    /// Passes over space and comments.
    fn space(&mut self) -> Result<(), Slip> {
        loop {
            self.take_while(is_space);
            let at = self.at;
            if let Some(comment) = self.rest().strip_prefix("/*") {
                self.at = self.text.len();
                let (_, after) =
                    comment.split_once("*/").ok_or(Slip { at, fault: Fault::OpenComment })?;
                self.at -= after.len();
            } else if opens_comment(self.rest()) {
                self.take_while(|it| !matches!(it, '\r' | '\n'));
            } else {
                return Ok(());
            }
        }
    }

    /// A slip at the next character, or else the slip that there is none.
    fn expected(&self, fault: Fault) -> Slip {
        match self.rest() {
            "" => Slip { at: self.text.trim_ascii_end().len(), fault: Fault::Unfinished },
            _ => Slip { at: self.at, fault },
        }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take(&mut self) -> Option<char> {
        self.rest().chars().next().inspect(|character| self.at += character.len_utf8())
    }

    fn eat(&mut self, is_wanted: impl Fn(char) -> bool) -> bool {
        self.rest().starts_with(is_wanted) && self.take().is_some()
    }

    fn take_while(&mut self, is_wanted: fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.len() - rest.trim_start_matches(is_wanted).len();
        self.at += length;
        &rest[..length]
    }
}

fn code_unit(text: &str) -> Option<u16> {
    let digits = text.get(..4).filter(|it| it.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
    u16::from_str_radix(digits, 16).ok()
}
