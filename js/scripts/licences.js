import fs from 'node:fs';
import path from 'node:path';

/**
 * The licences of other people's code, each text once, under the names of the packages that have it.
 * @param {Iterable<string>} folders
 */
export function licences(folders) {
  /** @type {Map<string, string[]>} */
  const owners = new Map();
  for (const folder of folders) {
    const names = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' });
    const files = names.filter((name) => /^(licen[cs]e|copying)/i.test(name)).map((name) => path.join(folder, name));
    for (const file of files.filter((it) => fs.statSync(it).isFile())) {
      const text = fs.readFileSync(file, 'utf8').trim();
      owners.set(text, [...(owners.get(text) ?? []), path.basename(folder)]);
    }
  }
  return [...owners].map(([text, names]) => `==== ${names.join(', ')}\n\n${text}\n`).join('\n');
}
