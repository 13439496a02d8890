//! Parts that were solved without being named by text.

use std::sync::Arc;

use super::SolvedPart;
use crate::Part;

impl SolvedPart {
    /// Any solved position, with how it was solved.
    #[doc(hidden)]
    pub fn new(method: String, part: impl Part + Send + Sync + 'static) -> Self {
        Self { part: Arc::new(part), method }
    }
}
