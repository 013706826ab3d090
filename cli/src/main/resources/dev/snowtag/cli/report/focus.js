// Where the keyboard's focus goes.
import { byId } from './dom.js';

const withIdentity = identity =>
  [...document.querySelectorAll('[data-focus]')].find(node => node.dataset.focus === identity);

/** Focuses an element, and scrolls its row or section to just under the bar. */
export function jumpTo(node) {
  node.focus({ preventScroll: true });
  node.closest('tr, #waterfall, section').scrollIntoView();
}

export const jumpToSection = id => jumpTo(byId(id).querySelector('h2'));

/**
 * Redraws without losing the reader's place: the control in use keeps the focus and its place on
 * the screen. If it is gone, its section's heading takes the focus.
 */
export function keepingPlace(redraw) {
  const active = document.activeElement;
  const section = active.closest('section');
  const tops = [active, section].map(node => node?.getBoundingClientRect().top);
  redraw();
  if (active === document.body) return;
  const same = active.isConnected ? active : withIdentity(active.dataset.focus);
  if (same?.checkVisibility()) {
    if (section) scrollBy(0, same.getBoundingClientRect().top - tops[0]);
    same.focus({ preventScroll: true });
  } else if (section?.checkVisibility()) {
    scrollBy(0, section.getBoundingClientRect().top - tops[1]);
    section.querySelector('h2').focus();
  } else {
    byId('title').focus({ preventScroll: true });
  }
}

const listKeys = (items, index) => ({
  ArrowUp: items[index - 1],
  ArrowDown: items[index + 1],
});

/**
 * Makes a list one stop for Tab, with the arrow keys to move inside it. `neighbours` gives the item
 * that each key leads to. Any other key is the browser's.
 */
export function oneTabStop(items, neighbours = listKeys) {
  let stop = items[0];
  items.forEach((item, index) => {
    item.tabIndex = item === stop ? 0 : -1;
    item.addEventListener('focus', () => {
      stop.tabIndex = -1;
      stop = item;
      stop.tabIndex = 0;
    });
    item.addEventListener('keydown', event => {
      const plain = !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey);
      const next = plain && neighbours(items, index)[event.key];
      if (next) {
        event.preventDefault();
        next.focus();
      }
    });
  });
}

export const rowKeys = (items, index) => ({
  ArrowLeft: items[index - 1],
  ArrowRight: items[index + 1],
});

// Whatever is scrolled to must clear the sticky bar, whose height changes with its chips.
export function clearTheBar() {
  document.documentElement.style.scrollPaddingTop = `${byId('bar').offsetHeight + 12}px`;
}

export function jumpToTop() {
  byId('title').focus({ preventScroll: true });
  scrollTo(0, 0);
}
