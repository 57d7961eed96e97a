//! Rewrites one JSON value in canonical form (RFC 8785), in one pass and without building a tree.
//!
//! A general parser will not do: it accepts what the format forbids (repeated names, `1.0`), and
//! it stops at the first fault, whereas a header must be read to its end to learn whether it is of
//! a newer format. So a value that is JSON in outline is always scanned whole, and its first
//! [`Flaw`] is reported beside it.

use std::{borrow::Cow, cmp::Ordering, ops::Range};

use crate::{Json, Message, text::excerpt};

/// Levels of nesting in a record, itself included.
pub const DEPTH_MAX: usize = 64;
/// Members of one object. Each takes more memory to put in order than it may take in the file.
pub const MEMBERS_MAX: usize = 100_000;
const MAGNITUDE_MAX: u64 = (1 << 53) - 1;

/// A value in canonical form. Where it has a flaw, the flawed part has been replaced.
pub struct Scanned<'a> {
    pub text: Cow<'a, str>,
    /// Where the value ends in the input.
    pub end: usize,
    pub flaw: Option<Flaw>,
    /// Where the members of an object lie, if its text needed no change.
    pub outline: Option<Vec<Member>>,
}

/// Something that the format forbids, in a value whose outline is sound.
#[derive(Debug, PartialEq, Eq)]
pub enum Flaw {
    TooDeep,
    Forbidden { at: usize, what: Message },
}

/// Why the input holds no whole JSON value.
#[derive(Debug, PartialEq, Eq)]
pub enum Broken {
    CutShort,
    TooDeep,
    TooWide,
    Syntax { at: usize, expected: Token },
}

/// What the scanner needed, and did not find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    CommaOrBracket,
    CommaOrBrace,
    Colon,
    Name,
    ClosingQuote,
    Escape,
    HexDigits,
    Value,
}

impl Token {
    pub fn message(self) -> Message {
        match self {
            Self::CommaOrBracket => message!("token.comma_or_bracket", "a comma or ]"),
            Self::CommaOrBrace => message!("token.comma_or_brace", "a comma or }"),
            Self::Colon => message!("token.colon", "a colon"),
            Self::Name => message!("token.name", "a name in double quotes"),
            Self::ClosingQuote => message!("token.closing_quote", "a closing quote"),
            Self::Escape => message!("token.escape", "one of JSON's escapes"),
            Self::HexDigits => message!("token.hex_digits", "four hex digits"),
            Self::Value => message!("token.value", "a value"),
        }
    }
}

/// Scans the value that begins at `start`.
pub fn scan(input: &[u8], start: usize) -> Result<Scanned<'_>, Broken> {
    scan_up_to(MEMBERS_MAX, input, start)
}

pub fn scan_up_to(members_max: usize, input: &[u8], start: usize) -> Result<Scanned<'_>, Broken> {
    let mut scanner = Scanner {
        input,
        at: start,
        out: Vec::new(),
        copied: start,
        members: Vec::new(),
        members_max,
        flaw: None,
    };
    let read = scanner.value(1);
    if read.is_err() && scanner.flaw == Some(Flaw::TooDeep) {
        return Err(Broken::TooDeep);
    }
    read?;
    if scanner.copied == start
        && let Ok(text) = str::from_utf8(&input[start..scanner.at])
    {
        return Ok(Scanned {
            text: text.into(),
            end: scanner.at,
            flaw: None,
            outline: Some(scanner.members),
        });
    }
    scanner.replace(0, b"");
    let text = String::from_utf8(std::mem::take(&mut scanner.out)).unwrap_or_else(|error| {
        scanner.forbid(start, message!("json.not_utf8", "bytes that are not UTF-8"));
        String::from_utf8_lossy(error.as_bytes()).into_owned()
    });
    Ok(Scanned { text: text.into(), end: scanner.at, flaw: scanner.flaw, outline: None })
}

pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\n' | b'\r' | b'\t')
}

