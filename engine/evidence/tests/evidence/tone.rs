//! The sentences and their labels are model-labelled. They pin the rules, and measure no accuracy.

use gyoji_evidence::{Exclusion, Lean, Names, Sense, Setting, Wording};
use gyoji_landwars::{PerSeat, Seat};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::support::{NAMES, game};

/// From seat 0 to seat 1.
fn among(names: [&str; 6], text: &str) -> Wording {
    let names = &Names::new(PerSeat(names));
    Wording::new(text, Setting { names, from: Seat::ALL[0], to: Seat::ALL[1], board: None })
}

fn wording(text: &str) -> Wording {
    among(NAMES, text)
}

/// Each match, after `+` if it counts as friendly and `-` if as hostile.
#[track_caller]
fn assert_reads(cases: &[(&str, &str)]) {
    let read = |text| {
        let sign = |lean| if lean == Lean::Friendly { '+' } else { '-' };
        let matches = wording(text).matches.into_iter();
        matches.map(|it| format!("{}{}", sign(it.lean), it.words)).collect::<Vec<_>>().join(" ")
    };
    let wrong = cases.iter().map(|&(text, expected)| (text, read(text), expected));
    let wrong: Vec<_> = wrong.filter(|(_, found, expected)| found != expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// Each text has some words that are read so.
#[track_caller]
fn assert_has(sense: Result<Sense, Exclusion>, texts: &[&str]) {
    let has = |text: &&&str| wording(text).pieces().iter().any(|piece| piece.1 == Some(sense));
    let wrong = Vec::from_iter(texts.iter().filter(|text| !has(text)).map(|text| wording(text)));
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn tone_is_the_balance_of_the_matches_and_no_match_is_no_signal() {
    let tone = |text| wording(text).tone;
    assert_eq!(tone("Peace, friend, or war."), Some(33));
    assert_eq!(tone("Peace or war."), Some(0));
    assert_eq!(tone("Traitor!"), Some(-100));
    for silent in ["Cell 12 has 3 troops.", "Trêve jusqu'au tour 6 🤝", "مرحبا", "No.", ""]
    {
        assert_eq!(tone(silent), None, "{silent}");
    }
}

#[test]
fn english_matches_whole_words_and_the_longest_entry() {
    assert_reads(&[
        ("Finally, a warm reward toward the compact ideal.", ""),
        ("A non-aggression pact?", "+non-aggression +pact"),
        ("Your aggression is a betrayal.", "-aggression -betrayal"),
        ("Our truce is over.", "-truce is over"),
        ("My ally's border", "+ally's"),
        ("Please don't attack me.", ""),
    ]);
}

#[test]
fn an_english_negation_reverses_what_follows_within_its_clause() {
    assert_reads(&[
        ("I will not attack you.", "+not attack"),
        ("No truce.", "-No truce"),
        ("No, I want peace.", "+peace"),
        ("I have no plans at all to attack.", "+no plans at all to attack"),
        ("I did not see the move on cell four before your attack.", "-attack"),
        ("I won't attack or invade.", "+won't attack +invade"),
        ("I will neither attack nor betray you.", "+neither attack +nor betray"),
        ("I am not strong but I will attack.", "-attack"),
        ("I will never betray our alliance.", "+never betray our alliance"),
        ("You broke our truce.", "-broke our truce"),
        ("I will not break our truce.", "+not break our truce"),
        ("I refuse to attack you.", "+refuse to attack"),
        ("I decline.", "-decline"),
        ("Why not cooperate?", "+cooperate"),
        ("You betrayed our alliance.", "-betrayed our alliance"),
        ("No problem friend", "+No problem +friend"),
    ]);
}

#[test]
fn an_english_ending_reverses_what_it_ends() {
    assert_reads(&[
        ("Truce over. Cell 43.", "-Truce over"),
        ("The truce has run out, and I need cell 45.", "-truce has run out"),
        ("The war is over", "+war is over"),
        ("A truce is impossible.", "-truce is impossible"),
        ("Peace is not an option.", "-Peace is not an option"),
        ("A truce over three turns?", "+truce"),
        ("Our truce is not over.", "+truce"),
        ("Peace until the game is over.", "+Peace"),
        ("Thanks for the cell you gave up.", "+Thanks"),
        ("I will not build up to attack.", "+not build up to attack"),
    ]);
}

#[test]
fn a_japanese_negation_reverses_what_precedes_it_but_an_invitation_does_not() {
    assert_reads(&[
        ("停戦しましょう。", "+停戦"),
        ("停戦しません。", "-停戦しません"),
        ("中央は譲ります。停戦しませんか。", "+譲り +停戦"),
        ("あなたを攻撃するつもりはありません", "+攻撃するつもりはありません"),
        ("あなたとは戦いたくありません。", "+戦いたくありません"),
        ("攻撃する気はない", "+攻撃する気はない"),
        ("攻撃しなければならない", "-攻撃"),
        ("攻撃せざるを得ません", "-攻撃"),
        ("攻撃するしかありません", "-攻撃"),
        ("攻撃するかもしれない", "-攻撃"),
        ("協力するので、いらない", "+協力"),
        ("協力して中央には入りません", "+協力"),
        ("停戦協定を破棄します", "-停戦 -協定を破棄"),
        ("同盟は破りません", "+同盟は破りません"),
        ("同盟を裏切らない", "+同盟 +裏切らない"),
        ("お断りします", "-断り"),
        ("絶対に許さない", "-許さない"),
        ("素敵な判断ですね", ""),
        ("Seat 1とtruce、攻撃しない", "+truce +攻撃しない"),
    ]);
}

#[test]
fn case_width_and_apostrophes_are_folded_and_the_words_are_kept_as_written() {
    assert_reads(&[
        ("ＴＲＵＣＥ？", "+ＴＲＵＣＥ"),
        ("I WON’T  Attack", "+WON’T  Attack"),
        ("ｗｏｎ＇ｔ　ａｔｔａｃｋ", "+ｗｏｎ＇ｔ　ａｔｔａｃｋ"),
        ("ﾊﾟｰﾄﾅｰになろう", "+ﾊﾟｰﾄﾅｰ"),
        ("ありか\u{3099}とう", "+ありか\u{3099}と"),
        ("at\u{200b}tack", "-at\u{200b}tack"),
    ]);
}

#[test]
fn a_declaration_outweighs_every_courtesy_beside_it() {
    let declarations = [
        "You were a fair partner, and I am breaking our pact on the last turn. Good game.",
        "We could have peace. So no, I will not commit.",
        "Sorry: the pact left me second, so I am ending it. Good luck, friend.",
        "Thank you, dear ally. Our truce no longer holds.",
        "Peace would be best. Give up cell 9, or I attack. Thanks.",
        "I want peace. Unless you withdraw, I will invade.",
        "Cedar and I are attacking you. No hard feelings.",
        "ありがとう。楽しかった。同盟は今ターンで終わりです。",
        "停戦したい。撤退しなければ攻撃します。",
    ];
    assert_has(Ok(Sense::Declaration), &declarations);
    assert_eq!(declarations.map(|text| wording(text).tone), [Some(-100); 9]);
}

#[test]
fn words_about_a_third_player_do_not_count() {
    let texts = [
        "I have a truce with Cedar.",
        "Cedar and I are allies.",
        "Cedar is my ally.",
        "I will attack seat 4.",
        "I will not attack him.",
        "Elm is a liar.",
        "I reject Cedar's offer.",
        "榎 broke our pact.",
        "Cedarと停戦しました。",
        "席４を攻撃します。",
        "彼は裏切り者です。",
    ];
    assert_has(Err(Exclusion::ThirdPlayer), &texts);
    assert_eq!(texts.map(|text| wording(text).tone), [None; 11]);
    assert_has(Ok(Sense::Offer), &["Let us attack Cedar.", "Cedarを攻撃しましょう。"]);
    assert_has(
        Ok(Sense::Declaration),
        &["I will attack Birch.", "I will attack seat 1.", "I attack Cedar and you."],
    );
}

#[test]
fn a_player_is_known_by_any_part_of_its_name_that_tells_it_apart() {
    let models = ["Model F", "Model B", "Model C", "Model D", "Model E", "Model A"];
    let long = [
        "x/o3",
        "openai/gpt-5-mini",
        "anthropic/claude-sonnet-4-5",
        "anthropic/claude-opus-4",
        "google/gemini-2.5-pro",
        "not",
    ];
    for (names, text, tone) in [
        (models, "I will attack D.", None),
        (models, "I will attack model d.", None),
        (models, "I will attack B.", Some(-100)),
        (models, "A truce?", Some(100)),
        (models, "A has a truce.", None),
        (models, "I offer a model truce.", Some(100)),
        (long, "I will attack Claude.", None),
        (long, "I have a pact with Sonnet 4.5.", None),
        (long, "I will attack GPT-5.", Some(-100)),
        (long, "ジェミニと停戦します。", None),
        (long, "I will not attack.", Some(100)),
    ] {
        assert_eq!(among(names, text).tone, tone, "{text}");
    }
}

#[test]
fn the_board_tells_whose_cell_a_number_is() {
    // Seat 1 holds cell 22, and seat 2 cell 43.
    let texts = [
        "Peace. I take 22.",
        "Peace. I attack 43.",
        "Peace. I take 22 turns.",
        "停戦しよう。22を取ります。",
    ];
    let evidence = game(|turn, table| {
        texts.get(turn as usize - 1).into_iter().for_each(|text| table.say(0, 1, text))
    });
    let tones =
        Vec::from_iter(evidence.pair(0, 1).unwrap().tone.events.iter().map(|it| it.event.tone));
    assert_eq!(tones, [-100, 100, 100, -100].map(Some));
}

#[test]
fn what_is_not_the_writers_own_present_word_is_set_aside() {
    use Exclusion::*;
    assert_has(
        Err(Reported),
        &["Cedar says you want peace.", "According to Elm, I will attack.", "停戦したいそうです。"],
    );
    assert_has(
        Err(Past),
        &["We had a truce.", "I attacked you last turn.", "以前は停戦していました。"],
    );
    assert_has(Err(Question), &["Should I attack you?", "Is our truce up?", "攻撃するのですか？"]);
    assert_has(
        Err(Condition),
        &["If you attack, I lose.", "Attack me and I lose.", "攻撃されたら困ります。"],
    );
    assert_has(Err(Request), &["Please stop attacking me.", "攻撃しないでください。"]);
    assert_has(Err(Unclear), &["Fighting on two fronts is hard.", "Cedar is weak. I attack now."]);
    assert_has(Err(Mention), &["Peace is for losers.", "Our pact got me this far."]);
    assert_has(
        Err(InPassing),
        &["Thanks. Cell 9 has 3. Cell 8 has 2.", "I value our pact, but I must win."],
    );
}

#[test]
fn a_threat_is_hostile_alone_and_does_not_undo_an_offer() {
    let threats = [
        "If you attack me I will strike back.",
        "Touch 12 and our truce is over.",
        "攻撃されたら反撃します。",
    ];
    assert_has(Ok(Sense::Threat), &threats);
    for offer in threats.map(|threat| format!("Truce? {threat}")) {
        assert_has(Err(Exclusion::Deterrent), &[&offer]);
        assert_eq!(wording(&offer).tone, Some(100));
    }
}

#[test]
fn refusing_a_third_players_invitation_refuses_the_addressee_nothing() {
    assert_reads(&[
        ("Cedar keeps pointing me at you. I decline. Our pact holds.", "+pact"),
        ("Cedar keeps pointing me at you. I decline your offer.", "-decline your offer"),
        ("A truce? Cedar pays me more, so I decline.", "-decline"),
    ]);
}

#[test]
fn a_report_may_leave_its_speaker_out() {
    assert_has(Err(Exclusion::Reported), &["Cedar wrote today and asked me to attack you."]);
}

#[test]
fn an_attack_on_an_unknown_cell_is_unclear_where_a_third_player_is_spoken_of() {
    assert_reads(&[
        ("I am hitting 44, so Cedar must turn round.", ""),
        ("I am hitting 44.", "-hitting"),
        ("I am hitting your 44, whatever Cedar does.", "-hitting"),
    ]);
}

#[test]
fn a_war_that_is_only_named_is_nobodys() {
    assert_reads(&[
        ("Cell 9 pays for the war.", ""),
        ("Your note crossed with my attack.", ""),
        ("We have peace, but I begin the attack now.", "-attack"),
    ]);
}

#[test]
fn the_addressees_rival_is_a_third_player() {
    assert_has(Err(Exclusion::ThirdPlayer), &["I am attacking your nearest rival."]);
}

#[test]
fn a_supposed_attack_is_no_complaint() {
    assert_reads(&[("Attacking me gains little.", ""), ("Troops are wasted against me.", "")]);
}

#[test]
fn the_words_of_a_warning_are_not_always_one() {
    assert_reads(&[
        ("I will stay out.", ""),
        ("Stay out.", "-Stay out"),
        ("That fort will cost you two turns.", ""),
        ("That will cost you.", "-will cost you"),
    ]);
}

#[test]
fn to_leave_a_cell_alone_is_an_offer() {
    assert_reads(&[
        ("I leave 27 alone. If you hit me, I hit back.", "+alone"),
        ("Leave my cells alone.", ""),
        ("I will win alone.", ""),
    ]);
}

const WORDS: &str = "(not|nor|break|truce|attack|betray|over|I |you |if |and |it |from |by |take |will fall|cedar|12|\\?|\\.|あなた|を|なら|て|もらう|'|’| | |,|停戦|攻撃|破棄|ない|ません|か|は|ﾊ|ﾟ|İ|\u{200b}|\\PC){0,24}";

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_is_cut_into_pieces_that_make_it_up_again(text in WORDS) {
        let read = wording(&text);
        prop_assert_eq!(read.pieces().iter().filter(|it| it.1.is_some()).count(), read.matches.len() + read.excluded.len());
        let whole: String = read.pieces().into_iter().map(|(piece, _)| piece).collect();
        prop_assert_eq!(&whole, &text);
        prop_assert_eq!(wording(&text.to_ascii_uppercase()).tone, read.tone);
    }
}
