// The packed package, as a user gets it.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after, test } from 'node:test';
import { buildSync } from 'esbuild';

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'subtend-'));
after(() => fs.rmSync(folder, { recursive: true }));
const run = (command, parameters, cwd = folder) => execFileSync(command, parameters, { cwd, encoding: 'utf8' });

run('npm', ['pack', '--ignore-scripts', '--silent', '--pack-destination', folder], '.');
const [archive] = fs.readdirSync(folder);
fs.writeFileSync(path.join(folder, 'package.json'), '{ "type": "module" }');
run('npm', ['install', '--offline', '--no-audit', '--silent', `./${archive}`]);

const examples = [...fs.readFileSync('README.md', 'utf8').matchAll(/```ts\n(.*?)```/gs)].map(([, code]) => code);
const TYPES = `
import { compile, link, translate } from 'subtend';
const bytecode = translate('void main() {}', { stage: 'vertex', target: 'dxbc' });
// @ts-expect-error: it may be invalid
bytecode.bytecode;
// @ts-expect-error: bytecode has no text
if (bytecode.ok) bytecode.code;
const [vertex, fragment] = (['vertex', 'fragment'] as const).map((stage) => compile('void main() {}', { stage, target: 'essl' }));
const program = link(vertex, fragment);
// @ts-expect-error: GL binds by name
if (program.ok) program.vertex.uniforms.map((uniform) => uniform.offset);
`;

test('it has its licences and manual, and no sources', () => {
  const installed = path.join(folder, 'node_modules/subtend');
  assert.deepEqual(fs.readdirSync(installed), ['LICENSE-APACHE', 'LICENSE-MIT', 'README.md', 'dist', 'package.json']);
  assert.match(fs.readFileSync(path.join(installed, 'dist/THIRD-PARTY-LICENSES.txt'), 'utf8'), /pest/);
});

test("the manual's examples pass strict TypeScript, and run", () => {
  const names = [TYPES, ...examples].map((code, index) => {
    fs.writeFileSync(path.join(folder, `example${index}.ts`), code);
    return `example${index}`;
  });
  const flags = ['--strict', '--exactOptionalPropertyTypes', '--module', 'nodenext', '--target', 'es2022'];
  run(path.resolve('node_modules/.bin/tsc'), [...flags, ...names.map((name) => `${name}.ts`)]);
  const printed = names.map((name) => run('node', [`${name}.js`])).join('');
  assert.match(printed, /error\[type-mismatch\].*float4 v_corner : TEXCOORD2/s);
});

test('a bundler needs no setting for it', () => {
  const contents = `import { translate } from 'subtend';
    console.log(translate('void main() {}', { stage: 'vertex', target: 'glsl' }).code);`;
  buildSync({ stdin: { contents, resolveDir: folder }, bundle: true, outfile: path.join(folder, 'bundle.cjs') });
  assert.match(run('node', ['bundle.cjs']), /^#version 330/);
});
