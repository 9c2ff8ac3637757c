// Each tab's contents.

import { callGraph, explain, type Placement, type Target, translate, tree, type Verdict } from '../../src/index.js';
import type { State } from '../state.js';
import type { View } from './findings.js';
import { layOut } from './layout.js';
import { build, input, shownStage } from './shaders.js';

const LONGEST_CODE = 2_000_000;
const MOST_ROWS = 500;
const MOST_DIFF_LINES = 400;

function refusal({ diagnostics }: Verdict): View {
  const first = diagnostics.find(({ severity }) => severity === 'error');
  return { kind: 'note', text: `Nothing to show: ${[first?.message, ...(first?.notes ?? [])].join('; ')}` };
}

function code(text: string): View {
  return { kind: 'code', text: text.length > LONGEST_CODE ? `${text.slice(0, LONGEST_CODE)}\n// … and more` : text };
}

/** The linked code; or, while the other stage is broken, that of this one alone. */
function translation(state: State, target: Target): View {
  const [stage, { vertex, fragment, program }] = [shownStage(state), build(state, { target })];
  if (program.ok) return code(program[stage].listing ?? '');
  if (vertex.ok && fragment.ok) return refusal(program);
  const [source, options] = input(state, stage);
  const alone = translate(source, { ...options, target, listing: true });
  return alone.ok ? code(alone.listing ?? '') : refusal(alone);
}

function reflection(state: State): View {
  const [gl, direct3d] = [build(state, { target: 'essl' }), build(state, { target: 'hlsl' }).program];
  if (!gl.program.ok || !gl.vertex.ok) return refusal(gl.program);
  const { attributes, uniforms, blocks, outputs } = gl.program.interface;
  const placed = direct3d.ok ? direct3d.interface : undefined;
  const type = (name: string, size: number | null) => (size && size > 1 ? `${name}[${size}]` : name);
  const byStage = <T>(where: Record<'vertex' | 'fragment', T | null> | undefined, say: (place: T) => string) =>
    Object.entries({ VS: where?.vertex ?? null, PS: where?.fragment ?? null })
      .flatMap(([stage, place]) => (place === null ? [] : [`${stage} ${say(place)}`]))
      .join(', ');

  const rows = [
    ...attributes.map((it) => [
      'attribute',
      it.name,
      it.type,
      it.mapped,
      it.location === null ? '' : `TEXCOORD${it.location}`,
    ]),
    ...uniforms.map((it, index) => {
      const say = ({ register, offset }: Placement) =>
        it.type.includes('sampler') ? `t${register} s${register}` : `b0 + ${offset}`;
      const where = it.member ? `${blocks[it.member.block]?.name} + ${it.member.offset}` : undefined;
      const place = where ?? byStage(placed?.uniforms[index], say);
      return ['uniform', it.name, type(it.type, it.size), it.mapped, place];
    }),
    ...blocks.map((it, index) => {
      const place = byStage(placed?.blocks[index], (register) => `b${register}`);
      return ['block', it.name, `${it.bytes} bytes`, it.mapped, place];
    }),
    ...gl.vertex.interface.varyings
      .filter((it) => !it.builtin)
      .map((it) => ['varying', it.name, type(it.type, it.arraySize), it.mapped, '']),
    ...outputs.map((it) => ['output', it.name, type(it.type, it.size), it.mapped, `SV_Target${it.location}`]),
  ];
  if (rows.length === 0) return { kind: 'note', text: 'This program takes nothing from its host.' };
  const rest = rows.splice(MOST_ROWS);
  return { kind: 'table', rows: rest.length > 0 ? [...rows, ['', `… and ${rest.length} more`, '', '', '']] : rows };
}

function passes(state: State): View {
  const [source, options] = input(state, shownStage(state));
  const explained = explain(source, { ...options, target: state.target });
  if (!explained.ok) return refusal(explained);
  if (explained.changes.length === 0) return { kind: 'note', text: 'No pass changes this shader.' };
  const changes = explained.changes.map((change) => {
    // The first two lines only name the pass.
    const lines = change.diff.trimEnd().split('\n', MOST_DIFF_LINES).slice(2);
    const rest = lines.length === MOST_DIFF_LINES - 2 ? ['@@ … and more'] : [];
    return { ...change, diff: [...lines.map((line) => line.slice(0, 1000)), ...rest].join('\n') };
  });
  return { kind: 'passes', changes };
}

export function viewOf(state: State): View {
  switch (state.tab) {
    case 'reflection':
      return reflection(state);
    case 'passes':
      return passes(state);
    case 'tree': {
      const dumped = tree(...input(state, shownStage(state)));
      return dumped.text === undefined ? refusal(dumped) : code(dumped.text);
    }
    case 'calls': {
      const found = callGraph(...input(state, shownStage(state)));
      return found.graph ? { kind: 'calls', drawing: layOut(found.graph) } : refusal(found);
    }
    default:
      return translation(state, state.tab);
  }
}
