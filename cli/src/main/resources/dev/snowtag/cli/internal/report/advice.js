// What `snowtag advise` would say, each finding leading to its queries.
import { fields, key, report } from './data.js';
import { breakable, button, byId, element, fill } from './dom.js';
import { amount, counted, countQueries, cut, duration, number } from './format.js';
import { showQueries } from './queries.js';
import { sourceOf } from './source.js';
import { shortName } from './stacks.js';
import { go, NO_FILTERS } from './state.js';
import { drawPager, pageOf } from './table.js';

const PAGE = 3;

/** A finding's figures are for the whole report, so its link drops the other filters. */
const filtersFor = ({ app, site, shape }) => ({
  ...NO_FILTERS,
  where: new Map([
    ['app', app],
    ['site', site],
  ]),
  shape: shape ?? '',
});

function cardOf(finding) {
  const { kind, site, app, evidence, example, savingMs } = finding;
  const spent = [
    app,
    countQueries(finding.queries),
    duration(finding.elapsedMs),
    finding.credits > 0 && `${amount(finding.credits)} credits`,
  ];
  const show = () => showQueries(filtersFor(finding));
  return element(
    'div.finding',
    element(
      'div.account',
      element(
        'h3',
        element('span.kind', kind),
        ' ',
        breakable(site === null ? '(no site)' : shortName(site)),
      ),
      element('p.quiet', spent.filter(Boolean).join(' · ')),
      element('p', evidence),
      example && element('pre', cut(example, 400)),
      element('p', element('strong', finding.advice)),
      element(
        'p.actions',
        button(
          'button.plain',
          `finding ${report.findings.indexOf(finding)}`,
          show,
          'Show its queries',
        ),
        savingMs > 0 && element('span.saving', `Would save about ${duration(savingMs)}`),
      ),
    ),
    sourceOf(site),
  );
}

/** The findings that are about at least one of these queries. */
function about(queries) {
  const [apps, sites] = [key('app'), key('site')];
  const shapesAt = new Map();
  for (let i = 0; i < queries.length; i++) {
    const place = apps.codes[queries[i]] * sites.values.length + sites.codes[queries[i]];
    if (!shapesAt.has(place)) shapesAt.set(place, new Set());
    shapesAt.get(place).add(fields.shape.codes[queries[i]]);
  }
  return report.findings.filter(({ app, site, shape }) => {
    const shapes = shapesAt.get(apps.codeOf(app) * sites.values.length + sites.codeOf(site));
    return shapes && (shape === null || shapes.has(fields.shape.codeOf(shape)));
  });
}

export const advice = {
  section: 'advice',
  uses: ['advicePage'],
  draw({ queries, filters }, state) {
    const findings = report.findings.length > 0 ? about(queries) : [];
    if (findings.length === 0) return false;
    const page = pageOf(findings, state.advicePage, PAGE);
    fill(
      byId('advice-summary'),
      counted(findings.length, 'finding'),
      filters
        ? ` of ${number(report.findings.length)}, with figures for the whole report`
        : ', the largest saving first',
    );
    fill(byId('findings'), page.items.map(cardOf));
    drawPager(byId('advice-pager'), page, advicePage => go({ advicePage }));
    return true;
  },
};
