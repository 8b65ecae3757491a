//! Lexical scopes. The core scopes by function, so a name that would clash there gets a suffix: `x#2`.

use compact_str::format_compact;
use rustc_hash::{FxHashMap, FxHashSet};
use statproof_core::Name;

#[derive(Clone)]
pub struct Binding {
    pub unique: Name,
    /// How many functions are around the binding.
    pub depth: usize,
    /// For `let r = ref e` lowered to a plain variable: where `r` is bound.
    pub reference: Option<u32>,
}

#[derive(Default)]
pub struct Scope {
    visible: FxHashMap<Name, Vec<Binding>>,
    order: Vec<Name>,
    /// How often each name is bound in the functions now open and at the top level.
    uses: FxHashMap<Name, u32>,
    /// What each open function has added to `uses`.
    functions: Vec<Vec<Name>>,
    /// Names read with no binding. A later definition must not capture those reads.
    free: FxHashSet<Name>,
    modules: FxHashMap<Name, Vec<(Name, Binding)>>,
    rename_everything: bool,
}

impl Scope {
    pub fn rename_everything(&mut self) {
        self.rename_everything = true;
    }

    pub fn depth(&self) -> usize {
        self.functions.len()
    }

    pub fn enter_function(&mut self) {
        self.functions.push(Vec::new());
    }

    pub fn leave_function(&mut self) {
        for name in self.functions.pop().unwrap_or_default() {
            self.uses.entry(name).and_modify(|uses| *uses -= 1);
        }
    }

    /// A unique name for `written`, not yet visible.
    pub fn fresh(&mut self, written: &str) -> Name {
        let uses = self.uses.entry(written.into()).or_default();
        *uses += 1;
        if let Some(function) = self.functions.last_mut() {
            function.push(written.into());
        }
        let reserved = self.rename_everything || written == "result" || self.free.contains(written);
        match *uses + u32::from(reserved) {
            1 => written.into(),
            count => format_compact!("{written}#{count}"),
        }
    }

    pub fn declare(&mut self, written: &str) -> Name {
        let unique = self.fresh(written);
        self.alias(written, unique.clone());
        unique
    }

    pub fn alias(&mut self, written: &str, unique: Name) {
        self.show(written, Binding { unique, depth: self.depth(), reference: None });
    }

    pub fn show(&mut self, written: &str, binding: Binding) {
        self.visible.entry(written.into()).or_default().push(binding);
        self.order.push(written.into());
    }

    pub fn find(&self, written: &str) -> Option<&Binding> {
        self.visible.get(written)?.last()
    }

    pub fn note_free(&mut self, written: &str) {
        self.free.insert(written.into());
    }

    pub fn mark(&self) -> usize {
        self.order.len()
    }

    pub fn hide_since(&mut self, mark: usize) {
        for name in self.order.drain(mark..) {
            self.visible.get_mut(&name).and_then(Vec::pop);
        }
    }

    /// Hides the names bound since `mark`, and keeps them as the members of a module.
    pub fn close_module(&mut self, name: &str, mark: usize) {
        let members = self.order[mark..].iter().filter_map(|name| Some((name.clone(), self.find(name)?.clone())));
        self.modules.insert(name.into(), members.collect());
        self.hide_since(mark);
    }

    /// Whether the file itself defines the module.
    pub fn open_module(&mut self, name: &str) -> bool {
        let Some(members) = self.modules.get(name).cloned() else { return false };
        for (written, binding) in members {
            self.show(&written, binding);
        }
        true
    }

    pub fn member(&self, module: &str, written: &str) -> Option<&Binding> {
        self.modules.get(module)?.iter().find(|(name, _)| name == written).map(|(_, binding)| binding)
    }
}
