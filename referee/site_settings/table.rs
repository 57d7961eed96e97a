//! The `[site]` table itself.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use reqwest::Url;
use serde::{Deserialize, Deserializer, Serialize, de::Error};

use super::{about::About, logo::Logo};
use crate::files::{parse_toml, read_text};

const TITLE_CHARACTERS_MAX: usize = 100;
const DESCRIPTION_CHARACTERS_MAX: usize = 300;
const URL_BYTES_MAX: usize = 500;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table, under the heading [site]")]
pub struct SiteTable {
    #[serde(deserialize_with = "title")]
    pub title: Option<String>,
    #[serde(deserialize_with = "description")]
    pub description: Option<String>,
    /// Absolute, and ending in a slash.
    #[serde(deserialize_with = "url")]
    pub url: Option<String>,
    pub language: Option<SiteLanguage>,
    pub(super) logo: Option<PathBuf>,
    pub(super) about: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub enum SiteLanguage {
    #[serde(rename = "en")]
    English,
    #[serde(rename = "ja")]
    Japanese,
}

/// The table, with its files read and made safe to publish.
#[derive(Clone, Default, PartialEq)]
pub struct SiteSettings {
    pub table: SiteTable,
    pub logo: Option<Logo>,
    pub about: Option<About>,
}

impl SiteTable {
    /// Its paths are relative to `folder`.
    pub fn load(&self, folder: &Path) -> Result<SiteSettings> {
        let logo = self.logo.as_ref().map(|path| Logo::read(&within(folder, path)?)).transpose();
        let about = self.about.as_ref().map(|path| About::read(&within(folder, path)?)).transpose();
        Ok(SiteSettings {
            table: self.clone(),
            logo: logo.context("the site's `logo`")?,
            about: about.context("the site's `about`")?,
        })
    }
}

/// A folder of logs may come from someone else, with settings that name a private file of this machine.
fn within(folder: &Path, path: &Path) -> Result<PathBuf> {
    let file = folder.join(path);
    // A file that is not there is reported by whatever reads it.
    if let Ok(real) = file.canonicalize() {
        ensure!(
            real.starts_with(folder.join(".").canonicalize()?),
            "{} lies outside the roster's folder, and so is not published",
            path.display()
        );
    }
    Ok(file)
}

impl SiteSettings {
    pub fn describe(&self) -> String {
        let title = self.table.title.as_ref().map_or("no title".into(), |it| format!("\"{it}\""));
        match &self.table.url {
            Some(url) => format!("{title}, at {url}"),
            None => format!(
                "{title}. With no `url`, it has no sitemap, and shared links may show no picture"
            ),
        }
    }
}

/// A roster's settings, if it has any. The rest of it is passed over, so it may be of any game.
pub fn in_roster(roster: &Path) -> Result<Option<SiteSettings>> {
    #[derive(Deserialize)]
    struct File {
        site: Option<SiteTable>,
    }
    let text = read_text(roster)?;
    let load = || {
        let table = parse_toml::<File>(&text)?.site;
        table.map(|table| table.load(&roster.with_file_name(""))).transpose()
    };
    load().with_context(|| roster.display().to_string())
}

impl SiteLanguage {
    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Japanese => "ja",
        }
    }
}

impl TryFrom<String> for SiteLanguage {
    type Error = String;

    fn try_from(tag: String) -> Result<Self, String> {
        match tag.trim().to_lowercase().split(['-', '_']).next() {
            Some("en" | "english") => Ok(Self::English),
            Some("ja" | "jp" | "japanese" | "日本語") => Ok(Self::Japanese),
            _ => Err(format!("a site's `language` is \"en\" or \"ja\", and not \"{tag}\"")),
        }
    }
}

fn title<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    one_line("title", &String::deserialize(from)?, TITLE_CHARACTERS_MAX).map_err(Error::custom)
}

fn description<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    let text = String::deserialize(from)?;
    one_line("description", &text, DESCRIPTION_CHARACTERS_MAX).map_err(Error::custom)
}

/// A long text may be written over several lines.
fn one_line(key: &str, text: &str, most: usize) -> Result<Option<String>, String> {
    let line = Vec::from_iter(text.trim().split_ascii_whitespace()).join(" ");
    match line.chars().count() {
        0 => Ok(None),
        count if count > most => {
            Err(format!("the site's `{key}` has {count} characters, and may have {most}"))
        }
        _ if line.contains(char::is_control) => {
            Err(format!("the site's `{key}` holds a control character"))
        }
        _ => Ok(Some(line)),
    }
}

fn url<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    let refuse = |cause| Error::custom(format!("the site's `url` {cause}"));
    front_page(&String::deserialize(from)?).map(Some).map_err(refuse)
}

/// The cause does not quote the address, which may hold a password.
fn front_page(text: &str) -> Result<String, &'static str> {
    let mut url = Url::parse(text)
        .ok()
        .filter(|url| matches!(url.scheme(), "https" | "http"))
        .ok_or("is not a whole web address, such as \"https://example.org/spring/\"")?;
    if !url.username().is_empty() || url.password().is_some() {
        return Err("holds a user's name or a password, which would be published");
    }
    if url.query().is_some() || url.fragment().is_some() {
        return Err("has a ? or a #: give the address of the site's folder");
    }
    let path = url.path().strip_suffix("/index.html").unwrap_or(url.path());
    url.set_path(&format!("{}/", path.trim_end_matches('/')));
    Some(String::from(url)).filter(|url| url.len() <= URL_BYTES_MAX).ok_or("has over 500 bytes")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_names_the_sites_folder_however_it_is_typed() {
        for text in ["/a", "/a/", "/a/index.html", ":443/a// "] {
            let url = front_page(&format!("HTTPS://Example.org{text}"));
            assert_eq!(url.as_deref(), Ok("https://example.org/a/"), "{text}");
        }
        assert_eq!(front_page("http://example.org").as_deref(), Ok("http://example.org/"));
        assert_eq!(front_page("http://a.b/春 <").as_deref(), Ok("http://a.b/%E6%98%A5%20%3C/"));
    }
}
