//! Finds an English clause's terms, and which are negated. A negation stands before its term, and
//! two cancel out. An ending, as in "the truce has expired", stands after it.

use super::clauses::is_speaker;
use crate::tone::{
    lexicon::{Party, Role, Topic},
    statement::{Context, Term},
    tokens::Token,
};

/// How many other words may stand between a negation and its term, and between "end" or "break" and its.
const NEGATION_REACH: usize = 6;
const CANCEL_REACH: usize = 3;
/// How many may stand between a term and its ending, unless that follows "is" or "has".
const ENDING_REACH: usize = 3;

/// The negations that are in force.
#[derive(Default)]
struct Reach {
    /// The letter at which they begin, until a term takes them in.
    start: Option<usize>,
    negates: bool,
    words_left: usize,
    /// Of the first term. It reaches "attack or invade", but not all of "betray our alliance".
    is_friendly: Option<bool>,
    /// A refusal that is itself the term, unless another follows.
    refusal: Option<Term>,
}

impl Reach {
    fn end(&mut self, terms: &mut Vec<Term>) {
        terms.extend(std::mem::take(self).refusal);
    }

    fn negate(&mut self, token: &Token, words: usize) {
        self.start.get_or_insert(token.letters.start);
        (self.negates, self.words_left) = (!self.negates, words);
    }

    fn take_in(&mut self, at: usize, token: &Token, topic: Topic, terms: &mut Vec<Term>) {
        if self.start.is_none() && self.is_friendly != Some(topic.is_friendly()) {
            self.end(terms);
        }
        let letters = self.start.take().unwrap_or(token.letters.start)..token.letters.end;
        terms.push(Term { at, letters, topic, negated: self.negates });
        (self.is_friendly, self.refusal) = (Some(topic.is_friendly()), None);
    }
}

pub(super) fn terms(tokens: &[Token], context: &Context) -> Vec<Term> {
    let (mut terms, mut reach) = (Vec::new(), Reach::default());
    let antecedent = context.it.map(|(topic, _)| topic);
    if context.has_asked
        && let [only] = tokens
        && only.role == Role::Negation
    {
        return vec![Term {
            at: 0,
            letters: only.letters.clone(),
            topic: Topic::Peace,
            negated: true,
        }];
    }
    for (at, token) in tokens.iter().enumerate() {
        let previous = at.checked_sub(1).map(|at| tokens[at].role);
        let is_ending = match token.role {
            Role::Cancel if tokens.get(at + 1).is_some_and(|it| it.is(&["with", "from"])) => false,
            Role::Ending | Role::Cancel => !reach.negates && ends_clause(tokens, at),
            role => role == Role::Lasting && reach.negates && reach.start.is_some(),
        };
        if is_ending && end_last(&mut terms, tokens, at, antecedent) {
            reach = Reach::default();
            continue;
        }
        match (token.role, antecedent) {
            (Role::Term(topic), _) => reach.take_in(at, token, topic, &mut terms),
            (Role::It, Some(topic))
                if previous == Some(Role::Cancel) && ends_clause(tokens, at) =>
            {
                reach.take_in(at, token, topic, &mut terms);
            }
            (Role::Negation, _) => reach.negate(token, NEGATION_REACH),
            (Role::Cancel, _) => reach.negate(token, CANCEL_REACH),
            (Role::Refusal, _) => {
                reach.negate(token, NEGATION_REACH);
                let letters = reach.start.unwrap_or(token.letters.start)..token.letters.end;
                reach.refusal =
                    Some(Term { at, letters, topic: Topic::Pledge, negated: reach.negates });
            }
            _ if token.is(&["nor"]) => {
                reach.end(&mut terms);
                reach.negate(token, NEGATION_REACH);
            }
            // "Stop Cedar together" does not negate "together".
            (Role::Party(Party::Third), _) if previous == Some(Role::Cancel) => {
                reach.end(&mut terms)
            }
            (Role::Nothing, _) => reach.end(&mut terms),
            _ if reach.words_left == 0 || (is_speaker(token) && reach.start.is_none()) => {
                reach.end(&mut terms)
            }
            _ => reach.words_left -= 1,
        }
    }
    reach.end(&mut terms);
    terms
}

/// It tells "truce over" from "a truce over three turns".
fn ends_clause(tokens: &[Token], at: usize) -> bool {
    let is_closing = |it: &Token| {
        matches!(it.role, Role::Present | Role::ThisTurn | Role::Ending)
            || it.is(&["between", "from", "with"])
    };
    tokens.get(at + 1).is_none_or(is_closing)
        || tokens.get(at + 2).is_some_and(|it| it.is(&["the end"]))
}

/// Reverses the term that the ending at `at` is about, or else "it". Says whether there was one.
fn end_last(terms: &mut Vec<Term>, tokens: &[Token], at: usize, antecedent: Option<Topic>) -> bool {
    let is_predicate =
        tokens[..at].iter().rev().take(3).any(|it| it.is(&["is", "are", "has", "have"]))
            || tokens[at].word.len() > "done".len();
    let end = tokens[at].letters.end;
    match (terms.last_mut(), antecedent) {
        (Some(last), _) if last.negated || last.topic == Topic::Courtesy => return false,
        (Some(last), _) if is_predicate || at - last.at <= ENDING_REACH => {
            (last.letters.end, last.negated) = (end, true);
        }
        (None, Some(topic)) if tokens[0].role == Role::It && at <= ENDING_REACH => {
            terms.push(Term { at: 0, letters: tokens[0].letters.start..end, topic, negated: true });
        }
        _ => return false,
    }
    true
}
