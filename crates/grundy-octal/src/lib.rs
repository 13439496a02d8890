//! Octal and other take-and-break games: fast Grundy values and proved periods.
