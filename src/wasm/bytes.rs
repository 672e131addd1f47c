//! A JavaScript byte array, read a window at a time. A whole copy of a model would stay in the wasm memory for good.

use js_sys::Uint8Array;
use prost::bytes::Buf;

const WINDOW_BYTES: u32 = 1 << 16;

pub struct JsBytes {
    /// What follows the window.
    rest: Uint8Array,
    rest_length: u32,
    window: Vec<u8>,
    position: usize,
}

impl JsBytes {
    pub fn new(bytes: Uint8Array) -> Self {
        let mut this = Self { rest_length: bytes.length(), rest: bytes, window: Vec::new(), position: 0 };
        this.advance(0);
        this
    }
}

impl Buf for JsBytes {
    fn remaining(&self) -> usize {
        self.chunk().len() + self.rest_length as usize
    }

    fn chunk(&self) -> &[u8] {
        &self.window[self.position..]
    }

    fn advance(&mut self, count: usize) {
        self.position += count;
        while self.position >= self.window.len() && self.rest_length > 0 {
            self.position -= self.window.len();
            let length = self.rest_length.min(WINDOW_BYTES);
            self.window.resize(length as usize, 0);
            self.rest.subarray(0, length).copy_to(&mut self.window);
            (self.rest, self.rest_length) = (self.rest.subarray(length, self.rest_length), self.rest_length - length);
        }
    }
}
