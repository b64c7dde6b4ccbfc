//! Canonical forms and isomorphic copies.
