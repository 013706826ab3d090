// Buttons that copy a value.
import { button, element, fill, withAttributes } from './dom.js';

/** `navigator.clipboard` is missing where a CI server shows the report over plain HTTP. */
function copy(text) {
  const focused = document.activeElement;
  const holder = Object.assign(element('textarea.clipboard'), { value: text, readOnly: true });
  document.body.append(holder);
  holder.focus({ preventScroll: true });
  holder.select();
  const copied = document.execCommand('copy');
  holder.remove();
  focused.focus({ preventScroll: true });
  return copied;
}

/** `what` names the value for those who cannot see what stands beside the button. */
export function copyButton(what, text, label = 'Copy') {
  const node = button(
    'button.small',
    `copy ${what} ${text.slice(0, 100)}`,
    () => {
      fill(node, copy(text) ? 'Copied' : 'Not copied');
      setTimeout(() => fill(node, label), 1500);
    },
    label,
  );
  return withAttributes(node, { title: `Copy ${what}`, 'aria-live': 'polite' });
}

/** A block of text, such as SQL, with a button that copies all of it though it shows `shown`. */
export const copyable = (name, what, text, shown = text) =>
  element('div.copyable', copyButton(what, text), element(name, shown));