struct Scanner<'a> {
    input: &'a [u8],
    at: usize,
    /// The output is `out`, and then the input from `copied` to `at`. So what is canonical already,
    /// as most logs are, is never copied.
    out: Vec<u8>,
    copied: usize,
    /// The members of every object that is still open, innermost last.
    members: Vec<Member>,
    members_max: usize,
    flaw: Option<Flaw>,
}

/// Where `"name":value` lies in the output. A log's size limit keeps these within 32 bits.
#[derive(Clone, Copy)]
pub struct Member {
    start: u32,
    colon: u32,
    end: u32,
}

impl Member {
    pub fn within(self, text: &str) -> (&str, Json<'_>) {
        (&text[self.name()], Json(&text[self.colon as usize + 1..self.end as usize]))
    }

    fn name(self) -> Range<usize> {
        self.start as usize + 1..self.colon as usize - 1
    }
}

impl<'a> Scanner<'a> {
    fn written(&self) -> u32 {
        (self.out.len() + self.at - self.copied) as u32
    }

    /// Writes `bytes` in place of the next `length` of the input.
    #[cold]
    fn replace(&mut self, length: usize, bytes: &[u8]) {
        self.out.extend_from_slice(&self.input[self.copied..self.at]);
        self.out.extend_from_slice(bytes);
        self.at += length;
        self.copied = self.at;
    }

    fn forbid(&mut self, at: usize, what: Message) {
        self.flaw.get_or_insert(Flaw::Forbidden { at, what });
    }

    fn expected(&self, expected: Token) -> Broken {
        Broken::Syntax { at: self.at, expected }
    }

    /// The next byte that is not white space.
    #[inline]
    fn peek(&mut self) -> Result<u8, Broken> {
        loop {
            match self.input.get(self.at) {
                None => return Err(Broken::CutShort),
                Some(&byte) if is_space(byte) => self.replace(1, b""),
                Some(&byte) => return Ok(byte),
            }
        }
    }

    /// Passes `byte` if it comes next.
    #[inline]
    fn take(&mut self, byte: u8) -> Result<bool, Broken> {
        let found = self.input.get(self.at) == Some(&byte) || self.peek()? == byte;
        self.at += usize::from(found);
        Ok(found)
    }

    #[inline]
    fn require(&mut self, byte: u8, expected: Token) -> Result<(), Broken> {
        if self.take(byte)? { Ok(()) } else { Err(self.expected(expected)) }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn value(&mut self, depth: usize) -> Result<(), Broken> {
        match self.peek()? {
            b'{' | b'[' if depth > DEPTH_MAX => self.pass_over_nesting(),
            b'{' => self.object(depth),
            b'[' => self.array(depth),
            b'"' => self.string().map(drop),
            _ => self.word(),
        }
    }

    fn array(&mut self, depth: usize) -> Result<(), Broken> {
        self.at += 1;
        if self.take(b']')? {
            return Ok(());
        }
        loop {
            self.value(depth + 1)?;
            if !self.take(b',')? {
                return self.require(b']', Token::CommaOrBracket);
            }
        }
    }

    fn object(&mut self, depth: usize) -> Result<(), Broken> {
        let opened_at = self.at;
        self.at += 1;
        if self.take(b'}')? {
            return Ok(());
        }
        let first = self.members.len();
        let (mut in_order, mut before) = (true, None);
        loop {
            let start = self.written();
            let name = self.string()?;
            let colon = self.written();
            self.require(b':', Token::Colon)?;
            self.value(depth + 1)?;
            in_order &= self.members.len() == first || before.zip(name).is_some_and(plainly_ascend);
            before = name;
            self.members.push(Member { start, colon, end: self.written() });
            if !self.take(b',')? {
                break;
            }
            if self.members.len() - first == self.members_max {
                return Err(Broken::TooWide);
            }
        }
        if !in_order {
            self.sort_members(first, opened_at);
        }
        if depth > 1 {
            self.members.truncate(first);
        }
        self.require(b'}', Token::CommaOrBrace)
    }

    fn sort_members(&mut self, first: usize, opened_at: usize) {
        self.replace(0, b"");
        let (members, out) = (&mut self.members[first..], &mut self.out);
        let body = members[0].start as usize..out.len();
        members.sort_unstable_by(|&a, &b| name_order(out, a, b));
        let repeated = members
            .windows(2)
            .find(|pair| out[pair[0].name()] == out[pair[1].name()])
            .map(|pair| excerpt(&String::from_utf8_lossy(&out[pair[0].name()])));
        for member in members {
            out.extend_from_within(member.start as usize..member.end as usize);
            out.push(b',');
        }
        out.pop();
        out.drain(body);
        if let Some(name) = repeated {
            self.forbid(
                opened_at,
                message!(
                    "json.repeated_member",
                    "an object with two members named \"{name}\"",
                    name
                ),
            );
        }
    }

    /// Gives what is between the quotes, if that has no escape.
    #[inline]
    fn string(&mut self) -> Result<Option<&'a [u8]>, Broken> {
        self.require(b'"', Token::Name)?;
        let mut is_plain = true;
        loop {
            let rest = &self.input[self.at..];
            let plain = plain_length(rest);
            self.at += plain;
            match rest.get(plain).ok_or(Broken::CutShort)? {
                b'"' => {
                    self.at += 1;
                    return Ok(is_plain.then_some(&rest[..plain]));
                }
                b'\\' => self.escape()?,
                _ => return Err(self.expected(Token::ClosingQuote)),
            }
            is_plain = false;
        }
    }

