// What failed: one failure in full, then each other site's.
import { copyable, copyButton } from './copy.js';
import { end, fields, figures, hasFailed, key, wasRetried } from './data.js';
import { idOf } from './detail.js';
import { breakable, button, byId, element, fill } from './dom.js';
import { counted, countQueries, cut, dateAndTime, number, oneLine } from './format.js';
import { reveal, showQueries } from './queries.js';
import { sourceOf } from './source.js';
import { originOf } from './stacks.js';
import { filtersOf, where } from './state.js';
import { runStatus } from './status.js';
import { keep, sumsBy } from './sums.js';

const MOST_OTHERS = 4;

/** A failure that stopped a job comes before a person's slip, or one that was retried with success. */
const urgency = query => (key('run').of(query) === null ? 1 : 2) - (wasRetried(query) ? 2 : 0);

/** The latest run comes first, and within it the failure that came first, as the likely cause. */
function ranked(failed) {
  const { codes } = key('run');
  const latest = new Map();
  for (const query of failed) latest.set(codes[query], query);
  return failed.sort(
    (a, b) =>
      urgency(b) - urgency(a) || latest.get(codes[b]) - latest.get(codes[a]) || end(a) - end(b),
  );
}

const showGroup = group => showQueries({ ...where(['site', group.value]), status: 'failed' });

function cardOf(query, message, group) {
  const place = [
    key('app').of(query),
    key('step').of(query),
    key('run').of(query),
    dateAndTime(figures.start[query]),
  ];
  const [sql, trace] = [fields.sql.of(query), key('trace_id').of(query)];
  return element(
    'div.finding',
    element(
      'div.account',
      element('h3', breakable(originOf(query))),
      element('p.quiet', place.filter(Boolean).join(' · ')),
      copyable('p.error', 'error', message, cut(message, 1000)),
      wasRetried(query) && element('p', 'It was retried with success.'),
      sql && copyable('pre', 'SQL', sql, cut(sql, 600)),
      fields.id.of(query) && element('p.quiet', 'Query ID ', idOf('query ID', fields.id.of(query))),
      element(
        'p.actions',
        button('button.primary', 'failure', () => reveal(query), 'Open this query'),
        group?.count > 1 &&
          button(
            'button.plain',
            'failures',
            () => showGroup(group),
            `All ${number(group.count)} from here`,
          ),
        trace && copyButton('trace_id', trace, 'Copy its trace ID'),
      ),
    ),
    sourceOf(query),
  );
}

function otherOf(group) {
  return element(
    'li',
    button(
      'button.line',
      `failures of ${group.value}`,
      () => showGroup(group),
      element('strong', group.value === null ? '(no site)' : breakable(originOf(group.first))),
      element('span', oneLine(fields.error.of(group.first), 200)),
      element('span.quiet', countQueries(group.count)),
    ),
  );
}

const ENDINGS = new Map([
  ['failed', 'failed, though none of its queries did'],
  ['unfinished', 'did not finish'],
]);

const isOfWholeRuns = state =>
  !filtersOf({
    ...state,
    where: new Map([...state.where].filter(([name]) => name !== 'app' && name !== 'run')),
  });

/** A journal also knows of runs that died outside any query. The last one is the nearest clue. */
function drawBadEnding(queries) {
  const query = queries.findLast(each => fields.ending.of(each) && ENDINGS.has(runStatus(each)));
  if (query === undefined) return false;
  fill(byId('failures-title'), `The last query of a run that ${ENDINGS.get(runStatus(query))}`);
  const message = `The journal says that ${fields.ending.of(query)}.`;
  fill(byId('failure-list'), cardOf(query, message, null));
  return true;
}

export const failures = {
  section: 'failures',
  draw({ queries }, state) {
    const failed = ranked(keep(queries, hasFailed));
    if (failed.length === 0) return isOfWholeRuns(state) && drawBadEnding(queries);
    const [first, ...others] = sumsBy(key('site'), failed);
    const all = () => showQueries({ status: 'failed' });
    fill(
      byId('failures-title'),
      failed.length === 1 ? 'Failure' : counted(failed.length, 'failure'),
    );
    fill(
      byId('failure-list'),
      cardOf(
        first.first,
        fields.error.of(first.first) ?? 'The source has no error message.',
        first,
      ),
      others.length > 0 && element('ul.lines', others.slice(0, MOST_OTHERS).map(otherOf)),
      others.length > MOST_OTHERS &&
        button(
          'button.link',
          'all failures',
          all,
          `Show all, from ${number(others.length + 1)} sites`,
        ),
    );
    return true;
  },
};
