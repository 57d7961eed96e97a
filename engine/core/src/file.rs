//! From the bytes of a file to its records, however it was saved.

use std::borrow::Cow;

use crate::{
    Json, Problem, Status,
    gzip::{gunzip, is_gzip},
    json::scan::{self, Broken, DEPTH_MAX, Flaw, MEMBERS_MAX, Member, is_space},
    record::Record,
};

/// The most that a log may hold, after unpacking.
pub const LOG_BYTES_MAX: usize = 256 << 20;

/// Why a file past [`LOG_BYTES_MAX`] is refused, for callers that know its size without reading it.
pub fn too_large() -> String {
    format!("the file holds more than {} MiB, the limit for a log", LOG_BYTES_MAX >> 20)
}

/// The text of a log, whether or not it was gzipped.
pub fn unpack(file: &[u8]) -> Result<Cow<'_, [u8]>, String> {
    let mut text = Cow::Borrowed(file);
    if is_gzip(file) {
        text =
            gunzip(file, LOG_BYTES_MAX).ok_or("the file is gzip, but damaged or cut short")?.into();
    }
    if text.len() > LOG_BYTES_MAX { Err(too_large()) } else { Ok(text) }
}

/// The game that a log's first record names. Nothing is checked.
pub fn game_of(file: &[u8]) -> Option<String> {
    Some(version_of(&unpack(file).ok()?)?.0)
}

/// The game and the version of its rules, as the first record of an unpacked log names them.
pub fn version_of(text: &[u8]) -> Option<(String, Option<i64>)> {
    let first = Records::new(text).next()?.ok()?;
    let member = |name| Json(&first.text).get(name);
    Some((member("game")?.string()?, member("rules").and_then(Json::integer)))
}

/// One record in canonical form.
pub(crate) struct Entry<'a> {
    pub text: Cow<'a, str>,
    /// What the format forbids in it, unless an earlier record was already flawed.
    pub flaw: Option<Stop>,
    outline: Option<Vec<Member>>,
}

impl Entry<'_> {
    pub fn record(&self) -> Result<Record<'_>, String> {
        match &self.outline {
            Some(outline) => {
                Record::new(&mut outline.iter().map(|member| member.within(&self.text)))
            }
            None => Record::new(&mut Json(&self.text).members()),
        }
    }
}

/// Why reading cannot go on.
#[derive(Clone)]
pub(crate) enum Stop {
    /// The file ends within a record.
    CutShort,
    TooDeep,
    TooWide,
    Rubbish(String),
}

impl Stop {
    pub fn problem(self, record: u32) -> (Status, Problem) {
        let (status, message) = match self {
            Self::CutShort => (Status::Incomplete, "the last record is cut short".into()),
            Self::TooDeep => (
                Status::Unreadable,
                format!(
                    "the record is nested more than {DEPTH_MAX} levels deep, the limit for a log"
                ),
            ),
            Self::TooWide => (
                Status::Unreadable,
                format!("an object has more than {MEMBERS_MAX} members, the limit for a log"),
            ),
            Self::Rubbish(message) => (Status::Invalid, message),
        };
        (status, Problem { record, message })
    }
}

#[derive(PartialEq)]
enum Layout {
    Sequence,
    OpenArray,
    ClosedArray,
}

/// The records of a log: objects one after another, or gathered into one array.
pub(crate) struct Records<'a> {
    text: &'a [u8],
    at: usize,
    layout: Layout,
    first: Option<std::ops::Range<usize>>,
    flawed: bool,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
        // An editor adds a line end even to a line that was cut short.
        let length = text.iter().rposition(|&byte| !is_space(byte)).map_or(0, |last| last + 1);
        let mut records = Self {
            text: &text[..length],
            at: 0,
            layout: Layout::Sequence,
            first: None,
            flawed: false,
        };
        if records.skip_past(b'[') {
            records.layout = Layout::OpenArray;
        }
        records
    }

    fn peek(&mut self) -> Option<u8> {
        self.at += self.text[self.at..].iter().take_while(|&&byte| is_space(byte)).count();
        self.text.get(self.at).copied()
    }

    fn skip_past(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    fn line(&self, at: usize) -> usize {
        1 + self.text[..at].iter().filter(|&&byte| byte == b'\n').count()
    }

    fn unexpected(&self, at: usize, expected: &str) -> Stop {
        Stop::Rubbish(format!("line {} is not sound JSON: expected {expected}", self.line(at)))
    }

    fn read(&mut self) -> Result<Option<Entry<'a>>, Stop> {
        let mut after_comma = false;
        if self.layout == Layout::OpenArray {
            if self.skip_past(b']') {
                self.layout = Layout::ClosedArray;
            } else if self.first.is_some() && self.peek().is_some() {
                after_comma = self.skip_past(b',');
                if !after_comma {
                    return Err(self.unexpected(self.at, "a comma or ]"));
                }
            }
        }
        match self.peek() {
            None if after_comma => Err(Stop::CutShort),
            None => Ok(None),
            Some(b'{') if self.layout != Layout::ClosedArray => self.record().map(Some),
            Some(_) => Err(Stop::Rubbish(format!(
                "line {} holds something that is not a record",
                self.line(self.at)
            ))),
        }
    }

    fn record(&mut self) -> Result<Entry<'a>, Stop> {
        let scanned = scan::scan(self.text, self.at).map_err(|broken| match broken {
            Broken::CutShort if self.swallowed_later_lines() => Stop::Rubbish(format!(
                "line {} is cut short, yet more follows it",
                self.line(self.at)
            )),
            Broken::CutShort => Stop::CutShort,
            Broken::TooDeep => Stop::TooDeep,
            Broken::TooWide => Stop::TooWide,
            Broken::Syntax { at, expected } => self.unexpected(at, expected),
        })?;
        self.first.get_or_insert(self.at..scanned.end);
        self.at = scanned.end;
        // Finding a flaw's line takes a pass over the text, and only the first is ever reported.
        let flaw = scanned.flaw.filter(|_| !self.flawed).map(|flaw| match flaw {
            Flaw::TooDeep => Stop::TooDeep,
            Flaw::Forbidden { at, what } => {
                Stop::Rubbish(format!("line {} has {what}", self.line(at)))
            }
        });
        self.flawed |= flaw.is_some();
        Ok(Entry { text: scanned.text, flaw, outline: scanned.outline })
    }

    /// Where records take one line each, only the last line can be an unfinished one.
    fn swallowed_later_lines(&self) -> bool {
        let one_line = |text: &[u8]| !text.contains(&b'\n');
        self.first.clone().is_some_and(|first| one_line(&self.text[first]))
            && !one_line(&self.text[self.at..])
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = Result<Entry<'a>, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        let read = self.read();
        if read.is_err() {
            self.at = self.text.len();
        }
        read.transpose()
    }
}
