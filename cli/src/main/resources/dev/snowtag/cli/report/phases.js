// The phases of a query's time, in the order in which it goes through them.
import { figures } from './data.js';
import { element, withStyle } from './dom.js';
import { duration } from './format.js';

const knowsPhases = figures.execution.some(millis => millis >= 0);

export const PHASES = [
  { style: 'compiling', name: 'Compiling', millis: figures.compile },
  { style: 'queued', name: 'Queued', millis: figures.queue },
  { style: 'blocked', name: 'Waiting for a lock', millis: figures.blocked },
  { style: 'running', name: 'Running', millis: figures.execution },
  knowsPhases
    ? { style: 'other', name: 'Other', millis: figures.elapsed }
    : { style: 'running', name: 'Elapsed', millis: figures.elapsed },
];

/** Writes each phase's time into `times`. They add up to the elapsed time: the last has the rest. */
export function split(query, times) {
  let left = figures.elapsed[query];
  for (let phase = 0; phase < PHASES.length; phase++) {
    times[phase] = Math.min(PHASES[phase].millis[query] || 0, left);
    left -= times[phase];
  }
  return times;
}

const spent = times =>
  PHASES.map((phase, index) => ({ ...phase, time: times[index] })).filter(each => each.time > 0);

export const describePhases = times =>
  spent(times)
    .map(({ name, time }) => `${name} ${duration(time)}`)
    .join(', ');

export const phaseLegend = times =>
  spent(times).map(({ style, name, time }) =>
    element('li', element(`i.${style}`), `${name} `, element('b', duration(time))),
  );

export const phaseBar = times =>
  element(
    'div.phases',
    spent(times).map(({ style, time }) => withStyle(element(`i.${style}`), { flex: time })),
  );
