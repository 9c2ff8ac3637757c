// What lies underneath is WebGL, where the translator expects a driver.

import type { TargetOptions } from '../index.js';

export const TARGET_OPTIONS = {
  target: 'essl',
  workarounds: ['trust_clip_distance_state'],
  // With a prefix on each of its parts, a uniform's name could pass the length that `getUniformLocation` takes.
  longestName: 48,
} as const satisfies TargetOptions & { target: 'essl' };

/** Makes the browser's link fail. */
export const INVALID_SOURCE = '#error subtend refused this program\n';

const DRAW_ID = /^uniform \w+ int webgl_DrawID;\n/m;

/** The patterns match none of the page's own names, since those have a prefix. */
export function forBrowser(essl: string): string {
  const code = essl.replace('#extension GL_EXT_clip_cull_distance', '#extension GL_ANGLE_clip_cull_distance');
  if (!DRAW_ID.test(code)) return code;
  return code
    .replace(DRAW_ID, '')
    .replace(/\bwebgl_DrawID\b/g, 'gl_DrawID')
    .replace('\n', '\n#extension GL_ANGLE_multi_draw : require\n');
}
