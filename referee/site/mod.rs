//! A folder of logs as a web site, which is served or written to another folder.
//!
//! A [`Surveyor`] finds what the folder holds. [`contents::Site`] lists the site's files for that,
//! each with a version, and makes any of them on demand. [`Edition`] writes those whose versions have
//! changed, and the server answers requests with them.

mod assets;
mod contents;
mod document;
mod edition;
mod examine;
mod feed;
mod hold;
mod live;
mod mark;
mod plan_files;
mod replacing;
mod routes;
mod secrecy;
mod server;
mod shelf;
pub mod single_file;
mod source;
mod survey;

pub use assets::content_type;
pub use edition::Edition;
pub use routes::asset;
pub use secrecy::Secrecy;
pub use server::{Address, told_to_stop};
pub use source::{SiteOptions, Source};
pub use survey::Surveyor;
