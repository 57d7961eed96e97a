mod bots;
mod challenges;
mod debate;
#[expect(dead_code)]
#[path = "../../../landwars/tests/engine/support/forge.rs"]
mod forge;
mod gates;
mod hostile;
mod limits;
mod logs;
mod memory;
mod moments;
mod ops;
mod prompts;
mod replies;
mod results;
mod seat_prompts;
mod secrets;
mod support;
mod thoughts;
mod triggers;
mod votes;
mod witness;
