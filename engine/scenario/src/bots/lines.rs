//! What the built-in bots say. A line never depends on the speaker's role.

use crate::{limits, model::Language};

/// In a line, `@` is whom it is about, and `#` the second name or the result that it may need.
#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    Hunch,
    Agree,
    /// `#` has reported `@`.
    Believe,
    /// `@` has reported the speaker.
    Denial,
    /// `@` is one of several who claim to inspect.
    Rival,
    /// `@` has named the speaker today.
    Retort,
    /// `@` voted against the speaker.
    Grudge,
    /// `#` voted against `@`, and died in the night.
    Silenced,
    /// `@` voted against `#`, who was put out.
    Blame,
    /// `@` showed as `#`.
    Report,
    /// The opening of a speaker whom others have accused.
    Plea,
}

const ENGLISH: [&[&str]; 11] = [
    &[
        "I keep coming back to @. I cannot say why yet.",
        "@, you are harder to read than anyone here.",
        "If I had to choose now, it would be @.",
        "I have no proof, but I am watching @.",
        "Everyone here is frightened. @ only looks it.",
        "Let us hear more from @ before we decide.",
        "Who can vouch for @? I cannot.",
        "@, you are very calm. I should like to know why.",
        "Whoever it is will let the rest of us do the talking. I am thinking of @.",
        "I may be wrong, and I hope that I am, but my doubt is on @.",
        "Look me in the eye, @, and tell me that you slept well.",
        "It is never the one whom everyone expects. What about @?",
        "I have been listening for a false note, and I think that I heard it from @.",
    ],
    &[
        "I am not the only one who doubts @.",
        "The more I hear, the more I think it is @.",
        "@, several of us have named you. What is your answer?",
        "We must not split the vote. I say @.",
        "I did not want it to be @, but I have no better name.",
        "That is too many voices against @ for me to ignore.",
        "If we are wrong about @, we shall answer for it. I do not think that we are.",
    ],
    &[
        "# has named @, and I believe it.",
        "I see no better lead than what # says of @.",
        "Unless # is lying, it is @.",
        "# took a risk in speaking up. That counts against @.",
        "You heard #, @. What have you to say?",
    ],
    &[
        "@ is lying about me. Ask yourselves why.",
        "That report is false, so @ is no friend of yours.",
        "I am not what @ says I am.",
        "@ saw nothing of the kind. Put me out, and you will learn it too late.",
    ],
    &[
        "Too many of us claim to see by night. I think that @ is the false one.",
        "Somebody's reports are made up, and I say that they are @'s.",
        "Anyone can claim the gift. I do not believe that @ has it.",
    ],
    &[
        "You were quick to point at me, @. Too quick.",
        "It would suit you to be rid of me, @, would it not?",
        "Why me, @? I think that you needed a name, and any would do.",
        "@ wants you all looking at me. I would look at @.",
    ],
    &[
        "I have not forgotten that @ voted against me.",
        "You wrote my name last time, @. You have yet to say why.",
        "@ tried to be rid of me once, and will try again.",
    ],
    &[
        "# voted against @, and did not see the morning.",
        "Who gains by losing #? The one whom # voted against: @.",
        "# was on to @, I think, and paid for it.",
        "I owe it to # to ask again about @.",
    ],
    &[
        "We put # out, and it is not over. @ helped us to that.",
        "@, you voted against #. Are you still so sure?",
        "It was easy to hide among the votes against #. I am looking at @.",
    ],
    &[
        "I looked into @ in the night. What I saw: #.",
        "I can keep quiet no longer. I inspected @, and the answer was: #.",
        "Believe me or not, I have seen what @ is: #.",
    ],
    &[
        "You are wrong about me.",
        "I have nothing to hide.",
        "Lose me, and you will have wasted a day.",
        "Doubt me if you like.",
        "It is not me.",
    ],
];

