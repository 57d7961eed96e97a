//! The replies of a verified match, each with its prompt, which no replay keeps.

use gyoji_core::{Prompt, Replay};
use gyoji_research::RecordedReply;

use super::{Notes, prompt};
use crate::{Match, Receipt, Slot};

pub fn each_reply(replay: &Replay<Match>, take: &mut dyn FnMut(RecordedReply<'_>)) {
    let Some(mut game) = replay.restart() else { return };
    let Some(audit) = game.audit.take() else { return };
    let mut models = audit.0.map(|model| {
        model.map(|model| (Prompt { system: model.system, user: String::new() }, Notes::default()))
    });
    for record in &replay.turns {
        let mut replies = record.transcript.iter().flat_map(|it| &it.replies).peekable();
        for answers in &record.inputs.ticks {
            let tick = game.tick();
            let asked = Slot::BOTH.map(|slot| {
                let said = replies.next_if(|it| (it.tick, it.seat) == (tick, slot as u32))?;
                let (prompt, notes) = models[slot as usize].as_mut()?;
                prompt.user = prompt::user(&game, slot, notes);
                if !said.abridged {
                    notes.read(&said.reply);
                }
                Some(said)
            });
            game.advance(answers).expect("a verified match can be played again");
            for ((slot, said), model) in Slot::BOTH.into_iter().zip(asked).zip(&models) {
                let Some((said, (prompt, notes))) = said.zip(model.as_ref()) else { continue };
                let unread = notes.rejection.as_ref().map(ToString::to_string);
                let rejection = unread.or_else(|| refusals(&game.conduct(slot).receipts));
                take(RecordedReply {
                    turn: tick,
                    seat: slot as usize,
                    prompt: Some(prompt),
                    prompt_hash: said.prompt_hash,
                    reply: &said.reply,
                    rejection: rejection.as_deref(),
                    is_abridged: said.abridged,
                });
            }
        }
    }
}

/// A line for each action that the rules refused. `None` if they took all.
fn refusals(receipts: &[Receipt]) -> Option<String> {
    let lines = (1..).zip(receipts).filter_map(|(number, receipt)| {
        Some(format!("action {number} ({}): {}", receipt.name, receipt.reason?.name()))
    });
    Some(Vec::from_iter(lines).join("\n")).filter(|lines| !lines.is_empty())
}
