//! What the releases promised, which must hold for ever: their files, their output and their library.
//!
//! The fixtures in `tests/fixtures/release` are never regenerated. If one of these tests fails, fix the product.

#[cfg(unix)]
mod commands;
mod first_library;
#[cfg(unix)]
mod pattern;
mod second_library;
mod second_signatures;
