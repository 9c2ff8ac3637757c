// The verdict, and the list of diagnostics under the editor.

import type { Diagnostic, Location } from '../../src/index.js';
import { counted, find, html } from '../dom.js';

export function showStatus(kind: 'valid' | 'warning' | 'error', text: string): void {
  Object.assign(find('#status'), { className: kind, textContent: text });
}

export function showProblems(diagnostics: Diagnostic[], language: string, goTo: (at: Location) => void): void {
  const errors = diagnostics.filter(({ severity }) => severity === 'error').length;
  const warnings = diagnostics.length - errors;
  const parts = [errors > 0 ? counted(errors, 'error') : `Valid ${language}`];
  if (warnings > 0) parts.push(counted(warnings, 'warning'));
  showStatus(errors > 0 ? 'error' : warnings > 0 ? 'warning' : 'valid', parts.join(', '));

  const items = diagnostics.map(({ severity, rendered, at }) => {
    const [title = '', ...details] = rendered.split('\n');
    const button = html('button', { type: 'button', class: severity }, html('b', {}, title), details.join('\n'));
    if (at) button.addEventListener('click', () => goTo(at));
    return html('li', {}, button);
  });
  find('#problems').replaceChildren(...items);
}
