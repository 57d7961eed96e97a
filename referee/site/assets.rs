//! The files of the static site.

use include_dir::{Dir, include_dir};

static PAGE: &[u8] = include_bytes!("../../index.html");
static FOLDERS: [(&str, Dir<'_>); 2] = [
    ("pkg/", include_dir!("$CARGO_MANIFEST_DIR/pkg")),
    ("examples/logs/", include_dir!("$CARGO_MANIFEST_DIR/examples/logs")),
];

/// The list of sample games.
pub static SAMPLES: &str = include_str!("../../games.json");

/// The file at a path relative to the site's root.
pub fn get(path: &str) -> Option<&'static [u8]> {
    if path == "index.html" {
        return Some(PAGE);
    }
    FOLDERS
        .iter()
        .find_map(|(prefix, folder)| Some(folder.get_file(path.strip_prefix(prefix)?)?.contents()))
}

/// The folder within `pkg/` that is named for its contents, and holds all but the entry points.
fn release() -> &'static Dir<'static> {
    FOLDERS[0].1.dirs().next().expect("pkg/ has a release's folder")
}

/// A file of that folder.
pub fn released(name: &str) -> Option<&'static [u8]> {
    Some(release().get_file(release().path().join(name))?.contents())
}

/// The page and `pkg/`, by their paths. Each file comes after those that it loads.
pub fn site() -> impl Iterator<Item = (String, &'static [u8])> {
    let (prefix, package) = &FOLDERS[0];
    let files = release().files().chain(package.files());
    let files =
        files.map(move |file| (format!("{prefix}{}", file.path().display()), file.contents()));
    files.chain([("index.html".into(), PAGE)])
}

pub fn content_type(path: &str) -> &'static str {
    match path.rsplit('.').next().unwrap_or_default().to_ascii_lowercase().as_str() {
        "html" => "text/html; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "json" => "application/json",
        "wasm" => "application/wasm",
        "svg" => "image/svg+xml",
        "gz" => "application/gzip",
        _ => "text/plain; charset=utf-8",
    }
}
