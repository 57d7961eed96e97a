//! The blocks of a picture: words, panels and rows, and the way to each other kind.

use gyoji_script::{
    Data,
    picture::{Block, Size},
};
use gyoji_web_kit::{Quoted, tr};
use leptos::prelude::*;

use super::{cards::Cards, dice::Dice, grid::Board, seats::Names, shapes::Shapes, table::Table};

#[derive(Default)]
pub struct Painter {
    pub names: Names,
    pub play: Option<Callback<Data>>,
}

impl Painter {
    pub fn blocks(&self, blocks: Vec<Block>) -> Vec<AnyView> {
        blocks.into_iter().map(|block| self.block(block)).collect()
    }

    fn block(&self, block: Block) -> AnyView {
        let (names, play) = (self.names.clone(), self.play);
        match block {
            Block::Text { text, size } => view! { <Text words=text size /> }.into_any(),
            Block::Speech { seat, text } => view! { <Speech seat names words=text /> }.into_any(),
            Block::Seat { seat, note, active, blocks } => {
                view! { <Holdings seat names note is_active=active blocks=self.blocks(blocks) /> }
                    .into_any()
            }
            Block::Row { blocks } => {
                view! { <div class="abreast">{self.blocks(blocks)}</div> }.into_any()
            }
            Block::Cards { cards, highlight } => view! { <Cards cards highlight /> }.into_any(),
            Block::Dice { dice, highlight } => view! { <Dice dice highlight /> }.into_any(),
            Block::Grid(grid) => view! { <Board grid play /> }.into_any(),
            Block::Table { head, rows } => view! { <Table head rows names /> }.into_any(),
            Block::Shapes { width, height, label, shapes } => {
                view! { <Shapes width height label shapes /> }.into_any()
            }
        }
    }
}

#[component]
fn Text(words: String, size: Option<Size>) -> impl IntoView {
    let class = match size {
        Some(Size::Small) => "wording small",
        Some(Size::Large) => "wording large",
        None => "wording",
    };
    view! { <p class=class><Quoted words /></p> }
}

#[component]
fn Speech(seat: usize, names: Names, words: String) -> impl IntoView {
    view! {
        <div class=format!("speech s{seat}")>
            <p class="speaker">{names.player(seat)}</p>
            <p class="said"><Quoted words /></p>
        </div>
    }
}

#[component]
fn Holdings(
    seat: usize,
    names: Names,
    note: Option<String>,
    is_active: bool,
    blocks: Vec<AnyView>,
) -> impl IntoView {
    view! {
        <div class=format!("holdings s{seat}") class:active=is_active>
            <p class="holder">
                {names.player(seat)}
                {is_active.then(|| view! { <span class="spoken">{tr!("marked")}</span> })}
                {note.map(|words| view! { <span class="note"><Quoted words /></span> })}
            </p>
            {blocks}
        </div>
    }
}
