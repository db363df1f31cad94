#![doc = include_str!("../README.md")]

pub mod bot;
pub mod contest;
pub mod moves;
mod observer;
pub mod tournament;

pub use observer::{Observer, Stage};
