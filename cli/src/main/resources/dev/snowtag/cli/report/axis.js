// The timeline's scale.
import { element, percent, withStyle } from './dom.js';
import { DAY, HOUR, MINUTE, SECOND, withMillis, zoneOffset } from './format.js';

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

export function* ticksOf({ from, to }, width) {
  const length = to - from;
  const roomy = step =>
    (step / length) * width > 30 + 7 * Math.abs(shownPart(step, length).reduce((a, b) => a - b));
  const step = STEPS.find(roomy) ?? Math.max(365 * DAY, length / 4);
  const offset = zoneOffset(from);
  for (let tick = Math.ceil((from + offset) / step) * step - offset; tick <= to; tick += step) {
    const x = ((tick - from) / length) * width;
    const label = x > 36 && x < width - 36 && withMillis(tick).slice(...shownPart(step, length));
    yield withStyle(element('div.tick', element('span', label)), { left: percent(x / width) });
  }
}
