// What `snowtag advise` would say, each finding leading to its queries.
import { fields, key, report } from './data.js';
import { breakable, button, byId, element, fill, withAttributes } from './dom.js';
import { oneTabStop } from './focus.js';
import { amount, counted, countQueries, cut, duration, number } from './format.js';
import { showQueries } from './queries.js';
import { sourceOf } from './source.js';
import { shortName } from './stacks.js';
import { go, NO_FILTERS } from './state.js';
import { drawPager, pageOf } from './table.js';

const PAGE = 6;
const NONE = 'none';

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
  const { site, app, runs, evidence, exampleSql } = finding;
  const spent = [
    app,
    countQueries(finding.queries) + (runs > 1 ? ` in ${number(runs)} runs` : ''),
    duration(finding.elapsedMs),
    finding.credits > 0 && `${amount(finding.credits)} credits`,
  ];
  const show = () => showQueries(filtersFor(finding));
  return element(
    'div.finding',
    element(
      'div.account',
      element('p.quiet', spent.filter(Boolean).join(' · ')),
      element('p', evidence),
      exampleSql && element('pre', cut(exampleSql, 400)),
      element('p', element('strong', 'Change: '), finding.advice),
      element('p.actions', button('button.primary', 'its queries', show, 'Show its queries')),
    ),
    sourceOf(site),
  );
}

/** A finding's line, and below it the whole finding if it is the open one. */
function itemOf(finding, isOpen) {
  const index = String(report.findings.indexOf(finding));
  const line = button(
    'button.line',
    `finding ${index}`,
    () => go({ finding: isOpen ? NONE : index }),
    element('span', element('span.kind', finding.kind)),
    element('strong', breakable(shortName(finding.site))),
    savingOf(finding),
  );
  return element(
    'li',
    withAttributes(line, { 'aria-expanded': isOpen }),
    isOpen && cardOf(finding),
  );
}

const codesBySite = new Map(key('site').values.map((site, code) => [site, code]));

/** The findings that are about at least one of these queries. */
function about(queries) {
  const [apps, runs, sites] = ['app', 'run', 'site'].map(key);
  const bySite = sites.values.map(() => []);
  for (let i = 0; i < queries.length; i++) bySite[sites.codes[queries[i]]].push(queries[i]);
  return report.findings.filter(finding =>
    bySite[codesBySite.get(finding.site)]?.some(
      query =>
        (finding.runs > 1 || runs.of(query) === finding.run) &&
        apps.of(query) === finding.app &&
        (finding.shape === null || fields.shape.of(query) === finding.shape),
    ),
  );
}

export const advice = {
  section: 'advice',
  uses: ['advicePage', 'finding'],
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
    const open = state.finding ? report.findings[state.finding] : page.items[0];
    fill(
      byId('findings'),
      page.items.map(finding => itemOf(finding, finding === open)),
    );
    oneTabStop([...byId('findings').querySelectorAll('.line')]);
    drawPager(byId('advice-pager'), page, advicePage => go({ advicePage, finding: '' }));
    return true;
  },
};
