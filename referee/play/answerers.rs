//! Keeps track of which models have answered in one game, for its turns' public notes.

use gyoji_core::{Answerer, MODELS_NOTED_MAX, Meta, Reply, inert};
use serde_json::{Map, Value, json};

/// A seat's later hosts are not noted once it has so many notes. A later model still is.
const HOSTS_NOTED_MAX: usize = 8;

#[derive(Default)]
pub struct Answerers {
    seen: Vec<Answerer>,
    /// How many of those are in the log.
    noted: usize,
}

impl Answerers {
    /// Takes note of a reply. If its model is not the first to answer for the seat, and is new, this
    /// gives the words that tell the operator.
    pub fn add(&mut self, seat: usize, reply: &Reply) -> Option<String> {
        let report = reply.reported.as_ref()?;
        let (host, model) = (report.host.clone(), report.model.clone()?);
        let new = Answerer { host, model, seat: seat as u32 };
        let earlier = Vec::from_iter(self.seen.iter().filter(|it| it.seat == new.seat));
        let is_new_model = earlier.iter().all(|it| it.model != new.model);
        let most = HOSTS_NOTED_MAX + if is_new_model { MODELS_NOTED_MAX } else { 0 };
        if earlier.contains(&&new) || earlier.len() >= most {
            return None;
        }
        let change = earlier.first().filter(|_| is_new_model).map(|first| {
            format!(
                "its provider says that \"{}\" answered, and \"{}\" earlier in this game. The game \
                 will not be rated",
                inert(&new.model),
                inert(&first.model)
            )
        });
        self.seen.push(new);
        change
    }

    /// Adds to a turn's notes whatever no earlier turn has noted.
    pub fn write(&mut self, notes: &mut Map<String, Value>) {
        let new = &mut self.seen[self.noted..];
        if !new.is_empty() {
            // The order in which seats happened to reply is no part of a log.
            new.sort_by_key(|answerer| answerer.seat);
            notes.insert(Meta::ANSWERED_BY.into(), json!(new));
        }
        self.noted = self.seen.len();
    }
}

#[cfg(test)]
mod tests {
    use gyoji_core::{Finish, ProviderReport, Usage};

    use super::*;

    fn from(model: &str, host: &str) -> Reply {
        let (model, host) = (Some(model.into()), Some(host.into()));
        let reported = Some(ProviderReport { model, host, ..ProviderReport::default() }.into());
        Reply { reported, ..Reply::new(String::new(), Finish::Complete, Usage::default()) }
    }

    fn written(answerers: &mut Answerers) -> Value {
        let mut notes = Map::new();
        answerers.write(&mut notes);
        notes.remove(Meta::ANSWERED_BY).unwrap_or_default()
    }

    #[test]
    fn each_model_and_host_is_noted_once_and_only_another_model_is_told() {
        let mut all = Answerers::default();
        let note = |seat, model, host| json!({ "seat": seat, "model": model, "host": host });
        assert_eq!([all.add(1, &from("b", "x")), all.add(0, &from("a", "x"))], [None, None]);
        assert_eq!(written(&mut all), json!([note(0, "a", "x"), note(1, "b", "x")]));
        assert_eq!((all.add(0, &from("a", "x")), written(&mut all)), (None, Value::Null));
        assert_eq!(all.add(0, &from("a", "y")), None);
        assert!(all.add(1, &from("a", "x")).unwrap().contains("\"a\" answered, and \"b\" earlier"));
        assert_eq!([all.add(1, &from("b", "x")), all.add(1, &from("a", "x"))], [None, None]);
        assert_eq!(written(&mut all), json!([note(0, "a", "y"), note(1, "a", "x")]));
    }

    #[test]
    fn endless_hosts_neither_fill_the_notes_nor_hide_a_change_of_model() {
        let mut all = Answerers::default();
        assert!((0..100).all(|host| all.add(0, &from("a", &host.to_string())).is_none()));
        let told = (0..100).filter_map(|model| all.add(0, &from(&model.to_string(), "x")));
        assert_eq!(told.count(), MODELS_NOTED_MAX);
        assert_eq!(written(&mut all).as_array().unwrap().len(), HOSTS_NOTED_MAX + MODELS_NOTED_MAX);
    }
}
