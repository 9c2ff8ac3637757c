// CodeMirror, for the sources and for the code that is shown.

import { closeBrackets } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { bracketMatching, indentOnInput, indentUnit, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import { clike } from '@codemirror/legacy-modes/mode/clike';
import { lintGutter, lintKeymap, setDiagnostics } from '@codemirror/lint';
import { highlightSelectionMatches, searchKeymap } from '@codemirror/search';
import { EditorState, type Extension } from '@codemirror/state';
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import type { Diagnostic, Location } from '../../src/index.js';

const KEYWORDS = `attribute break case cbuffer centroid const continue default discard do else flat for highp if in inout
  invariant layout lowp mediump out packoffset precision register return smooth static struct switch uniform varying while`;
const TYPE = /^(void|(bool|u?int|float)(\d(x\d)?)?|[biu]?vec\d|mat\d(x\d)?|[iu]?[sS]ampler\w+|Texture\w+)\b/;

const setOf = (words: string) => Object.fromEntries(words.split(/\s+/).map((word) => [word, true]));

/** Only for colour and indentation, so one loose mode serves GLSL, HLSL, listings and the tree. */
function shaderLanguage(): Extension {
  const c = clike({
    name: 'shader',
    keywords: setOf(KEYWORDS),
    blockKeywords: setOf('do else for if struct switch while'),
    atoms: setOf('true false'),
    hooks: { '#': (stream: { skipToEnd(): void }) => stream.skipToEnd() ?? 'meta' },
  });
  return StreamLanguage.define({
    ...c,
    token(stream, state) {
      const style = c.token(stream, state);
      if (style !== 'variable') return style;
      return TYPE.test(stream.current()) ? 'typeName' : stream.peek() === '(' ? 'labelName' : style;
    },
  });
}

function common(label: string): Extension {
  return [
    lineNumbers(),
    highlightSpecialChars(),
    highlightSelectionMatches(),
    shaderLanguage(),
    syntaxHighlighting(classHighlighter),
    keymap.of([...defaultKeymap, ...searchKeymap]),
    EditorView.contentAttributes.of({ 'aria-label': label }),
  ];
}

export function setText(view: EditorView, text: string): void {
  view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
}

export function createViewer(): EditorView {
  return new EditorView({ extensions: [common('Output'), EditorState.readOnly.of(true)] });
}

/** Tab is left to move the focus. */
export function createEditor(label: string, text: string, onChange: () => void): EditorView {
  return new EditorView({
    doc: text,
    extensions: [
      lintGutter(),
      common(label),
      history(),
      indentUnit.of('    '),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      highlightActiveLine(),
      keymap.of([...historyKeymap, ...lintKeymap]),
      EditorView.updateListener.of((update) => update.docChanged && onChange()),
    ],
  });
}

export function underline(editor: EditorView, diagnostics: (Diagnostic & { at: Location })[]): void {
  const marks = diagnostics.map(({ at, severity, message, notes, help, code }) => ({
    from: at.start,
    to: at.end,
    severity,
    source: code,
    message: [message, ...notes, ...(help ? [help] : [])].join('\n'),
  }));
  editor.dispatch(setDiagnostics(editor.state, marks));
}

export function reveal(editor: EditorView, { start, end }: Location): void {
  const within = (offset: number) => Math.min(offset, editor.state.doc.length);
  editor.dispatch({ selection: { anchor: within(start), head: within(end) }, scrollIntoView: true });
  editor.focus();
}
