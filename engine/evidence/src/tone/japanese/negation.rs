//! Finds a Japanese clause's terms, and which are negated. A negation stands after its term, and two cancel out.

use crate::tone::{
    lexicon::{Role, Topic},
    statement::{Context, Term},
    tokens::Token,
};

/// How many hiragana and bridges may stand between a term and its negation.
const NEGATION_REACH: usize = 10;

pub(super) fn terms(tokens: &[Token], context: &Context) -> Vec<Term> {
    let mut terms: Vec<Term> = Vec::new();
    // A negation would reverse `terms[open..]`: one term, or a compound such as 停戦協定.
    let (mut open, mut gap, mut is_near) = (0, 0, false);
    for (at, token) in tokens.iter().enumerate() {
        let term = |topic, negated| Term { at, letters: token.letters.clone(), topic, negated };
        let is_courtesy = terms.last().is_some_and(|last| last.topic == Topic::Courtesy);
        match token.role {
            // In 「破棄させていただきます」, this only makes the verb polite.
            Role::Term(Topic::Advance) if at > 0 && tokens[at - 1].is(&["て", "で"]) => gap += 1,
            Role::Term(topic) => {
                let is_alike =
                    |last: &Term| last.topic.is_friendly() == topic.is_friendly() && !last.negated;
                if gap > 1 || !is_near || !terms.last().is_some_and(is_alike) {
                    open = terms.len();
                }
                terms.push(term(topic, false));
                (gap, is_near) = (0, true);
            }
            Role::Refusal | Role::Cancel if terms.is_empty() || is_courtesy => {
                // 「それも今日で終わりです」 ends what was last spoken of.
                let is_of_peace = token.role == Role::Refusal
                    || (context.it.is_some_and(|it| it.0 == Topic::Peace)
                        && !token.is(&["やめ", "止め", "控え", "避け"]));
                if is_of_peace {
                    (open, gap, is_near) = (terms.len(), 0, true);
                    terms.push(term(Topic::Pledge, true));
                }
            }
            Role::Negation if !is_near => {}
            Role::Negation | Role::Refusal | Role::Cancel => {
                terms[open..].iter_mut().for_each(|term| term.negated = !term.negated);
                terms.last_mut().into_iter().for_each(|last| last.letters.end = token.letters.end);
                (gap, is_near) = (0, true);
            }
            Role::Bridge | Role::Comma | Role::ThisTurn | Role::Party(_) => gap += 1,
            Role::Nothing | Role::Hedge | Role::Proposal => is_near = false,
            _ if token.is_hiragana() && gap < NEGATION_REACH => gap += 1,
            _ => is_near = false,
        }
    }
    terms
}
