//! Cuts a Japanese sentence into clauses, and gives each its mood. What marks a clause stands at its end.

use crate::tone::{
    lexicon::Role,
    statement::{Clause, Mood},
    tokens::Token,
};

pub(super) fn clauses(sentence: &[Token], is_question: bool) -> Vec<Clause> {
    let mut clauses: Vec<Clause> = Vec::new();
    let mut clause = Clause { tokens: Vec::new(), mood: Mood::Plain, link: None };
    let mut following = Mood::Plain;
    for token in sentence {
        if !is_link(token, clause.tokens.last()) {
            clause.tokens.push(token.clone());
            continue;
        }
        clause.mood = following;
        match token.role {
            Role::If | Role::Unless => {
                let demands = token.role == Role::Unless || clause.has(Role::Refusal);
                clause.mood = Mood::Condition;
                following = if demands { Mood::Ultimatum } else { Mood::Consequence };
            }
            Role::Otherwise => following = Mood::Ultimatum,
            Role::Hearsay => following = Mood::Reported,
            Role::Contrast => following = Mood::Plain,
            _ => {}
        }
        if token.role == Role::Comma && clause.tokens.is_empty() {
            continue;
        }
        // The first letter of 「攻撃したが」 is what says that it is past.
        clause.tokens.extend(token.is(&["たが"]).then(|| token.clone()));
        let next = Clause { tokens: Vec::new(), mood: Mood::Plain, link: Some(token.clone()) };
        clauses.push(std::mem::replace(&mut clause, next));
    }
    let asks = is_question || clause.tokens.last().is_some_and(|last| last.is(&["か"]));
    clause.mood = if asks && following == Mood::Plain { Mood::Question } else { following };
    clauses.push(clause);
    clauses.retain(|clause| !clause.tokens.is_empty());
    for clause in clauses.iter_mut().filter(|clause| clause.has(Role::Report)) {
        clause.mood = Mood::Reported;
    }
    clauses
}

fn is_link(token: &Token, previous: Option<&Token>) -> bool {
    match token.role {
        // A comma after a particle, as in 「あなたとは、戦わない」, is only a pause.
        Role::Comma => {
            !previous.is_some_and(|it| it.is(&["は", "を", "に", "も", "と", "が", "へ"]))
        }
        // After a noun, から means "from".
        Role::Break if token.is(&["から"]) => previous.is_some_and(|it| {
            it.party().is_none() && it.word.ends_with(|end| matches!(end, 'ぁ'..='ゖ'))
        }),
        // 「あなたなら」 sets no condition.
        Role::If => previous.is_none_or(|it| it.party().is_none()),
        Role::Break | Role::Contrast | Role::Unless | Role::Otherwise | Role::Hearsay => true,
        _ => false,
    }
}
