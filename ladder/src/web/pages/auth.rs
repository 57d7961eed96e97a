//! Signing up, in and out.

use axum::{
    Form,
    extract::Query,
    http::{HeaderMap, StatusCode},
    response::{IntoResponse, Redirect},
};
use maud::{Markup, html};
use serde::Deserialize;

use super::{account::token_page, alert, frame, request_key};
use crate::{
    ladder::Ladder,
    refusal::Refusal,
    store::RequestKey,
    web::{
        Answer, Shared,
        caller::{Reader, UNKNOWN_TOKEN, set_cookie},
        forms::SignUp,
    },
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Fields {
    name: String,
    invitation: String,
    token: String,
    /// It is never put back into a page, since whoever chose a form's key can get its token.
    key: String,
}

fn join_page(ladder: &Ladder, typed: &Fields, fault: Option<&str>) -> Answer<Markup> {
    let content = html! {
        h1 { "Join or sign in" }
        @if let Some(fault) = fault { (alert(fault)) }
        div.columns {
            form method="post" action="/join" {
                h2 { "New here" }
                (request_key()?)
                label { "Name" input name="name" value=(typed.name) required maxlength="24" autocomplete="username" autocapitalize="none"; }
                p.note { "Letters, digits, - and _. It will be in the public log of each of your matches." }
                @if !ladder.is_open { label { "Invitation" input name="invitation" value=(typed.invitation) required autocomplete="off"; } }
                button { "Sign up" }
            }
            form method="post" action="/sign-in" {
                h2 { "Been here before" }
                label { "Token" input name="token" type="password" required autocomplete="current-password"; }
                p.note { "If you have lost it, whoever runs this ladder can make you another." }
                button { "Sign in" }
            }
        }
    };
    Ok(frame(ladder, None, "Join or sign in", content))
}

pub async fn page(
    ladder: Shared,
    Reader(reader): Reader,
    Query(typed): Query<Fields>,
) -> impl IntoResponse {
    reader.map_or_else(|| Ok(join_page(&ladder, &typed, None)), |_| Err(Redirect::to("/account")))
}

pub async fn sign_up(ladder: Shared, headers: HeaderMap, Form(typed): Form<Fields>) -> Answer {
    let form = SignUp { name: typed.name.clone(), invitation: typed.invitation.clone() };
    match form.submit(&ladder, RequestKey::parse(&typed.key)?).await {
        Ok((name, token)) => {
            let author = ladder.with(move |store| store.author_named(&name)).await?;
            Ok((set_cookie(Some(&token), &headers), token_page(&ladder, &author, &token))
                .into_response())
        }
        Err(fault) => {
            let Refusal { status, message } = fault.downcast()?;
            Ok((status, join_page(&ladder, &typed, Some(&message))?).into_response())
        }
    }
}

pub async fn sign_in(ladder: Shared, headers: HeaderMap, Form(typed): Form<Fields>) -> Answer {
    let token = typed.token.clone();
    Ok(match ladder.with(move |store| store.author_with(&token)).await? {
        Some(_) => {
            (set_cookie(Some(&typed.token), &headers), Redirect::to("/account")).into_response()
        }
        None => (StatusCode::FORBIDDEN, join_page(&ladder, &typed, Some(UNKNOWN_TOKEN))?)
            .into_response(),
    })
}

pub async fn sign_out(ladder: Shared, Reader(reader): Reader, headers: HeaderMap) -> Answer {
    if let Some(author) = reader {
        ladder.with(move |store| store.stop_showing_tokens(&author)).await?;
    }
    Ok((set_cookie(None, &headers), Redirect::to("/")).into_response())
}
