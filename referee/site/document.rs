//! A page as a whole HTML document, with the tags that other sites read.

use gyoji_core::Digest;
use gyoji_summary::{Address, Settings, page::Page};
use gyoji_web_pages::{Drawn, draw};
use html_escape::encode_double_quoted_attribute as escape;

use super::assets;

const FRONT_PICTURE: &str = "preview.png";
const USUAL_ICON: &str = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' \
    viewBox='-30 -30 60 60'%3E%3Cpath fill='%23b8402e' d='M26-15v30L0 30l-26-15v-30L0-30z'/%3E%3C/svg%3E";

/// The path of a page's own picture, if it has one.
pub fn picture_of(address: &Address) -> Option<String> {
    match address {
        Address::Front => Some(FRONT_PICTURE.into()),
        Address::Game(_) | Address::Player(_) => Some(address.path().replace(".html", ".png")),
        Address::Archive(_) | Address::About => None,
    }
}

/// Its path as people share it.
pub fn link_to(address: &Address) -> String {
    if *address == Address::Front { String::new() } else { address.path() }
}

/// Only its style sheet is needed to paint it. Its script waits for that, and yields the line to it.
pub fn html(settings: &Settings, page: &Page, about: &str, version: Digest) -> String {
    let drawn = draw(settings, page, about);
    let address = page.address();
    let root = "../".repeat(address.path().matches('/').count());
    let release = format!("{root}{}", assets::release_folder());
    let icon = settings.logo.as_ref().map_or(USUAL_ICON.into(), |logo| format!("{root}{logo}"));
    format!(
        r#"<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="stylesheet" href="{release}site.css">
<title>{title}</title>
{sharing}<link rel="icon" href="{icon}">
<link rel="alternate" type="application/atom+xml" href="{root}{feed}">
<script type="module" fetchpriority="low" src="{release}start-site.js"></script>
</head>
<body>{body}</body>
</html>
"#,
        language = settings.language.as_deref().unwrap_or("en"),
        feed = settings.feed.as_deref().unwrap_or_default(),
        title = escape(&drawn.title),
        sharing = sharing_tags(settings, &address, &drawn, &root, version),
        body = drawn.body,
    )
}

/// With no `url` the picture's address can only be relative, which few other sites will follow.
fn sharing_tags(
    settings: &Settings,
    address: &Address,
    Drawn { title, description, .. }: &Drawn,
    root: &str,
    version: Digest,
) -> String {
    let own_url = settings.url.as_ref().map(|url| format!("{url}{}", link_to(address)));
    // Other sites keep a picture for days by its address, and a game's changes with every turn.
    let picture =
        picture_of(address).map_or(FRONT_PICTURE.into(), |it| format!("{it}?v={version:.8}"));
    let picture = format!("{}{picture}", settings.url.as_deref().unwrap_or(root));
    let is_japanese = settings.language.as_deref() == Some("ja");
    let tags = [
        ("description", description.as_str()),
        ("og:type", if matches!(address, Address::Game(_)) { "article" } else { "website" }),
        ("og:site_name", &settings.title),
        ("og:title", title),
        ("og:description", description),
        ("og:url", own_url.as_deref().unwrap_or_default()),
        ("og:locale", if is_japanese { "ja_JP" } else { "en_US" }),
        ("og:image", &picture),
        ("og:image:type", "image/png"),
        ("og:image:width", "1200"),
        ("og:image:height", "630"),
        ("og:image:alt", title),
        ("twitter:card", "summary_large_image"),
        ("twitter:title", title),
        ("twitter:description", description),
        ("twitter:image", &picture),
    ];
    let tags =
        tags.into_iter().filter(|(_, content)| !content.is_empty()).map(|(name, content)| {
            let key = if name.starts_with("og:") { "property" } else { "name" };
            format!("<meta {key}=\"{name}\" content=\"{}\">\n", escape(content))
        });
    let canonical =
        own_url.iter().map(|url| format!("<link rel=\"canonical\" href=\"{}\">\n", escape(url)));
    canonical.chain(tags).collect()
}
