//! One view type for every element. Each distinct `view!` is a type of its own, and adds its own
//! code to the wasm, for which an embed has no room.

use gloo::events::{EventListener, EventListenerOptions};
use leptos::{
    attr::any_attribute::AnyAttribute,
    prelude::*,
    tachys::{
        hydration::Cursor,
        no_attrs,
        renderer::dom::Dom,
        view::{Mountable, Position, PositionState},
    },
};
use send_wrapper::SendWrapper;
use web_sys::{Element, Event, Node};

type Attributes = Vec<(&'static str, String)>;
type Handler = (&'static str, SendWrapper<Box<dyn Fn(&Event)>>);

const KEY: &str = "data-key";

pub struct Tag {
    name: &'static str,
    namespace: Option<&'static str>,
    attributes: Attributes,
    handler: Option<Handler>,
    children: Vec<AnyView>,
}

impl Tag {
    pub fn html(name: &'static str) -> Self {
        Self { name, namespace: None, attributes: Vec::new(), handler: None, children: Vec::new() }
    }

    pub fn svg(name: &'static str) -> Self {
        Self { namespace: Some("http://www.w3.org/2000/svg"), ..Self::html(name) }
    }

    /// `value` sets the property, since the attribute stops counting once the reader has typed.
    pub fn with(mut self, name: &'static str, value: &str) -> Self {
        self.attributes.push((name, value.into()));
        self
    }

    /// An element whose key changes is made anew, and so forgets being opened or scrolled.
    pub fn keyed(self, key: &str) -> Self {
        self.with(KEY, key)
    }

    pub fn on(self, event: &'static str, act: Box<dyn Fn(&Event)>) -> Self {
        Self { handler: Some((event, SendWrapper::new(act))), ..self }
    }

    pub fn around(self, children: Vec<AnyView>) -> AnyView {
        Self { children, ..self }.into_any()
    }
}

pub struct Drawn {
    name: &'static str,
    element: Element,
    attributes: Attributes,
    listener: Option<EventListener>,
    /// Absent until there are some, since even an empty list leaves a marker in the page.
    children: Option<<Vec<AnyView> as Render>::State>,
}

fn key_of(attributes: &Attributes) -> Option<&String> {
    attributes.iter().find(|(name, _)| *name == KEY).map(|(_, key)| key)
}

impl Render for Tag {
    type State = Drawn;

    fn build(self) -> Drawn {
        let element = Dom::create_element(self.name, self.namespace);
        let mut drawn = Drawn {
            name: self.name,
            element,
            attributes: Vec::new(),
            listener: None,
            children: None,
        };
        self.rebuild(&mut drawn);
        drawn
    }

    fn rebuild(self, drawn: &mut Drawn) {
        let is_rekeyed =
            key_of(&drawn.attributes).is_some_and(|key| Some(key) != key_of(&self.attributes));
        if drawn.name != self.name || is_rekeyed {
            let mut new = self.build();
            drawn.insert_before_this(&mut new);
            drawn.unmount();
            *drawn = new;
            return;
        }
        let element = &drawn.element;
        for (old, _) in &drawn.attributes {
            if !self.attributes.iter().any(|(name, _)| name == old) {
                Dom::remove_attribute(element, old);
            }
        }
        for attribute @ (name, value) in &self.attributes {
            if *name == "value" {
                Dom::set_property(element, name, &value.into());
            } else if !drawn.attributes.contains(attribute) {
                Dom::set_attribute(element, name, value);
            }
        }
        drawn.attributes = self.attributes;
        drawn.listener = self.handler.map(|(event, act)| {
            let owner = Owner::current().unwrap_or_default();
            let options = EventListenerOptions::enable_prevent_default();
            EventListener::new_with_options(element, event, options, move |event| {
                owner.with(|| untrack(|| act(event)))
            })
        });
        match &mut drawn.children {
            Some(children) => self.children.rebuild(children),
            None if self.children.is_empty() => {}
            none => none.insert(self.children.build()).mount(element, None),
        }
    }
}

impl Mountable for Drawn {
    fn unmount(&mut self) {
        self.element.unmount();
    }

    fn mount(&mut self, parent: &Element, marker: Option<&Node>) {
        self.element.mount(parent, marker);
    }

    fn insert_before_this(&self, child: &mut dyn Mountable) -> bool {
        self.element.insert_before_this(child)
    }

    fn elements(&self) -> Vec<Element> {
        self.element.elements()
    }
}

no_attrs!(Tag);

/// Leptos asks this of every view, but calls it only for pages that are drawn on a server.
impl RenderHtml for Tag {
    type AsyncOutput = Self;
    type Owned = Self;
    const MIN_LENGTH: usize = 0;

    fn dry_resolve(&mut self) {}

    async fn resolve(self) -> Self {
        self
    }

    fn to_html_with_buf(
        self,
        _: &mut String,
        _: &mut Position,
        _: bool,
        _: bool,
        _: Vec<AnyAttribute>,
    ) {
        unreachable!("Gyoji draws only in a browser")
    }

    fn hydrate<const FROM_SERVER: bool>(self, _: &Cursor, _: &PositionState) -> Drawn {
        unreachable!("Gyoji draws only in a browser")
    }

    fn into_owned(self) -> Self {
        self
    }
}
