//! A panic aborts, and the engine only says "unreachable". This keeps the cause for the page to report.

use std::cell::RefCell;

use wasm_bindgen::prelude::*;

thread_local! {
    static LAST_PANIC: RefCell<Option<String>> = const { RefCell::new(None) };
}

#[wasm_bindgen(start, private)]
fn record_panics() {
    // Only the place: a panic's message may quote the user's text.
    std::panic::set_hook(Box::new(|panic| LAST_PANIC.set(panic.location().map(|place| format!("a bug at {place}")))));
}

/// Nothing but a failed allocation aborts without passing through the hook.
#[wasm_bindgen(js_name = trapCause)]
pub fn trap_cause() -> String {
    LAST_PANIC.take().unwrap_or_else(|| "out of memory".into())
}
