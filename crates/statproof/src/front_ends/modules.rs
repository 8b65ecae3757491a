//! Finds the project's own modules that a Python file imports, so that p-values can be followed through them.

use std::path::{Path, PathBuf};

use statproof_core::{ExprKind, Name, Node, Program, Stmt, StmtKind};

use crate::input::Input;

/// At most this many modules are read for one file.
const MAX_MODULES: usize = 16;
/// An absolute import is looked for beside the file, and in this many folders above it.
const MAX_FOLDERS_UP: usize = 2;
/// Installed libraries, which are not worth a look at the disk.
const LIBRARIES: &str = "numpy pandas polars scipy statsmodels pingouin scikit_posthocs lifelines sklearn matplotlib \
    seaborn plotly torch tqdm os sys re json csv math random time datetime itertools functools collections pathlib \
    typing dataclasses argparse logging warnings glob pickle __future__";

/// Fills [`Program::modules`]. A module that cannot be read is left unknown; checking it says why.
pub fn attach_modules(program: &mut Program, file: &Path) {
    if !std::ptr::eq(program.language, &statproof_python::PYTHON) {
        return;
    }
    let search_path = added_folders(program, file);
    let mut pending: Vec<(Name, PathBuf)> = imports(program).into_iter().map(|name| (name, file.to_owned())).collect();
    while let Some((imported, importer)) = pending.pop().filter(|_| program.modules.len() < MAX_MODULES) {
        // `from a import b` names the module `a.b`, or a member of `a`.
        let parent =
            imported.rsplit_once('.').map(|(parent, _)| parent).filter(|name| !name.trim_matches('.').is_empty());
        let mut names = [imported.as_str()].into_iter().chain(parent);
        if names.clone().any(|name| program.modules.iter().any(|(known, _)| known == name)) {
            continue;
        }
        let Some((name, path)) = names.find_map(|name| Some((name, locate(name, &importer, &search_path)?))) else {
            continue;
        };
        if let Some(module) = Input::read(&path).and_then(|input| input.lower()).ok().and_then(|(_, mut all)| all.pop())
        {
            pending.extend(imports(&module).into_iter().map(|name| (name, path.clone())));
            program.modules.push((name.into(), module));
        }
    }
}

fn imports(program: &Program) -> Vec<Name> {
    let mut names = Vec::new();
    for statement in &program.body {
        Node::Stmt(statement).walk(&mut |node| {
            let Node::Stmt(statement) = node else {
                return matches!(node, Node::Expr(expr) if matches!(expr.kind, ExprKind::Function(_)));
            };
            match &statement.kind {
                StmtKind::Open(name) => names.push(name.clone()),
                StmtKind::Assign(_, value) if let ExprKind::Library(name) = &value.kind => names.push(name.clone()),
                _ => {}
            }
            true
        });
    }
    names.retain(|name| LIBRARIES.split(' ').all(|library| Some(library) != name.split('.').next()));
    names
}

/// The folders that `sys.path.append` and `sys.path.insert` name outright, from that of the file.
fn added_folders(program: &Program, file: &Path) -> Vec<PathBuf> {
    let added = |statement: &Stmt| {
        let (StmtKind::Expr(call) | StmtKind::Show(call)) = &statement.kind else { return None };
        let ExprKind::Call(callee, arguments) = &call.kind else { return None };
        let ExprKind::Field(list, _) = &callee.kind else { return None };
        let ExprKind::Text(folder) = &arguments.last()?.value.kind else { return None };
        matches!(&list.kind, ExprKind::Field(_, name) if name == "path").then(|| file.with_file_name(folder.as_str()))
    };
    program.body.iter().filter_map(added).collect()
}

fn locate(name: &str, importer: &Path, search_path: &[PathBuf]) -> Option<PathBuf> {
    let dotted = name.trim_start_matches('.');
    let dots = name.len() - dotted.len();
    let importer = std::path::absolute(importer).ok()?;
    let folders = importer.ancestors().skip(dots.max(1)).take(if dots > 0 { 1 } else { 1 + MAX_FOLDERS_UP });
    let added = search_path.iter().map(PathBuf::as_path).filter(|_| dots == 0);
    let stem_in = |folder: &Path| folder.join(dotted.replace('.', "/"));
    let installed = folders.clone().filter(|_| dots == 0).map(|folder| stem_in(&folder.join("src")));
    let stems = folders.chain(added).map(stem_in).chain(installed);
    // `%run` also takes a notebook.
    let beside = stem_in(importer.parent()?).with_extension("ipynb");
    let runs = importer.extension().is_some_and(|it| it == "ipynb") && beside != importer;
    let scripts = stems.flat_map(|stem| [stem.with_extension("py"), stem.join("__init__.py")]);
    scripts.chain(runs.then_some(beside)).find(|path| path.is_file())
}
