// Credits over time: a bar for each period, stacked by the dearest values of the key.
import { barId, barName, bounds, unit } from './bars.js';
import { button, element, fill, percent, withAttributes, withStyle } from './dom.js';
import { oneTabStop, rowKeys } from './focus.js';
import { amountsUpTo, creditsText } from './format.js';
import { during } from './period.js';
import { creditsByBar } from './spending.js';
import { go } from './state.js';

const MOST_LABELS = 8;
const COUNT = bounds.length - 1;

/** The dearest rows get a colour each, the others share one, and idle time has the last. */
const STYLES = [0, 1, 2, 3, 4, 5, 'rest', 'idle'].map(each => `series-${each}`);
const [REST, IDLE] = [STYLES.length - 2, STYLES.length - 1];
const seriesOf = (row, place) => (row.isIdle ? IDLE : Math.min(place, REST));

export const styleOf = (row, place) => COUNT > 1 && STYLES[seriesOf(row, place)];

/** Names some bars, evenly spread. A narrow screen shows fewer. */
function labels() {
  const step = Math.ceil(COUNT / MOST_LABELS);
  const all = [];
  for (let bar = Math.floor(step / 2); bar < COUNT - (step - 1) / 2; bar += step) {
    const name = barId(bar).slice(unit === 'hour' ? 11 : 0);
    all.push(withStyle(element('span', name), { left: percent((bar + 0.5) / COUNT) }));
  }
  return all;
}

const bandOf = (side, { from, to }) =>
  withStyle(element(`i.${side}`), {
    left: percent(from / COUNT),
    width: percent((to - from) / COUNT),
  });

const show = bar => go(during(bounds[bar], bounds[bar + 1]));

export function costChart(column, rows, selection, comparison) {
  if (COUNT < 2) return null;
  const series = creditsByBar(column, rows, selection, STYLES.length, place =>
    seriesOf(rows[place], place),
  ).map((credits, index) => ({
    credits,
    style: STYLES[index],
    name: index < REST ? rows[index]?.name : ['Others', '(idle)'][index - REST],
  }));
  const totals = bounds
    .slice(1)
    .map((_, bar) => series.reduce((sum, each) => sum + each.credits[bar], 0));
  const most = Math.max(...totals);
  if (most === 0) return null;
  const credits = amountsUpTo(most);
  const partsOf = bar => series.filter(each => each.credits[bar] > 0);
  const totalOf = bar => `${barName(bar)}: ${creditsText(totals[bar])}`;

  // A finger cannot hover, so a bar's figures have a place of their own, and a tap only reads.
  const reading = element('div.reading');
  const read = bar => {
    bars.forEach((each, index) => {
      each.classList.toggle('read', index === bar);
    });
    fill(
      reading,
      element(
        'p',
        element('strong', totalOf(bar)),
        ' ',
        button('button.link', 'this bar', () => show(bar), `Show only this ${unit}`),
      ),
      element(
        'ul.legend',
        partsOf(bar).map(each =>
          element(
            'li',
            element(`i.${each.style}`),
            `${each.name} `,
            element('b', credits(each.credits[bar])),
          ),
        ),
      ),
    );
  };
  let touched = false;
  const bars = totals.map((_, bar) => {
    const parts = partsOf(bar).map(each =>
      withStyle(element(`i.${each.style}`), { height: percent(each.credits[bar] / most) }),
    );
    const node = button('button.bar', `bar ${bar}`, () => touched || show(bar), parts);
    node.onfocus = () => read(bar);
    return withAttributes(node, { 'aria-label': totalOf(bar) });
  });
  oneTabStop(bars, rowKeys);
  const group = withAttributes(element('div.bars', bars), {
    role: 'group',
    'aria-label': `Credits by ${unit}`,
  });
  // Bars can be narrower than a finger, so it may slide along them.
  group.onpointerdown = group.onpointermove = ({ clientX, pointerType }) => {
    const { left, width } = group.getBoundingClientRect();
    touched = pointerType === 'touch';
    read(Math.max(0, Math.min(Math.floor(((clientX - left) / width) * COUNT), COUNT - 1)));
  };
  group.onkeydown = () => {
    touched = false;
  };
  read(totals.indexOf(most));
  return [
    element('p.quiet', `${credits(most)} credits ${unit === 'hour' ? 'an' : 'a'} ${unit}`),
    group,
    comparison &&
      element('div.bands', bandOf('before', comparison.before), bandOf('after', comparison.after)),
    element('div.bar-labels', labels()),
    reading,
  ];
}
