// The open tab's panel.

import type { Change } from '../../src/index.js';
import type { View } from '../analysis/findings.js';
import { find, html } from '../dom.js';
import type { State } from '../state.js';
import { createViewer, setText } from './editor.js';
import { drawGraph, summarize } from './graph.js';

const HEADINGS = ['Kind', 'Name', 'Type', 'In ESSL and GLSL', 'On Direct3D 11'];
const LINE_KINDS: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'place' };

const viewer = createViewer();

function table(rows: string[][]): HTMLElement {
  const head = html('tr', {}, ...HEADINGS.map((heading) => html('th', { scope: 'col' }, heading)));
  const body = rows.map((row) => html('tr', {}, ...row.map((cell) => html('td', {}, cell))));
  return html('table', {}, html('thead', {}, head), html('tbody', {}, ...body));
}

function change({ pass, added, removed, diff }: Change, index: number): HTMLElement {
  const counts = [html('span', { class: 'added' }, `+${added}`), html('span', { class: 'removed' }, `−${removed}`)];
  const lines = diff.split('\n').map((line) => html('span', { class: LINE_KINDS[line.charAt(0)] ?? '' }, `${line}\n`));
  const summary = html('summary', {}, html('b', {}, pass), ...counts);
  return html('details', index === 0 ? { open: '' } : {}, summary, html('pre', {}, ...lines));
}

function contents(view: View, state: State): Node[] {
  switch (view.kind) {
    case 'note':
      return [html('p', { class: 'note' }, view.text)];
    case 'code':
      setText(viewer, view.text);
      return [viewer.dom];
    case 'table':
      return [table(view.rows)];
    case 'passes':
      return view.changes.map(change);
    case 'calls':
      return [drawGraph(view.drawing, state.depth)];
  }
}

export function showOutput(view: View, state: State): void {
  const [panel, subject] = [find('#output'), `${state.document} ${state.tab}`];
  // While the author types, the place that they have scrolled to stays.
  const [isSameSubject, { scrollTop }] = [panel.dataset.subject === subject, viewer.scrollDOM];
  const children = contents(view, state);
  if (children[0] !== panel.firstChild) panel.replaceChildren(...children);
  viewer.scrollDOM.scrollTop = isSameSubject ? scrollTop : 0;
  if (!isSameSubject) panel.scrollTo(0, 0);
  panel.dataset.subject = subject;
  find('#chain').textContent = view.kind === 'calls' ? summarize(view.drawing) : '';
}
