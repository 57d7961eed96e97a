//! What every page of a site has around it.

use gyoji_core::inert;
use gyoji_summary::{Address, Settings};
use gyoji_web_kit::{phrase, tr};
use leptos::prelude::*;

use crate::{
    links::{Go, Links},
    published::site_title,
    words::headline,
};

#[component]
pub fn Frame(children: Children) -> impl IntoView {
    view! { <div class="site">{children()}</div> }
}

/// The site's own. The children are more of its navigation.
#[component]
pub fn Masthead(settings: Settings, #[prop(optional)] children: Option<Children>) -> impl IntoView {
    let (links, title) = (Links::get(), site_title(&settings));
    let logo = settings.logo.map(|logo| view! { <img src=links.file(&logo) alt="" /> });
    let about =
        settings.about.map(|path| view! { <a href=links.address(&path, [])>{tr!("About")}</a> });
    let feed = settings.feed.map(|path| view! { <a href=links.file(&path)>{tr!("Feed")}</a> });
    view! {
        <header class="masthead">
            <Go class="brand" to=links.page(&Address::Front)>{logo}<bdi>{title}</bdi></Go>
            {settings.description.map(|words| view! { <p class="motto"><bdi>{inert(&words)}</bdi></p> })}
            <nav aria-label=tr!("This site")>{about}{feed}{children.map(|children| children())}</nav>
        </header>
    }
}

/// The children are the tools that need a script.
#[component]
pub fn Footer(#[prop(optional)] children: Option<Children>) -> impl IntoView {
    view! {
        <footer class="footer">
            <p>
                {phrase!("Refereed with {a}.", [view! { <strong>"Gyoji"</strong> }])} " "
                {tr!("Logs are replayed in your browser. Nothing that you open is uploaded.")}
            </p>
            {children.map(|children| children())}
        </footer>
    }
}

/// `html` is the operator's own page, which the command has made safe.
#[component]
pub fn About(html: String) -> impl IntoView {
    view! {
        <article class="about">
            <h1>{headline(tr!("About this site"))}</h1>
            <div inner_html=html />
        </article>
    }
}
