//! Reads a Japanese sentence.

mod clauses;
mod negation;
mod parties;

use self::parties::Case;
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
    let (mut statements, mut theme) = (Vec::new(), None);
    let clauses = clauses::clauses(sentence, is_question);
    for (at, clause) in clauses.iter().enumerate() {
        let carried = theme.filter(|_| clause.is_linked_by(Role::Comma));
        let terms = negation::terms(&clause.tokens, context).into_iter();
        let mut found = Vec::from_iter(
            terms.filter_map(|term| parties::statement(term, clause, carried, context)),
        );
        let is_conceded = clauses.get(at + 1).is_some_and(|next| next.is_linked_by(Role::Contrast));
        found.iter_mut().for_each(|statement| statement.is_conceded = is_conceded);
        context.note(clause, &found);
        statements.extend(found);
        let mentions = parties::mentions(&clause.tokens, clause.tokens.len());
        theme = mentions.iter().find(|it| it.case == Case::Theme).map(|it| it.party).or(carried);
    }
    statements
}
