//! The built-in names that a contract may use without an import.

use statproof_core::is_among;

const BUILTINS: &str = "abs aiter all anext any ascii bin bool bytearray bytes callable chr classmethod complex delattr \
    dict dir divmod enumerate filter float format frozenset getattr globals hasattr hash hex id int \
    isinstance issubclass iter len list locals map max memoryview min next object oct ord pow \
    property range repr reversed round set setattr slice sorted staticmethod str sum super tuple \
    type vars zip";

pub fn is_builtin(name: &str) -> bool {
    is_among(BUILTINS, name)
}
