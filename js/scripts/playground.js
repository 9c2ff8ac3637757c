// Makes the playground as one file, which needs no server and is not allowed to reach the network.

import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { build } from 'esbuild';
import { licences } from './licences.js';

/**
 * @param {import('esbuild').BuildOptions} common
 * @param {string[]} crates The folders of those in the WebAssembly module.
 */
export async function buildPlayground(common, crates) {
  const packages = new Set(crates);

  /**
   * @param {string} entry
   * @param {Record<string, string>} [define]
   */
  async function bundle(entry, define = {}) {
    const { outputFiles, metafile } = await build({
      ...common,
      entryPoints: [`playground/${entry}`],
      loader: { ...common.loader, '.glsl': 'text' },
      define,
      minify: true,
      legalComments: 'none',
      metafile: true,
      write: false,
    });
    for (const input of Object.keys(metafile.inputs)) {
      const [folder] = input.match(/^node_modules\/(@[^/]+\/)?[^/]+/) ?? [];
      if (folder) packages.add(folder);
    }
    return outputFiles.map((file) => file.text).join('');
  }

  const script = await bundle('main.ts', {
    ANALYSIS_WORKER: JSON.stringify(await bundle('analysis/worker.ts')),
    PICTURE_WORKER: JSON.stringify(await bundle('picture/worker.ts')),
  });
  const hash = createHash('sha256').update(script).digest('base64');
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${hash}' 'wasm-unsafe-eval'`,
    'worker-src blob:',
    "style-src 'unsafe-inline'",
    'img-src data:',
  ];
  /** @type {Record<string, string>} */
  const parts = {
    policy: `<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}" />`,
    style: `<style>${await bundle('style.css')}</style>`,
    script: `<script>${script}</script>\n<script type="text/plain" id="licences">\n${licences(packages)}</script>`,
  };
  const page = fs
    .readFileSync('playground/index.html', 'utf8')
    .replace(/<!-- (\w+) -->/g, (_, name) => parts[name] ?? '');
  fs.writeFileSync('dist/playground.html', page);
}
