// The flame graph, top down. A frame is a method; choosing one filters the page by its stack.
import { report } from './data.js';
import { button, byId, choose, element, fill, percent, withAttributes, withStyle } from './dom.js';
import { oneTabStop } from './focus.js';
import {
  amount,
  countQueries,
  creditsText,
  duration,
  number,
  oneLine,
  shareText,
} from './format.js';
import { originOf, shortName, stacks } from './stacks.js';
import { go } from './state.js';
import { Sums, sumsBy } from './sums.js';
import { withTooltip } from './tooltip.js';

const NARROWEST = 0.003;

/** Of a frame that is narrower than this, the name can hardly be read. */
const READABLE = 0.08;
const MOST_LISTED = 5;

export const WEIGHTS = new Map([
  ['time', { weigh: sums => sums.time, format: duration }],
  ...(report.priced ? [['credits', { weigh: sums => sums.credits ?? 0, format: amount }]] : []),
  ['queries', { weigh: sums => sums.count, format: number }],
]);

const nodeOf = (frame, parent) => ({
  frame,
  parent,
  texts: new Set(),
  sums: new Sums(),
  children: new Map(),
});

function treeOf(groups) {
  const root = nodeOf(null, null);
  for (const group of groups) {
    root.sums.include(group);
    let node = root;
    for (const frame of group.value) {
      if (!node.children.has(frame.name)) node.children.set(frame.name, nodeOf(frame, node));
      node = node.children.get(frame.name);
      node.sums.include(group);
      node.texts.add(frame.text);
    }
  }
  return root;
}

/** The nodes that are wide enough to draw, each before its children, with their places as shares. */
function* visible(parent, left, names, shareOf) {
  let offset = left;
  for (const node of parent.children.values()) {
    const share = shareOf(node.sums);
    if (share >= NARROWEST) {
      yield Object.assign(node, { left: offset, share, names: [...names, node.frame.name] });
      yield* visible(node, offset, node.names, shareOf);
    }
    offset += share;
  }
}

/** Each class keeps a hue of its own, clear of the red that marks a failure. */
function hueOf(name) {
  const owner = name.slice(0, name.lastIndexOf('.'));
  return (
    26 + ([...owner].reduce((hash, letter) => (hash * 31 + letter.codePointAt(0)) % 997, 7) % 32)
  );
}

function linesOf({ sums, frame, texts, share }) {
  const lines = [...texts].map(text => text.slice(frame.name.length + 1)).filter(Boolean);
  return [
    oneLine(frame.name, 300) + (lines.length > 0 ? `:${lines.slice(0, 8).join(', ')}` : ''),
    `${shareText(share)}: ${countQueries(sums.count)}, ${duration(sums.time)}`,
    sums.credits !== null && creditsText(sums.credits),
    sums.failed > 0 && `${number(sums.failed)} failed`,
  ].filter(Boolean);
}

function frameOf(node, { weigh, format }) {
  const { frame, names } = node;
  const text = node.texts.size === 1 ? frame.text : frame.name;
  const lines = linesOf(node);
  const label = element('span', oneLine(frame.isContext ? text : shortName(text), 200));
  const box = button(
    'button.frame',
    `frame ${names.join('\n')}`,
    () => go({ frames: names }),
    label,
    element(
      'small',
      element('span.weight', `${format(weigh(node.sums))} · `),
      shareText(node.share),
    ),
  );
  box.classList.toggle('context', frame.isContext === true);
  box.classList.toggle('failing', node.sums.failed > 0);

  withStyle(box, {
    '--hue': hueOf(frame.name),
    '--depth': names.length - 1,
    left: percent(node.left),
    width: percent(node.share),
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

/** A failure is often quick, so it is named beside the graph where its frame is too narrow. */
function narrowFailures(groups, shareOf) {
  const narrow = groups.filter(group => group.failed > 0 && !(shareOf(group) >= READABLE));
  const linkOf = ({ value, first, code }) =>
    button(
      'button.link.bad',
      `failed path ${code}`,
      () => go({ frames: value.map(frame => frame.name) }),
      oneLine(originOf(first), 200),
    );
  return (
    narrow.length > 0 && [
      element('span.quiet', 'Failed, but too narrow to read here:'),
      narrow.slice(0, MOST_LISTED).map(linkOf),
      narrow.length > MOST_LISTED &&
        element('span.quiet', `and ${number(narrow.length - MOST_LISTED)} more`),
    ]
  );
}

function waysOut(frames) {
  const way = (name, to) => button('button.plain', name, () => go({ frames: to }), name);
  return frames.length > 0 && [way('Up one frame', frames.slice(0, -1)), way('All paths', [])];
}

byId('weight').onchange = event => go({ weight: event.target.value });

export const flame = {
  section: 'paths',
  uses: ['weight'],
  draw({ queries }, state) {
    const name = WEIGHTS.has(state.weight) ? state.weight : 'time';
    const weight = WEIGHTS.get(name);
    const groups = sumsBy(stacks, queries);
    const root = treeOf(groups);
    const shareOf = sums => weight.weigh(sums) / weight.weigh(root.sums);
    const nodes = [...visible(root, 0, [], shareOf)];
    const boxes = nodes.map(node => frameOf(node, weight));
    const depth = nodes.reduce((most, node) => Math.max(most, node.names.length), 0);
    fill(withStyle(byId('flame'), { '--depth': depth }), boxes);
    oneTabStop(boxes, (_, index) => neighboursOf(nodes, boxes, index));
    choose(byId('weight'), [...WEIGHTS.keys()], name);
    fill(
      byId('flame-note'),
      weight.weigh(root.sums) === 0 && `These queries have no ${name} to draw.`,
    );
    fill(byId('flame-ways'), waysOut(state.frames));
    fill(byId('flame-failures'), narrowFailures(groups, shareOf));
    return true;
  },
};
