//! Who acts in an English clause, and toward whom. It goes by the order of the words.

use super::clauses::{is_order, is_speaker, report_in};
use crate::tone::{
    lexicon::{Party, Role, Topic},
    statement::{Clause, Context, Mood, Statement, Term},
    tokens::Token,
};

const PREPOSITIONS: [&str; 15] = [
    "to", "on", "at", "with", "from", "into", "for", "of", "by", "near", "beside", "toward",
    "towards", "about", "than",
];
const PAST_FORMS: [&str; 8] =
    ["took", "struck", "broke", "turned on", "stole", "didn't", "wasn't", "weren't"];

/// `carried` is the subject of the clause before, which "I am strong and will attack" leaves out.
pub(super) fn statement(
    term: Term,
    clause: &Clause,
    carried: Option<Party>,
    context: &Context,
) -> Option<Statement> {
    let mut statement = Statement::new(term, clause);
    let (at, topic, tokens) = (statement.term.at, statement.term.topic, &clause.tokens);
    statement.actor = subject(tokens, at).or(carried);
    if report_in(clause).is_some_and(|report| report < at) {
        statement.mood = Mood::Reported;
    }
    let is_future = |it: &Token| it.word.ends_with("'ll") || it.word.ends_with("'m");
    let is_present =
        clause.has(Role::Present) || clause.has(Role::ThisTurn) || tokens.iter().any(is_future);
    let is_past_form = tokens[..=at].iter().any(|it| it.is(&PAST_FORMS))
        || (topic.is_attack()
            && tokens[at].word.ends_with("ed")
            && !tokens[at].is(&["need"])
            && !is_passive(tokens, at));
    statement.is_past = (statement.is_past || is_past_form) && !is_present;
    match topic {
        Topic::Attack | Topic::Advance => attack(statement, clause, context),
        Topic::Declaration | Topic::Insult => Some(accusation(statement, clause, context)),
        _ => peace(statement, clause, context),
    }
}

/// The nearest player before a word who is not the object of a preposition or of an attack.
pub(super) fn subject(tokens: &[Token], at: usize) -> Option<Party> {
    let is_object = |at: usize| {
        let governs =
            |it: &Token| it.is(&PREPOSITIONS) || it.role == Role::Cancel || it.topic().is_some();
        at > 0 && governs(&tokens[at - 1]) && !tokens[at].is(&["i", "we", "he", "she", "they"])
    };
    // "Your" makes the subject of "your attack", but not of "I cross your line to attack".
    let is_idle_owner = |own: usize| {
        let is_owner = tokens[own].is(&["my", "your", "our", "his", "her", "their"])
            || tokens[own].word.ends_with("'s");
        // Nor does "my" make that of "Cedar is my ally".
        let is_attack = tokens.get(at).and_then(Token::topic).is_some_and(Topic::is_attack);
        is_owner
            && (at - own > 2 || !is_attack)
            && tokens[..own].iter().any(|it| it.party().is_some())
    };
    let is_owner_of_term = |own: usize| {
        own + 1 == at
            && (tokens[own].is(&["your", "his", "her", "their"])
                || tokens[own].word.ends_with("'s"))
    };
    let is_subject = |own: usize| is_owner_of_term(own) || !(is_object(own) || is_idle_owner(own));
    (0..at).rev().filter(|&own| is_subject(own)).find_map(|own| tokens[own].party())
}

fn is_passive(tokens: &[Token], at: usize) -> bool {
    let word = &tokens[at].word;
    let is_participle = word.ends_with("ed") || word.ends_with("en") || word == "hit";
    let follows_be =
        at > 0 && tokens[at - 1].is(&["be", "being", "been", "get", "is", "are", "was", "were"]);
    word.starts_with("will ") || (is_participle && follows_be)
}

