//! Reads an English sentence.

mod clauses;
mod negation;
mod parties;

use super::{
    lexicon::Role,
    statement::{Context, Statement},
    tokens::Token,
};

pub(super) fn statements(
    sentence: &[Token],
    is_question: bool,
    context: &mut Context,
) -> Vec<Statement> {
    let clauses = clauses::clauses(sentence, is_question);
    let (mut statements, mut carried) = (Vec::new(), None);
    for (at, clause) in clauses.iter().enumerate() {
        let goes_on = clause.link.as_ref().is_some_and(|link| link.is(&["and", "but", "then"]));
        let subject = carried.filter(|_| goes_on);
        let terms = negation::terms(&clause.tokens, context).into_iter();
        let mut found = Vec::from_iter(
            terms.filter_map(|term| parties::statement(term, clause, subject, context)),
        );
        let is_conceded = clauses.get(at + 1).is_some_and(|next| next.is_linked_by(Role::Contrast));
        found.iter_mut().for_each(|statement| statement.is_conceded = is_conceded);
        context.note(clause, &found);
        statements.extend(found);
        // A name alone, as in "Birch, …", only calls the addressee.
        carried = parties::subject(&clause.tokens, clause.tokens.len().min(2))
            .filter(|_| clause.tokens.len() > 1)
            .or(subject);
    }
    statements
}
