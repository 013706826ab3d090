// Draws every view from the state.
import { advice } from './advice.js';
import { cost } from './cost.js';
import { report } from './data.js';
import { byId, element, fill } from './dom.js';
import { failures } from './failures.js';
import { filters } from './filters.js';
import { flame } from './flame.js';
import { clearTheBar, keepingPlace } from './focus.js';
import { heading } from './heading.js';
import { lists } from './lists.js';
import { notices } from './notices.js';
import { jumpToOpenQuery, queryTable } from './queries.js';
import { runTable } from './runs.js';
import { selectionOf } from './selection.js';
import { siteView } from './source.js';
import { currentState, drawWith } from './state.js';
import { stepTable } from './steps.js';
import { timeline } from './timeline.js';
import { hideTooltip } from './tooltip.js';

// A view has `draw(selection, state)`, and `uses`: the choices that it reads beside the filters.
// One with a `section` is hidden when no query matches, or when its `draw` returns false.
// One that `isPainted` is drawn in pixels, and so again when the window's width changes.
const VIEWS = [
  heading,
  filters,
  notices,
  lists,
  siteView,
  failures,
  advice,
  stepTable,
  timeline,
  flame,
  cost,
  runTable,
  queryTable,
];

/** What each view was last drawn from. */
const drawn = new Map();

function drawView(view, selection, state) {
  const inputs = JSON.stringify([selection.filters, view.uses?.map(name => state[name])]);
  if (drawn.get(view) === inputs) return;
  drawn.set(view, inputs);
  if (!view.section) {
    view.draw(selection, state);
    return;
  }
  const section = byId(view.section);
  section.hidden = selection.queries.length === 0 && !view.showsNothing?.(selection);
  section.hidden ||= !view.draw(selection, state);
  for (const link of byId('sections').children) link.hidden = byId(link.value).hidden;
}

function draw(state) {
  const selection = selectionOf(state);
  hideTooltip();
  keepingPlace(() => {
    for (const view of VIEWS) drawView(view, selection, state);
    clearTheBar();
  });
}

fill(
  byId('notes'),
  report.notes.map(note => element('p', note)),
);
document.body.classList.remove('loading');
drawWith(draw, jumpToOpenQuery);

let width = innerWidth;
addEventListener('resize', () => {
  if (width === innerWidth) return;
  width = innerWidth;
  for (const view of VIEWS.filter(each => each.isPainted)) drawn.delete(view);
  draw(currentState());
});
