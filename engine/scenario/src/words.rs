//! Events in words, for people, in English and Japanese. These words may change: no prompt has them.

use std::{collections::BTreeMap, sync::LazyLock};

use gyoji_core::Message;

use crate::{
    Absence, Duty, Event, Phase, Scenario, VOTE,
    model::{Language, title_or},
};

/// A fault of a scenario's, or a sentence that is made of one.
pub fn message(message: &Message, language: Language) -> String {
    static JAPANESE: LazyLock<BTreeMap<String, String>> = LazyLock::new(|| {
        let read =
            |table| serde_json::from_str::<BTreeMap<_, _>>(table).expect("a test reads each");
        [gyoji_core::JAPANESE, include_str!("../ja.json")].into_iter().flat_map(read).collect()
    });
    let translated = match language {
        Language::En => None,
        Language::Ja => message.translate(&|code| JAPANESE.get(code).cloned()),
    };
    translated.unwrap_or_else(|| message.to_string())
}

pub fn phase(phase: Phase, language: Language) -> &'static str {
    let both = match phase {
        Phase::Talk => ["Talk", "議論"],
        Phase::Vote => ["Vote", "投票"],
        Phase::Night => ["Night", "夜"],
    };
    both[language as usize]
}

/// What a choice asks of the one who makes it.
pub fn duty<'a>(duty: &Duty<'a>, language: Language) -> &'a str {
    match (duty.name, duty.secret) {
        (VOTE, false) => ["Vote against", "投票する相手"][language as usize],
        (VOTE, true) => ["Hunt", "襲う相手"][language as usize],
        (name, _) => title_or(duty.title, name),
    }
}