fn peace(mut statement: Statement, clause: &Clause, context: &Context) -> Option<Statement> {
    let (Term { at, topic, negated, .. }, tokens) = (&statement.term, &clause.tokens);
    let (at, topic, negated) = (*at, *topic, *negated);
    let has_us = clause.mentions(Party::Addressee) || clause.mentions(Party::Both);
    let is_idle = match topic {
        Topic::Pledge => !negated,
        // Only in "I leave 27 alone".
        _ if tokens[at].is(&["alone"]) => {
            let leave = tokens[..at].iter().position(|it| it.is(&["leave", "leaving"]));
            leave.and_then(|it| subject(tokens, it)) != Some(Party::Writer)
                || clause.mentions(Party::Third)
        }
        Topic::Goodwill => !has_us && !clause.mentions(Party::Writer) && tokens.len() > 3,
        _ => false,
    };
    if is_idle {
        return None;
    }
    // "Sorry, my friend, …" promises nothing.
    if tokens[at].is(&["friend", "partner", "ally"]) && tokens.len() <= 3 && !negated && !has_us {
        statement.term.topic = Topic::Courtesy;
    }
    let is_partner = |other: usize| {
        other == at + 1
            || (other > 0 && tokens[other - 1].is(&["with", "between"]))
            || (other < at && tokens.get(other + 1).is_some_and(|it| it.is(&["and"])))
            || (other > at && negated && topic == Topic::Pledge)
    };
    let is_other = |other: &usize| tokens[*other].party().is_some_and(|it| it != Party::Writer);
    let partner = (at + 1..tokens.len()).find(is_other).filter(|&other| is_partner(other));
    let partner = partner.or_else(|| (0..at).filter(is_other).find(|&other| is_partner(other)));
    statement.target = partner.and_then(|other| tokens[other].party());

    // "I have a pact with Cedar, and will honour it" is all about Cedar, as is "Cedar asked, and I refused".
    let refers_back = clause.has(Role::It) || (!negated && statement.is_past);
    let is_carried =
        refers_back && context.it == Some((Topic::Peace, true)) && context.is_about_third;
    let is_answer = topic == Topic::Pledge && context.is_relayed;
    if (is_carried || is_answer)
        && topic != Topic::Courtesy
        && !has_us
        && clause.mood != Mood::Question
    {
        statement.target = Some(Party::Third);
    }
    // "Cedar invited me to attack you. I declined."
    statement.is_unclear =
        negated && tokens[at].role == Role::Refusal && context.was_approached && !has_us;
    // "I reject your offer" is the writer's refusal, and "you broke our truce" the addressee's.
    let first =
        tokens.iter().position(|it| it.letters.start >= statement.term.letters.start).unwrap_or(at);
    if negated && statement.actor != Some(Party::Third) {
        statement.actor =
            subject(tokens, first).filter(|_| first < at || tokens[at].role == Role::Refusal);
    }
    Some(statement)
}

fn accusation(mut statement: Statement, clause: &Clause, context: &Context) -> Statement {
    let (at, tokens) = (statement.term.at, &clause.tokens);
    let is_to_you = clause.mentions(Party::Addressee) || tokens[at].word.contains("you");
    let is_aimed_elsewhere = clause.mentions(Party::Third)
        || (context.is_about_third && clause.link.is_some() && statement.actor.is_none());
    if !is_to_you && is_aimed_elsewhere {
        statement.target = Some(Party::Third);
    }
    if statement.actor == Some(Party::Addressee) {
        statement.actor = None;
    }
    // "I was a fool" insults nobody else, and "I stay out" warns nobody off.
    let is_kept_off = ["stay ", "keep "].iter().any(|verb| tokens[at].word.starts_with(verb));
    statement.is_unclear = statement.term.topic == Topic::Insult
        && !statement.term.negated
        && !is_to_you
        && (tokens[..at].iter().any(|it| it.is(&["am", "was", "i'm"]))
            || (is_kept_off && statement.actor == Some(Party::Writer)));
    statement
}

