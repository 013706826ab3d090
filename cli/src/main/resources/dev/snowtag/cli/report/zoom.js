// Zooming the timeline, by buttons, keys or a drag. The period that it shows is a filter.
import { everyQuery } from './data.js';
import { byId, enabledIf, fill, repeatable, withAttributes, withStyle } from './dom.js';
import { ANY_TIME, during } from './period.js';
import { go } from './state.js';
import { sumOf } from './sums.js';

const SHORTEST = 4;
export const wholeReport = sumOf(everyQuery);

/** Shows this much time around a middle, kept inside the report. All of it is no filter. */
function show(middle, wanted) {
  const { start, end } = wholeReport;
  const length = Math.round(Math.max(wanted, SHORTEST));
  const from = Math.round(Math.max(start, Math.min(middle - length / 2, end - length)));
  go(length < end - start ? during(from, from + length) : ANY_TIME);
}

const MOVES = [
  { text: '←', name: 'Earlier', keys: ['ArrowLeft'], shift: -0.5, scale: 1 },
  { text: '−', name: 'Zoom out', keys: ['-'], shift: 0, scale: 2 },
  { text: '+', name: 'Zoom in', keys: ['+', '='], shift: 0, scale: 0.5 },
  { text: '→', name: 'Later', keys: ['ArrowRight'], shift: 0.5, scale: 1 },
];

export function drawZoom({ from, to }, zoomed) {
  const buttons = MOVES.map(({ text, name, shift, scale }) => {
    const move = () => show((from + to) / 2 + shift * (to - from), scale * (to - from));
    const control = repeatable('button.plain', name, move, text);
    return enabledIf(
      zoomed || scale < 1,
      withAttributes(control, { 'aria-label': name, title: name }),
    );
  });
  fill(byId('zoom'), buttons);
  byId('timeline').onkeydown = event => {
    const index = MOVES.findIndex(move => move.keys.includes(event.key));
    if (index < 0 || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    buttons[index].click();
  };
}

/** A drag across `plot` zooms; a click on it is passed to `onClick`. */
export function zoomOnDrag(plot, timeAt, onClick) {
  const band = byId('band');
  let anchor = null;
  const dragged = event => anchor !== null && Math.abs(event.clientX - anchor) > 5;

  plot.addEventListener('pointerdown', event => {
    if (event.button !== 0) return;
    anchor = event.clientX;
    plot.setPointerCapture(event.pointerId);
  });
  plot.addEventListener('pointermove', event => {
    band.hidden = !dragged(event);
    withStyle(band, {
      left: `${Math.min(anchor, event.clientX) - plot.getBoundingClientRect().left}px`,
      width: `${Math.abs(event.clientX - anchor)}px`,
    });
  });
  plot.addEventListener('pointercancel', () => {
    anchor = null;
    band.hidden = true;
  });
  plot.addEventListener('click', event => {
    const [wasDrag, a, b] = [dragged(event), timeAt(anchor), timeAt(event.clientX)];
    anchor = null;
    band.hidden = true;
    if (wasDrag) show((a + b) / 2, Math.abs(a - b));
    else if (event.detail <= 1) onClick(event);
  });
}
