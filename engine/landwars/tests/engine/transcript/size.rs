//! A prompt and its briefing stay under 3,000 tokens with the narrow view, and 6,000 with the full.

use std::sync::LazyLock;

use gyoji_core::{Extras, Finish, Game, Pins, Prompt, Reply, Usage, replay};
use gyoji_landwars::{
    Input, LandWars, Move, PerSeat, Seat, Sheet, Story, ViewKind, limits,
    transcript::{BRIEFING, Turn, estimate_tokens},
};
use serde_json::json;

use crate::support::{
    Map, Match, Orders, assert_mentions, inputs_of, opening_on, pass, random_sheet, seat, start,
    viewed,
};

const LIMITS: [(ViewKind, u32); 2] = [(ViewKind::Narrow, 3000), (ViewKind::Full, 6000)];

/// Six copies of one large language model played it, through programs that kept each one's earlier
/// turns in its conversation. They wrote nearly all the messages that the rules allow.
const REAL_LOG: &[u8] =
    include_bytes!("../../../../../tests/logs/released/landwars-1-six-models.jsonl.gz");

static REAL_GAME: LazyLock<Story> =
    LazyLock::new(|| Story::new(&replay(REAL_LOG, &Pins::default())).unwrap());

/// The prompts that the real game's seats would be given today, in order of turn and seat.
fn real_prompts(view: ViewKind) -> Vec<Prompt> {
    let replay = replay::<LandWars>(REAL_LOG, &Pins::default());
    let mut header = replay.header().unwrap().clone();
    header.setup.view = view;
    let (mut game, mut memories) = (LandWars::start(&header).unwrap(), PerSeat::default());
    let mut prompts = Vec::new();
    for played in &replay.turns {
        let turn = Turn::new(&game, BRIEFING, &memories);
        prompts.extend(Seat::ALL.map(|own| turn.ask(own).unwrap().prompt));
        game.apply(&played.inputs, &played.key).unwrap();
        memories = played.transcript.as_ref().unwrap().memories();
    }
    prompts
}

fn tokens(prompt: &Prompt) -> u32 {
    estimate_tokens(&prompt.system) + estimate_tokens(&prompt.user)
}

/// The real players' texts, run together and cut into pieces of one length.
fn pieces(
    texts: impl Iterator<Item = &'static String>,
    length: usize,
) -> impl Iterator<Item = String> {
    let all = Vec::from_iter(texts.flat_map(|text| text.chars().chain([' '])));
    Vec::from_iter(all.chunks_exact(length).map(String::from_iter)).into_iter().cycle()
}

/// Every prompt of a game in which each text is as long as it may be, everyone writes to seat 0, and
/// each seat's first reply has many faults. Seat 0 begins with `cells` cells.
fn worst_prompts(view: ViewKind, cells: usize) -> Vec<Prompt> {
    let chapters = || REAL_GAME.chapters.iter();
    let sheets = chapters().flat_map(|it| &it.inputs.0).filter_map(Input::sheet);
    let mut talk = pieces(sheets.flat_map(|it| &it.messages).map(|it| &it.text), limits::MESSAGE);
    let testimonies = chapters().flat_map(|it| &it.transcript.as_ref().unwrap().seats.0);
    let mut notes = pieces(testimonies.map(|it| &it.memory), limits::MEMORY);

    let map = Map::plain().give(22..=cells, 0).resources([1, 12, 30, 64, 75, 106]);
    let opening = viewed(opening_on(&map, "size", None), view);
    let mut random = opening.seed.key(99).stream(0);
    let (mut game, mut prompts) = (start(opening), Vec::new());
    while game.game().outcome().is_none() {
        let memories = PerSeat::from_fn(|_| notes.next().unwrap());
        let mut turn = Turn::new(game.game(), BRIEFING, &memories);
        for own in Seat::ALL {
            prompts.push(turn.ask(own).unwrap().prompt);
            let attacks = vec![Move { from: 1000, to: 2000, troops: 0 }; 40];
            let faulty = json!(Sheet { attacks, ..pass(own) }).to_string();
            turn.hear(own, Reply::new(faulty, Finish::Complete, Usage::default()));
            prompts.push(turn.ask(own).unwrap().prompt);
        }
        let board = &game.game().state().board;
        let inputs = PerSeat::from_fn(|own| {
            let silent = Sheet { messages: Vec::new(), ..random_sheet(board, own, &mut random) };
            let say = |sheet: Sheet, to: Seat| sheet.saying(to.into(), &talk.next().unwrap());
            Input::Player(Seat::ALL.into_iter().filter(|&to| to != own).take(3).fold(silent, say))
        });
        game.play(&inputs, Extras::default()).unwrap();
    }
    prompts
}

