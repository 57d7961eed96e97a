//! A site's about page, which is written in Markdown.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use pulldown_cmark::{Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd, html};
use reqwest::Url;

use crate::files::read_text;

const BYTES_MAX: usize = 64 << 10;

#[derive(Clone, PartialEq)]
pub struct About {
    pub(super) markdown: String,
    /// It has no script, style or picture, and its headings begin at `h2`.
    pub html: String,
}

impl About {
    /// Only a file that is named as Markdown is taken, so that no slip can publish a ledger or a key.
    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display();
        let real = path.canonicalize().with_context(|| format!("cannot read {name}"))?;
        let ending = real.extension().unwrap_or_default().to_ascii_lowercase();
        ensure!(
            real.is_file() && (ending == "md" || ending == "markdown"),
            "{name} is not a Markdown file, whose name ends in .md"
        );
        let markdown = read_text(path)?;
        ensure!(markdown.len() <= BYTES_MAX, "{name} holds more than 64 KiB");
        ensure!(!markdown.trim().is_empty(), "{name} is empty");
        Ok(Self { html: to_html(&markdown).with_context(|| name.to_string())?, markdown })
    }
}

fn to_html(markdown: &str) -> Result<String> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let events = Vec::from_iter(Parser::new_ext(markdown, options).into_offset_iter());
    // The page has a first heading of its own.
    let has_h1 = events.iter().any(|it| it.0 == Event::End(TagEnd::Heading(HeadingLevel::H1)));
    let lower =
        |level| HeadingLevel::try_from(level as usize + usize::from(has_h1)).unwrap_or(level);
    let mut safe = Vec::new();
    for (mut event, span) in events {
        let line = || 1 + markdown[..span.start].matches('\n').count();
        match &mut event {
            Event::Start(Tag::Heading { level, .. }) | Event::End(TagEnd::Heading(level)) => {
                *level = lower(*level);
            }
            // An alignment would be a `style` attribute, which the site's policy forbids.
            Event::Start(Tag::Table(alignments)) => alignments.clear(),
            Event::Start(Tag::Image { .. }) => {
                bail!("line {}: the page holds only text, so link to this picture instead", line())
            }
            Event::Start(Tag::Link { link_type, dest_url, .. }) => ensure!(
                *link_type == LinkType::Email || is_safe_link(dest_url),
                "line {}: a link may be relative, or begin with https:, http: or mailto:",
                line()
            ),
            Event::InlineHtml(tag) if is_line_break(tag) => event = Event::HardBreak,
            Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_) => {
                let is_comment = markdown[span.clone()]
                    .trim()
                    .split_once("-->")
                    .is_some_and(|(comment, rest)| comment.starts_with("<!--") && rest.is_empty());
                ensure!(
                    is_comment,
                    "line {}: HTML is not allowed. Put it in `backticks` to show it",
                    line()
                );
                continue;
            }
            Event::Html(_) => continue,
            _ => {}
        }
        safe.push(event);
    }
    let mut page = String::new();
    html::push_html(&mut page, safe.into_iter());
    Ok(page)
}

fn is_line_break(tag: &str) -> bool {
    tag.trim_matches(['<', '>', '/', ' ']).eq_ignore_ascii_case("br")
}

/// It is read as a browser would read it.
fn is_safe_link(link: &str) -> bool {
    let url = Url::parse("https://site.invalid/").and_then(|page| page.join(link));
    url.is_ok_and(|url| matches!(url.scheme(), "https" | "http" | "mailto"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notes_are_left_out_and_nothing_needs_a_style() {
        let page = "---\nauthor: me\n---\n# Who\n<!-- a\nnote -->\n\n[We](../) <!-- b -->a<br/>`<b>`\n\n\
            |x|\n|-:|\n|<a@example.org>|";
        let html = "<h2>Who</h2><p><a href=\"../\">We</a> a<br /><code>&lt;b&gt;</code></p>\
            <table><thead><tr><th>x</th></tr></thead><tbody>\
            <tr><td><a href=\"mailto:a@example.org\">a@example.org</a></td></tr></tbody></table>";
        assert_eq!(to_html(page).unwrap().replace('\n', ""), html);
    }

    #[test]
    fn what_the_policy_would_block_is_refused_with_its_line() {
        for (line, cause) in [
            ("<script>alert(1)</script>", "HTML"),
            ("<!-- a --><style>p{}</style>", "HTML"),
            ("a <b onclick=x>b</b>", "HTML"),
            ("![a](https://example.org/a.png)", "picture"),
            ("[a](JavaScript:alert(1))", "a link"),
            ("[a](java&#9;script:alert(1))", "a link"),
            ("<file:///home/me/notes>", "a link"),
        ] {
            let refusal = to_html(&format!("Hello\n\n{line}")).unwrap_err().to_string();
            assert!(refusal.starts_with("line 3: ") && refusal.contains(cause), "{refusal}");
        }
    }
}
