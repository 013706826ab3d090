// How a query or a run ended.
import { fields } from './data.js';
import { element, withAttributes } from './dom.js';

export const knowsStatus = fields.status.values.some(status => status && status !== 'unknown');

/** The status of a query's whole run, whichever of its queries are selected. */
export const runStatus = query => fields.outcome.of(query) ?? 'unknown';

export const statusBadge = status =>
  withAttributes(element('span.status', status), { 'data-status': status });
