//! The fields of a form, each with the function that reads its value.

use std::sync::Arc;

use gyoji_core::inert;
use gyoji_script::Data;
use gyoji_web_kit::{Quoted, tr};
use leptos::prelude::*;
use serde_json::Value;

use crate::field::{Field, Member};

/// It gives why, if there is no value.
pub type Read = Arc<dyn Fn() -> Result<Value, String> + Send + Sync>;
pub type Entry = (AnyView, Read);

/// A text that may be longer than this gets several lines.
const LINE_CHARACTERS: u64 = 80;

pub fn words(value: &Value) -> String {
    inert(&Data::of(value).map(|data| data.to_words()).unwrap_or_default())
}

pub fn entry(field: &Field, label: String, start: Option<&Value>) -> Entry {
    match field {
        Field::Choice(values) => {
            let (chosen, values) = (RwSignal::new(0), values.clone());
            let control = picker(values.iter().map(words).collect(), chosen);
            let read = move || Ok(values.get(chosen.get_untracked()).cloned().unwrap_or_default());
            (labelled(label, String::new(), control), Arc::new(read))
        }
        Field::Flag => flag(label, start.and_then(Value::as_bool).unwrap_or(false)),
        Field::Number { least, most } => {
            number(label, start.and_then(Value::as_i64).or(*least), *least, *most)
        }
        Field::Text { most } => text(label, start.and_then(Value::as_str), *most),
        Field::Object(members) => object(label, members, start),
        Field::List { item, least, most } => list(label, item, *least, *most),
        Field::Either(forms) => either(label, forms),
        Field::Named(_, field) => entry(field, label, start),
        Field::Json => {
            let written = RwSignal::new(start.map(Value::to_string).unwrap_or_default());
            let fault = tr!("{0} is not JSON.", inert(&label));
            let read = move || written.read_untracked().parse().map_err(|_| fault.clone());
            (labelled(label, "JSON".into(), area(written)), Arc::new(read))
        }
    }
}

fn labelled(label: String, hint: String, control: AnyView) -> AnyView {
    view! {
        <label class="blank">
            <span><span class="topic"><Quoted words=label /></span>" "<span class="aside">{hint}</span></span>
            {control}
        </label>
    }
    .into_any()
}

fn group(label: String, fields: impl IntoView + 'static) -> AnyView {
    view! { <fieldset class="blanks"><legend class="topic"><Quoted words=label /></legend>{fields}</fieldset> }.into_any()
}

fn picker(names: Vec<String>, chosen: RwSignal<usize>) -> AnyView {
    let option =
        |(place, name): (usize, String)| view! { <option value=place.to_string()>{name}</option> };
    let choose = move |event| chosen.set(event_target_value(&event).parse().unwrap_or(0));
    view! { <select on:change=choose>{names.into_iter().enumerate().map(option).collect_view()}</select> }.into_any()
}

fn area(written: RwSignal<String>) -> AnyView {
    view! { <textarea rows="3" bind:value=written /> }.into_any()
}

fn flag(label: String, start: bool) -> Entry {
    let is_set = RwSignal::new(start);
    let view = view! { <label class="blank flag"><input type="checkbox" bind:checked=is_set /><Quoted words=label /></label> };
    (view.into_any(), Arc::new(move || Ok(is_set.get_untracked().into())))
}

/// A number out of range is still sent, so that the script says why it is illegal.
fn number(label: String, start: Option<i64>, least: Option<i64>, most: Option<i64>) -> Entry {
    let written = RwSignal::new(start.map(|it| it.to_string()).unwrap_or_default());
    let hint = match (least, most) {
        (Some(least), Some(most)) => tr!("{0} to {1}", least, most),
        (Some(least), None) => tr!("at least {0}", least),
        (None, Some(most)) => tr!("at most {0}", most),
        (None, None) => String::new(),
    };
    let fault = tr!("{0} must be a whole number.", inert(&label));
    let read = move || {
        written.read_untracked().trim().parse::<i64>().map(Value::from).map_err(|_| fault.clone())
    };
    let control = view! { <input type="number" min=least max=most bind:value=written /> };
    (labelled(label, hint, control.into_any()), Arc::new(read))
}

