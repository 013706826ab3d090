// The title and the totals. Under a run's name stand the run's own times, and a figure of only
// some of its queries says so.
import { fields, key, report, reported } from './data.js';
import { breakable, byId, element, fill, terms } from './dom.js';
import { amount, counted, countQueries, duration, money, number, span } from './format.js';
import { creditsOf } from './spending.js';
import { knowsStatus, statusBadge } from './status.js';
import { keep, namesOf, sumOf } from './sums.js';
import { onlyRunOf } from './wholeRuns.js';

function titleOf(queries) {
  if (queries.length === 0) return 'No queries match';
  const apps = namesOf(key('app'), queries);
  if (apps.length === 0) return 'Query history';
  return apps.length <= 2 ? apps.join(' and ') : counted(apps.length, 'application');
}

function runsOf(queries) {
  const runs = namesOf(key('run'), queries).length;
  const outside = keep(queries, query => key('run').codes[query] === 0).length;
  return (
    runs > 0 &&
    counted(runs, 'run') + (outside > 0 ? `, and ${countQueries(outside)} of no run` : '')
  );
}

const figure = value => (report.estimated && value > 0 ? '≈ ' : '') + amount(value);

function drawTotals(selection, sums, run) {
  const isPart = run !== null && sums.count < run.count;
  const outOf = (format, part, whole) => [
    format(part),
    isPart && element('small', ` of ${format(whole).replace('≈ ', '')}`),
  ];
  const credits = creditsOf(selection);
  const timed = run ?? sums;
  fill(
    byId('totals'),
    terms([
      ['Queries', outOf(number, sums.count, run?.count)],
      [
        'Failed',
        knowsStatus
          ? element(sums.failed ? 'span.bad' : 'span', outOf(number, sums.failed, run?.failed))
          : 'unknown',
      ],
      sums.count > 0 && [run ? 'The run took' : 'Start to end', duration(timed.end - timed.start)],
      ['In queries', outOf(duration, sums.time, run?.time)],
      report.priced && ['Credits', outOf(figure, credits, run?.credits)],
      report.priced &&
        report.price !== null && [
          'Cost',
          outOf(figure, money(credits), money(run?.credits ?? null)),
        ],
    ]),
  );
}

export const heading = {
  draw(selection) {
    const { queries, filters } = selection;
    const sums = sumOf(queries);
    const run = onlyRunOf(queries);
    const title = titleOf(queries);
    const scope = run ? `Run ${run.name}` : runsOf(queries);
    const timed = run ?? sums;
    fill(byId('title'), breakable(title));
    fill(
      byId('subtitle'),
      run && namesOf(fields.outcome, queries).map(statusBadge),
      [
        scope,
        queries.length > 0 && `${span(timed.start, timed.end)} ${report.zone}`,
        filters && !run && `${number(queries.length)} of ${countQueries(reported.length)}`,
      ].map(part => part && element('span', part)),
    );
    document.title = [title, scope, 'Snowtag'].filter(Boolean).join(' · ');
    drawTotals(selection, sums, run);
  },
};