fn attack(mut statement: Statement, clause: &Clause, context: &Context) -> Option<Statement> {
    let (Term { at, topic, negated, .. }, tokens) = (&statement.term, &clause.tokens);
    let (at, topic, negated) = (*at, *topic, *negated);
    let agent = (at + 1..tokens.len()).find(|&by| {
        tokens[by].is(&["by"])
            || (topic == Topic::Attack && tokens[by].is(&["from"]) && statement.actor.is_none())
    });
    let agent = agent.and_then(|by| tokens.get(by + 1)?.party());
    if is_passive(tokens, at) {
        let cell = tokens[..at].iter().find_map(holder);
        (statement.target, statement.actor) = (statement.actor.or(cell), agent);
    } else {
        statement.actor = agent.or(statement.actor);
        statement.target = object(tokens, at, statement.actor, topic == Topic::Advance, negated);
    }

    let is_proposed = tokens[..at].iter().any(|it| it.role == Role::Proposal);
    let may_be_yours =
        clause.mood == Mood::Ultimatum || tokens[at..].iter().any(|it| it.role == Role::Cell(None));
    let is_noun =
        at > 1 && tokens[at - 1].is(&["the", "that", "my"]) && !tokens.iter().any(is_speaker);
    let has_object = tokens.get(at + 1).is_some_and(|it| {
        matches!(it.role, Role::Cell(_) | Role::Ordinary) && !it.is(&PREPOSITIONS)
    });
    match (statement.actor, statement.target) {
        (Some(Party::Both), Some(Party::Third)) if is_proposed && !negated => {
            statement.make_joint()
        }
        (Some(Party::Writer), None) if topic == Topic::Advance && may_be_yours && !negated => {
            statement.is_unclear = true
        }
        (Some(Party::Third), _) | (_, None | Some(Party::Third)) if topic == Topic::Advance => {
            return None;
        }
        (None, Some(Party::Writer) | None) if is_order(clause) && tokens.len() > 1 => {
            statement.mood = order_mood(statement.mood)
        }
        // "Hitting me only helps Cedar" supposes an attack, and "against me" tells of none.
        (None, Some(Party::Writer)) if at == 0 && tokens[at].word.ends_with("ing") => {
            statement.mood = Mood::Condition
        }
        (_, Some(Party::Writer))
            if tokens[at].is(&["against"]) && !clause.mentions(Party::Addressee) =>
        {
            return None;
        }
        (None, Some(Party::Writer)) => statement.actor = Some(Party::Addressee),
        _ if negated => {}
        // "Fighting only helps the others" announces nothing.
        (None | Some(Party::Both), None | Some(Party::Both))
            if tokens.len() > at + 3 || clause.has(Role::Hedge) =>
        {
            statement.is_unclear = true;
        }
        // "Cell 9 pays for the war" does not say whose.
        (_, None) if is_noun => statement.is_unclear = true,
        // Where another player is spoken of, "I hit 44" may be an attack on that one.
        (Some(Party::Writer) | None, None) => {
            statement.is_unclear = context.is_about_third
                || (context.has_third && has_object && clause.mood == Mood::Plain)
        }
        _ => {}
    }
    Some(statement)
}

fn order_mood(mood: Mood) -> Mood {
    if matches!(mood, Mood::Condition | Mood::Reported) { mood } else { Mood::Request }
}

fn holder(token: &Token) -> Option<Party> {
    if let Role::Cell(holder) = token.role { holder } else { None }
}

/// Whom an attack is on. An advance, such as "take", must reach a player's land.
fn object(
    tokens: &[Token],
    at: usize,
    actor: Option<Party>,
    is_advance: bool,
    negated: bool,
) -> Option<Party> {
    let is_land = |it: &Token| matches!(it.role, Role::Land | Role::Cell(_));
    let reaches = |other: usize, party: Party| {
        let is_person = !tokens[other].is(&["your", "my", "our"]);
        let is_from = tokens[other - 1].is(&["from"])
            || (other == at + 1 && (negated || !tokens[at].word.contains("tak")));
        let has_land = tokens[other + 1..].iter().take(3).any(is_land);
        match party {
            _ if !is_advance => true,
            Party::Third => true,
            Party::Both => negated && has_land,
            _ => {
                if is_person {
                    is_from
                } else {
                    has_land
                }
            }
        }
    };
    let mut targets = (at + 1..tokens.len())
        .take_while(|&other| !matches!(tokens[other].role, Role::Nothing | Role::Negation))
        .filter_map(|other| {
            let party = tokens[other].party().filter(|&it| Some(it) != actor && reaches(other, it));
            Some((other, party.or(holder(&tokens[other]))?))
        });
    let (place, first) = targets.next()?;
    // "Your main rival" is not you.
    let is_rival = |it: &Token| it.is(&["rival", "rivals", "enemy", "enemies"]);
    if tokens[place].is(&["your"]) && tokens[place..].iter().take(4).any(is_rival) {
        return Some(Party::Third);
    }
    // "I attack Cedar and you", and "I take 44, which is yours".
    let is_also_you = |(other, party): (usize, Party)| {
        party == Party::Addressee
            && (holder(&tokens[other]).is_some()
                || (other == place + 2 && tokens[place + 1].is(&["and", "or"])))
    };
    Some(if targets.any(is_also_you) { Party::Addressee } else { first })
}
