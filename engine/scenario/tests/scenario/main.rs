mod bots;
mod challenges;
#[expect(dead_code)]
#[path = "../../../landwars/tests/engine/support/forge.rs"]
mod forge;
mod gates;
mod hostile;
mod limits;
mod logs;
mod ops;
mod prompts;
mod replies;
mod results;
mod secrets;
mod support;
mod triggers;
mod votes;
mod witness;