/// An event as plain text, which holds whatever untrusted text the event does.
pub fn event(event: &Event, scenario: &Scenario, language: Language) -> String {
    macro_rules! say {
        ($english:literal, $japanese:literal $(, $name:ident = $value:expr)*) => {{
            $(let $name = $value;)*
            match language {
                Language::En => format!($english $(, $name = $name)*),
                Language::Ja => format!($japanese $(, $name = $name)*),
            }
        }};
    }
    let name = |id| scenario.name_of(id);
    let deed = |choice: &String| match scenario.powers.get(choice) {
        Some(power) => title_or(&power.title, choice).to_owned(),
        None => say!("vote", "票"),
    };
    match event {
        Event::Said { who, text, suspect, report, whisper } => {
            let mut words = match whisper {
                true => say!("{a} whispers: {b}", "{a}（ささやき）：{b}", a = name(who), b = text),
                false => say!("{a}: {b}", "{a}：{b}", a = name(who), b = text),
            };
            if let Some(report) = report {
                words += &say!(
                    " [claims that {a} shows as {b}]",
                    "［{a}は「{b}」と主張］",
                    a = name(&report.target),
                    b = &report.shows
                );
            }
            words
                + &suspect
                    .as_ref()
                    .map(|id| say!(" [suspects {a}]", "［{a}を疑う］", a = name(id)))
                    .unwrap_or_default()
        }
        Event::Claimed { who, role } => {
            say!("{a} claims the role: {b}.", "{a}は「{b}」だと名乗った。", a = name(who), b = role)
        }
        Event::Passed { who } => say!("{a} passes.", "{a}はパスした。", a = name(who)),
        Event::Ready { who } => {
            say!("{a} is ready to vote.", "{a}は投票の準備ができた。", a = name(who))
        }
        Event::TalkEnded => {
            say!(
                "Everyone is ready, so the talk ends early.",
                "全員の準備ができたので、議論を切り上げる。"
            )
        }
        Event::FellBack { who, why } => {
            let why = match why {
                Absence::Missing => say!("no answer came in time", "時間内に応答がなかった"),
                Absence::Unavailable => {
                    say!("the player could not be reached", "プレイヤーに接続できなかった")
                }
                Absence::Invalid => say!("the player's answers were refused", "応答が却下された"),
            };
            say!(
                "{a} says nothing, and any choice is drawn by lot: {b}.",
                "{a}は発言せず、選択は抽選で決まる（{b}）。",
                a = name(who),
                b = why
            )
        }
        Event::Chose { who, choice, target } => say!(
            "{a} chooses {b} ({c}).",
            "{a}は{b}を選んだ（{c}）。",
            a = name(who),
            b = name(target),
            c = deed(choice)
        ),
        Event::Suggested { choice, target } => say!(
            "The narrator suggests {a} ({b}). Nothing is chosen until the player confirms it.",
            "語り手が{a}を提案した（{b}）。プレイヤーが確定するまで、選んだことにはならない。",
            a = name(target),
            b = deed(choice)
        ),
        Event::Refused { offer, reasons } => {
            let reasons = reasons.iter().map(|reason| message(&reason.message(), language));
            let reasons = Vec::from_iter(reasons).join(&say!("; ", "。"));
            say!(
                "The narrator's try {a} is refused: {b}",
                "語り手の{a}回目の提案は却下された：{b}",
                a = offer + 1,
                b = reasons
            )
        }
        Event::NotTaken => say!(
            "The narrator gave nothing that the rules allow. The turn is not taken, and nothing has changed.",
            "語り手からルールに合う提案が得られなかった。このターンは成立せず、何も変わっていない。"
        ),
        Event::Narrated { text } | Event::Scene { text } => text.clone(),
        Event::Triggered { id } => {
            say!("The trigger {a} fires.", "トリガー{a}が発火した。", a = id)
        }
        Event::Moved { location } => {
            let (title, description) = scenario
                .locations
                .get(location)
                .map_or(("", ""), |place| (&place.title, &place.description));
            say!(
                "Now in {a}. {b}",
                "{a}に移った。{b}",
                a = title_or(title, location),
                b = description
            )
        }
        Event::Rolled { who, about, sides, dice, total, dc, success, tier } => {
            let faces = Vec::from_iter(dice.iter().map(i32::to_string)).join(" + ");
            let result =
                if *success { say!("success", "成功") } else { say!("failure", "失敗") };
            let aside = |words: &str| {
                if words.is_empty() {
                    String::new()
                } else {
                    say!(" ({a})", "（{a}）", a = words)
                }
            };
            say!(
                "{a} rolls {b} on d{c}{d}: {e} against {f}, {g}.",
                "{a}の判定{d}：d{c}で{b}、合計{e}（目標{f}）で{g}。",
                a = name(who),
                b = faces,
                c = sides,
                d = aside(about),
                e = total,
                f = dc,
                g = result + &aside(tier.as_deref().unwrap_or_default())
            )
        }
        Event::Ballot { voter, target, secret: false } => say!(
            "{a} votes against {b}.",
            "{a}は{b}に投票した。",
            a = name(voter),
            b = name(target)
        ),
        Event::Ballot { voter, target, secret: true } => {
            say!("{a} hunts {b}.", "{a}は{b}を狙った。", a = name(voter), b = name(target))
        }
        Event::Tied { among, drawn } => {
            let among =
                Vec::from_iter(among.iter().map(|id| scenario.name_of(id))).join(&say!(", ", "、"));
            say!(
                "A tie between {a}. The lot falls on {b}.",
                "{a}が同数。抽選で{b}に決まった。",
                a = among,
                b = name(drawn)
            )
        }
        Event::Inspected { who, target, shows, .. } => say!(
            "{a} inspects {b}, and sees: {c}.",
            "{a}が{b}を調べた。結果は「{c}」。",
            a = name(who),
            b = name(target),
            c = shows
        ),
        Event::Protected { who, target, .. } => {
            say!("{a} protects {b}.", "{a}は{b}を守った。", a = name(who), b = name(target))
        }
        Event::Saved { who } => {
            say!("{a} was protected, and lives.", "{a}は守られ、生き延びた。", a = name(who))
        }
        Event::Counted { died: Some(who), open: true } => {
            say!("{a} is voted out.", "投票の結果、{a}が脱落した。", a = name(who))
        }
        Event::Counted { died: Some(who), open: false } => {
            say!("{a} is gone.", "{a}がいなくなった。", a = name(who))
        }
        Event::Counted { died: None, .. } => say!("Nobody is lost.", "誰も欠けていない。"),
        Event::Ended { goal: None, .. } => say!(
            "The game has run out of turns, with no ending.",
            "ターンの上限に達し、結末のないまま終わった。"
        ),
        Event::Ended { title, narration, .. } => {
            say!("The end: {a}. {b}", "結末：{a}。{b}", a = title, b = narration)
        }
    }
}
