//! Compiles only while the decoder and its dependencies do without `std`: `std` brings a panic
//! handler, and a second one is a duplicate lang item. Nothing here is ever run.
#![no_std]

extern crate marquetry;

use core::alloc::{GlobalAlloc, Layout};

struct NoMemory;

// SAFETY: refusing every allocation keeps the trait's contract.
unsafe impl GlobalAlloc for NoMemory {
    unsafe fn alloc(&self, _: Layout) -> *mut u8 {
        core::ptr::null_mut()
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}

#[global_allocator]
static ALLOCATOR: NoMemory = NoMemory;

#[panic_handler]
fn halt(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
