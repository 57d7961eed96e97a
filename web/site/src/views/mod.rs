//! All that needs a browser.

mod app;
mod front;
mod game;
mod history;
mod host;
mod intake;
mod masthead;
mod own;
mod panels;
mod pins;
mod reading;
mod replay;
mod shelf;
mod site;
mod tables;
