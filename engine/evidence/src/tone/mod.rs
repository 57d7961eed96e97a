//! The tone of a message toward its addressee, read clause by clause from listed words and a few
//! rules of grammar. `docs/evidence.md` gives the rules, and how often they are right.

mod english;
mod fold;
mod japanese;
mod lexicon;
mod names;
mod statement;
mod tokens;

use gyoji_landwars::Seat;
use serde::{Deserialize, Serialize};

use self::{
    fold::Folded,
    lexicon::{Party, Role},
    statement::{Context, Statement},
    tokens::Token,
};
pub use self::{
    names::Names,
    statement::{Exclusion, Sense},
    tokens::Setting,
};
use crate::score::rounded;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Lean {
    Friendly,
    Hostile,
}

/// Words of a message that count.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Match {
    /// As they were written, with any negation.
    pub words: String,
    /// In bytes, from the start of the text.
    pub start: usize,
    pub lean: Lean,
    pub negated: bool,
    pub sense: Sense,
    /// As in "no attack this turn".
    #[serde(skip)]
    is_for_this_turn: bool,
}

/// Words of a message that the lexicon lists, but that do not count.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Excluded {
    pub words: String,
    pub start: usize,
    pub why: Exclusion,
}

/// A message, and what was read in it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wording {
    pub text: String,
    /// From -100, if every match is hostile, to 100. `None` is no signal: nothing counted.
    pub tone: Option<i32>,
    pub matches: Vec<Match>,
    pub excluded: Vec<Excluded>,
    #[serde(skip)]
    named: Vec<Seat>,
}

/// A statement, in the sentence of that number, and how it counts.
struct Judged {
    statement: Statement,
    sentence: usize,
    sense: Result<Sense, Exclusion>,
}

impl Wording {
    pub fn new(text: &str, setting: Setting) -> Self {
        let folded = Folded::new(text);
        let tokens = tokens::tokens(&folded, setting);
        let (mut judged, sentences) = read(&tokens);
        weigh(&mut judged, sentences);

        let (mut matches, mut excluded) = (Vec::new(), Vec::new());
        for Judged { statement: Statement { term, is_for_this_turn, .. }, sense, .. } in judged {
            let bytes = folded.origin(&term.letters);
            let (start, words) = (bytes.start, text[bytes].to_owned());
            match sense {
                Ok(sense) => {
                    let is_friendly = matches!(sense, Sense::Offer | Sense::Courtesy);
                    let lean = if is_friendly { Lean::Friendly } else { Lean::Hostile };
                    matches.push(Match {
                        words,
                        start,
                        lean,
                        negated: term.negated,
                        sense,
                        is_for_this_turn,
                    });
                }
                Err(why) => excluded.push(Excluded { words, start, why }),
            }
        }
        let points = |found: &Match| if found.lean == Lean::Friendly { 100 } else { -100 };
        let sum = matches.iter().map(points).sum();
        let tone = (!matches.is_empty()).then(|| rounded(sum, matches.len() as i64));
        let named = tokens.iter().filter_map(|token| token.seat).collect();
        Self { text: text.into(), tone, matches, excluded, named }
    }

    pub fn is_friendly(&self) -> bool {
        self.tone.is_some_and(|tone| tone > 0)
    }

    pub(crate) fn names(&self, seat: Seat) -> bool {
        self.named.contains(&seat)
    }

    /// Whether its reader had reason to expect an attack: it has hostile words, or unclear ones of war.
    pub(crate) fn gives_notice(&self) -> bool {
        self.matches.iter().any(|it| it.lean == Lean::Hostile)
            || self.excludes(Exclusion::Unclear)
            || self.excludes(Exclusion::Question)
    }

    pub(crate) fn excludes(&self, why: Exclusion) -> bool {
        self.excluded.iter().any(|it| it.why == why)
    }

    /// Whether it offers or promises peace for its own turn, or, if `is_later`, for the next.
    pub(crate) fn offers_peace(&self, is_later: bool) -> bool {
        self.matches.iter().any(|it| it.sense == Sense::Offer && !(is_later && it.is_for_this_turn))
    }

    /// The whole text in order, cut where listed words begin or end, with how those count.
    pub fn pieces(&self) -> Vec<(&str, Option<Result<Sense, Exclusion>>)> {
        let matches = self.matches.iter().map(|it| (it.start, it.words.len(), Ok(it.sense)));
        let excluded = self.excluded.iter().map(|it| (it.start, it.words.len(), Err(it.why)));
        let mut marks = Vec::from_iter(matches.chain(excluded));
        marks.sort_by_key(|mark| mark.0);
        let (mut pieces, mut done) = (Vec::new(), 0);
        for (start, length, sense) in marks {
            let end = start.saturating_add(length);
            if let Some((before, words)) = self.text.get(done..start).zip(self.text.get(start..end))
            {
                pieces.extend([(before, None), (words, Some(sense))]);
                done = end;
            }
        }
        pieces.push((&self.text[done..], None));
        pieces.retain(|(piece, _)| !piece.is_empty());
        pieces
    }
}

/// Each statement by itself, and the number of sentences.
fn read(tokens: &[Token]) -> (Vec<Judged>, usize) {
    let has_third = tokens.iter().any(|token| token.party() == Some(Party::Third));
    let mut context = Context { has_third, ..Context::default() };
    let (mut judged, mut sentences) = (Vec::new(), 0);
    for whole in tokens.split_inclusive(|token| token.role == Role::FullStop) {
        let (words, is_question) = match whole {
            [words @ .., stop] if stop.role == Role::FullStop => (words, stop.is(&["?"])),
            words => (words, false),
        };
        let statements = match words.iter().any(Token::is_japanese) {
            true => japanese::statements(words, is_question, &mut context),
            false => english::statements(words, is_question, &mut context),
        };
        let judge = |statement: Statement| Judged {
            sense: statement.sense(),
            statement,
            sentence: sentences,
        };
        judged.extend(statements.into_iter().map(judge));
        sentences += usize::from(!words.is_empty());
    }
    (judged, sentences)
}

/// Sets aside what the rest of the message overrules.
fn weigh(judged: &mut [Judged], sentences: usize) {
    let has =
        |senses: &[Sense]| judged.iter().any(|it| it.sense.is_ok_and(|it| senses.contains(&it)));
    let (declares, offers) = (has(&[Sense::Declaration]), has(&[Sense::Offer]));
    let is_hostile = has(&[Sense::Threat, Sense::Complaint, Sense::Hostility]);
    let is_unclear = judged.iter().any(|it| it.sense == Err(Exclusion::Unclear));
    let mut courteous = Vec::from_iter(
        judged.iter().filter(|it| it.sense == Ok(Sense::Courtesy)).map(|it| it.sentence),
    );
    courteous.dedup();
    for Judged { sense, .. } in judged {
        *sense = match *sense {
            Ok(Sense::Offer | Sense::Courtesy) if declares => Err(Exclusion::Outweighed),
            Ok(Sense::Threat) if offers && !declares => Err(Exclusion::Deterrent),
            Ok(Sense::Complaint) if offers && !declares => Err(Exclusion::Past),
            Ok(Sense::Courtesy) if !offers && is_hostile => Err(Exclusion::Outweighed),
            Ok(Sense::Courtesy) if !offers && (is_unclear || 2 * courteous.len() < sentences) => {
                Err(Exclusion::InPassing)
            }
            sense => sense,
        };
    }
}
