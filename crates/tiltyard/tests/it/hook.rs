//! Coding agents' hooks.
