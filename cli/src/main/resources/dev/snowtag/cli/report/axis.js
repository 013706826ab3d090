// The scales of the timeline and the waterfall.
import { element, percent, withStyle } from './dom.js';
import { DAY, duration, HOUR, MINUTE, SECOND, withMillis, zoneOffset } from './format.js';

const STEPS = [
  ...[1, 5, 20, 100, 200, 500],
  ...[1, 2, 5, 10, 30].map(n => n * SECOND),
  ...[1, 2, 5, 10, 30].map(n => n * MINUTE),
  ...[1, 3, 6, 12].map(n => n * HOUR),
  ...[1, 2, 4, 7, 14, 30, 60, 120].map(n => n * DAY),
];

/** The part of `2027-01-31 09:30:00.000` that changes from tick to tick. */
function shownPart(step, length) {
  if (step >= DAY) return [0, 10];
  if (length > DAY / 2) return [5, 16];
  if (step >= MINUTE) return [11, 16];
  return [11, step >= SECOND ? 19 : 23];
}

function tickAt(share, width, label) {
  const fits = share * width > 36 && share * width < width - 36;
  return withStyle(element('div.tick', element('span', fits && label)), { left: percent(share) });
}

/** Ticks that count from the left edge. */
export function elapsedTicksOf(length, width) {
  const step = STEPS.find(each => (each / length) * width > 70) ?? length;
  return Array.from({ length: 1 + Math.floor(length / step) }, (_, tick) =>
    tickAt((tick * step) / length, width, duration(tick * step)),
  );
}

export function* ticksOf({ from, to }, width) {
  const length = to - from;
  const roomy = step =>
    (step / length) * width > 30 + 7 * Math.abs(shownPart(step, length).reduce((a, b) => a - b));
  const step = STEPS.find(roomy) ?? Math.max(365 * DAY, length / 4);
  const offset = zoneOffset(from);
  for (let tick = Math.ceil((from + offset) / step) * step - offset; tick <= to; tick += step) {
    yield tickAt((tick - from) / length, width, withMillis(tick).slice(...shownPart(step, length)));
  }
}
