//! Text is drawn in the Noto Sans that the command carries, and so is the same on every machine.
//! The system's fonts are opened only for characters that it lacks.

use std::sync::{Arc, LazyLock, Once, OnceLock};

use resvg::usvg::{
    Font, FontData, FontKey, FontResolver,
    fontdb::{Database, Family, Query, Weight},
};

use crate::say::say;

/// The Japanese fonts come first, or kanji would be drawn in their Chinese forms.
const FAMILIES: [&str; 12] = [
    "Noto Sans",
    "Noto Sans CJK JP",
    "Noto Sans JP",
    "Hiragino Sans",
    "Yu Gothic",
    "Meiryo",
    "IPAexGothic",
    "IPAGothic",
    "DejaVu Sans",
    "Segoe UI",
    "Arial Unicode MS",
    "Noto Color Emoji",
];
/// Each family has two keys: an even one for its regular face, and the next for its bold.
const KEYS: usize = 2 * FAMILIES.len();

pub struct Fonts;

impl FontResolver for Fonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        Some(FontKey((font.weight() >= Weight::SEMIBOLD.0).into()))
    }

    fn select_fallback(&self, wanted: char, font: &Font, used: &[FontKey]) -> Option<FontKey> {
        static WARNING: Once = Once::new();
        let mut keys = (self.select_font(font)?.0..KEYS as u64).step_by(2).map(FontKey);
        let found = keys.find(|&key| !used.contains(&key) && self.load(key).is_some());
        if found.is_none() {
            WARNING.call_once(|| {
                say(format!(
                    "No font for \"{wanted}\" was found, so pictures show a box in its place. For \
                     Japanese, install Noto Sans CJK JP, and delete the site's PNG files"
                ));
            });
        }
        found
    }

    fn load(&self, FontKey(key): FontKey) -> Option<FontData> {
        static LOADED: [OnceLock<Option<FontData>>; KEYS] = [const { OnceLock::new() }; KEYS];
        let key = key as usize;
        let load = || match key {
            0 => Some(FontData::new(notosans::REGULAR_TTF, 0)),
            1 => Some(FontData::new(notosans::BOLD_TTF, 0)),
            _ => from_system(FAMILIES[key / 2], [Weight::NORMAL, Weight::BOLD][key % 2]),
        };
        LOADED.get(key)?.get_or_init(load).clone()
    }
}

fn from_system(family: &str, weight: Weight) -> Option<FontData> {
    static SYSTEM: LazyLock<Database> = LazyLock::new(|| {
        let mut fonts = Database::new();
        fonts.load_system_fonts();
        fonts
    });
    let id =
        SYSTEM.query(&Query { families: &[Family::Name(family)], weight, ..Query::default() })?;
    SYSTEM.with_face_data(id, |data, index| FontData { data: Arc::new(data.to_vec()), index })
}
