// The title and the totals of the selected queries.
import { fields, key, report } from './data.js';
import { byId, element, fill, terms } from './dom.js';
import { amount, counted, duration, money, number, span } from './format.js';
import { creditsOf } from './spending.js';
import { statusBadge } from './status.js';
import { namesOf, sumOf } from './sums.js';

function titleOf(queries) {
  if (queries.length === 0) return 'No queries match';
  const apps = namesOf(key('app'), queries);
  if (apps.length === 0) return 'Query history';
  return apps.length <= 2 ? apps.join(' and ') : counted(apps.length, 'application');
}

function drawTotals(selection, sums) {
  const credits = creditsOf(selection);
  const figure = value => (report.estimated && value > 0 ? '≈ ' : '') + amount(value);
  const known = fields.status.values.some(status => status && status !== 'unknown');
  fill(
    byId('totals'),
    terms([
      ['Queries', number(sums.count)],
      [
        'Failed',
        element(sums.failed ? 'span.bad' : 'span', known ? number(sums.failed) : 'unknown'),
      ],
      ['Start to end', duration(sums.end - sums.start)],
      ['In queries', duration(sums.time)],
      report.priced && ['Credits', figure(credits)],
      report.priced && report.price !== null && ['Cost', figure(money(credits))],
    ]),
  );
}

export const heading = {
  draw(selection) {
    const { queries, filters } = selection;
    const sums = sumOf(queries);
    const runs = namesOf(key('run'), queries);
    const title = titleOf(queries);
    const scope =
      runs.length === 1 ? `Run ${runs[0]}` : runs.length > 1 && counted(runs.length, 'run');
    fill(byId('title'), title);
    fill(
      byId('subtitle'),
      runs.length === 1 && namesOf(fields.outcome, queries).map(statusBadge),
      [
        scope,
        queries.length > 0 && `${span(sums.start, sums.end)} ${report.zone}`,
        filters && `${number(queries.length)} of ${number(report.count - report.earlier)} queries`,
      ].map(part => part && element('span', part)),
    );
    document.title = [title, scope, 'Snowtag'].filter(Boolean).join(' · ');
    drawTotals(selection, sums);
  },
};
