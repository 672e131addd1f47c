#![allow(unsafe_code)]

/// A load that LLVM leaves where it is written. Reordered, a tile needs more registers than x86 has.
#[inline(always)]
pub fn load<T: Copy>(value: &T) -> T {
    // SAFETY: a reference is aligned and valid for reads.
    unsafe { std::ptr::read_volatile(value) }
}
