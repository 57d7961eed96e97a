//! How to cite a site or a game, with what a reader needs to check it.

use gyoji_core::Pins;
use gyoji_summary::Time;
use gyoji_web_kit::tr;
use leptos::prelude::*;

use crate::{Drawer, links::Links};

/// Only the `plan` and the `digest` of the pins are cited.
struct Work {
    title: String,
    year: Option<i64>,
    address: Option<String>,
    pins: Pins,
}

impl Work {
    /// The address holds its reader to the same digests.
    fn pinned_address(&self) -> Option<String> {
        let links = Links { root: self.address.clone()?, ..Links::default() };
        Some(
            links.address(
                "",
                [("plan", self.pins.plan.clone()), ("digest", self.pins.digest.clone())],
            ),
        )
    }

    fn digests(&self) -> Vec<String> {
        let plan = self.pins.plan.iter().map(|plan| tr!("Plan {0}.", plan));
        plan.chain(self.pins.digest.iter().map(|digest| tr!("Log digest {0}.", digest))).collect()
    }

    fn plain(&self) -> String {
        let year = self.year.map(|year| format!(" ({year})")).unwrap_or_default();
        let start = [format!("{}{year}.", self.title), tr!("Refereed with Gyoji.")];
        Vec::from_iter(start.into_iter().chain(self.digests()).chain(self.pinned_address()))
            .join(" ")
    }

    fn bibtex(&self) -> String {
        let id =
            self.pins.digest.as_ref().or(self.pins.plan.as_ref()).map_or("games", String::as_str);
        let id = String::from_iter(id.chars().filter(char::is_ascii_alphanumeric).take(8));
        let note = Vec::from_iter([tr!("Refereed with Gyoji.")].into_iter().chain(self.digests()))
            .join(" ");
        let address = self.pinned_address();
        let fields = [
            ("title", Some(format!("{{{}}}", tex(&self.title)))),
            ("year", self.year.map(|year| year.to_string())),
            (
                "url",
                address.map(|it| it.replace('{', "%7B").replace('}', "%7D").replace('\\', "%5C")),
            ),
            ("note", Some(tex(&note))),
        ];
        let line =
            |(name, value): (&str, Option<String>)| Some(format!("  {name} = {{{}}},\n", value?));
        format!("@misc{{gyoji-{id},\n{}}}", String::from_iter(fields.into_iter().filter_map(line)))
    }
}

/// Text that TeX prints as it is. BibTeX counts even a brace that is escaped, so those are named.
fn tex(text: &str) -> String {
    let character = |character| match character {
        '&' | '%' | '$' | '#' | '_' => format!("\\{character}"),
        '{' => "\\textbraceleft{}".into(),
        '}' => "\\textbraceright{}".into(),
        '\\' => "\\textbackslash{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '^' => "\\textasciicircum{}".into(),
        _ => character.to_string(),
    };
    text.chars().map(character).collect()
}

/// `address` is the page's public one, if that is known.
#[component]
pub fn Citation(
    title: String,
    date: Option<Time>,
    address: Option<String>,
    pins: Pins,
) -> impl IntoView {
    let guide = match pins.plan.is_some() || pins.digest.is_some() {
        true => tr!("With the digests by which anyone can check that they have the same games."),
        false => tr!("No one plan covers these games, so the citation cannot pin them."),
    };
    let work = Work { title, year: date.map(|date| date.date().0), address, pins };
    view! {
        <Drawer class="cite" title=tr!("Cite this") guide>
            <div class="citation">
                <h3>{tr!("In a text")}</h3>
                <p>{work.plain()}</p>
                <h3>"BibTeX"</h3>
                <pre>{work.bibtex()}</pre>
            </div>
        </Drawer>
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_citation_pins_its_plan_and_keeps_a_title_as_text() {
        let work = Work {
            title: "R&D } \\input".into(),
            year: Some(2027),
            address: Some("https://example.org/".into()),
            pins: Pins { plan: Some("0123456789ab".into()), ..Pins::default() },
        };
        assert_eq!(
            work.plain(),
            "R&D } \\input (2027). Refereed with Gyoji. Plan 0123456789ab. https://example.org/?plan=0123456789ab"
        );
        assert_eq!(
            work.bibtex(),
            "@misc{gyoji-01234567,\n  title = {{R\\&D \\textbraceright{} \\textbackslash{}input}},\n  year = {2027},\n  \
             url = {https://example.org/?plan=0123456789ab},\n  note = {Refereed with Gyoji. Plan 0123456789ab.},\n}"
        );
    }
}