fn text(label: String, start: Option<&str>, most: Option<u64>) -> Entry {
    let written = RwSignal::new(start.unwrap_or_default().to_owned());
    let is_line =
        most.map_or(start.is_some_and(|text| !text.contains('\n')), |most| most <= LINE_CHARACTERS);
    let control = if is_line {
        view! { <input type="text" bind:value=written /> }.into_any()
    } else {
        area(written)
    };
    let hint = most.map(|most| tr!("at most {0 character}", most)).unwrap_or_default();
    (labelled(label, hint, control), Arc::new(move || Ok(written.get_untracked().into())))
}

fn object(label: String, members: &[Member], start: Option<&Value>) -> Entry {
    let (mut views, mut readers) = (Vec::new(), Vec::new());
    for Member { name, is_required, description, field } in members.iter().cloned() {
        let (own, read) = entry(&field, name.clone(), start.and_then(|start| start.get(&name)));
        let (is_given, words) = (RwSignal::new(is_required), tr!("Add “{0}”", inert(&name)));
        let switch = (!is_required).then(|| {
            view! { <label class="blank flag"><input type="checkbox" bind:checked=is_given />{words}</label> }
        });
        let note = description.map(|words| view! { <p class="note"><Quoted words /></p> });
        views.push(view! { {switch}<div hidden=move || !is_given.get()>{own}{note}</div> });
        readers.push((name, is_given, read));
    }
    let read = move || {
        let given = readers.iter().filter(|(_, is_given, _)| is_given.get_untracked());
        given.map(|(name, _, read)| Ok((name.clone(), read()?))).collect()
    };
    (group(label, views), Arc::new(read))
}

fn list(label: String, item: &Field, least: usize, most: usize) -> Entry {
    let (count, item) = (RwSignal::new(least.max(1).min(most)), item.clone());
    let readers = StoredValue::new(Vec::<Read>::new());
    let row = move |place: usize| {
        let (view, read) = entry(&item, (place + 1).to_string(), None);
        readers.update_value(|readers| drop(readers.splice(place.min(readers.len()).., [read])));
        view
    };
    let buttons = (least < most).then(|| {
        view! {
            <div class="tools">
                <button type="button" disabled=move || count.get() == most on:click=move |_| *count.write() += 1>{tr!("One more")}</button>
                <button type="button" disabled=move || count.get() == least on:click=move |_| *count.write() -= 1>{tr!("One fewer")}</button>
            </div>
        }
    });
    let read = move || {
        readers.read_value().iter().take(count.get_untracked()).map(|read| read()).collect()
    };
    (
        group(
            label,
            view! { <For each=move || 0..count.get() key=|&place| place children=row />{buttons} },
        ),
        Arc::new(read),
    )
}

/// What a form is called among others.
pub fn name_of(form: &Field) -> String {
    match form {
        Field::Choice(values) if values.len() == 1 => words(&values[0]),
        Field::Choice(_) | Field::Either(_) => tr!("One of these"),
        Field::Flag => tr!("Yes or no"),
        Field::Number { .. } => tr!("A number"),
        Field::Text { .. } => tr!("Your words"),
        Field::List { .. } => tr!("A list"),
        Field::Json => tr!("Any value"),
        Field::Named(name, _) => inert(name),
        Field::Object(members) => {
            let fixed = members
                .iter()
                .find(|it| matches!(&it.field, Field::Choice(only) if only.len() == 1));
            let names = || inert(&Vec::from_iter(members.iter().map(|it| &*it.name)).join(", "));
            fixed.map_or_else(names, |member| name_of(&member.field))
        }
    }
}

fn either(label: String, forms: &[Field]) -> Entry {
    let chosen = RwSignal::new(0);
    let (views, readers): (Vec<_>, Vec<_>) =
        forms.iter().map(|form| entry(form, name_of(form), None)).unzip();
    let shown = |(place, view)| view! { <div hidden=move || chosen.get() != place>{view}</div> };
    let kinds =
        labelled(tr!("Kind"), String::new(), picker(forms.iter().map(name_of).collect(), chosen));
    let fields = view! { {kinds}{views.into_iter().enumerate().map(shown).collect_view()} };
    (group(label, fields), Arc::new(move || readers[chosen.get_untracked()]()))
}
