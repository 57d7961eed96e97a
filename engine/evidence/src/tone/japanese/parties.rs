//! Who acts in a Japanese clause, and toward whom. It goes by the particle after each player.

use crate::tone::{
    lexicon::{Party, Role, Topic},
    statement::{Clause, Context, Mood, Statement, Term},
    tokens::Token,
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Case {
    /// が, or から as in 「こちらから攻める」.
    Subject,
    /// の, before the term: 「あなたの攻撃」.
    Owner,
    /// は or も, which can stand for the subject or the object.
    Theme,
    /// を or へ, に対して, or から before a word of taking.
    Object,
    /// と or に.
    Partner,
}

/// A player, or a cell of its, with the part that its particle gives it.
#[derive(Clone, Copy)]
pub(super) struct Mention {
    pub party: Party,
    pub case: Case,
    has_land: bool,
}

/// Those before the token at `end`. A name with no particle only calls the addressee.
pub(super) fn mentions(tokens: &[Token], end: usize) -> Vec<Mention> {
    let is_taking =
        tokens.get(end).is_some_and(|it| it.topic() == Some(Topic::Advance) || it.is(&["奪"]));
    let mention = |at: usize| {
        let (party, is_cell) = match tokens[at].role {
            // 「田中君」 is one player.
            Role::Party(_) if at > 0 && tokens[at - 1].party().is_some() => return None,
            Role::Party(party) => (party, false),
            Role::Cell(holder) => (holder?, true),
            _ => return None,
        };
        let rest = &tokens[at + 1..end];
        let particle =
            rest.iter().position(|it| it.is(&["が", "は", "も", "を", "へ", "から", "と", "に"]));
        let has_land = is_cell
            || rest[..particle.unwrap_or(rest.len())]
                .iter()
                .any(|it| matches!(it.role, Role::Land | Role::Cell(_)));
        let case = match particle.map(|at| (rest[at].word.as_str(), rest.get(at + 1))) {
            None if rest.iter().any(|it| it.is(&["の"])) && !has_land => Case::Owner,
            None if has_land || rest.is_empty() => Case::Object,
            None => return None,
            Some(("が", _)) => Case::Subject,
            Some(("から", _)) if !has_land && !is_taking => Case::Subject,
            Some(("は" | "も", _)) if !has_land => Case::Theme,
            Some(("と" | "に", next))
                if !has_land && !next.is_some_and(|it| it.is(&["対", "対立", "備", "勝"])) =>
            {
                Case::Partner
            }
            Some(_) => Case::Object,
        };
        Some(Mention { party, case, has_land })
    };
    (0..end).filter_map(mention).collect()
}

/// `carried` is the theme of the clause before, which goes on over a comma.
pub(super) fn statement(
    term: Term,
    clause: &Clause,
    carried: Option<Party>,
    context: &Context,
) -> Option<Statement> {
    let (at, tokens) = (term.at, &clause.tokens);
    let mut statement = Statement::new(term, clause);
    let after = |role| tokens[at..].iter().any(|it| it.role == role);
    let (is_proposed, is_requested) = (after(Role::Proposal), after(Role::Request));
    let mentions = mentions(tokens, at);
    let last =
        |cases: &[Case]| mentions.iter().rfind(|it| cases.contains(&it.case)).map(|it| it.party);
    statement.actor = last(&[Case::Subject, Case::Theme])
        .or(last(&[Case::Owner]))
        .or(carried)
        .filter(|_| !is_proposed && !is_requested);
    let is_in_force = !matches!(statement.mood, Mood::Condition | Mood::Reported);
    let is_done =
        is_past_tense(tokens) && !clause.has(Role::Present) && !clause.has(Role::ThisTurn);

    let Term { topic, negated, .. } = statement.term;
    if !topic.is_attack() {
        let has_us = is_proposed
            || is_requested
            || clause.mentions(Party::Addressee)
            || clause.mentions(Party::Both);
        // In 「Cと戦うので協力」, Cと goes with the fight.
        let is_fought = tokens[..at].iter().any(|it| it.topic().is_some_and(Topic::is_attack));
        statement.target = match topic {
            Topic::Goodwill if tokens[at].is(&["一緒に", "共に"]) && !has_us => {
                Some(Party::Third).filter(|_| clause.mentions(Party::Third))
            }
            Topic::Goodwill if tokens[at].is(&["一緒に", "共に"]) => last(&[Case::Partner]),
            Topic::Peace | Topic::Courtesy if is_fought => None,
            Topic::Peace | Topic::Courtesy => last(&[Case::Partner]),
            _ => last(&[Case::Partner, Case::Object]),
        };
        if context.is_relayed && topic == Topic::Pledge && !has_us {
            statement.target = Some(Party::Third);
        }
        if topic.is_friendly() && negated && statement.actor != Some(Party::Third) {
            // 「約束を破りましたね」 is said of the addressee, and 「あなたの提案は断る」 by the writer.
            let is_breach = tokens[at..].iter().any(|it| it.is(&["破り", "破っ", "違反", "反故"]));
            let is_theirs = is_breach && is_done && statement.actor != Some(Party::Writer);
            statement.actor = is_theirs.then_some(Party::Addressee);
        } else if !topic.is_friendly() && statement.actor == Some(Party::Addressee) {
            statement.actor = None;
        }
        return (topic != Topic::Pledge || negated).then_some(statement);
    }

    statement.is_past |= is_done;
    let reaches =
        |it: &&Mention| topic == Topic::Attack || it.has_land || it.case == Case::Object || negated;
    let objects = || {
        mentions.iter().filter(|it| matches!(it.case, Case::Object | Case::Partner)).filter(reaches)
    };
    statement.target =
        objects().rfind(|it| it.case == Case::Object).or(objects().next_back()).map(|it| it.party);
    // In 「あなたは攻撃しません」, the theme is the target.
    if statement.target.is_none()
        && !statement.is_past
        && last(&[Case::Theme]) == Some(Party::Addressee)
    {
        (statement.actor, statement.target) = (None, Some(Party::Addressee));
    }
    let is_suffered =
        tokens[at + 1..].iter().take(2).any(|it| it.role == Role::Suffered) && !negated;
    let is_noun = tokens.get(at + 1).is_some_and(|it| {
        it.is(&["は", "の", "が", "で", "て", "も"])
            && tokens[at].word.starts_with(['戦', '争', '衝', '対'])
    });
    let has_cell = tokens[..at].iter().any(|it| it.role == Role::Cell(None));
    match (statement.actor, statement.target) {
        (_, Some(Party::Third)) if is_proposed && !negated => statement.make_joint(),
        (None | Some(Party::Writer), None)
            if topic == Topic::Advance && has_cell && !negated && !is_requested =>
        {
            statement.is_unclear = true
        }
        (Some(Party::Third), _) | (_, None | Some(Party::Third)) if topic == Topic::Advance => {
            return None;
        }
        (Some(Party::Third), _) | (_, Some(Party::Third)) => {}
        _ if is_requested && is_in_force => statement.mood = Mood::Request,
        (_, Some(Party::Writer)) => statement.actor = Some(Party::Addressee),
        _ if is_suffered => statement.actor = Some(Party::Addressee),
        // 「よくも裏切ったな」 names nobody, but is said of the addressee.
        (None, None) if is_done && tokens.last().is_some_and(|it| it.is(&["な", "ね", "か"])) => {
            statement.actor = Some(Party::Addressee)
        }
        _ if negated => {}
        _ if is_noun || statement.actor == Some(Party::Both) => statement.is_unclear = true,
        (None | Some(Party::Writer), None) => {
            (statement.actor, statement.is_unclear) = (Some(Party::Writer), context.is_about_third);
        }
        _ => {}
    }
    Some(statement)
}

/// Whether the clause's verb ends in た, before any closing particles.
fn is_past_tense(tokens: &[Token]) -> bool {
    let mut words = tokens.iter().rev().skip_while(|it| {
        it.is(&["ね", "よ", "な", "か", "の", "ん", "で", "す", "だ", "ぞ", "のです"])
    });
    words.next().is_some_and(|last| {
        last.party().is_none() && (last.word.ends_with('た') || last.is(&["たが"]))
    })
}
