//! Errors as they cross into JavaScript: plain objects with a `code` and a `message`.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::error::{Error, ErrorCode, Result};

#[derive(Serialize, Deserialize, Tsify)]
pub struct Failure {
    code: ErrorCode,
    message: String,
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let failure = Failure { code: error.code(), message: error.to_string() };
        serde_wasm_bindgen::to_value(&failure).unwrap_or_else(JsValue::from)
    }
}

impl From<JsValue> for Error {
    fn from(thrown: JsValue) -> Self {
        match serde_wasm_bindgen::from_value(thrown.clone()) {
            Ok(Failure { code, message }) => Self::Host { code, message },
            Err(_) => Self::Host { code: ErrorCode::Internal, message: format!("{thrown:?}") },
        }
    }
}

/// Reads a caller's options. Going through JSON makes a misspelt key an error, which `Ts::to_rust` would skip.
pub fn parse<T: Tsify + DeserializeOwned>(options: &Ts<T>) -> Result<T> {
    let in_plain_words = |message: String| message.replace("f64", "a number").replace("usize", "a whole number");
    let invalid = |message| Error::Host { code: ErrorCode::InvalidOption, message: in_plain_words(message) };
    let json: serde_json::Value = serde_wasm_bindgen::from_value(options.js_value())
        .map_err(|_| invalid("Options must be plain numbers, strings, booleans, arrays and objects.".into()))?;
    serde_path_to_error::deserialize(without_unset(json, &options.js_value())?).map_err(|error| {
        match error.path().iter().next() {
            Some(_) => invalid(format!("Option `{}` is not valid: {}.", error.path(), error.inner())),
            None => invalid(format!("An option is not valid: {}.", error.inner())),
        }
    })
}

/// `{ words: undefined }` means the same as `{}`. JSON turns NaN into null as well, and that is a mistake.
fn without_unset(mut json: serde_json::Value, options: &JsValue) -> Result<serde_json::Value> {
    if let Some(fields) = json.as_object_mut() {
        let is_number = |name: &str| js_sys::Reflect::get(options, &name.into()).is_ok_and(|it| it.as_f64().is_some());
        if let Some((name, _)) = fields.iter().find(|(name, value)| value.is_null() && is_number(name)) {
            let message = format!("Option `{name}` must be a finite number.");
            return Err(Error::Host { code: ErrorCode::InvalidOption, message });
        }
        fields.retain(|_, value| !value.is_null());
    }
    Ok(json)
}

/// Hands a result to JavaScript as plain JSON-like objects, flattened fields included.
pub fn present<T: Tsify + Serialize>(value: &T) -> Result<Ts<T>> {
    let serializer = serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true);
    Ok(Ts::new_unchecked(value.serialize(&serializer).map_err(JsValue::from)?))
}
