// The call graph as a picture.

import type { Box, Drawing, Point } from '../analysis/findings.js';
import { counted, svg } from '../dom.js';

/** From the first point to the last, rounding the corners between. */
function curve(points: Point[]): string {
  const steps = points.map(({ x, y }, index) => {
    const next = points[index + 1];
    if (index === 0 || !next) return `${index === 0 ? 'M' : 'L'}${x} ${y}`;
    return `Q${x} ${y} ${(x + next.x) / 2} ${(y + next.y) / 2}`;
  });
  return steps.join(' ');
}

function drawBox({ x, y, width, height, label, caption, called, depth }: Box, isRefused: boolean): SVGElement {
  const kind = depth > 0 ? (isRefused ? 'chain refused' : 'chain') : called.used ? '' : 'unused';
  const inlined = called.inlined === null ? '' : `\n${counted(called.inlined, 'node')} with its calls inlined`;
  return svg(
    'g',
    { class: `box ${kind}`, transform: `translate(${x} ${y})` },
    svg('title', {}, called.signature.slice(0, 500) + inlined),
    svg('rect', { x: -width / 2, y: -height / 2, width, height, rx: 8 }),
    svg('text', { class: 'label', y: -3 }, label),
    svg('text', { class: 'caption', y: 13 }, caption),
  );
}

export function summarize({ boxes, functions, chainLength, isRecursive }: Drawing): string {
  const chain = isRecursive ? `Recursion through ${counted(chainLength, 'function')}` : `Deepest chain: ${chainLength}`;
  return boxes.length < functions ? `${chain}. Showing ${boxes.length} of ${functions} functions` : chain;
}

/** The deepest chain is marked, and the part of it that is past `limit` is refused. */
export function drawGraph(drawing: Drawing, limit: number): SVGElement {
  const { width, height, boxes, arrows, isRecursive } = drawing;
  const head = (id: string) =>
    svg(
      'marker',
      { id, markerUnits: 'userSpaceOnUse', markerWidth: 8, markerHeight: 8, refX: 8, refY: 4, orient: 'auto' },
      svg('path', { d: 'M0 0L8 4L0 8z' }),
    );
  const chain = boxes.filter((box) => box.depth > 0).map((box) => box.label);
  const description = `${summarize(drawing)}: ${chain.join(', ')}`;
  const picture = svg(
    'svg',
    { class: 'graph', viewBox: `0 0 ${width} ${height}`, width, role: 'img', 'aria-label': description },
    head('head'),
    head('chain-head'),
    ...arrows.map(({ points, isInChain }) =>
      svg('path', { class: isInChain ? 'arrow chain' : 'arrow', d: curve(points) }),
    ),
    ...boxes.map((box) => drawBox(box, isRecursive || box.depth > limit)),
  );
  // It shrinks to fit, as long as it can be read.
  picture.style.minWidth = `${0.75 * width}px`;
  return picture;
}
