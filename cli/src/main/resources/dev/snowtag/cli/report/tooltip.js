// The one tooltip, for the pointer and for the keyboard.
import { byId, element, fill } from './dom.js';

const tooltip = byId('tooltip');

export function showTooltip({ clientX, clientY }, lines) {
  fill(
    tooltip,
    lines.filter(Boolean).map(line => element('p', line)),
  );
  tooltip.hidden = false;
  tooltip.style.left = '0';
  const { offsetWidth, offsetHeight } = tooltip;
  const below = clientY + 16 + offsetHeight < innerHeight;
  tooltip.style.left = `${Math.max(0, Math.min(clientX + 12, innerWidth - offsetWidth - 20))}px`;
  tooltip.style.top = `${clientY + (below ? 16 : -40 - offsetHeight)}px`;
}

export function hideTooltip() {
  tooltip.hidden = true;
}

export function withTooltip(node, lines) {
  node.onpointermove = event => event.pointerType !== 'touch' && showTooltip(event, lines());
  node.onfocus = () =>
    // By the next frame, the browser has scrolled to the element.
    requestAnimationFrame(() => {
      if (!node.matches(':focus-visible')) return;
      const box = node.getBoundingClientRect();
      showTooltip({ clientX: box.left, clientY: box.bottom - 10 }, lines());
    });
  node.onpointerleave = hideTooltip;
  node.onblur = hideTooltip;
  return node;
}

addEventListener('keydown', event => event.key === 'Escape' && hideTooltip());
addEventListener('scroll', hideTooltip);
