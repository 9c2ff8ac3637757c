import fs from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';

/** Starts `$CHROMIUM`, or else the `chromium` on the path, with WebGL in software and no network. */
export function launch() {
  const onPath = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, 'chromium'));
  const executablePath = process.env.CHROMIUM ?? onPath.find((file) => fs.existsSync(file));
  if (!executablePath) throw new Error('These tests need `chromium` on the path, or its path in CHROMIUM.');
  const args = [
    '--use-angle=swiftshader',
    '--enable-unsafe-swiftshader',
    '--disable-quic',
    '--host-resolver-rules=MAP * ~NOTFOUND',
  ];
  return chromium.launch({ executablePath, args });
}