    fn escape(&mut self) -> Result<(), Broken> {
        self.replace(0, b"");
        let start = self.at;
        let letter = *self.input.get(start + 1).ok_or(Broken::CutShort)?;
        let character = if letter == b'u' {
            let first = self.code_unit()?;
            let pairs =
                (0xd800..0xdc00).contains(&first) && self.input[self.at..].starts_with(b"\\u");
            let second = if pairs { Some(self.code_unit()?) } else { None };
            let decoded = char::decode_utf16([first].into_iter().chain(second)).next();
            decoded.and_then(Result::ok).unwrap_or_else(|| {
                self.forbid(
                    start,
                    message!(
                        "json.lone_surrogate",
                        "the lone surrogate {escape}",
                        escape = format!("\\u{first:x}")
                    ),
                );
                char::REPLACEMENT_CHARACTER
            })
        } else {
            let byte = unescape(letter).ok_or(self.expected(Token::Escape))?;
            self.at += 2;
            byte.into()
        };
        match u8::try_from(character) {
            Ok(byte) if needs_escape(byte) => self.write_escaped(byte),
            _ => self.out.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes()),
        }
        self.copied = self.at;
        Ok(())
    }

    /// Reads `\uXXXX`.
    fn code_unit(&mut self) -> Result<u16, Broken> {
        let digits = self.input.get(self.at + 2..self.at + 6).ok_or(Broken::CutShort)?;
        let mut unit = [0; 2];
        hex::decode_to_slice(digits, &mut unit).map_err(|_| self.expected(Token::HexDigits))?;
        self.at += 6;
        Ok(u16::from_be_bytes(unit))
    }

    fn write_escaped(&mut self, byte: u8) {
        match SHORT_ESCAPES.iter().find(|&&(_, meaning)| meaning == byte) {
            Some(&(letter, _)) => self.out.extend_from_slice(&[b'\\', letter]),
            None => {
                self.out.extend_from_slice(b"\\u00");
                self.out.extend_from_slice(hex::encode([byte]).as_bytes());
            }
        }
    }

    /// A number, `true`, `false` or `null`, or something meant as one, such as `NaN`.
    #[inline]
    fn word(&mut self) -> Result<(), Broken> {
        let rest = &self.input[self.at..];
        let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let is_usual = digits == 1 || ((2..16).contains(&digits) && rest[0] != b'0');
        if is_usual && matches!(rest.get(digits), Some(b',' | b'}' | b']')) {
            self.at += digits;
            return Ok(());
        }
        self.unusual_word()
    }

    #[inline(never)]
    fn unusual_word(&mut self) -> Result<(), Broken> {
        let rest = &self.input[self.at..];
        let in_word = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'+' | b'.');
        let word = &rest[..rest.iter().position(|&byte| !in_word(byte)).unwrap_or(rest.len())];
        if word.is_empty() {
            return Err(self.expected(Token::Value));
        }
        if is_integer(word) || matches!(word, b"true" | b"false" | b"null") {
            self.at += word.len();
        } else {
            if self.flaw.is_none() {
                let word = excerpt(&String::from_utf8_lossy(word));
                self.forbid(
                    self.at,
                    message!(
                        "json.bad_number",
                        "{word}, where a number must be a plain integer below 2^53",
                        word
                    ),
                );
            }
            self.replace(word.len(), b"null");
        }
        Ok(())
    }

    fn pass_over_nesting(&mut self) -> Result<(), Broken> {
        self.flaw = Some(Flaw::TooDeep);
        let length = super::value_length(&self.input[self.at..]).ok_or(Broken::CutShort)?;
        self.replace(length, b"null");
        Ok(())
    }
}

