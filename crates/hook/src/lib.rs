//! Coding agents' tool hooks.
