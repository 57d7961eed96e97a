//! What a person is told when a player fails, or the game stops.

use gyoji_core::{Absence, Finish};
use gyoji_scenario::{Inputs, Offer, model::Language, transcript::Transcript};
use serde::Serialize;

use super::PublicSetup;
use crate::{
    budget::Paused,
    money::Money,
    players::{Cause, Setback, brief},
};

/// It never quotes a refusal or a provider, either of which could tell a secret.
/// `silence` is why the narrator gave no reply, if more is known of that than the transcript says.
pub fn why_not_taken(
    inputs: &Inputs,
    transcript: Option<&Transcript>,
    silence: Option<Cause>,
    language: Language,
) -> String {
    let last = transcript.and_then(|transcript| transcript.exchanges.last());
    let recorded = last.and_then(|last| last.silence.as_ref()).map(|silence| match silence.why {
        Absence::Missing => Cause::Late,
        _ => Cause::Unreachable,
    });
    let finish = last.and_then(|last| last.reply.as_ref()).map(|reply| reply.finish);
    let why = match (silence.or(recorded), finish, inputs.offers.last()) {
        (Some(silence), ..) => {
            let words = cause(silence, language);
            tr!(
                language,
                "The narrator gave no reply: {words}.",
                "語り手から応答がありませんでした：{words}。"
            )
        }
        (_, Some(Finish::CutOff), _) => tr!(
            language,
            "The narrator's reply was cut off by its length limit.",
            "語り手の応答が、長さの上限で途切れました。"
        ),
        (_, Some(Finish::Refused), _) => tr!(
            language,
            "The narrator declined to reply, or a filter blocked it.",
            "語り手が応答を断ったか、フィルターに止められました。"
        ),
        (_, _, Some(Offer::Unread { .. })) => tr!(
            language,
            "The narrator's reply was not in the form that it was asked for.",
            "語り手の応答が、指定の形式になっていませんでした。"
        ),
        (_, _, Some(Offer::Read(_))) => tr!(
            language,
            "The narrator proposed something that the rules do not allow.",
            "語り手の提案が、ルールに合いませんでした。"
        ),
        (_, _, None) => {
            tr!(language, "The narrator gave no reply.", "語り手から応答がありませんでした。")
        }
    };
    tr!(
        language,
        "The turn was not taken, and nothing is lost. {why}",
        "このターンは成立しませんでしたが、何も失われていません。{why}"
    )
}

/// `name` is the character's, or `None` for the narrator.
pub fn setback(name: Option<&str>, setback: &Setback, language: Language) -> String {
    let retry = setback
        .retry_in
        .map(brief)
        .map(|wait| tr!(language, "; asking again in {wait}", "。{wait}後にもう一度送ります"));
    let cause = cause(setback.silence.cause, language) + &retry.unwrap_or_default();
    let Some(name) = name else {
        return tr!(
            language,
            "Still waiting for the narrator: {cause}.",
            "語り手を待っています：{cause}。"
        );
    };
    tr!(
        language,
        "Still waiting for {name}'s player: {cause}.",
        "{name}のプレイヤーを待っています：{cause}。"
    )
}

pub fn silence(name: &str, silence: Cause, language: Language) -> String {
    let cause = cause(silence, language);
    tr!(
        language,
        "{name}'s player gave no reply: {cause}.",
        "{name}のプレイヤーから応答がありませんでした：{cause}。"
    )
}

/// A provider's own message is left out, since it may quote the seat's prompt or reply.
fn cause(cause: Cause, language: Language) -> String {
    let (japanese, status) = match cause {
        Cause::Late => ("時間切れです", None),
        Cause::Unreachable => ("接続できません", None),
        Cause::NotConnected => ("プレイヤーが接続していません", None),
        Cause::Failing(status) => ("プロバイダーが混雑しているか、障害中です", status),
        Cause::BadKey => ("キーが拒否されました", None),
        Cause::QuotaSpent => ("プロバイダーの利用枠を使い切りました", None),
        Cause::NoModel => ("プロバイダーがこのモデルへのリクエストをすべて拒否します", None),
        Cause::Refused(status) => ("プロバイダーがリクエストを受け付けません", status),
    };
    let status = status.map(|status| format!("（HTTP {status}）")).unwrap_or_default();
    let words = tr!(language, "{cause}", "{japanese}{status}");
    match cause {
        Cause::Refused(_) => tr!(
            language,
            "{words}, and `gyoji check` says why",
            "{words}。理由は gyoji check で確認できます"
        ),
        _ => words,
    }
}

/// The last words of a game that has stopped before its end.
#[derive(Serialize)]
pub struct Farewell {
    words: String,
    /// It carries the game on.
    command: String,
}

impl Farewell {
    pub fn new(why: &anyhow::Error, spent: Money, public_setup: &PublicSetup) -> Self {
        let (language, mut command) = (public_setup.scenario.language, public_setup.resume.clone());
        let words = if let Some(&Paused::AtCap { cap, .. }) = why.downcast_ref() {
            let (cap, higher) = (f64::from(cap), higher_cap(cap, spent));
            command += &format!(" --spending-cap {higher}");
            tr!(
                language,
                "The spending cap of {cap} is reached, and the game is saved. This raises the cap to {higher}, and carries it on:",
                "支出の上限（{cap}）に達したので、ゲームを保存しました。上限を{higher}に上げて続けるには、このコマンドで："
            )
        } else if matches!(why.downcast_ref(), Some(Paused::Left)) {
            tr!(
                language,
                "The game is saved. This carries it on:",
                "ゲームを保存しました。続きはこのコマンドで："
            )
        } else {
            tr!(
                language,
                "The game has stopped: {why:#}. It is saved. Once that is mended, this carries it on:",
                "ゲームは止まりましたが、保存されています（{why:#}）。原因を直してから、このコマンドで続けられます："
            )
        };
        Self { words, command }
    }
}

/// A cap with room to play on. It is the old one doubled, and not worked out from `spent`, which
/// could tell which models were asked by night.
fn higher_cap(cap: Money, spent: Money) -> f64 {
    let mut higher = (f64::from(cap) * 2.0).max(0.01);
    while higher < f64::from(spent) * 1.5 {
        higher *= 2.0;
    }
    higher
}
