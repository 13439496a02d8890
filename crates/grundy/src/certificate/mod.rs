//! Certificates: small files that let anyone check a proof.
