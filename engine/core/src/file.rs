//! From the bytes of a file to its records, however it was saved.

use std::borrow::Cow;

use crate::{
    Json, Message, Problem, Status,
    gzip::{gunzip, is_gzip},
    json::scan::{self, Broken, DEPTH_MAX, Flaw, MEMBERS_MAX, Member, Token, is_space},
    record::Record,
};

/// The most that a log may hold, after unpacking.
pub const LOG_BYTES_MAX: usize = 256 << 20;

/// Why a file past [`LOG_BYTES_MAX`] is refused, for callers that know its size without reading it.
pub fn too_large() -> Message {
    message!(
        "file.too_large",
        "the file holds more than {most} MiB, the limit for a log",
        most = LOG_BYTES_MAX >> 20
    )
}

/// Why a page could not get a log's bytes. `reason` is `too_large`, `unreachable` or an HTTP status.
pub fn fetch_failure(reason: &str) -> Message {
    match reason.parse::<u32>() {
        Ok(status) => message!(
            "fetch.refused",
            "the log could not be fetched: its server answered {status}",
            status
        ),
        Err(_) if reason == "too_large" => too_large(),
        Err(_) => message!(
            "fetch.unreachable",
            "the log could not be fetched: its server cannot be reached, or does not let this site read it (CORS)"
        ),
    }
}

/// The text of a log, whether or not it was gzipped.
pub fn unpack(file: &[u8]) -> Result<Cow<'_, [u8]>, Message> {
    let mut text = Cow::Borrowed(file);
    if is_gzip(file) {
        let damaged =
            || message!("file.damaged_gzip", "the file is gzip, but damaged or cut short");
        text = gunzip(file, LOG_BYTES_MAX).ok_or_else(damaged)?.into();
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
pub(crate) struct ScannedRecord<'a> {
    pub text: Cow<'a, str>,
    /// What the format forbids in it, unless an earlier record was already flawed.
    pub flaw: Option<ScanError>,
    outline: Option<Vec<Member>>,
}

impl ScannedRecord<'_> {
    pub fn record(&self) -> Result<Record<'_>, Message> {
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
pub(crate) enum ScanError {
    /// The file ends within a record.
    CutShort,
    TooDeep,
    TooWide,
    Malformed(Message),
}

impl ScanError {
    pub fn problem(self, record: u32) -> (Status, Problem) {
        let (status, message) = match self {
            Self::CutShort => {
                (Status::Incomplete, message!("file.cut_short", "the last record is cut short"))
            }
            Self::TooDeep => (
                Status::Unreadable,
                message!(
                    "file.too_deep",
                    "the record is nested more than {most} levels deep, the limit for a log",
                    most = DEPTH_MAX
                ),
            ),
            Self::TooWide => (
                Status::Unreadable,
                message!(
                    "file.too_wide",
                    "an object has more than {most} members, the limit for a log",
                    most = MEMBERS_MAX
                ),
            ),
            Self::Malformed(message) => (Status::Invalid, message),
        };
        (status, Problem::new(record, message))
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

    fn unexpected(&self, at: usize, expected: Token) -> ScanError {
        ScanError::Malformed(message!(
            "file.syntax",
            "line {line} is not sound JSON: expected {expected}",
            line = self.line(at),
            expected = expected.message()
        ))
    }

    fn read(&mut self) -> Result<Option<ScannedRecord<'a>>, ScanError> {
        let mut after_comma = false;
        if self.layout == Layout::OpenArray {
            if self.skip_past(b']') {
                self.layout = Layout::ClosedArray;
            } else if self.first.is_some() && self.peek().is_some() {
                after_comma = self.skip_past(b',');
                if !after_comma {
                    return Err(self.unexpected(self.at, Token::CommaOrBracket));
                }
            }
        }
        match self.peek() {
            None if after_comma => Err(ScanError::CutShort),
            None => Ok(None),
            Some(b'{') if self.layout != Layout::ClosedArray => self.record().map(Some),
            Some(_) => Err(ScanError::Malformed(message!(
                "file.not_a_record",
                "line {line} holds something that is not a record",
                line = self.line(self.at)
            ))),
        }
    }

    fn record(&mut self) -> Result<ScannedRecord<'a>, ScanError> {
        let scanned = scan::scan(self.text, self.at).map_err(|broken| match broken {
            Broken::CutShort if self.swallowed_later_lines() => ScanError::Malformed(message!(
                "file.line_cut_short",
                "line {line} is cut short, yet more follows it",
                line = self.line(self.at)
            )),
            Broken::CutShort => ScanError::CutShort,
            Broken::TooDeep => ScanError::TooDeep,
            Broken::TooWide => ScanError::TooWide,
            Broken::Syntax { at, expected } => self.unexpected(at, expected),
        })?;
        self.first.get_or_insert(self.at..scanned.end);
        self.at = scanned.end;
        // Finding a flaw's line takes a pass over the text, and only the first is ever reported.
        let flaw = scanned.flaw.filter(|_| !self.flawed).map(|flaw| match flaw {
            Flaw::TooDeep => ScanError::TooDeep,
            Flaw::Forbidden { at, what } => ScanError::Malformed(message!(
                "file.forbidden",
                "line {line} has {what}",
                line = self.line(at),
                what
            )),
        });
        self.flawed |= flaw.is_some();
        Ok(ScannedRecord { text: scanned.text, flaw, outline: scanned.outline })
    }

    /// Whether an unfinished record runs over several lines, in a file with one record to a line.
    /// Then it is damage, since a writer that was interrupted leaves only its last line unfinished.
    fn swallowed_later_lines(&self) -> bool {
        let one_line = |text: &[u8]| !text.contains(&b'\n');
        self.first.clone().is_some_and(|first| one_line(&self.text[first]))
            && !one_line(&self.text[self.at..])
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = Result<ScannedRecord<'a>, ScanError>;

    fn next(&mut self) -> Option<Self::Item> {
        let read = self.read();
        if read.is_err() {
            self.at = self.text.len();
        }
        read.transpose()
    }
}
