//! Keeps the second half of a double tap from landing on whatever took the place of its target.

use gloo::timers::callback::Timeout;
use leptos::prelude::*;

/// The longest usual time between the halves of a double click.
const DOUBLE_TAP_MS: u32 = 500;

/// An invisible cover that takes taps and clicks for a moment. A click's own count would not do,
/// since some browsers count every tap as the first. The keyboard is never held up.
#[derive(Clone, Copy)]
pub struct Shield {
    is_up: RwSignal<bool>,
    timer: StoredValue<Option<Timeout>, LocalStorage>,
}

impl Default for Shield {
    fn default() -> Self {
        Self { is_up: RwSignal::new(false), timer: StoredValue::new_local(None) }
    }
}

impl Shield {
    /// Call this when the buttons under the pointer are about to change.
    pub fn raise(self) {
        self.is_up.set(true);
        let lower = move || _ = self.is_up.try_set(false);
        self.timer.set_value(Some(Timeout::new(DOUBLE_TAP_MS, lower)));
    }
}

/// It covers its nearest positioned ancestor while the shield is up.
#[component]
pub fn Cover(shield: Shield) -> impl IntoView {
    view! { <div class="shield" hidden=move || !shield.is_up.get() /> }
}
