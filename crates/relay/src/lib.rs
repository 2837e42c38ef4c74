//! The model proxy.
