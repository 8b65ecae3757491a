//! Earlier answers, in the user's cache folder. An entry is a keyed hash of the solver, the whole script and the
//! answer, under a random key of this folder. So one that is damaged, renamed or from elsewhere matches nothing.

use std::io::Write;
use std::path::PathBuf;
use std::sync::LazyLock;

use etcetera::BaseStrategy;

use crate::Reply;
use crate::driver::Installed;

struct Cache {
    folder: PathBuf,
    key: [u8; 32],
}

/// `None` where the folder cannot be used; every question then goes to the solver.
static CACHE: LazyLock<Option<Cache>> = LazyLock::new(|| {
    let folder = etcetera::choose_base_strategy().ok()?.cache_dir().join("statproof").join("proofs");
    let stored = std::fs::read(folder.join("key")).ok().and_then(|key| key.try_into().ok());
    let mut cache = Cache { folder, key: stored.unwrap_or_default() };
    if stored.is_none() {
        getrandom::fill(&mut cache.key).ok()?;
        std::fs::create_dir_all(&cache.folder).ok()?;
        cache.write("key", &cache.key)?;
    }
    Some(cache)
});

impl Cache {
    fn digest(&self, parts: [&str; 3]) -> String {
        blake3::keyed_hash(&self.key, parts.join("\0").as_bytes()).to_string()
    }

    fn name(&self, solver: &Installed, script: &str) -> String {
        self.digest(["name", &solver.build, script])
    }

    fn seal(&self, solver: &Installed, script: &str, reply: &Reply) -> String {
        self.digest([&format!("{reply:?}"), &solver.build, script])
    }

    /// Atomically, and for the owner's eyes alone.
    fn write(&self, name: &str, content: &[u8]) -> Option<()> {
        let mut file = tempfile::NamedTempFile::new_in(&self.folder).ok()?;
        file.write_all(content).ok()?;
        file.persist(self.folder.join(name)).ok().map(drop)
    }
}

pub fn recall(solver: &Installed, script: &str) -> Option<Reply> {
    let cache = CACHE.as_ref()?;
    let entry = std::fs::read_to_string(cache.folder.join(cache.name(solver, script))).ok()?;
    [Reply::Unsatisfiable, Reply::Open].into_iter().find(|reply| cache.seal(solver, script, reply) == entry)
}

pub fn remember(solver: &Installed, script: &str, reply: &Reply) {
    if let Some(cache) = CACHE.as_ref() {
        cache.write(&cache.name(solver, script), cache.seal(solver, script, reply).as_bytes());
    }
}
