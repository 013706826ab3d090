// Elements. Whatever comes from history, source code or the address enters the page as a text node
// or an attribute's value, never as markup.

export const byId = id => document.getElementById(id);

const present = children => children.flat(Infinity).filter(child => child || child === 0);

/** `name` is a tag with its classes, as in `td.figure`. Children that are false or null drop out. */
export function element(name, ...children) {
  const [tag, ...classes] = name.split('.');
  const node = document.createElement(tag);
  if (classes.length > 0) node.className = classes.join(' ');
  node.append(...present(children));
  return node;
}

export const fill = (node, ...children) => node.replaceChildren(...present(children));

export function withAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

/** The page's policy allows no style attribute, but it does allow this. */
export function withStyle(node, properties) {
  for (const [name, value] of Object.entries(properties)) node.style.setProperty(name, value);
  return node;
}

export const percent = share => `${100 * share}%`;

const isSelected = node => !getSelection().isCollapsed && node.contains(getSelection().anchorNode);

/**
 * Runs an action once for a double click, since the first click has already changed the page, and
 * not at all at the end of a drag that selected text.
 */
export function onClick(node, action) {
  node.onclick = event =>
    (event.detail === 0 || (event.detail === 1 && !isSelected(node))) && action(event);
  return node;
}

/** `identity` finds the button again after a redraw, so that it keeps the focus. */
export function button(name, identity, action, ...children) {
  const node = element(name, ...children);
  return onClick(withAttributes(node, { type: 'button', 'data-focus': identity }), () => {
    node.focus({ preventScroll: true }); // Safari leaves a clicked button without the focus.
    action();
  });
}

/** For a button that is meant to be pressed again and again. */
export function repeatable(name, identity, action, ...children) {
  return Object.assign(button(name, identity, action, ...children), { onclick: action });
}

/** Unlike `disabled`, this lets a button keep the focus. */
export function enabledIf(enabled, node) {
  if (!enabled) node.onclick = null;
  return withAttributes(node, { 'aria-disabled': !enabled });
}

/** A long name may break after its dots, rather than anywhere. */
export const breakable = text =>
  text.split(/(?<=[./])/, 200).map(part => [part, document.createElement('wbr')]);

/** A name that loses its start where it has no room, since its end tells it from its neighbours. */
export const keepingEnd = text => element('span.keeping-end', element('bdi', text));

/** A list of `[term, value]`, less those with no value. */
export const terms = pairs =>
  pairs
    .filter(pair => pair && pair[1] !== null)
    .map(([term, value]) => element('div', element('dt', term), element('dd', value)));

export function choose(select, names, chosen) {
  fill(
    select,
    names.map(name => new Option(name, name, false, name === chosen)),
  );
}
