//! The site's lists for machines: an Atom feed (RFC 4287) of its results, and a sitemap.

use gyoji_core::Digest;
use gyoji_summary::{
    Address, Settings, Time,
    page::{Card, Page},
};
use gyoji_web_pages::{draw, feed_entry};

use super::document::link_to;

pub const FEED: &str = "feed.xml";
pub const SITEMAP: &str = "sitemap.xml";
const ENTRIES_MAX: usize = 50;
/// The most that the protocol allows in one file.
const SITEMAP_ADDRESSES_MAX: usize = 50_000;
const DECLARATION: &str = r#"<?xml version="1.0" encoding="utf-8"?>"#;

/// `results` are from the latest. `written` dates a log that has no date of its own.
/// With no `url`, links are relative to the feed.
pub fn atom(
    settings: &Settings,
    results: impl Iterator<Item = Card>,
    written: impl Fn(&str) -> Option<Time>,
) -> String {
    let root = text(settings.url.as_deref().unwrap_or("./"));
    let (mut entries, mut latest) = (String::new(), Time(0));
    for card in results.take(ENTRIES_MAX) {
        let (link, (title, summary)) = (&card.link, feed_entry(settings, &card));
        let updated =
            card.updated.or(card.started).or_else(|| written(&link.log)).unwrap_or(latest);
        latest = latest.max(updated);
        entries += &format!(
            "<entry>\n<id>{}</id>\n<title>{}</title>\n<link href=\"{root}{}\"/>\n\
             <updated>{updated}</updated>\n<summary>{}</summary>\n</entry>\n",
            // A game keeps its digest wherever its site moves.
            id(link.pins.digest.as_ref().unwrap_or(&link.log)),
            text(&title),
            text(link.page.as_deref().unwrap_or_default()),
            text(&summary)
        );
    }
    let title = text(&draw(settings, &Page::Front(Box::default()), "").title);
    let subtitle =
        settings.description.iter().map(|it| format!("<subtitle>{}</subtitle>\n", text(it)));
    format!(
        r#"{DECLARATION}
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{language}">
<id>{id}</id>
<title>{title}</title>
{subtitle}<author><name>{title}</name></author>
<link href="{root}"/>
<link rel="self" type="application/atom+xml" href="{root}{FEED}"/>
<updated>{latest}</updated>
{entries}</feed>
"#,
        language = settings.language.as_deref().unwrap_or("en"),
        id = id(settings.url.as_ref().unwrap_or(&title)),
        subtitle = String::from_iter(subtitle),
    )
}

/// A sitemap may hold only absolute addresses, so a site with no `url` has none.
pub fn sitemap(settings: &Settings, addresses: &[Address]) -> Option<String> {
    let root = text(settings.url.as_ref()?);
    let url = |address| format!("<url><loc>{root}{}</loc></url>\n", text(&link_to(address)));
    let urls = String::from_iter(addresses.iter().rev().take(SITEMAP_ADDRESSES_MAX).map(url));
    let namespace = "http://www.sitemaps.org/schemas/sitemap/0.9";
    Some(format!("{DECLARATION}\n<urlset xmlns=\"{namespace}\">\n{urls}</urlset>\n"))
}

/// A UUID of version 8 (RFC 9562), made from a name.
fn id(name: &str) -> String {
    let mut bytes = Digest::of(name.as_bytes()).0;
    (bytes[6], bytes[8]) = (0x80 | (bytes[6] & 0x0f), 0x80 | (bytes[8] & 0x3f));
    let parts = [0..4, 4..6, 6..8, 8..10, 10..16].map(|part| hex::encode(&bytes[part]));
    format!("urn:uuid:{}", parts.join("-"))
}

/// XML has no way to write some characters, and one of them would make the whole file unreadable.
fn text(words: &str) -> String {
    let is_forbidden = |it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}');
    html_escape::encode_double_quoted_attribute(&words.replace(is_forbidden, " ")).into()
}
