// What `snowtag advise` would say, each finding leading to its queries.
import { copyable } from './copy.js';
import { fields, findingsOf, report } from './data.js';
import { breakable, button, byId, element, fill, withAttributes } from './dom.js';
import { oneTabStop } from './focus.js';
import { counted, countQueries, creditsText, cut, dateOf, duration, number } from './format.js';
import { showQueries } from './queries.js';
import { sourceAt } from './source.js';
import { shortName } from './stacks.js';
import { go, NO_FILTERS } from './state.js';
import { Sums, sumsBy } from './sums.js';
import { drawPager, pageOf } from './table.js';

const PAGE = 6;
const NONE = 'none';

function placeOf({ site, app, user }) {
  if (site !== null) return shortName(site);
  return app ?? `Untagged queries${user === null ? '' : ` of ${user}`}`;
}

function savingOf({ savingMs, savingCredits }) {
  const parts = [
    savingMs > 0 && duration(savingMs),
    savingCredits > 0 && creditsText(savingCredits),
  ].filter(Boolean);
  return parts.length > 0 && element('span.saving', `Would save about ${parts.join(' and ')}`);
}

/** `selected` has the sums of those of its queries that pass the filters. */
function cardOf(finding, index, selected) {
  const { app, runs, evidence, sql } = finding;
  const spent = [
    app,
    countQueries(finding.queries) + (runs > 1 ? ` in ${number(runs)} runs` : ''),
    duration(finding.queryMs),
    finding.credits > 0 && creditsText(finding.credits),
    `since ${dateOf(finding.sinceMs)}`,
  ];
  const show = () => showQueries({ ...NO_FILTERS, about: String(index) });
  return element(
    'div.finding',
    element(
      'div.account',
      element('p.quiet', spent.filter(Boolean).join(' · ')),
      element('p', evidence),
      sql && copyable('pre', 'SQL', sql, cut(sql, 400)),
      element('p', element('strong', 'Change: '), finding.advice),
      element(
        'p.actions',
        button('button.primary', 'its queries', show, 'Show its queries'),
        selected.count < finding.queries &&
          element(
            'span.quiet',
            `${number(selected.count)} of its ${number(finding.queries)} are selected now.`,
          ),
      ),
    ),
    sourceAt(finding.source, finding.site),
  );
}

/** A finding's line, and below it the whole finding if it is the open one. */
function itemOf(finding, isOpen, sums) {
  const index = report.findings.indexOf(finding);
  const line = button(
    'button.line',
    `finding ${index}`,
    () => go({ finding: isOpen ? NONE : String(index) }),
    element('span', element('span.kind', finding.kind)),
    element(
      'span',
      element('strong', breakable(placeOf(finding))),
      finding.step && element('span.quiet', ` in ${finding.step}`),
    ),
    savingOf(finding),
  );
  return element(
    'li',
    withAttributes(line, { 'aria-expanded': isOpen }),
    isOpen && cardOf(finding, index, sums[index]),
  );
}

function sumsOfFindings(queries) {
  const sums = report.findings.map(() => new Sums());
  for (const group of sumsBy(fields.findings, queries)) {
    for (const index of findingsOf(group.value)) sums[index].include(group);
  }
  return sums;
}

export const advice = {
  section: 'advice',
  uses: ['advicePage', 'finding'],
  draw({ queries, filters }, state) {
    if (report.findings.length === 0) return false;
    const sums = sumsOfFindings(queries);
    const findings = report.findings.filter((_, index) => !filters || sums[index].count > 0);
    if (findings.length === 0) return false;
    const page = pageOf(findings, state.advicePage, PAGE);
    fill(
      byId('advice-summary'),
      counted(findings.length, 'finding'),
      filters
        ? ` of ${number(report.findings.length)}, with figures for the whole report`
        : ', the largest saving first',
    );
    const wanted = state.finding || state.about;
    const open = wanted ? report.findings[+wanted] : page.items[0];
    fill(
      byId('findings'),
      page.items.map(finding => itemOf(finding, finding === open, sums)),
    );
    oneTabStop([...byId('findings').querySelectorAll('.line')]);
    drawPager(byId('advice-pager'), page, advicePage => go({ advicePage, finding: '' }));
    return true;
  },
};
