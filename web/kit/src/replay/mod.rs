//! What the replays of all games share. `web/js/landwars.d.ts` says what the loader needs of one.

mod author;
mod export;
mod frame;
mod headline;
mod host;
mod keys;
mod moments;
pub mod notes;
mod prepare;
mod reasoning;
pub mod testimony;
mod tools;
mod transport;
mod verdict;

pub use author::{Captions, Excerpt};
pub use export::{Cursor, Mount, Prepared, Teller, Viewer, mount};
pub use frame::{More, ReplayFrame};
pub use gyoji_web_inputs::{Beside, bytes_of};
pub use headline::{Headline, Stamp, cast, problem, trouble};
pub use host::{Host, Setting};
pub use keys::{Playhead, press};
pub use moments::{MomentCard, Moments};
pub use reasoning::{Reasoning, Try, tries};
pub use tools::Tools;
pub use transport::{Slider, Transport};
pub use verdict::VerdictSummary;
