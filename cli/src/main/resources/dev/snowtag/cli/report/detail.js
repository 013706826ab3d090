// All that is known of one query.
import { copyable, copyButton } from './copy.js';
import { fields, figures, key, keys, report } from './data.js';
import { breakable, button, byId, element, terms, withAttributes } from './dom.js';
import { jumpTo } from './focus.js';
import { creditsText, number, withMillis } from './format.js';
import { phaseBar, phaseLegend, split } from './phases.js';
import { sourceOf } from './source.js';
import { framesOf, withoutLine } from './stacks.js';
import { go, where } from './state.js';

/** The path shows these. */
const IN_THE_PATH = new Set(['caller', 'line', 'via']);

const known = (value, format) => (Number.isNaN(value) ? null : format(value));

function sqlOf(query) {
  const sql = fields.sql.of(query);
  return [
    sql !== null && copyable('pre', 'SQL', sql),
    sql?.length >= report.sqlLimit &&
      element('p.quiet', `Cut at ${number(report.sqlLimit)} characters.`),
  ];
}

/** A site is named by its latest line, which an earlier query's path may not have. */
function pathOf(query) {
  const frames = framesOf(query);
  const site = key('site').of(query);
  const place = frames.findLastIndex(
    frame => site !== null && withoutLine(frame) === withoutLine(site),
  );
  const items = frames.map((frame, index) =>
    element(index === place ? 'li.site' : 'li', breakable(frame)),
  );
  return items.length > 0 && element('ol.path', items);
}

/** A value is plain text, so that it can be selected. What acts on it stands beside it. */
function valueOfKey(name, value, query) {
  const filter = () => go({ ...where([name, value]), open: [fields.id.of(query)] });
  return [
    element('span.value', value || '(empty)'),
    copyButton(name, value),
    withAttributes(button('button.small', `${name} of ${query}`, filter, 'Filter'), {
      title: `Filter by this ${name}`,
    }),
  ];
}

export const idOf = (name, id) => id && [element('span.value', id), copyButton(name, id)];

function factsOf(query) {
  const values = [...keys]
    .filter(([name, column]) => column.of(query) !== null && !IN_THE_PATH.has(name))
    .map(([name, column]) => [name, valueOfKey(name, column.of(query), query)]);
  return terms([
    ['query ID', idOf('query ID', fields.id.of(query))],
    ['started', withMillis(figures.start[query])],
    [
      figures.ambiguous[query] ? 'probably inside' : 'inside',
      idOf('the ID of its request', fields.inside.of(query)),
    ],
    ['rows', known(figures.rows[query], number)],
    ['bytes scanned', known(figures.bytes[query], number)],
    ['spent', known(figures.credits[query], creditsText)],
    ...values,
  ]);
}

function waterfallLink(query) {
  const show = () => {
    go({ waterfall: fields.id.of(query) });
    jumpTo(byId('fall-name'));
  };
  return (
    figures.unit[query] >= 0 &&
    element(
      'p',
      button('button.link', `execution of ${query}`, show, 'Show this execution of its step'),
    )
  );
}

export function detailOf(query) {
  const times = split(query, []);
  return element(
    'div.query',
    element(
      'div.account',
      fields.error.of(query) && copyable('p.error', 'error', fields.error.of(query)),
      sqlOf(query),
      phaseBar(times),
      element('ul.legend', phaseLegend(times)),
      waterfallLink(query),
    ),
    element('div.account', pathOf(query), sourceOf(query)),
    element('dl.facts', factsOf(query)),
  );
}
