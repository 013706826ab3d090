// All that is known of one query.
import { fields, figures, key, keys, report } from './data.js';
import { breakable, button, element, terms } from './dom.js';
import { amount, number, withMillis } from './format.js';
import { phaseBar, phaseLegend, split } from './phases.js';
import { sourceOf } from './source.js';
import { framesOf } from './stacks.js';
import { go, where } from './state.js';

/** The path shows these. */
const IN_THE_PATH = new Set(['caller', 'line', 'via']);

const known = (value, format) => (Number.isNaN(value) ? null : format(value));

function sqlOf(query) {
  const sql = fields.sql.of(query);
  return [
    sql !== null && element('pre', sql),
    sql?.length >= report.sqlLimit &&
      element('p.quiet', `Cut at ${number(report.sqlLimit)} characters.`),
  ];
}

function pathOf(query) {
  const frames = framesOf(query).map(frame =>
    element(frame === key('site').of(query) ? 'li.site' : 'li', breakable(frame)),
  );
  return frames.length > 0 && element('ol.path', frames);
}

function factsOf(query) {
  const values = [...keys]
    .filter(([name, column]) => column.of(query) !== null && !IN_THE_PATH.has(name))
    .map(([name, column]) => {
      const value = column.of(query);
      const filter = () => go({ ...where([name, value]), open: [fields.id.of(query)] });
      return [name, button('button.link', `${name} of ${query}`, filter, value || '(empty)')];
    });
  return terms([
    ['query ID', fields.id.of(query)],
    ['started', withMillis(figures.start[query])],
    [figures.ambiguous[query] ? 'probably inside' : 'inside', fields.inside.of(query)],
    ['rows', known(figures.rows[query], number)],
    ['bytes scanned', known(figures.bytes[query], number)],
    ['credits', known(figures.credits[query], amount)],
    ...values,
  ]);
}

export function detailOf(query) {
  const times = split(query, []);
  return element(
    'div.query',
    element(
      'div.account',
      fields.error.of(query) && element('p.error', fields.error.of(query)),
      sqlOf(query),
      phaseBar(times),
      element('ul.legend', phaseLegend(times)),
    ),
    element('div.account', pathOf(query), sourceOf(key('site').of(query))),
    element('dl.facts', factsOf(query)),
  );
}
