//! The boards that the command carries, which are played by name.

use std::path::Path;

use super::folder::MANIFEST;

macro_rules! shipped {
    ($($name:literal: $file:literal),*) => {
        [$(($name, include_str!(concat!("../../../../examples/scenarios/", $file, ".yaml")))),*]
    };
}

/// Each name with its YAML.
pub const SHIPPED: [(&str, &str); 4] = shipped!(
    "werewolf": "nine.en",
    "werewolf-six": "six.en",
    "werewolf-ja": "nine.ja",
    "werewolf-six-ja": "six.ja"
);

/// A file or a package of that name comes first. Any other folder, such as a league's, does not.
pub fn shipped(word: &Path) -> Option<&'static str> {
    let (_, yaml) = SHIPPED.iter().find(|(name, _)| word.as_os_str().eq_ignore_ascii_case(name))?;
    (!word.is_file() && !word.join(MANIFEST).exists()).then_some(yaml)
}
