//! Makes plain JavaScript values. Objects are built by hand: a derived serializer for each kind, and
//! serde's cache of keys, would add 3 kB to the download.

use alloc::vec::Vec;
use core::cell::RefCell;
use js_sys::{Array, Map};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    pub type Object;
    #[wasm_bindgen(constructor)]
    pub fn new() -> Object;
    #[wasm_bindgen(method, indexing_setter)]
    fn set(this: &Object, key: &JsValue, value: JsValue);
}

std::thread_local! {
    /// Decoding the same few keys for each field would be most of the time that a wide schema takes.
    static KEYS: RefCell<Vec<(&'static str, JsValue)>> = const { RefCell::new(Vec::new()) };
}

impl Object {
    /// `None` leaves the property out.
    pub fn with(self, key: &'static str, value: impl Into<JsValue>) -> Self {
        self.with_value(key, value.into())
    }

    #[inline(never)]
    fn with_value(self, key: &'static str, value: JsValue) -> Self {
        if !value.is_undefined() {
            KEYS.with_borrow_mut(|keys| {
                let place = keys.iter().position(|known| core::ptr::eq(known.0, key));
                let place = place.unwrap_or_else(|| {
                    keys.push((key, key.into()));
                    keys.len() - 1
                });
                self.set(&keys[place].1, value);
            });
        }
        self
    }
}

pub fn array(items: impl Iterator<Item = impl Into<JsValue>>) -> Array {
    let array = Array::new();
    items.for_each(|item| _ = array.push(&item.into()));
    array
}

pub fn map(entries: impl Iterator<Item = (impl Into<JsValue>, impl Into<JsValue>)>) -> Map {
    let map = Map::new();
    entries.for_each(|(key, value)| _ = map.set(&key.into(), &value.into()));
    map
}

pub fn strings(items: &[&str]) -> JsValue {
    // Strings always convert.
    serde_wasm_bindgen::to_value(items).unwrap_or_else(JsValue::from)
}
