// Places the call graph's boxes and arrows.

import { Graph, layout } from '@dagrejs/dagre';
import type { CalledFunction, CallGraph } from '../../src/index.js';
import type { Box, Drawing } from './findings.js';

/** More would take long to place, and could not be read. */
const MOST_BOXES = 80;
const MOST_ARROWS = 240;
const LONGEST_LABEL = 28;

const compact = new Intl.NumberFormat('en', { notation: 'compact' });

function boxOf(called: CalledFunction, depth: number): Box {
  const label = called.name.length > LONGEST_LABEL ? `${called.name.slice(0, LONGEST_LABEL - 1)}…` : called.name;
  const copies = (called.copies ?? 0) > 1 ? ` × ${compact.format(called.copies ?? 0)}` : '';
  const caption = called.defined ? `${compact.format(called.nodes)} nodes${copies}` : 'not defined';
  return {
    x: 0,
    y: 0,
    width: 24 + Math.max(label.length * 8, caption.length * 6),
    height: 44,
    label,
    caption,
    called,
    depth,
  };
}

export function layOut({ functions, chain, recursive }: CallGraph): Drawing {
  const shown = new Set([...chain.slice(0, MOST_BOXES), ...[...functions.keys()].slice(0, MOST_BOXES)]);
  const graph = new Graph().setGraph({ rankdir: 'LR', nodesep: 18, ranksep: 36, marginx: 16, marginy: 16 });
  const boxes = new Map<number, Box>();
  for (const index of [...shown].slice(0, MOST_BOXES)) {
    const box = boxOf(functions[index] as CalledFunction, chain.indexOf(index) + 1);
    boxes.set(index, box);
    graph.setNode(String(index), box);
  }

  const calls = [...boxes].flatMap(([caller, { called, depth }]) =>
    called.calls
      .filter((callee) => boxes.has(callee))
      .map((callee) => ({ caller, callee, isInChain: depth > 0 && chain[depth] === callee })),
  );
  calls.sort((a, b) => Number(b.isInChain) - Number(a.isInChain));
  const arrows = calls.slice(0, MOST_ARROWS).map(({ caller, callee, isInChain }) => {
    // The weight keeps the chain straight.
    const arrow = { points: [], isInChain, weight: isInChain ? 8 : 1 };
    graph.setEdge(String(caller), String(callee), arrow);
    return arrow;
  });

  layout(graph);
  const { width = 0, height = 0 } = boxes.size > 0 ? graph.graph() : {};
  const counts = { functions: functions.length, chainLength: chain.length - Number(recursive) };
  return { width, height, boxes: [...boxes.values()], arrows, ...counts, isRecursive: recursive };
}