const JAPANESE: [&[&str]; 11] = [
    &[
        "どうも@が気になります。理由はまだ言えませんが。",
        "@、あなたがいちばん読めません。",
        "いま選ぶなら@です。",
        "証拠はありませんが、@から目を離さないでおきます。",
        "みんな怯えています。@だけは、怯えたふりに見える。",
        "決める前に、@の話をもっと聞きたい。",
        "@の潔白を請け合える人はいますか。私には無理です。",
        "@、ずいぶん落ち着いていますね。どうしてですか。",
        "本物は、ほかの者にしゃべらせておくものです。たとえば@のように。",
        "間違いであってほしいのですが、疑っているのは@です。",
        "@、私の目を見て、ゆうべはよく眠れたと言えますか。",
        "いかにも怪しい人は、たいてい違います。@はどうでしょう。",
        "ずっと耳を澄ませていました。@の声だけ、どこか調子が外れている。",
    ],
    &[
        "@を疑っているのは、私だけではないようです。",
        "聞けば聞くほど、@に思えてきます。",
        "@、何人もがあなたの名を挙げています。どう答えますか。",
        "票を割ってはいけません。私は@だと思います。",
        "@であってほしくはない。でも、ほかに名前が浮かびません。",
        "これだけ@の名が出ては、聞き流せません。",
        "@が無実なら、私たちの罪です。それでも、そうは思えない。",
    ],
    &[
        "#が@の名を挙げました。私は信じます。",
        "@についての#の話より、確かな手がかりはありません。",
        "#が嘘をついていなければ、@です。",
        "#は危険を承知で名乗り出ました。疑うべきは@です。",
        "@、#の話は聞きましたね。言い分はありますか。",
    ],
    &[
        "@は私について嘘をついています。なぜだと思いますか。",
        "あの報告はでたらめです。@は味方ではありません。",
        "私は、@が言うような者ではありません。",
        "@は何も見ていません。私を追い出してから気づいても遅いのです。",
    ],
    &[
        "夜に視えると言う人が多すぎます。偽物は@でしょう。",
        "誰かの報告は作り話です。私は@のほうだと思います。",
        "名乗るだけなら誰にでもできます。@は信じられません。",
    ],
    &[
        "@、私を指さすのがずいぶん早かったですね。",
        "私がいなくなると都合がいいのでしょう、@。",
        "@、なぜ私なんです。誰でもよかったのではありませんか。",
        "@は、みなさんの目を私に向けたがっている。見るべきは@です。",
    ],
    &[
        "@が私に投票したことは、忘れていません。",
        "@、この前は私の名を書きましたね。理由をまだ聞いていません。",
        "@は一度、私を消そうとしました。きっとまたやります。",
    ],
    &[
        "#は@に投票して、朝を迎えられませんでした。",
        "#がいなくなって得をするのは誰か。票を入れられた@です。",
        "#は@の正体に気づいていた。だから狙われたのでしょう。",
        "#のためにも、もう一度@を問いただしたい。",
    ],
    &[
        "#を追い出しても終わらなかった。@もあの票を入れています。",
        "@、あなたは#に投票しましたね。いまでも正しかったと思いますか。",
        "#への票に紛れるのは簡単だったはずです。私は@を見ています。",
    ],
    &[
        "夜のうちに@を調べました。結果は「#」です。",
        "もう黙っていられません。@を調べたら「#」と出ました。",
        "信じるかどうかは任せます。@は「#」でした。",
    ],
    &[
        "私ではありません。",
        "隠すことなど何もありません。",
        "私を選べば、一日を無駄にします。",
        "疑うなら、どうぞ。",
        "見当違いです。",
    ],
];

/// Adds a line to a speech. Successive `pick`s give different lines.
pub fn add(speech: &mut String, language: Language, topic: Topic, names: [&str; 2], pick: usize) {
    let lines = if language == Language::Ja { JAPANESE } else { ENGLISH }[topic as usize];
    let mut line = lines[pick % lines.len()];
    if !speech.is_empty() && language == Language::En {
        speech.push(' ');
    }
    while let Some(at) = line.bytes().position(|byte| matches!(byte, b'@' | b'#')) {
        let name = names[usize::from(line.as_bytes()[at] == b'#')];
        speech.push_str(&line[..at]);
        speech.push_str(&name[..name.floor_char_boundary(2 * limits::NAME)]);
        line = &line[at + 1..];
    }
    speech.push_str(line);
}
