//! Agents that are other programs, and drafting scenarios.
