// Each query's stack: its application, step and scopes, then its calls, the outermost first.
import { combine, everyQuery, fields, key, parentOf } from './data.js';

export const withoutLine = frame => frame.replace(/:\d+$/, '');

export const framesOf = query => fields.path.of(query)?.split('\n') ?? [];

const context = name => ({ text: name, name, isContext: true });

function ownStack(query) {
  const contexts = [
    fields.root.of(query),
    key('step').of(query) ?? [],
    key('scope').of(query)?.split('/') ?? [],
  ];
  return [
    ...contexts.flat().map(context),
    ...framesOf(query).map(text => ({ text, name: withoutLine(text) })),
  ];
}

const own = combine([fields.root, key('step'), key('scope'), fields.path], ownStack);

const outer = {
  values: [null, ...own.values],
  codes: everyQuery.map(query => (parentOf(query) === null ? 0 : 1 + own.codes[parentOf(query)])),
};

/** A procedure's own calls go below the place that called the procedure. */
export const stacks = combine([own, outer], query => {
  const [stack, above] = [own.values[own.codes[query]], outer.values[outer.codes[query]]];
  return above === null || above === stack ? stack : [...above, ...stack.slice(1)];
});

/** Each frame has the least of its package that tells it from every other in the report. */
const shortNames = (() => {
  const frames = own.values.flat().filter(frame => !frame.isContext);
  const names = new Set(frames.map(frame => frame.name));
  const ending = (name, length) => name.split('.').slice(-length).join('.');
  const short = new Map();
  for (let length = 2; names.size > 0; length++) {
    const uses = new Map();
    for (const name of names) {
      uses.set(ending(name, length), (uses.get(ending(name, length)) ?? 0) + 1);
    }
    for (const name of names) {
      if (uses.get(ending(name, length)) === 1) {
        short.set(name, ending(name, length));
        names.delete(name);
      }
    }
  }
  return short;
})();

/** Such as `Checks.margins:88` for a site or a frame. */
export function shortName(frame) {
  const name = withoutLine(frame);
  return (shortNames.get(name) ?? name) + frame.slice(name.length);
}

/** The site that a query leads with, else whatever says most about its origin. */
export function originOf(query) {
  const site = key('site').of(query);
  return site === null ? fields.root.of(query) : shortName(site);
}

export const valueName = (name, value) => {
  if (value === null) return `(no ${name})`;
  return name === 'site' || name === 'caller' ? shortName(value) : value || '(empty)';
};