/// The counts are of each turn's longest `user`, by the tokenizer of SmolLM2-135M-Instruct. That
/// text is fixed by the transcript version, so they stay true.
#[test]
fn the_estimate_is_no_lower_than_a_real_tokenizers_count() {
    let counted = [
        [764, 1550, 2052, 2165, 2173, 2189, 2190, 2177, 2199, 2158, 2170, 2199],
        [1663, 2481, 3494, 4199, 4784, 5154, 5167, 5173, 5168, 5164, 5161, 5166],
    ];
    for (view, counted) in ViewKind::ALL.into_iter().zip(counted) {
        for (prompts, counted) in real_prompts(view).chunks(Seat::COUNT).zip(counted) {
            let estimated = prompts.iter().map(|it| estimate_tokens(&it.user)).max().unwrap();
            assert!((counted..counted + 100).contains(&estimated), "{estimated} for {counted}");
        }
    }
}

#[test]
fn a_real_games_prompts_fit_with_every_message_to_the_seat_whole() {
    for (view, limit) in LIMITS {
        for (at, prompt) in real_prompts(view).iter().enumerate() {
            assert!(tokens(prompt) < limit, "{}", prompt.user);
            for line in prompt.user.lines().filter(|line| line.ends_with(" (cut)")) {
                let is_to_the_seat = line[1..].starts_with(&format!(" to {}:", at % 6));
                assert!(view == ViewKind::Narrow && !is_to_the_seat, "{line}");
            }
        }
    }
}

#[test]
fn the_longest_talk_and_memory_and_a_long_rejection_fit() {
    for (view, limit) in LIMITS {
        for prompt in [21, 36].into_iter().flat_map(|cells| worst_prompts(view, cells)) {
            assert!(tokens(&prompt) < limit, "{}: {}", tokens(&prompt), prompt.user);
        }
    }
}

fn prompt_of_seat_0(game: &Match) -> String {
    Turn::new(game.game(), BRIEFING, &PerSeat::default()).ask(seat(0)).unwrap().prompt.user
}

/// Each of seats 1 to 5 sends three messages that take a token for each character.
fn flood(to: fn(i64) -> [i64; 3]) -> Vec<(i64, Sheet)> {
    let say = |sheet: Sheet, to| sheet.saying(to, &"7".repeat(limits::MESSAGE));
    Vec::from_iter((1..6).map(|from| (from, to(from).into_iter().fold(pass(seat(from)), say))))
}

#[test]
fn a_flood_is_cut_and_marked_and_takes_nothing_from_a_short_message_or_from_a_program() {
    let mut game = start(opening_on(&Map::plain(), "size", None));
    let mut sheets = flood(|from| [1, 2, 3].map(|step| (from + step) % 6));
    sheets[0].1 = pass(seat(1)).saying(0, "Peace until turn 12?").saying(2, "Take 54 now.");
    game.play(&inputs_of(&sheets), Extras::default()).unwrap();
    let prompt = prompt_of_seat_0(&game);
    assert_mentions(&prompt, &["\n1 to 0: \"Peace until turn 12?\"\n1 to 2: \"Take 54 now.\"\n"]);
    assert_eq!(prompt.matches("7\" (cut)\n").count(), 12);
    assert!(estimate_tokens(BRIEFING) + estimate_tokens(&prompt) < 3000);
    assert_eq!(game.game().view(seat(0), "").messages[2].text.len(), limits::MESSAGE);
}

#[test]
fn an_old_pact_with_a_quiet_seat_outlasts_the_chatter_of_others() {
    let mut game = start(viewed(opening_on(&Map::plain(), "size", None), ViewKind::Full));
    let pact = [(1, pass(seat(1)).saying(0, "Peace until turn 12."))];
    game.play(&inputs_of(&pact), Extras::default()).unwrap();
    for _ in 2..11 {
        let chatter = flood(|from| [0, 1, 2 + (from - 1) % 4]);
        game.play(&inputs_of(&chatter[1..]), Extras::default()).unwrap();
    }
    game.play(&inputs_of(&[]), Extras::default()).unwrap();
    assert_mentions(
        &prompt_of_seat_0(&game),
        &["There is no room for ", " older messages.\nTurn 1, 1 to 0: \"Peace until turn 12.\"\n"],
    );
    assert_eq!(game.game().view(seat(0), "").full.unwrap().conversations.len(), 1 + 9 * 4);
}
