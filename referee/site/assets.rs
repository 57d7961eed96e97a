//! The files that the command carries: `pkg/`, and the sample games.

use std::ffi::OsStr;

use include_dir::{Dir, include_dir};

static FOLDERS: [(&str, Dir<'_>); 2] = [
    ("pkg/", include_dir!("$CARGO_MANIFEST_DIR/pkg")),
    ("examples/logs/", include_dir!("$CARGO_MANIFEST_DIR/examples/logs")),
];

/// The list of sample games.
pub static SAMPLES: &str = include_str!("../../games.json");

/// The file at a path relative to the site's root.
pub fn get(path: &str) -> Option<&'static [u8]> {
    FOLDERS
        .iter()
        .find_map(|(prefix, folder)| Some(folder.get_file(path.strip_prefix(prefix)?)?.contents()))
}

/// The folder within `pkg/` that is named for its contents, and holds all but the entry points.
fn release() -> &'static Dir<'static> {
    FOLDERS[0].1.dirs().next().expect("pkg/ has a release's folder")
}

/// That folder's path in a site, with its slash.
pub fn release_folder() -> String {
    format!("pkg/{}/", release().path().display())
}

/// A file of that folder.
pub fn released(name: &str) -> Option<&'static [u8]> {
    get(&(release_folder() + name))
}

/// The files of `pkg/`, by their paths in a site. Those of `npx gyoji verify` are of no use there.
pub fn package() -> impl Iterator<Item = (String, &'static [u8])> {
    let files = release().files().chain(FOLDERS[0].1.files());
    let is_for_node = |name: &OsStr| name.as_encoded_bytes().starts_with(b"verifier");
    let files = files.filter(move |file| !file.path().file_name().is_some_and(is_for_node));
    files.map(|file| (format!("pkg/{}", file.path().display()), file.contents()))
}

pub fn content_type(path: &str) -> &'static str {
    match path.rsplit('.').next().unwrap_or_default().to_ascii_lowercase().as_str() {
        "html" => "text/html; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "json" => "application/json",
        "xml" => "application/xml",
        "wasm" => "application/wasm",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "jpg" => "image/jpeg",
        "webp" => "image/webp",
        "gz" => "application/gzip",
        _ => "text/plain; charset=utf-8",
    }
}
