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

/** The keys that all of a finding's queries have. */
const keysOf = ({ app, site, run, runs }) =>
  new Map([['app', app], ['site', site], ...(runs === 1 ? [['run', run]] : [])]);

/** A finding's figures are for the whole report, so its link drops the other filters. */
const filtersFor = finding => ({
  ...NO_FILTERS,
  where: keysOf(finding),
  shape: finding.shape ?? '',
});

function savingOf({ savingMs, savingCredits }) {
  const parts = [
    savingMs > 0 && duration(savingMs),
    savingCredits > 0 && `${amount(savingCredits)} credits`,
  ].filter(Boolean);
  return parts.length > 0 && element('span.saving', `Would save about ${parts.join(' and ')}`);
}

function cardOf(finding) {
  const { kind, site, app, evidence, exampleSql } = finding;
  const spent = [
    app,
    countQueries(finding.queries) + (finding.runs > 1 ? ` in ${number(finding.runs)} runs` : ''),
    duration(finding.elapsedMs),
    finding.credits > 0 && `${amount(finding.credits)} credits`,
  ];
  const show = () => showQueries(filtersFor(finding));
  return element(
    'div.finding',
    element(
      'div.account',
      element('h3', element('span.kind', kind), ' ', breakable(shortName(site))),
      element('p.quiet', spent.filter(Boolean).join(' · ')),
      element('p', evidence),
      exampleSql && element('pre', cut(exampleSql, 400)),
      element('p', element('strong', 'Change: '), finding.advice),
      element(
        'p.actions',
        button(
          'button.plain',
          `finding ${report.findings.indexOf(finding)}`,
          show,
          'Show its queries',
        ),
        savingOf(finding),
      ),
    ),
    sourceOf(site),
  );
}

const siteCodes = report.findings.map(finding => key('site').codeOf(finding.site));

/** The findings that are about at least one of these queries. */
function about(queries) {
  const { codes } = key('site');
  const bySite = [];
  for (const code of siteCodes) bySite[code] = [];
  for (let i = 0; i < queries.length; i++) bySite[codes[queries[i]]]?.push(queries[i]);
  return report.findings.filter((finding, index) => {
    const wanted = [...keysOf(finding)];
    return bySite[siteCodes[index]].some(
      query =>
        wanted.every(([name, value]) => key(name).of(query) === value) &&
        (finding.shape === null || fields.shape.of(query) === finding.shape),
    );
  });
}

export const advice = {
  section: 'advice',
  uses: ['advicePage'],
  draw({ queries, filters }, state) {
    const findings = filters && report.findings.length > 0 ? about(queries) : report.findings;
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
