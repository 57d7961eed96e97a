//! The site's front page.

mod explanation;
mod forms;
mod offers;
mod page;

pub use page::FrontPage;
