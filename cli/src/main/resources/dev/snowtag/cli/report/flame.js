// The flame graph, top down. A frame is a method; choosing one filters the page by its stack.
import { report } from './data.js';
import { button, byId, choose, element, fill, percent, withAttributes, withStyle } from './dom.js';
import { oneTabStop } from './focus.js';
import { amount, countQueries, duration, number, oneLine } from './format.js';
import { shortName, stacks } from './stacks.js';
import { go } from './state.js';
import { Sums, sumsBy } from './sums.js';
import { withTooltip } from './tooltip.js';

const NARROWEST = 0.003;
const NARROWEST_FAILURE = 0.09;
const MOST_WIDENED = 0.27;

const WEIGHTS = new Map([
  ['time', sums => sums.time],
  ...(report.priced ? [['credits', sums => sums.credits ?? 0]] : []),
  ['queries', sums => sums.count],
]);

const nodeOf = (frame, parent) => ({
  frame,
  parent,
  texts: new Set(),
  sums: new Sums(),
  width: 0,
  children: new Map(),
});

/** A failure is often quick, so a stack that failed is widened until it can be seen. */
function treeOf(groups, weigh) {
  const whole = groups.reduce((sum, group) => sum + weigh(group), 0);
  const failing = groups.filter(group => group.failed > 0).length;
  const least = Math.min(NARROWEST_FAILURE, MOST_WIDENED / failing);
  const root = nodeOf(null, null);
  for (const group of groups) {
    const share = whole > 0 ? weigh(group) / whole : 1 / groups.length;
    const width = group.failed > 0 ? Math.max(share, least) : share;
    root.widened ||= width > share;
    root.width += width;
    root.sums.include(group);
    let node = root;
    for (const frame of group.value) {
      if (!node.children.has(frame.name)) node.children.set(frame.name, nodeOf(frame, node));
      node = node.children.get(frame.name);
      node.width += width;
      node.sums.include(group);
      node.texts.add(frame.text);
    }
  }
  return root;
}

/** The nodes that are wide enough to draw, each before its children, with `left` and `names`. */
function* visible(parent, left, names, whole) {
  let offset = left;
  for (const node of parent.children.values()) {
    if (node.width >= whole * NARROWEST) {
      yield Object.assign(node, { left: offset, names: [...names, node.frame.name] });
      yield* visible(node, offset, node.names, whole);
    }
    offset += node.width;
  }
}

/** Each class keeps a hue of its own, clear of the red that marks a failure. */
function hueOf(name) {
  const owner = name.slice(0, name.lastIndexOf('.'));
  return (
    26 + ([...owner].reduce((hash, letter) => (hash * 31 + letter.codePointAt(0)) % 997, 7) % 32)
  );
}

function linesOf(node, share) {
  const { sums, frame } = node;
  const lines = [...node.texts].map(text => text.slice(frame.name.length + 1)).filter(Boolean);
  return [
    oneLine(frame.name, 300) + (lines.length > 0 ? `:${lines.slice(0, 8).join(', ')}` : ''),
    `${(100 * share || 0).toFixed(1)}%: ${countQueries(sums.count)}, ${duration(sums.time)}`,
    sums.credits !== null && `${amount(sums.credits)} credits`,
    sums.failed > 0 && `${number(sums.failed)} failed`,
  ].filter(Boolean);
}

function frameOf(node, root, weigh) {
  const { frame, names } = node;
  const text = node.texts.size === 1 ? frame.text : frame.name;
  const lines = linesOf(node, weigh(node.sums) / weigh(root.sums));
  const label = element('span', oneLine(frame.isContext ? text : shortName(text), 200));
  const box = button(
    'button.frame',
    `frame ${names.join('\n')}`,
    () => go({ frames: names }),
    label,
  );
  box.classList.toggle('context', frame.isContext === true);
  box.classList.toggle('failing', node.sums.failed > 0);

  withStyle(box, {
    '--hue': hueOf(frame.name),
    '--depth': names.length - 1,
    left: percent(node.left / root.width),
    width: percent(node.width / root.width),
  });
  return withTooltip(withAttributes(box, { 'aria-label': lines.join('; ') }), () => lines);
}

function neighboursOf(nodes, boxes, index) {
  const node = nodes[index];
  const row = nodes.filter(each => each.names.length === node.names.length);
  const boxOf = other => boxes[nodes.indexOf(other)];
  return {
    ArrowUp: boxOf(node.parent),
    ArrowDown: boxOf(nodes.find(each => each.parent === node)),
    ArrowLeft: boxOf(row[row.indexOf(node) - 1]),
    ArrowRight: boxOf(row[row.indexOf(node) + 1]),
  };
}

byId('weight').onchange = event => go({ weight: event.target.value });

export const flame = {
  section: 'paths',
  uses: ['weight'],
  draw({ queries }, state) {
    const weight = WEIGHTS.has(state.weight) ? state.weight : 'time';
    const weigh = WEIGHTS.get(weight);
    const root = treeOf(sumsBy(stacks, queries), weigh);
    const nodes = [...visible(root, 0, [], root.width)];
    const boxes = nodes.map(node => frameOf(node, root, weigh));
    const depth = nodes.reduce((most, node) => Math.max(most, node.names.length), 0);
    fill(withStyle(byId('flame'), { '--depth': depth }), boxes);
    oneTabStop(boxes, (_, index) => neighboursOf(nodes, boxes, index));
    choose(byId('weight'), [...WEIGHTS.keys()], weight);
    fill(byId('flame-note'), root.widened && 'Paths that failed are drawn wider than their share.');
    return true;
  },
};
