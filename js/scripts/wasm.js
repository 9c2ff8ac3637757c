// Builds the crate in `wasm/`.

import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const TARGET = 'wasm32-unknown-unknown';

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(message);
  process.exit(1);
}

function expectToolchain() {
  const { status, stdout } = spawnSync('rustc', ['--print', 'target-libdir', '--target', TARGET], { encoding: 'utf8' });
  if (status !== 0) fail('The build needs Rust, and cannot run `rustc`. See https://rustup.rs.');
  if (!fs.existsSync(stdout.trim())) fail(`The build needs Rust's target for WebAssembly: rustup target add ${TARGET}`);
}

/** @returns {{ file: string, dependencies: string[] }} The module, and the folder of each other crate that is in it. */
export function buildWasm() {
  expectToolchain();
  const { status, stdout } = spawnSync(
    'cargo',
    ['build', '--locked', '--profile', 'wasm', '--message-format', 'json-render-diagnostics'],
    { cwd: 'wasm', encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] },
  );
  if (status !== 0) fail('Cargo could not build the WebAssembly module.');
  /** @type {{ package_id: string, manifest_path: string, filenames?: string[] }[]} */
  const messages = JSON.parse(`[${stdout.trim().replaceAll('\n', ',')}]`);
  const crates = messages.filter((message) => message.filenames?.[0]?.includes(TARGET));
  const file = crates.flatMap((crate) => crate.filenames ?? []).find((name) => name.endsWith('.wasm'));
  const fetched = crates.filter((crate) => !crate.package_id.startsWith('path+'));
  return {
    file: file ?? fail('Cargo built no WebAssembly module.'),
    dependencies: fetched.map((crate) => path.dirname(crate.manifest_path)).sort(),
  };
}
