//! Earlier answers, in the user's cache folder. An entry is filed under a keyed hash of its whole question, and sealed
//! with one of question and answer, under a random key of this folder. So one that is damaged, renamed or from
//! elsewhere matches nothing.

use std::io::Write;
use std::path::PathBuf;
use std::sync::LazyLock;

use etcetera::BaseStrategy;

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
    fn digest(&self, question: &[&str], answer: Option<&str>) -> String {
        let mut hasher = blake3::Hasher::new_keyed(&self.key);
        for part in question.iter().copied().chain(answer) {
            hasher.update(&part.len().to_le_bytes()).update(part.as_bytes());
        }
        hasher.update(&[answer.is_some().into()]).finalize().to_string()
    }

    /// Atomically, and for the owner's eyes alone.
    fn write(&self, name: &str, content: &[u8]) -> Option<()> {
        let mut file = tempfile::NamedTempFile::new_in(&self.folder).ok()?;
        file.write_all(content).ok()?;
        file.persist(self.folder.join(name)).ok().map(drop)
    }
}

pub fn recall(question: &[&str]) -> Option<String> {
    let cache = CACHE.as_ref()?;
    let entry = std::fs::read_to_string(cache.folder.join(cache.digest(question, None))).ok()?;
    let (seal, answer) = entry.split_once(' ')?;
    (seal == cache.digest(question, Some(answer))).then(|| answer.to_owned())
}

pub fn remember(question: &[&str], answer: &str) {
    if let Some(cache) = CACHE.as_ref() {
        let entry = format!("{} {answer}", cache.digest(question, Some(answer)));
        cache.write(&cache.digest(question, None), entry.as_bytes());
    }
}
