// The search box, and a chip for each other filter that is on.
import { report } from './data.js';
import { button, byId, element, fill, onClick, withAttributes } from './dom.js';
import { jumpToSection } from './focus.js';
import { STATUS } from './lists.js';
import { ANY_TIME, periodText } from './period.js';
import { shortName, valueName } from './stacks.js';
import { amend, go, NO_FILTERS, where } from './state.js';

function* chipsOf(state, period) {
  for (const [name, value] of state.where) {
    const text = value === null ? `no ${name}` : `${name}: ${valueName(name, value)}`;
    yield [text, where([name, undefined])];
  }
  if (state.status) yield [`${STATUS}: ${state.status}`, { status: '' }];
  if (state.about) {
    yield [`finding: ${report.findings[+state.about]?.kind ?? state.about}`, { about: '' }];
  }
  if (state.beside) yield [`the execution of ${state.beside}`, { beside: '' }];
  if (state.frames.length > 0) yield [`under: ${shortName(state.frames.at(-1))}`, { frames: [] }];
  if (period) yield [periodText(period), ANY_TIME];
}

/** A chip that is removed hands the focus to the next one, or to the search box. */
function remove(index, change) {
  go(change);
  const left = byId('chips').querySelectorAll('.chip');
  (left[index] ?? left[index - 1] ?? byId('search')).focus({ preventScroll: true });
}

function drawChips(state, period) {
  const chips = [...chipsOf(state, period)].map(([text, change], index) =>
    withAttributes(
      button('button.chip', `chip ${text}`, () => remove(index, change), element('span', text)),
      { 'aria-label': `Remove the filter ${text}`, title: text },
    ),
  );
  const clear = button('button.link', 'clear', () => remove(0, NO_FILTERS), 'Clear all');
  fill(byId('chips'), chips, chips.length > 1 && clear);
}

/** The search as it stood before any deleting, which is what Back should bring back. */
let wholeSearch = '';

byId('search').oninput = ({ target, inputType }) => {
  const search = target.value;
  if (search === '') {
    amend({ search: wholeSearch }, target);
    go({ search });
    return;
  }
  if (!inputType?.startsWith('delete') || !wholeSearch.includes(search)) wholeSearch = search;
  go({ search }, { by: target });
};

onClick(byId('clear'), () => remove(0, NO_FILTERS));
for (const link of byId('sections').children) link.onclick = () => jumpToSection(link.value);

export const filters = {
  draw({ queries, period }, state) {
    if (byId('search').value !== state.search) byId('search').value = state.search;
    drawChips(state, period);
    byId('nothing').hidden = queries.length > 0;
  },
};
