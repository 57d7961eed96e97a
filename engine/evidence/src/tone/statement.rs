//! What a clause says, in either language, and how that counts toward the addressee.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{
    lexicon::{Party, Role, Topic},
    tokens::Token,
};

/// How some words count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sense {
    /// Peace or help is offered, accepted or promised.
    Offer,
    Courtesy,
    /// An attack is announced, or peace is ended or refused.
    Declaration,
    /// The same, but only on a condition.
    Threat,
    /// Of what the addressee did.
    Complaint,
    /// An insult, a warning, or a bare word of war.
    Hostility,
}

/// Why some listed words do not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Exclusion {
    ThirdPlayer,
    Reported,
    Past,
    Condition,
    Question,
    /// They say what the addressee should do, or might.
    Request,
    /// They speak of an attack or a refusal, but not of who makes it, or toward whom.
    Unclear,
    /// They name a peace, and neither offer, keep nor end it.
    Mention,
    /// By a declaration, or, if they are a courtesy, by any hostile words.
    Outweighed,
    /// A threat that comes with an offer of peace.
    Deterrent,
    /// A courtesy or a wish that "but" follows, or a courtesy in a message that is mostly about something else.
    InPassing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Mood {
    #[default]
    Plain,
    Reported,
    /// "If you attack, …"
    Condition,
    /// "…, I will strike back."
    Consequence,
    /// "Give it up, or I attack."
    Ultimatum,
    Question,
    Request,
    /// "I might attack."
    Possible,
}

pub(super) struct Clause {
    pub tokens: Vec<Token>,
    pub mood: Mood,
    /// The word or mark that parts it from the clause before, within a sentence.
    pub link: Option<Token>,
}

impl Clause {
    pub fn has(&self, role: Role) -> bool {
        self.tokens.iter().any(|token| token.role == role)
    }

    pub fn mentions(&self, party: Party) -> bool {
        self.tokens.iter().any(|token| token.party() == Some(party))
    }

    /// "Thanks for the truce" looks back, and offers nothing.
    fn gives_thanks(&self) -> bool {
        const THANKS: [&str; 6] = ["thank", "grateful", "appreciat", "感謝", "ありがと", "お礼"];
        self.tokens.iter().any(|token| THANKS.iter().any(|stem| token.word.starts_with(stem)))
    }

    /// Whether it says enough to make an offer of a peace that it names.
    fn affirms(&self) -> bool {
        use {Role::*, Topic::*};
        let is_affirming = |token: &Token| {
            matches!(
                token.role,
                Affirm | Lasting | Land | Order | Proposal | Term(Peace | Goodwill | Pledge)
            ) || token.is(&["we", "we're", "us", "still"])
        };
        let is_not_ended = self.has(Negation) && (self.has(Cancel) || self.has(Ending));
        is_not_ended
            || self.mood == Mood::Question
            || self.tokens.len() <= 3
            || self.tokens.iter().any(is_affirming)
    }

    pub fn is_linked_by(&self, role: Role) -> bool {
        self.link.as_ref().is_some_and(|link| link.role == role)
    }
}

/// A word of the lexicon, with any negation of it.
pub(super) struct Term {
    /// Its place among its clause's tokens.
    pub at: usize,
    pub letters: Range<usize>,
    pub topic: Topic,
    pub negated: bool,
}

/// What the earlier clauses of a message leave for a later one to refer to.
#[derive(Default)]
pub(super) struct Context {
    /// The last peace or attack that was spoken of, and whether it was a third player's.
    pub it: Option<(Topic, bool)>,
    /// Whether a third player has been named since the addressee last was.
    pub is_about_third: bool,
    /// Whether that was a third player's own proposal, so that a bare "I refused" answers it.
    pub is_relayed: bool,
    /// Whether the last clause was like "Cedar invited me to attack you".
    pub was_approached: bool,
    /// Whether the message speaks of a third player anywhere.
    pub has_third: bool,
    /// Whether the last sentence asked about peace, so that a bare "No" answers it.
    pub has_asked: bool,
}

impl Context {
    pub fn note(&mut self, clause: &Clause, statements: &[Statement]) {
        let mut others = clause.tokens.iter().filter_map(Token::party);
        if let Some(last) = others.rfind(|&party| party != Party::Writer) {
            self.is_about_third = last == Party::Third;
        }
        let is_thirds = clause.tokens.iter().find_map(Token::party) == Some(Party::Third);
        self.was_approached = is_thirds
            && clause.mentions(Party::Addressee)
            && clause.tokens.iter().any(|it| it.is(&["me"]));
        let is_noun = |it: &&Statement| matches!(it.term.topic, Topic::Peace | Topic::Attack);
        if let Some(last) = statements.iter().rfind(is_noun) {
            let is_told =
                last.mood == Mood::Reported || (last.term.topic == Topic::Peace && last.is_past);
            self.is_relayed = is_thirds && is_told;
            self.it = Some((last.term.topic, self.is_relayed || last.is_about_third()));
        }
        self.has_asked = clause.mood == Mood::Question
            && statements.iter().any(|it| it.term.topic == Topic::Peace);
    }
}

