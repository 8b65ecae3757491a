//! `statproof lsp`: findings as you type, quick fixes, and a test's requirements on hover.

mod diagnostics;
mod document;
mod hover;
mod quick_fixes;
mod workspace;

use anyhow::{Context, Result};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{Exit, Notification as _, PublishDiagnostics};
use lsp_types::request::{self, Request as _};
use serde_json::json;
use statproof_report::Status;

use crate::arguments::Overrides;
use crate::output;
use workspace::Workspace;

pub fn run(overrides: Overrides) -> Result<Status> {
    let (connection, threads) = Connection::stdio();
    let (id, _) = connection.initialize_start().context("no editor spoke on standard input")?;
    let capabilities = json!({
        "textDocumentSync": {"openClose": true, "change": lsp_types::TextDocumentSyncKind::INCREMENTAL, "save": true},
        "notebookDocumentSync": {"notebookSelector": [{"notebook": "*", "cells": [{"language": "python"}]}]},
        "hoverProvider": true,
        "codeActionProvider": {"codeActionKinds": ["quickfix"]},
    });
    let server = json!({"name": "statproof", "version": env!("CARGO_PKG_VERSION")});
    connection.initialize_finish(id, json!({"capabilities": capabilities, "serverInfo": server}))?;
    let status = serve(&connection, Workspace::new(overrides))?;
    drop(connection);
    threads.join()?;
    Ok(status)
}

fn serve(connection: &Connection, mut workspace: Workspace) -> Result<Status> {
    for message in &connection.receiver {
        match message {
            Message::Request(request) if connection.handle_shutdown(&request)? => return Ok(Status::Fine),
            Message::Request(request) => connection.sender.send(respond(&workspace, request).into())?,
            Message::Notification(notification) if notification.method == Exit::METHOD => break,
            Message::Notification(notification) => {
                if let Err(error) = workspace.follow(notification) {
                    output::complain(&format!("error: {error:#}\n"));
                }
            }
            Message::Response(_) => {}
        }
        // While more edits wait, findings would be stale before they were shown.
        if connection.receiver.is_empty() {
            for findings in workspace.news() {
                connection.sender.send(Notification::new(PublishDiagnostics::METHOD.into(), findings).into())?;
            }
        }
    }
    // The protocol asks for status 1 where the editor leaves without `shutdown`.
    Ok(Status::Failed)
}

fn respond(workspace: &Workspace, request: Request) -> Response {
    match request.method.as_str() {
        request::HoverRequest::METHOD => answer::<request::HoverRequest>(request, |params| {
            let at = params.text_document_position_params;
            hover::at(workspace.holding(&at.text_document.uri)?, &at.text_document.uri, at.position)
        }),
        request::CodeActionRequest::METHOD => answer::<request::CodeActionRequest>(request, |params| {
            let uri = &params.text_document.uri;
            Some(quick_fixes::within(workspace.holding(uri)?, uri, params.range))
        }),
        method => Response::new_err(request.id, ErrorCode::MethodNotFound as i32, format!("no method `{method}`")),
    }
}

fn answer<R: request::Request>(request: Request, work: impl FnOnce(R::Params) -> R::Result) -> Response {
    match serde_json::from_value(request.params) {
        Ok(params) => Response::new_ok(request.id, work(params)),
        Err(error) => Response::new_err(request.id, ErrorCode::InvalidParams as i32, error.to_string()),
    }
}
