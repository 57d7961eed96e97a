//! Asks a person at the terminal for a move, until it is legal.

use std::io::{self, Write};

use anyhow::Result;
use gyoji_core::{inert, sentence};
use gyoji_script::{Data, Question, ScriptGame};
use serde_json::{Map, Value};

use crate::{
    budget::Paused,
    keyboard::{Keyboard, Typed},
};

/// More moves than this are listed only when asked for.
const LISTED_MAX: usize = 60;
const HELP: &str = "/moves lists your moves, /rules gives the rules, /prompt shows what a model would be told, \
    and /quit saves the game and leaves.";

pub struct Person {
    keyboard: Keyboard,
}

pub fn print(line: &str) {
    writeln!(anstream::stdout(), "{line}").ok();
}

/// Text of the script's, whose lines stay lines.
pub fn print_text(text: &str) {
    text.lines()
        .for_each(|line| print(&textwrap::fill(&inert(line), textwrap::termwidth().min(100))));
}

impl Person {
    pub fn greeted(rules: &str) -> Self {
        print_text(&format!("\n{rules}\n\n{HELP}"));
        Self { keyboard: Keyboard::new() }
    }

    pub async fn ask(&mut self, game: &ScriptGame, seat: usize) -> Result<Data> {
        let question = &game.question(seat).map_err(|failure| failure.message())?;
        self.keyboard.forget_impatience();
        print_text(&choices(question, LISTED_MAX));
        loop {
            let typed = match members(question) {
                Some(members) => self.member_by_member(game, question, &members).await?,
                None => read(&self.line(game, question, "Your move").await?, question),
            };
            let Some(chosen) = Data::of(&typed) else {
                print("A move's numbers must be whole.");
                continue;
            };
            match game.judge(seat, &chosen).map_err(|failure| failure.message())? {
                Ok(()) => return Ok(chosen),
                Err(why) => print_text(&sentence(why.english())),
            }
        }
    }

    /// Clears the terminal and what has scrolled off it, so that the next person cannot see this one's move.
    pub fn hide_typing(&self) {
        if self.keyboard.echoes() {
            // It is no colour, so it is written even where colours are turned off.
            write!(io::stdout(), "\x1b[H\x1b[2J\x1b[3J").ok();
        }
    }

    async fn member_by_member(
        &mut self,
        game: &ScriptGame,
        question: &Question,
        members: &Map<String, Value>,
    ) -> Result<Value> {
        let mut chosen = Map::new();
        for (name, schema) in members {
            let line =
                self.line(game, question, &inert(&format!("{name} ({})", form(schema)))).await?;
            if let (true, Ok(whole @ Value::Object(_))) = (chosen.is_empty(), line.parse()) {
                return Ok(whole);
            }
            if !line.is_empty() || schema["type"] == "string" {
                chosen.insert(name.clone(), by_schema(&line, schema));
            }
        }
        Ok(chosen.into())
    }

    /// The next line that is not a command.
    async fn line(
        &mut self,
        game: &ScriptGame,
        question: &Question,
        asked: &str,
    ) -> Result<String> {
        loop {
            let mut out = anstream::stdout();
            write!(out, "{asked}: ").and_then(|()| out.flush()).ok();
            let typed = self.keyboard.line().await;
            if !(self.keyboard.echoes() && typed.is_some()) {
                print("");
            }
            let Typed::Text(line) = typed.ok_or(Paused::Left)? else {
                print("That line is too long, or is not UTF-8.");
                continue;
            };
            match line.to_lowercase().as_str() {
                "/quit" => return Err(Paused::Left.into()),
                "/moves" => print_text(&choices(question, usize::MAX)),
                "/rules" => print_text(&game.program().info.rules),
                "/prompt" => print_text(question.words.as_deref().unwrap_or(question.view.text())),
                "/help" => print_text(HELP),
                _ => return Ok(line),
            }
        }
    }
}

/// The members of a move that is an object, and is not picked from a list.
fn members(question: &Question) -> Option<Map<String, Value>> {
    let schema = question.moves.is_none().then(|| question.schema_of_move())?;
    schema["properties"].as_object().filter(|members| !members.is_empty()).cloned()
}

fn choices(question: &Question, most: usize) -> String {
    match &question.moves {
        Some(moves) if moves.len() <= most => {
            format!(
                "Moves: {}",
                Vec::from_iter(moves.iter().map(|it| short(&it.to_value()))).join(", ")
            )
        }
        Some(moves) => format!("You have {} moves, which /moves lists.", moves.len()),
        None => format!("A move is {}.", form(&question.schema_of_move())),
    }
}

/// A move as a person types it: its values, in order.
fn short(chosen: &Value) -> String {
    match chosen {
        Value::String(text) if !text.is_empty() => text.clone(),
        Value::Array(items) => Vec::from_iter(items.iter().map(short)).join(" "),
        Value::Object(members) => {
            let member = |(name, value): (&String, &Value)| match value {
                Value::String(_) => short(value),
                Value::Bool(true) => name.clone(),
                _ => format!("{name} {}", short(value)),
            };
            Vec::from_iter(members.iter().map(member)).join(" ")
        }
        other => other.to_string(),
    }
}

/// What fits a schema, in words.
fn form(schema: &Value) -> String {
    let joined = |list: &Value, words: fn(&Value) -> String| {
        Some(Vec::from_iter(list.as_array()?.iter().map(words)).join(", or "))
    };
    let choice = joined(&schema["enum"], short)
        .or(joined(&schema["anyOf"], form))
        .or(joined(&schema["oneOf"], form));
    let bound =
        |name, words| schema.get(name).map(|bound| format!(" {words} {bound}")).unwrap_or_default();
    choice.or(schema.get("const").map(short)).unwrap_or_else(|| match schema["type"].as_str() {
        Some("integer" | "number") => {
            format!("a whole number{}{}", bound("minimum", "from"), bound("maximum", "up to"))
        }
        Some("string") => match schema.get("maxLength") {
            Some(most) => format!("text of up to {most} characters"),
            None => "text".into(),
        },
        Some("boolean") => "true or false".into(),
        _ => match schema["properties"].as_object() {
            Some(members) => {
                format!("an object with {}", Vec::from_iter(members.keys().cloned()).join(", "))
            }
            None => format!("JSON that fits {schema}"),
        },
    })
}

/// The move that a line stands for. Letter case counts only where two moves differ by it alone.
fn read(line: &str, question: &Question) -> Value {
    let moves = Vec::from_iter(question.moves.iter().flatten().map(Data::to_value));
    let words =
        |text: &str| Vec::from_iter(text.split([' ', ',']).filter(|it| !it.is_empty())).join(" ");
    let only = |is_it: &dyn Fn(&str) -> bool| {
        let mut found = moves.iter().filter(|chosen| is_it(&words(&short(chosen))));
        found.next().filter(|_| found.next().is_none()).cloned()
    };
    let typed = words(line);
    let listed =
        only(&|it| it == typed).or_else(|| only(&|it| it.to_lowercase() == typed.to_lowercase()));
    listed.unwrap_or_else(|| by_schema(line, &question.schema_of_move()))
}

fn by_schema(line: &str, schema: &Value) -> Value {
    let forms = [schema]
        .into_iter()
        .chain(["anyOf", "oneOf"].iter().filter_map(|it| schema[it].as_array()).flatten());
    let mut named = forms.filter_map(|form| form["enum"].as_array()).flatten();
    let named = named.find(|value| short(value).eq_ignore_ascii_case(line)).cloned();
    let json = || line.parse().ok().filter(|_| schema["type"] != "string");
    named.or_else(json).unwrap_or(line.into())
}
