//! `shards`.
