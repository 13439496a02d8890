//! Certificates. One that is read is checked, and written back as it was read.

#![no_main]

use fuzz::{answer, budget};
use grundy::certificate::Certificate;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(certificate) = answer(Certificate::from_json(text)) else { return };
    answer(certificate.check(&budget()));
    assert_eq!(Certificate::from_json(&certificate.to_json()).unwrap(), certificate);
});
