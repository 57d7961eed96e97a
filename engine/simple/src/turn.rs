//! The answers of one turn, in any game whose seats answer at once and have two tries.

use gyoji_core::{
    Absence, Exchange, Finish, Message, Prompt, Reply, Silence, Unread, message, read_answer,
};
use serde_json::{Map, Value};

use crate::Input;

/// A turn under way.
#[derive(Clone)]
pub struct Turn<Move> {
    pub briefing: String,
    /// Of the seats that are settled. Both lists are in the order in which the answers came.
    inputs: Vec<Input<Move>>,
    exchanges: Vec<Exchange>,
}

impl<Move> Turn<Move> {
    pub fn new(briefing: &str) -> Self {
        Self { briefing: briefing.into(), inputs: Vec::new(), exchanges: Vec::new() }
    }

    pub fn is_settled(&self, seat: usize) -> bool {
        self.inputs.iter().any(|input| input.seat == seat as u32)
    }

    /// Why the seat's first try was refused, if it has had one.
    pub fn rejection(&self, seat: usize) -> Option<&str> {
        self.exchanges.iter().find(|exchange| exchange.seat == seat as u32)?.rejection.as_deref()
    }

    /// Records a reply to `prompt`, with the legal move that it gave or the reason why it gave none.
    pub fn hear(
        &mut self,
        seat: usize,
        prompt: &Prompt,
        reply: Reply,
        read: Result<Move, Message>,
    ) -> Option<&Exchange> {
        let mut exchange = Exchange { reply: Some(reply), ..Exchange::asked(seat, prompt) };
        match read {
            Ok(chosen) => self.inputs.push(Input::new(seat, Ok(chosen))),
            Err(fault) => {
                if self.rejection(seat).is_some() {
                    self.inputs.push(Input::new(seat, Err(Absence::Invalid)));
                }
                exchange.rejection = Some(fault.english().into());
                exchange.reasons.push(fault);
            }
        }
        self.exchanges.push(exchange);
        self.exchanges.last()
    }

    /// Records that no reply to `prompt` came.
    pub fn forfeit(&mut self, seat: usize, prompt: &Prompt, silence: Silence) {
        self.inputs.push(Input::new(seat, Err(silence.why)));
        self.exchanges.push(Exchange { silence: Some(silence), ..Exchange::asked(seat, prompt) });
    }

    pub fn finish(mut self) -> (Vec<Input<Move>>, Vec<Exchange>) {
        // A log must not depend on who answered first.
        self.inputs.sort_by_key(|input| input.seat);
        self.exchanges.sort_by_key(|exchange| exchange.seat);
        (self.inputs, self.exchanges)
    }
}

/// The object that a reply gives as its answer, as [`read_answer`] finds it.
pub fn find_answer(
    reply: &Reply,
    members: &[&str],
    required: &[&str],
) -> Result<Map<String, Value>, Message> {
    if reply.finish != Finish::Complete {
        return Err(message!("simple.unfinished", "the reply was cut off or declined"));
    }
    read_answer(&reply.text, members, required).map_err(|why| match why {
        Unread::NoAnswer => no_move(),
        Unread::Slip(slip) => slip,
    })
}

pub fn no_move() -> Message {
    message!("simple.no_move", "the reply has no JSON object of the form asked for")
}
