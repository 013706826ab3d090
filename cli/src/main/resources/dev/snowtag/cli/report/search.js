// Which queries have a text, or ran under a line of code that it names.
import { everyQuery, fields, keys } from './data.js';

const searched = [
  ...keys.values(),
  fields.id,
  fields.status,
  fields.error,
  fields.sql,
  fields.path,
  fields.root,
]
  .filter(column => column.values.length > 1)
  .sort((a, b) => a.values.length - b.values.length);

const literally = text => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** Any white space matches any other, as a row shows SQL on one line. Line 8 is not line 88. */
const patternOf = text =>
  text.split(/\s+/).map(literally).join('\\s+') + (/[a-z]:\d+$/i.test(text) ? '(?!\\d)' : '');

/** As in `at app//com.acme.Checks$1.lambda$run$0(Checks.java:88)`. */
const STACK_FRAME = /([\w.]+?)(?:Kt)?(?:\$[\w$]*)?\.[\w$<>]+\([\w$]+\.\w+:(\d+)\)/g;

/** As in `src/com/acme/Checks.java:88`, or `Checks.java#L88` at the end of a link. */
const FILE = /(?:^|[/\\])([\w$]+)\.(?:java|kt|scala|groovy)(?:(?::|#L)(\d+)(?::\d+)?)?$/;

/** A tag names a lambda or an inner class in its own way, so only class and line must fit. */
const framePattern = (type, line) =>
  `(?:^|[.\\n])${literally(type)}(?:[.$][^.\\n]+)+:${line ?? '\\d+'}(?!\\d)`;

/** Of a whole stack trace, the innermost frame that some query has is meant. */
function placePattern(text) {
  const file = FILE.exec(text);
  if (file) return framePattern(file[1], file[2]);
  return [...text.matchAll(STACK_FRAME)]
    .map(([, type, line]) => framePattern(type, line))
    .find(pattern => fields.path.values.some(RegExp.prototype.test, new RegExp(pattern)));
}

const [UNTRIED, MISS, HIT] = [0, 1, 2];

/** Each distinct value is tried at most once, and not for a query that is marked already. */
function markMatches({ values, codes }, pattern, found) {
  const results = new Uint8Array(values.length);
  results[0] = MISS;
  for (let query = 0; query < codes.length; query++) {
    if (found[query]) continue;
    const code = codes[query];
    if (results[code] === UNTRIED) results[code] = pattern.test(values[code]) ? HIT : MISS;
    if (results[code] === HIT) found[query] = 1;
  }
}

let last = { text: null };

/** 1 for each query that is found. */
export function search(text) {
  if (text !== last.text) {
    const found = new Uint8Array(everyQuery.length);
    const pattern = new RegExp(patternOf(text), 'i');
    for (const column of searched) markMatches(column, pattern, found);
    const place = placePattern(text);
    if (place) {
      for (const column of [fields.path, keys.get('site')].filter(Boolean)) {
        markMatches(column, new RegExp(place), found);
      }
    }
    last = { text, found };
  }
  return last.found;
}
