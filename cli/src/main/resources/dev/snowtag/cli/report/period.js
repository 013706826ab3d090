// The filter by time. Its ends are kept as they were typed, in the address or in a field.
import { DAY, dateAndTime, span, zoneOffset } from './format.js';

// An address turns the plus of an offset into a space.
const TIME =
  /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d)?(?:[.,](\d+))? ?(Z|UTC|[-+ ]\d\d(?::?\d\d)?)?)?$/i;

function offsetOf(zone) {
  const digits = zone.replace(/\D/g, '').padEnd(4, '0');
  return (zone[0] === '-' ? -1 : 1) * (digits.slice(0, 2) * 60 + Number(digits.slice(2))) * 60_000;
}

/** A time with no offset is on the report's clocks, whatever the reader's. NaN if unreadable. */
export function timeOf(text) {
  const [, date, clock = '00:00', seconds = ':00', fraction = '', zone] =
    TIME.exec(text.trim()) ?? [];
  const wall = Date.parse(`${date}T${clock}${seconds}.${fraction.padEnd(3, '0').slice(0, 3)}Z`);
  // Browsers roll February 30 over into March.
  if (Number.isNaN(wall) || !new Date(wall).toISOString().startsWith(date)) return NaN;
  if (zone !== undefined) return wall - offsetOf(zone);
  // Of an hour that the clocks repeat this takes the first, and in one that they skip it goes on.
  const [earlier, later] = [wall - DAY, wall + DAY].map(near => wall - zoneOffset(near));
  const fits = millis => millis + zoneOffset(millis) === wall;
  return fits(earlier) || !fits(later) ? earlier : later;
}

/** Null where no time is chosen. An end that is missing, or unreadable, is infinite. */
export function periodOf(state) {
  const [from, to] = [timeOf(state.from), timeOf(state.to)];
  if (Number.isNaN(from) && Number.isNaN(to)) return null;
  return { from: Number.isNaN(from) ? -Infinity : from, to: Number.isNaN(to) ? Infinity : to };
}

export const ANY_TIME = { from: '', to: '' };

/** The change that chooses this time. */
export const during = (from, to) => ({
  from: new Date(from).toISOString(),
  to: new Date(to).toISOString(),
});

export function periodText({ from, to }) {
  if (to === Infinity) return `from ${dateAndTime(from)}`;
  return from === -Infinity ? `until ${dateAndTime(to)}` : span(from, to);
}
