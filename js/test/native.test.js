// The package against the command, which is `$SUBTEND` or else built by Cargo.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { check, checkHlsl, compile, explain, link, translate, tree } from 'subtend';

const FIXTURES = path.resolve('../fixtures');
const read = (file) => fs.readFileSync(file, 'utf8');
const filesIn = (folder) =>
  fs.readdirSync(path.join(FIXTURES, folder)).map((name) => path.join(FIXTURES, folder, name));
const shaders = ['draw', 'programs', 'extending'].flatMap(filesIn).filter((file) => /\.(vert|frag)$/.test(file));
const stageOf = (file) => (file.endsWith('.vert') ? 'vertex' : 'fragment');

function subtend(parameters, input) {
  const [command, ...first] = process.env.SUBTEND ? [process.env.SUBTEND] : ['cargo', 'run', '--quiet', '--'];
  const outcome = spawnSync(command, [...first, ...parameters], {
    input,
    encoding: 'utf8',
    maxBuffer: 1 << 30,
    cwd: '..',
  });
  assert.ok(outcome.status === 0 || outcome.status === 1, outcome.stderr ?? outcome.error);
  return outcome;
}

/** Reads the command's JSON with the package's keys, and bytecode as bytes. */
function parse(text) {
  return JSON.parse(text, (key, value) => {
    if (key === 'bytecode') return new Uint8Array(Buffer.from(value, 'base64'));
    if (value?.constructor !== Object) return value;
    const camel = (name) => name.replace(/_(.)/g, (_, initial) => initial.toUpperCase());
    return Object.fromEntries(Object.entries(value).map(([name, field]) => [camel(name), field]));
  });
}

function batch(requests) {
  const extensions = [...new Set(shaders.flatMap((file) => read(file).match(/(?<=#extension )\w+/g) ?? []))];
  const complete = requests.map((request) => {
    const spec = (request.vertex ?? request.fragment).startsWith('#version 300') ? 'webgl2' : 'webgl1';
    return { ...request, spec, extensions };
  });
  const replies = subtend(['batch'], complete.map((request) => JSON.stringify(request)).join('\n')).stdout;
  return replies
    .trim()
    .split('\n')
    .map((reply, index) => [complete[index], parse(reply)]);
}

for (const target of ['hlsl', 'dxbc', 'essl', 'glsl']) {
  test(`each fixture alone, to ${target}`, () => {
    const requests = shaders.map((file) => ({ id: file, to: target, [stageOf(file)]: read(file) }));
    let translated = 0;
    for (const [{ id, spec, extensions }, reply] of batch(requests)) {
      const { diagnostics: _, ...ours } = translate(read(id), { stage: stageOf(id), spec, extensions, target });
      assert.deepEqual(ours, reply[stageOf(id)], id);
      translated += ours.ok;
    }
    assert.ok(translated > 120);
  });

  test(`each pair of fixtures linked, to ${target}`, () => {
    const pairs = shaders.filter((file) => file.endsWith('.vert')).map((file) => [file, file.replace(/vert$/, 'frag')]);
    const requests = pairs
      .filter(([, fragment]) => fs.existsSync(fragment))
      .map(([id, fragment]) => ({ id, to: target, interface: true, vertex: read(id), fragment: read(fragment) }));
    let linked = 0;
    for (const [{ id, spec, extensions, ...sources }, reply] of batch(requests)) {
      const stages = ['vertex', 'fragment'].map((stage) =>
        compile(sources[stage], { stage, spec, extensions, target }),
      );
      const program = link(...stages);
      assert.equal(program.ok, reply.link.ok, id);
      if (!program.ok) continue;
      for (const { stage, log, interface: declared } of stages) {
        assert.deepEqual({ ok: true, log, ...program[stage], interface: declared }, reply[stage], id);
      }
      assert.deepEqual(program.geometry && { ok: true, log: '', ...program.geometry }, reply.geometry, id);
      assert.deepEqual({ ...program.interface, uniformLocations: [] }, reply.link.interface, id);
      linked++;
    }
    assert.ok(linked > 10);
  });
}

test('functions of constants, to the last bit', () => {
  const values = [Math.E, ...Array.from({ length: 200 }, (_, n) => 0.013 + n * 0.0731)].map((it) => it.toFixed(5));
  const lines = values.map(
    (x) => `gl_Position = gl_Position * four(${x}) + vec4(tan(${x}), log(${x}), exp(${x}), atan(${x}));`,
  );
  const vertex = `vec4 four(float x) { return vec4(log2(x), exp2(x), sin(x), cos(x)); }
    attribute vec4 corner; void main() { gl_Position = corner; ${lines.join('\n')} }`;
  const [[, reply]] = batch([{ to: 'dxbc', vertex }]);
  assert.ok(reply.vertex.ok);
  assert.deepEqual(translate(vertex, { stage: 'vertex', target: 'dxbc' }).bytecode, reply.vertex.bytecode);
});

test('the rendered diagnostics', () => {
  const diagnostics = shaders.flatMap((name) => check(read(name), { stage: stageOf(name), name }).diagnostics);
  assert.ok(diagnostics.length > 10);
  assert.equal(diagnostics.map(({ rendered }) => `${rendered}\n\n`).join(''), subtend(['check', ...shaders]).stderr);
});

test('the tree, and the diffs of the passes', () => {
  const file = path.join(FIXTURES, 'programs/skinned.vert');
  assert.equal(tree(read(file), { stage: 'vertex' }).text, subtend(['tree', file]).stdout);
  const [{ pass, diff }] = explain(read(file), { stage: 'vertex', target: 'hlsl' }).changes;
  assert.equal(diff, subtend(['explain', file, '--pass', pass]).stdout);
});

test('the reflection of HLSL', () => {
  const files = filesIn('hlsl/programs').filter((file) => file.endsWith('.hlsl'));
  const include = (name) => read(path.join(FIXTURES, 'hlsl/programs', name));
  const reports = parse(subtend(['check', '--json', ...files]).stdout);
  assert.ok(reports.some((report) => report.resources?.length > 0));
  for (const { file, ok, entryPoints, resources } of reports) {
    const ours = checkHlsl(read(file), { include });
    assert.deepEqual([ours.ok, ours.entryPoints, ours.resources], [ok, entryPoints, resources], file);
  }
});

test('the types name every limit and workaround', () => {
  const listed = (type) =>
    read('src/options.ts')
      .match(new RegExp(`type ${type} =[^;]*`))[0]
      .match(/(?<=')\w+(?=')/g);
  assert.deepEqual(listed('Limit'), read('../src/config/limits.rs').match(/(?<=, ")\w+(?=";)/g));
  assert.deepEqual(listed('Workaround'), [
    'all',
    ...read('../src/config/workarounds.rs').match(/(?<=^ {4})\w+(?=;$)/gm),
  ]);
});
