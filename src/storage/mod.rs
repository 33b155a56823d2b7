//! How files are written: whole or not at all, as CSV, and with a format number.

pub(crate) mod atomic;
pub(crate) mod files;
pub(crate) mod ledger;
pub(crate) mod spreadsheet;
pub(crate) mod version;
