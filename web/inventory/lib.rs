//! An `inventory` that lists nothing.
//!
//! bevy_egui turns on a default feature by which every type of Bevy's lists its reflection code at start-up. Nothing
//! reads that list, but it keeps all of that code in the download.
#![no_std]

use core::convert::Infallible;
use core::marker::PhantomData;

#[macro_export]
macro_rules! collect {
    ($($ignored:tt)*) => {};
}

#[macro_export]
macro_rules! submit {
    ($($ignored:tt)*) => {};
}

#[allow(non_camel_case_types, reason = "callers write `inventory::iter::<T>`")]
pub enum List<T> {
    iter,
    Never(Infallible, PhantomData<T>),
}

pub use List::iter;

impl<T: 'static> IntoIterator for List<T> {
    type Item = &'static T;
    type IntoIter = core::iter::Empty<&'static T>;

    fn into_iter(self) -> Self::IntoIter {
        core::iter::empty()
    }
}
