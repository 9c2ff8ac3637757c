// Joins the controls, the state and the workers.

import type { Diagnostic, Location, Target } from '../src/index.js';
import type { Finding } from './analysis/findings.js';
import { Background } from './background.js';
import { find, html, tabList } from './dom.js';
import { EXAMPLES } from './examples/index.js';
import { Picture } from './picture/picture.js';
import {
  clampDepth,
  DOCUMENTS,
  type DocumentName,
  FIRST_STATE,
  fromFragment,
  type Sources,
  type State,
  type Tab,
  toFragment,
} from './state.js';
import { createEditor, reveal, setText, underline } from './views/editor.js';
import { showOutput } from './views/output.js';
import { showProblems, showStatus } from './views/problems.js';

/** In milliseconds. */
const PAUSE_IN_TYPING = 150;
const PATIENCE = 2000;
const NOTICE_TIME = 4000;

let state = FIRST_STATE;
let typingTimer: number | undefined;
let noticeTimer: number | undefined;

const picture = new Picture();
const analysis = new Background<State, Finding>(ANALYSIS_WORKER, PATIENCE, {
  reply: showFinding,
  failure: (reason) => showStatus('error', reason),
  done: () => find('main').setAttribute('aria-busy', 'false'),
});

const editorFor = (name: DocumentName) => createEditor(`The ${name} shader`, state.sources[name], onTyping);
const editors = { vertex: editorFor('vertex'), fragment: editorFor('fragment'), shadertoy: editorFor('shadertoy') };
const markDocument = tabList<DocumentName>(find('#documents'), (document) => change({ document }));
const markTab = tabList<Tab>(find('#tabs'), (tab) => change({ tab }));
const depthInputs = [find<HTMLInputElement>('#depth'), find<HTMLInputElement>('#depth-slider')];
const targetMenu = find<HTMLSelectElement>('#target');
const exampleMenu = find<HTMLSelectElement>('#examples');

function notify(text: string): void {
  find('#notice').textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => find('#notice').replaceChildren(), NOTICE_TIME);
}

function goTo(at: Location): void {
  const document = DOCUMENTS.find((name) => name === at.file);
  if (!document) return;
  change({ document });
  reveal(editors[document], at);
}

function showVerdict(diagnostics: Diagnostic[], language: string): void {
  showProblems(diagnostics, language, goTo);
  for (const name of DOCUMENTS) {
    const own = diagnostics.filter((it): it is Diagnostic & { at: Location } => it.at?.file === name);
    underline(editors[name], own);
    find(`#documents [data-name=${name}]`).classList.toggle(
      'invalid',
      own.some((it) => it.severity === 'error'),
    );
  }
}

function showFinding(finding: Finding): void {
  if (finding.kind === 'verdict') showVerdict(finding.diagnostics, finding.language);
  else if (finding.kind === 'view') showOutput(finding.view, state);
  else if (finding.kind === 'scene') picture.show(finding.scene);
  else picture.stop(finding.reason);
}

function onTyping(): void {
  // The offsets in its findings no longer fit the text.
  analysis.abandon();
  exampleMenu.value = '';
  find('main').setAttribute('aria-busy', 'true');
  clearTimeout(typingTimer);
  typingTimer = setTimeout(change, PAUSE_IN_TYPING, {});
}

/** Returns whether the state fits. If not, the URL is left without one. */
async function saveInUrl(): Promise<boolean> {
  const saved = state;
  const fragment = await toFragment(saved);
  if (state === saved) history.replaceState(null, '', new URL(`#${fragment ?? ''}`, location.href));
  return fragment !== undefined;
}

function change({ sources, ...settings }: Partial<Omit<State, 'sources'> & { sources: Partial<Sources> }>): void {
  const text = (name: DocumentName) => {
    if (sources?.[name] !== undefined) setText(editors[name], sources[name]);
    return editors[name].state.doc.toString();
  };
  const written = { vertex: text('vertex'), fragment: text('fragment'), shadertoy: text('shadertoy') };
  state = { ...state, ...settings, sources: written };
  clearTimeout(typingTimer);

  markDocument(state.document);
  markTab(state.tab);
  const { dom } = editors[state.document];
  if (!dom.isConnected) find('#editor').replaceChildren(dom);
  find('#passes-tools').hidden = state.tab !== 'passes';
  find('#calls-tools').hidden = state.tab !== 'calls';
  targetMenu.value = state.target;
  for (const input of depthInputs) input.value = String(state.depth);

  find('main').setAttribute('aria-busy', 'true');
  analysis.ask(state);
  void saveInUrl();
}

async function loadFromUrl(): Promise<void> {
  try {
    change(location.hash ? await fromFragment(location.hash.slice(1)) : {});
  } catch {
    notify('That link is damaged or cut short');
    change({});
  }
}

async function share(): Promise<void> {
  change({});
  if (!(await saveInUrl())) return notify('These shaders are too large for a link');
  try {
    await navigator.clipboard.writeText(location.href);
    notify('Link copied');
  } catch {
    notify('The link is in the address bar');
  }
}

exampleMenu.append(...EXAMPLES.map(({ title }, index) => html('option', { value: index }, title)));
exampleMenu.addEventListener('change', () => {
  const { value } = exampleMenu;
  const example = EXAMPLES[Number(value)];
  if (example) change({ sources: example.sources, document: example.document, depth: FIRST_STATE.depth });
  exampleMenu.value = value;
});
targetMenu.addEventListener('change', () => change({ target: targetMenu.value as Target }));
for (const input of depthInputs) {
  input.addEventListener('input', () => input.value && change({ depth: clampDepth(input.valueAsNumber) }));
}
find('#share').addEventListener('click', share);
addEventListener('hashchange', loadFromUrl);
void loadFromUrl();
