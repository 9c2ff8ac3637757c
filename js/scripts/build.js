// Makes `dist/`: the package's modules and types, the classic script and the playground.

import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { licences } from './licences.js';
import { buildPlayground } from './playground.js';
import { buildWasm } from './wasm.js';

const wasm = buildWasm();

/** @type {import('esbuild').BuildOptions} */
const common = {
  bundle: true,
  target: 'es2022',
  loader: { '.wasm': 'binary' },
  plugins: [{ name: 'wasm', setup: (hooks) => hooks.onResolve({ filter: /^#wasm$/ }, () => ({ path: wasm.file })) }],
};

fs.rmSync('dist', { recursive: true, force: true });
await build({
  ...common,
  entryPoints: ['src/index.ts', 'src/webgl/index.ts'],
  format: 'esm',
  splitting: true,
  chunkNames: 'core',
  outdir: 'dist',
});
await build({ ...common, entryPoints: ['src/webgl/script.ts'], format: 'iife', outfile: 'dist/subtend-webgl.js' });
await buildPlayground(common, wasm.dependencies);
execSync('tsc --noEmit false --declaration --emitDeclarationOnly --rootDir src --outDir dist', { stdio: 'inherit' });

for (const name of ['LICENSE-MIT', 'LICENSE-APACHE']) fs.copyFileSync(path.join('..', name), name);
fs.writeFileSync('dist/THIRD-PARTY-LICENSES.txt', licences(wasm.dependencies));
