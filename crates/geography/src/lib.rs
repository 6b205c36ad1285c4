//! Generalized Geography and Node Kayles.