fn is_integer(word: &[u8]) -> bool {
    let digits = word.strip_prefix(b"-").unwrap_or(word);
    match digits {
        [] => false,
        [b'0', ..] => word == b"0",
        _ => {
            digits.len() <= 16
                && digits.iter().all(u8::is_ascii_digit)
                && digits.iter().fold(0, |sum, digit| sum * 10 + u64::from(digit - b'0'))
                    <= MAGNITUDE_MAX
        }
    }
}

const SHORT_ESCAPES: [(u8, u8); 7] =
    [(b'"', b'"'), (b'\\', b'\\'), (b'b', 8), (b't', 9), (b'n', 10), (b'f', 12), (b'r', 13)];

fn needs_escape(byte: u8) -> bool {
    byte < 0x20 || byte == b'"' || byte == b'\\'
}

/// How many bytes come before the first that [`needs_escape`]. It looks at eight at a time.
#[inline]
pub fn plain_length(text: &[u8]) -> usize {
    const EACH: u64 = u64::MAX / 0xff;
    let below = |word: u64, bound: u64| word.wrapping_sub(EACH * bound) & !word & (EACH * 0x80);
    let mut at = 0;
    while let Some(&bytes) = text[at..].first_chunk() {
        let word = u64::from_le_bytes(bytes);
        // Flipping one bit puts the quote just above the control characters.
        let found = below(word ^ (EACH * 2), 0x21) | below(word ^ (EACH * b'\\' as u64), 1);
        if found != 0 {
            return at + found.trailing_zeros() as usize / 8;
        }
        at += 8;
    }
    at + text[at..].iter().take_while(|&&byte| !needs_escape(byte)).count()
}

fn unescape(letter: u8) -> Option<u8> {
    let short = SHORT_ESCAPES.iter().find(|&&(short, _)| short == letter);
    short.map(|&(_, meaning)| meaning).or((letter == b'/').then_some(b'/'))
}

/// Whether two names without escapes are surely in order. Beyond ASCII, that takes [`name_order`].
fn plainly_ascend((before, after): (&[u8], &[u8])) -> bool {
    match before.iter().zip(after).find(|(a, b)| a != b) {
        Some((a, b)) => a < b && a.is_ascii(),
        None => before.len() < after.len(),
    }
}

fn name_order(out: &[u8], a: Member, b: Member) -> Ordering {
    sort_key(&out[a.name()]).cmp(sort_key(&out[b.name()]))
}

/// Bytes that sort a canonical name by its UTF-16 code units, as RFC 8785 asks.
fn sort_key(name: &[u8]) -> impl Iterator<Item = u8> {
    let mut rest = name.iter().copied();
    std::iter::from_fn(move || match rest.next()? {
        b'\\' => match rest.next()? {
            b'u' => {
                let mut byte = [0];
                hex::decode_to_slice([rest.nth(2)?, rest.next()?], &mut byte).ok()?;
                Some(byte[0])
            }
            letter => unescape(letter),
        },
        // U+E000 to U+FFFF come after the surrogate pairs, whose UTF-8 begins with F0 to F4.
        lead @ (0xee | 0xef) => Some(lead + 0x10),
        byte => Some(byte),
    })
}
