//! Cuts an English sentence into clauses, and gives each its mood.

use crate::tone::{
    lexicon::{Party, Role, Topic},
    statement::{Clause, Mood},
    tokens::Token,
};

pub(super) fn clauses(sentence: &[Token], is_question: bool) -> Vec<Clause> {
    let mut clauses = cut(sentence);
    mark_conditions(&mut clauses);
    mark_reports(&mut clauses);
    if is_question {
        // In "I am attacking you, any objections?" only the end asks.
        let asks = |clause: &&mut Clause| clause.mood == Mood::Plain;
        clauses.last_mut().filter(asks).into_iter().for_each(|it| it.mood = Mood::Question);
    }
    clauses
}

fn cut(sentence: &[Token]) -> Vec<Clause> {
    let mut clauses = Vec::new();
    let mut clause = Clause { tokens: Vec::new(), mood: Mood::Plain, link: None };
    for (at, token) in sentence.iter().enumerate() {
        let role = link_role(token, &clause, sentence.get(at + 1));
        // "If you attack me I will strike" has no comma.
        let is_unmarked = is_speaker(token) && is_condition(&clause) && clause.tokens.len() > 1;
        if (role.is_some() || is_unmarked) && !clause.tokens.is_empty() {
            let comma = Some(Token { role: Role::Comma, ..token.clone() });
            let next = Clause { tokens: Vec::new(), mood: Mood::Plain, link: comma };
            clauses.push(std::mem::replace(&mut clause, next));
        }
        match role {
            None => clause.tokens.push(token.clone()),
            Some(Role::Comma) => {}
            // In "…, but if you attack", the condition does not reach back past "but".
            Some(role @ (Role::If | Role::Unless))
                if clause.link.as_ref().is_some_and(is_conjunction) =>
            {
                clause.link = Some(Token { role, word: String::new(), ..token.clone() });
            }
            Some(role) => clause.link = Some(Token { role, ..token.clone() }),
        }
    }
    clauses.extend((!clause.tokens.is_empty()).then_some(clause));
    clauses
}

/// How a token parts two clauses, if it does.
fn link_role(token: &Token, clause: &Clause, next: Option<&Token>) -> Option<Role> {
    let is_party = |token: Option<&Token>| token.is_some_and(|it| it.party().is_some());
    match token.role {
        // "Cedar and I", and "you and Cedar".
        Role::Break if token.is(&["and"]) && is_party(clause.tokens.last()) && is_party(next) => {
            (clause.tokens.len() > 1 && next.is_some_and(is_speaker)).then_some(Role::Break)
        }
        // "I will not attack, raid or invade."
        Role::Comma if clause.has(Role::Negation) && clause.has(Role::Term(Topic::Attack)) => {
            let is_verb =
                |it: &Token| it.topic() == Some(Topic::Attack) && !it.word.ends_with("ing");
            (!next.is_some_and(|it| is_verb(it) || it.is(&["or"]))).then_some(Role::Comma)
        }
        Role::Comma | Role::Break | Role::Contrast | Role::If | Role::Unless | Role::Otherwise => {
            Some(token.role)
        }
        _ if token.is(&["or"]) && is_party(next) && !is_party(clause.tokens.last()) => {
            Some(Role::Otherwise)
        }
        _ if token.is(&["or"]) && next.is_some_and(is_speaker) => Some(Role::Otherwise),
        _ if token.is(&["without"]) && clause.tokens.is_empty() => Some(Role::If),
        _ => None,
    }
}

fn is_conjunction(token: &Token) -> bool {
    matches!(token.role, Role::Break | Role::Contrast)
}

pub(super) fn is_speaker(token: &Token) -> bool {
    token.is(&["i", "i'll", "i'm", "i'd", "i've", "we", "we'll", "we're"])
}

fn is_condition(clause: &Clause) -> bool {
    clause.is_linked_by(Role::If) || clause.is_linked_by(Role::Unless)
}

/// Whether it begins with a bare verb, as an order does.
pub(super) fn is_order(clause: &Clause) -> bool {
    let mut words = clause.tokens.iter().skip_while(|it| it.is(&["please", "just", "now"]));
    words.next().is_some_and(|first| {
        let is_verb = matches!(first.role, Role::Order | Role::Cancel | Role::Refusal)
            || first.topic().is_some_and(Topic::is_attack)
            || first.is(&["don't", "dont", "never", "stay out", "stay away", "back off"]);
        let is_inflected = ["ing", "ed", "war"].iter().any(|end| first.word.ends_with(end));
        is_verb && !is_inflected
    })
}

fn mark_conditions(clauses: &mut [Clause]) {
    let mut following = Mood::Plain;
    for at in 0..clauses.len() {
        let clause = &clauses[at];
        let is_first = clauses[..at].iter().all(|earlier| earlier.tokens.len() == 1);
        let and_follows =
            clauses.get(at + 1).and_then(|it| it.link.as_ref()).is_some_and(|it| it.is(&["and"]));
        if is_condition(clause) || (is_first && is_order(clause) && and_follows) {
            // "If you do not withdraw" demands something, where "if you attack" only forbids.
            let demands = clause.is_linked_by(Role::Unless)
                || (is_condition(clause)
                    && (clause.has(Role::Negation) || clause.has(Role::Refusal)));
            following = if demands { Mood::Ultimatum } else { Mood::Consequence };
            let reaches_back =
                is_condition(clause) && clause.link.as_ref().is_some_and(|it| !it.word.is_empty());
            if at > 0 && reaches_back && clauses[at - 1].mood == Mood::Plain {
                clauses[at - 1].mood = following;
            }
            clauses[at].mood = Mood::Condition;
            continue;
        }
        if clause.is_linked_by(Role::Otherwise) {
            following = Mood::Ultimatum;
        } else if clause.is_linked_by(Role::Contrast) {
            following = Mood::Plain;
        }
        clauses[at].mood = following;
    }
}

/// Where the words of someone other than the writer begin, in a clause that reports them.
pub(super) fn report_in(clause: &Clause) -> Option<usize> {
    let is_report = |&at: &usize| {
        let speaker = clause.tokens[..at].iter().rev().find_map(Token::party);
        match clause.tokens[at].role {
            // "… and asked me to" leaves its speaker out.
            Role::Report if at == 0 => clause.tokens.get(1).is_some_and(|it| it.is(&["me"])),
            Role::Report => matches!(speaker, Some(Party::Third | Party::Addressee)),
            role => role == Role::Hearsay,
        }
    };
    (0..clause.tokens.len()).find(is_report)
}

/// "Cedar said: …" and "According to Cedar, …" report the rest of the sentence, as far as a "but".
fn mark_reports(clauses: &mut [Clause]) {
    let mut is_reported = false;
    for clause in clauses {
        is_reported &= !clause.is_linked_by(Role::Contrast);
        if is_reported {
            clause.mood = Mood::Reported;
        }
        let only_names_follow =
            |at: usize| clause.tokens[at + 1..].iter().all(|it| it.party().is_some());
        is_reported |= report_in(clause).is_some_and(only_names_follow);
    }
}
