// A site's lines of code and their owner, where the report was made with a checkout.
import { fields, key, report } from './data.js';
import { breakable, byId, element, fill, withAttributes } from './dom.js';
import { namesOf } from './sums.js';

const sources = new Map(report.sources.map(source => [source.file, source]));

function codeOf(lines) {
  const indents = lines.filter(line => line.text.trim()).map(line => line.text.search(/\S/));
  const indent = Math.min(...indents);
  return element(
    'pre.code',
    lines.map(({ number, text, isSite }) =>
      withAttributes(element(isSite ? 'mark' : 'span', text.slice(indent)), {
        'data-line': number,
      }),
    ),
  );
}

export const sourceOf = query => sourceAt(fields.source.of(query), key('site').of(query));

export function sourceAt(file, site) {
  const source = sources.get(file);
  if (source === undefined) {
    return (
      report.hasCheckout && site !== null && element('p.quiet', 'This site is not in the checkout.')
    );
  }
  return element(
    'figure.source',
    element(
      'figcaption',
      element('span', breakable(source.file)),
      source.owner && element('span.owner', source.owner),
    ),
    source.lines.length > 0 && codeOf(source.lines),
  );
}

/** The site that the page is filtered by. */
export const siteView = {
  section: 'site',
  draw({ queries }, state) {
    const site = state.where.get('site');
    // A script runner is one site for many files.
    if (!site || namesOf(fields.source, queries).length !== 1) return false;
    fill(byId('site-name'), breakable(site));
    fill(byId('site-source'), sourceOf(queries.find(query => fields.source.of(query))));
    return true;
  },
};