pub(super) struct Statement {
    pub term: Term,
    /// `None` where the clause does not say.
    pub actor: Option<Party>,
    pub target: Option<Party>,
    pub mood: Mood,
    pub is_past: bool,
    pub is_for_this_turn: bool,
    /// Whether it is an attack whose actor or target could not be told.
    pub is_unclear: bool,
    /// Whether "but" follows its clause.
    pub is_conceded: bool,
    is_mention: bool,
}

impl Statement {
    pub fn new(mut term: Term, clause: &Clause) -> Self {
        let is_mention = term.topic == Topic::Pact && !term.negated && !clause.affirms();
        if term.topic == Topic::Pact {
            term.topic = Topic::Peace;
        }
        if matches!(term.topic, Topic::Peace | Topic::Goodwill)
            && !term.negated
            && clause.gives_thanks()
        {
            term.topic = Topic::Courtesy;
        }
        let is_for_this_turn = clause.has(Role::ThisTurn);
        let is_hedged = clause.mood == Mood::Plain && clause.has(Role::Hedge);
        Self {
            term,
            actor: None,
            target: None,
            mood: if is_hedged { Mood::Possible } else { clause.mood },
            is_past: clause.has(Role::Past) && !clause.has(Role::Present) && !is_for_this_turn,
            is_for_this_turn,
            is_unclear: false,
            is_conceded: false,
            is_mention,
        }
    }

    /// "Let us attack Cedar" offers cooperation.
    pub fn make_joint(&mut self) {
        (self.term.topic, self.actor, self.target) = (Topic::Peace, Some(Party::Both), None);
    }

    fn is_about_third(&self) -> bool {
        [self.actor, self.target].contains(&Some(Party::Third))
    }

    pub fn sense(&self) -> Result<Sense, Exclusion> {
        let Term { topic, negated, .. } = self.term;
        match self.mood {
            Mood::Reported => Err(Exclusion::Reported),
            _ if self.is_about_third() => Err(Exclusion::ThirdPlayer),
            // "If we team up, …" proposes it.
            Mood::Condition
                if topic == Topic::Peace && !negated && self.actor == Some(Party::Both) =>
            {
                self.friendly_sense()
            }
            Mood::Condition => Err(Exclusion::Condition),
            _ if self.is_unclear => Err(Exclusion::Unclear),
            _ if topic.is_friendly() != negated => self.friendly_sense(),
            _ => self.hostile_sense(),
        }
    }

    fn friendly_sense(&self) -> Result<Sense, Exclusion> {
        let is_asked = self.actor == Some(Party::Addressee) || self.mood == Mood::Request;
        match self.term.topic {
            Topic::Courtesy if self.is_conceded => Err(Exclusion::InPassing),
            Topic::Courtesy => Ok(Sense::Courtesy),
            // "I would like peace, but …"
            _ if self.is_conceded && self.mood == Mood::Possible => Err(Exclusion::InPassing),
            _ if self.is_past => Err(Exclusion::Past),
            _ if self.is_mention => Err(Exclusion::Mention),
            _ if self.term.negated && is_asked => Err(Exclusion::Request),
            _ => Ok(Sense::Offer),
        }
    }

    fn hostile_sense(&self) -> Result<Sense, Exclusion> {
        let (topic, is_theirs) = (self.term.topic, self.actor == Some(Party::Addressee));
        match (topic, self.mood) {
            (Topic::Insult, Mood::Consequence) => Ok(Sense::Threat),
            (Topic::Insult, Mood::Ultimatum) => Ok(Sense::Declaration),
            (Topic::Insult, _) => Ok(Sense::Hostility),
            (Topic::Courtesy | Topic::Goodwill, _) => Ok(Sense::Complaint),
            (_, Mood::Request) => Err(Exclusion::Request),
            _ if is_theirs && self.is_past => Ok(Sense::Complaint),
            (_, Mood::Question) => Err(Exclusion::Question),
            (_, Mood::Possible | Mood::Consequence) if is_theirs => Err(Exclusion::Request),
            _ if is_theirs => Ok(Sense::Complaint),
            _ if self.is_past && topic.is_attack() => Err(Exclusion::Past),
            (_, Mood::Consequence | Mood::Possible) => Ok(Sense::Threat),
            (Topic::Attack, Mood::Plain) if self.actor.or(self.target).is_none() => {
                Ok(Sense::Hostility)
            }
            _ => Ok(Sense::Declaration),
        }
    }
}
