//! Links optimised Linux builds statically and at a fixed address: loading shared libraries and applying relocations
//! would take longer than checking a small file.
//!
//! `-C target-feature=+crt-static` does the same, but a package cannot ask for it, and it breaks procedural macros.

use std::path::{Path, PathBuf};
use std::process::Command;

/// The libraries that rustc asks for as shared ones, and the archives that stand in for each.
const STAND_INS: [(&str, &[&str]); 3] =
    [("gcc_s", &["libgcc_eh.a", "libgcc.a"]), ("m", &["libm.a"]), ("c", &["libc.a", "libgcc_eh.a", "libgcc.a"])];

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-env-changed=STATPROOF_LINK_DYNAMIC");
    let variable = |name| std::env::var(name).unwrap_or_default();
    let wanted = variable("PROFILE") == "release"
        && variable("TARGET").ends_with("-linux-gnu")
        && variable("TARGET") == variable("HOST")
        && !variable("CARGO_CFG_TARGET_FEATURE").contains("crt-static")
        && ["RUSTC_LINKER", "STATPROOF_LINK_DYNAMIC"].into_iter().all(|name| variable(name).is_empty());
    let folder = PathBuf::from(variable("OUT_DIR"));
    if wanted && links_statically(&folder)? {
        for (library, archives) in STAND_INS {
            std::fs::write(folder.join(format!("lib{library}.so")), format!("GROUP({})\n", archives.join(" ")))?;
        }
        for argument in [&format!("-L{}", folder.display()), "-static", "-no-pie"] {
            println!("cargo::rustc-link-arg-bins={argument}");
        }
    }
    Ok(())
}

/// Some distributions keep the static C library in a package of its own, and before 2.34 it came in more pieces.
fn links_statically(folder: &Path) -> std::io::Result<bool> {
    let probe = "#include <features.h>\n_Static_assert(__GLIBC_PREREQ(2, 34), \"\");\nint main(void) { return 0; }\n";
    std::fs::write(folder.join("probe.c"), probe)?;
    let linked = Command::new("cc").args(["-static", "probe.c", "-lm"]).current_dir(folder).output();
    Ok(linked.is_ok_and(|output| output.status.success()))
}
