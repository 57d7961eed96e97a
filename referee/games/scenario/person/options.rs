//! The options that seat a person at a page.

use clap::Args;

/// Where people play.
#[derive(Args, Clone, Default)]
pub struct BrowserOptions {
    /// Play a scenario's human seats in the browser, and not in the terminal
    #[arg(long)]
    pub(super) browser: bool,
    /// The page's port, or 0 for any [default: 8127, or any if that is taken]
    #[arg(long, value_name = "N", requires = "browser")]
    pub(super) port: Option<u16>,
    /// Print the page's address, but do not open a browser
    #[arg(long, requires = "browser")]
    pub(super) no_open: bool,
}

impl BrowserOptions {
    pub fn is_browser(&self) -> bool {
        self.browser
    }
}
