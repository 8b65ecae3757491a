"""The language server, through pygls' client."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcMethodNotFound
from pygls.workspace import TextDocument
from pytest_lsp import LanguageClient, client_capabilities, make_test_lsp_client


@pytest.fixture
async def client(statproof: str) -> AsyncIterator[LanguageClient]:
    client = make_test_lsp_client()
    await client.start_io(statproof, "lsp")
    await client.initialize_session(types.InitializeParams(capabilities=client_capabilities("visual-studio-code")))
    yield client
    await client.shutdown_session()
    await client.stop()  # type: ignore[no-untyped-call]


async def findings(client: LanguageClient, uri: str) -> Sequence[types.Diagnostic]:
    """The next findings that the server publishes for this document."""
    client.diagnostics.pop(uri, None)
    async with asyncio.timeout(30):
        while uri not in client.diagnostics:
            await asyncio.sleep(0.005)
    return client.diagnostics[uri]


async def opened(client: LanguageClient, path: Path, text: str | None = None) -> Sequence[types.Diagnostic]:
    item = types.TextDocumentItem(path.as_uri(), "python", 1, text or path.read_text())
    client.text_document_did_open(types.DidOpenTextDocumentParams(item))
    return await findings(client, item.uri)


async def edited(client: LanguageClient, path: Path, edits: Sequence[types.TextEdit]) -> Sequence[types.Diagnostic]:
    last_first = sorted(edits, key=lambda edit: edit.range.start, reverse=True)
    changes = [types.TextDocumentContentChangePartial(edit.range, edit.new_text) for edit in last_first]
    document = types.VersionedTextDocumentIdentifier(2, path.as_uri())
    client.text_document_did_change(types.DidChangeTextDocumentParams(document, changes))
    return await findings(client, path.as_uri())


async def quick_fixes(client: LanguageClient, path: Path, at: types.Range) -> dict[str, Sequence[types.TextEdit]]:
    document = types.TextDocumentIdentifier(path.as_uri())
    actions = await client.text_document_code_action_async(
        types.CodeActionParams(document, at, types.CodeActionContext([]))
    )
    return {
        action.title: action.edit.changes[path.as_uri()]
        for action in actions or []
        if isinstance(action, types.CodeAction) and action.edit and action.edit.changes
    }


def insertion(line: int, character: int, text: str) -> types.TextEdit:
    return types.TextEdit(types.Range(types.Position(line, character), types.Position(line, character)), text)


def errors(found: Sequence[types.Diagnostic]) -> list[int | str | None]:
    return [each.code for each in found if each.severity == types.DiagnosticSeverity.Error]


async def test_findings_follow_the_unsaved_text(client: LanguageClient, project: Path) -> None:
    path = project / "pooled.py"
    (found,) = await opened(client, path)
    assert (found.code, found.range.start.line) == ("missing-assumption", 9)
    (broken,) = await edited(client, path, [insertion(9, 31, ", equal_var=")])
    assert broken.code is None
    assert errors(await edited(client, path, [insertion(9, 43, "False")])) == []


async def test_a_quick_fix_mends_the_finding(client: LanguageClient, project: Path) -> None:
    path = project / "pooled.py"
    (found,) = await opened(client, path)
    (edits,) = (await quick_fixes(client, path, found.range)).values()
    assert errors(await edited(client, path, edits)) == []


async def test_a_finding_in_plain_code_can_be_allowed(client: LanguageClient, project: Path) -> None:
    path = project / "screen.py"
    found = await opened(client, path)
    assert errors(found) == ["multiplicity"]
    fixes = await quick_fixes(client, path, found[0].range)
    assert errors(await edited(client, path, fixes["Allow multiplicity here, with a reason"])) == []


async def test_columns_count_utf16_units_on_crlf_lines(client: LanguageClient, project: Path) -> None:
    path = project / "pooled.py"
    text = path.read_text().replace("    return", '    mood = "😀é"; return').replace("\n", "\r\n")
    (found,) = await opened(client, path, text)
    assert TextDocument(path.as_uri(), text).text_in_client_range(found.range) == "stats.ttest_ind(a, b)"
    end = found.range.end
    assert errors(await edited(client, path, [insertion(end.line, end.character - 1, ", equal_var=False")])) == []


async def test_hover_gives_a_tests_requirements_under_any_alias(client: LanguageClient, project: Path) -> None:
    path = project / "new.py"
    await opened(client, path, "from scipy.stats import ttest_rel as paired\npaired(x, y)\nlen(x)\n")
    document = types.TextDocumentIdentifier(path.as_uri())
    hover = await client.text_document_hover_async(types.HoverParams(document, types.Position(1, 2)))
    assert hover is not None
    assert isinstance(hover.contents, types.MarkupContent)
    assert "Needs: `sampled` and `paired`" in hover.contents.value
    assert await client.text_document_hover_async(types.HoverParams(document, types.Position(2, 1))) is None


async def test_closing_clears_the_findings(client: LanguageClient, project: Path) -> None:
    uri = (project / "pooled.py").as_uri()
    assert await opened(client, project / "pooled.py")
    client.text_document_did_close(types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri)))
    assert not await findings(client, uri)


async def test_the_projects_settings_apply(client: LanguageClient, project: Path) -> None:
    (project / "statproof.toml").write_text('allow = ["multiplicity"]\n')
    assert errors(await opened(client, project / "screen.py")) == []


async def test_an_unknown_request_is_refused(client: LanguageClient, project: Path) -> None:
    document = types.TextDocumentIdentifier((project / "pooled.py").as_uri())
    with pytest.raises(JsonRpcMethodNotFound):
        await client.text_document_definition_async(types.DefinitionParams(document, types.Position(0, 0)))


async def test_a_notebooks_findings_go_to_their_cell(client: LanguageClient, project: Path) -> None:
    imports, _, function = (project / "pooled.py").read_text().partition("\n\n\n")
    texts = {"cell:/prose": "# Results", "cell:/imports": imports, "cell:/function": function}
    kinds = [types.NotebookCellKind.Markup, types.NotebookCellKind.Code, types.NotebookCellKind.Code]
    cells = [types.NotebookCell(kind, uri) for kind, uri in zip(kinds, texts, strict=True)]
    notebook = types.NotebookDocument((project / "study.ipynb").as_uri(), "jupyter-notebook", 1, cells)
    items = [types.TextDocumentItem(uri, "python", 1, text) for uri, text in texts.items()]
    client.notebook_document_did_open(types.DidOpenNotebookDocumentParams(notebook, items))
    (found,) = await findings(client, "cell:/function")
    assert (found.code, found.range.start.line) == ("missing-assumption", 3)

    edit = insertion(3, 31, ", equal_var=False")
    change = types.NotebookDocumentCellChanges(
        structure=types.NotebookDocumentCellChangeStructure(types.NotebookCellArrayChange(start=0, delete_count=1)),
        text_content=[
            types.NotebookDocumentCellContentChanges(
                types.VersionedTextDocumentIdentifier(2, "cell:/function"),
                [types.TextDocumentContentChangePartial(edit.range, edit.new_text)],
            )
        ],
    )
    client.notebook_document_did_change(
        types.DidChangeNotebookDocumentParams(
            types.VersionedNotebookDocumentIdentifier(2, notebook.uri), types.NotebookDocumentChangeEvent(cells=change)
        )
    )
    assert errors(await findings(client, "cell:/function")) == []
