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
    for (const file of fs.readdirSync(folder).filter((name) => /^(licen[cs]e|copying)/i.test(name))) {
      const text = fs.readFileSync(path.join(folder, file), 'utf8').trim();
      owners.set(text, [...(owners.get(text) ?? []), path.basename(folder)]);
    }
  }
  return [...owners].map(([text, names]) => `==== ${names.join(', ')}\n\n${text}\n`).join('\n');
}
