//! Long computations that let their caller take a break, so that JavaScript's event loop runs.
//!
//! They are `async` functions that wait for nothing but [`pause`]. The compiler keeps their place,
//! and the scan polls them once in each of its steps.

use crate::error::{OUT_OF_MEMORY, Result};
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::pin::Pin;
use core::task::{Context, Poll, Waker};

/// About how many simple operations go between two pauses.
pub const STEP: usize = 64 * 1024;

pub struct Task<'a, T>(Pin<Box<dyn Future<Output = Result<T>> + 'a>>);

impl<'a, T> Task<'a, T> {
    pub fn new(work: impl Future<Output = Result<T>> + 'a) -> Self {
        Self(Box::pin(work))
    }

    /// Runs up to the next pause. After it has given a result, it must not be called again.
    pub fn poll(&mut self) -> Option<Result<T>> {
        match self.0.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => Some(result),
            Poll::Pending => None,
        }
    }
}

pub fn pause() -> impl Future<Output = ()> {
    let mut has_paused = false;
    core::future::poll_fn(move |_| {
        if core::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending }
    })
}

/// The items that `make` gives for the numbers below `count`.
pub async fn generate<T>(count: usize, make: &dyn Fn(usize) -> Option<T>) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(count).map_err(|_| OUT_OF_MEMORY)?;
    for number in 0..count {
        if let Some(item) = make(number) {
            items.push(item);
        }
        if number % STEP == STEP - 1 {
            pause().await;
        }
    }
    Ok(items)
}
