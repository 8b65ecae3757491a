//! The documents that the editor has open.

use anyhow::Result;
use lsp_server::Notification;
use lsp_types::notification::{self as note, Notification as _};
use lsp_types::{NotebookCell, NotebookCellKind, NotebookDocumentCellChange, PublishDiagnosticsParams};
use lsp_types::{TextDocumentItem, Uri};

use super::diagnostics;
use super::document::{Document, Part, path_of};
use crate::arguments::Overrides;
use crate::front_ends::{FrontEnd, NOTEBOOK};

pub struct Workspace {
    overrides: Overrides,
    documents: Vec<Document>,
    /// Files and cells whose findings the editor still shows.
    closed: Vec<Uri>,
}

fn params<N: note::Notification>(notification: Notification) -> Result<N::Params> {
    Ok(notification.extract(N::METHOD)?)
}

impl Workspace {
    pub fn new(overrides: Overrides) -> Self {
        Self { overrides, documents: Vec::new(), closed: Vec::new() }
    }

    /// The file with this address, or the notebook with this cell.
    pub fn holding(&self, uri: &Uri) -> Option<&Document> {
        self.documents.iter().find(|document| document.parts().iter().any(|part| part.item.uri == *uri))
    }

    /// The findings that have changed since the last call.
    pub fn news(&mut self) -> Vec<PublishDiagnosticsParams> {
        let cleared = self.closed.drain(..).map(|uri| PublishDiagnosticsParams::new(uri, Vec::new(), None));
        let changed = self.documents.iter_mut().filter(|document| !document.published).flat_map(|document| {
            document.published = true;
            diagnostics::of_parts(document)
        });
        cleared.chain(changed).collect()
    }

    pub fn follow(&mut self, notification: Notification) -> Result<()> {
        match notification.method.as_str() {
            note::DidOpenTextDocument::METHOD => {
                let item = params::<note::DidOpenTextDocument>(notification)?.text_document;
                // A notebook that is opened as text is JSON, whose lines are not its cells' lines.
                let by_name = FrontEnd::of(&path_of(&item.uri)).filter(|it| !it.is_notebook);
                if let Some(front_end) = by_name.or_else(|| FrontEnd::of_editor(&item.language_id)) {
                    self.open(item.uri.clone(), front_end, vec![Part { item, is_code: true, execution_order: None }]);
                }
            }
            note::DidChangeTextDocument::METHOD => {
                let change = params::<note::DidChangeTextDocument>(notification)?;
                if let Some(part) = self.parts_mut(&change.text_document.uri).and_then(|parts| parts.first_mut()) {
                    part.edit(change.text_document.version, change.content_changes);
                }
            }
            // What was saved may be the settings.
            note::DidSaveTextDocument::METHOD => {
                self.documents.iter_mut().for_each(|document| _ = document.parts_mut())
            }
            note::DidCloseTextDocument::METHOD => {
                self.close(&params::<note::DidCloseTextDocument>(notification)?.text_document.uri);
            }
            note::DidOpenNotebookDocument::METHOD => {
                let opened = params::<note::DidOpenNotebookDocument>(notification)?;
                let parts = opened.notebook_document.cells.iter().map(|cell| part(cell, &opened.cell_text_documents));
                self.open(opened.notebook_document.uri.clone(), &NOTEBOOK, parts.collect());
            }
            note::DidChangeNotebookDocument::METHOD => {
                let change = params::<note::DidChangeNotebookDocument>(notification)?;
                if let (Some(parts), Some(cells)) = (self.parts_mut(&change.notebook_document.uri), change.change.cells)
                {
                    let removed = change_cells(parts, cells);
                    self.closed.extend(removed);
                }
            }
            note::DidCloseNotebookDocument::METHOD => {
                self.close(&params::<note::DidCloseNotebookDocument>(notification)?.notebook_document.uri);
            }
            _ => {}
        }
        Ok(())
    }

    fn parts_mut(&mut self, uri: &Uri) -> Option<&mut Vec<Part>> {
        self.documents.iter_mut().find(|document| document.uri == *uri).map(Document::parts_mut)
    }

    fn open(&mut self, uri: Uri, front_end: &'static FrontEnd, parts: Vec<Part>) {
        self.close(&uri);
        self.documents.push(Document::new(uri, front_end, parts, self.overrides));
    }

    fn close(&mut self, uri: &Uri) {
        for document in self.documents.extract_if(.., |document| document.uri == *uri) {
            self.closed.extend(document.parts().iter().map(|part| part.item.uri.clone()));
        }
    }
}

fn part(cell: &NotebookCell, texts: &[TextDocumentItem]) -> Part {
    let item = texts.iter().find(|item| item.uri == cell.document).cloned();
    Part {
        item: item.unwrap_or_else(|| TextDocumentItem::new(cell.document.clone(), String::new(), 0, String::new())),
        is_code: cell.kind == NotebookCellKind::Code,
        execution_order: cell.execution_summary.as_ref().map(|summary| summary.execution_order),
    }
}

/// Gives the cells that were taken out.
fn change_cells(parts: &mut Vec<Part>, change: NotebookDocumentCellChange) -> Vec<Uri> {
    let mut removed = Vec::new();
    if let Some(structure) = change.structure {
        // A cell that moves is not opened again.
        let mut texts = structure.did_open.unwrap_or_default();
        texts.extend(parts.iter().map(|part| part.item.clone()));
        let start = parts.len().min(structure.array.start as usize);
        let end = parts.len().min(start + structure.array.delete_count as usize);
        let inserted = structure.array.cells.iter().flatten().map(|cell| part(cell, &texts));
        removed.extend(parts.splice(start..end, inserted).map(|part| part.item.uri));
    }
    for cell in change.data.iter().flatten() {
        if let Some(old) = parts.iter_mut().find(|old| old.item.uri == cell.document) {
            *old = part(cell, std::slice::from_ref(&old.item));
        }
    }
    for edit in change.text_content.into_iter().flatten() {
        if let Some(part) = parts.iter_mut().find(|part| part.item.uri == edit.document.uri) {
            part.edit(edit.document.version, edit.changes);
        }
    }
    removed
}
