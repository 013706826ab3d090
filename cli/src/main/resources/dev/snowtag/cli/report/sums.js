// Arithmetic over lists of queries. These loops run half a million times for each key press, so
// they keep to typed arrays.
import { end, figures, hasFailed, ownTime } from './data.js';

export function keep(queries, test) {
  const kept = new Uint32Array(queries.length);
  let count = 0;
  for (let i = 0; i < queries.length; i++) {
    if (test(queries[i])) kept[count++] = queries[i];
  }
  return kept.subarray(0, count);
}

/** The figures of some queries. They are numbers throughout, which an engine keeps unboxed. */
export class Sums {
  count = 0;
  failed = 0;
  time = 0;
  priced = 0;
  spent = 0;
  cloud = 0;
  first = -1;
  end = -Infinity;

  add(query) {
    this.count++;
    if (hasFailed(query)) this.failed++;
    this.time += ownTime[query];
    if (figures.credits[query] >= 0) {
      this.priced++;
      this.spent += figures.credits[query];
    }
    if (figures.cloud[query] >= 0) this.cloud += figures.cloud[query];
    if (this.count === 1) this.first = query;
    this.end = Math.max(this.end, end(query));
  }

  include(other) {
    if (this.first < 0 || (other.first >= 0 && other.first < this.first)) this.first = other.first;
    this.count += other.count;
    this.failed += other.failed;
    this.time += other.time;
    this.priced += other.priced;
    this.spent += other.spent;
    this.cloud += other.cloud;
    this.end = Math.max(this.end, other.end);
    return this;
  }

  /** Null where no query's credits are known. */
  get credits() {
    return this.priced > 0 ? this.spent : null;
  }

  get start() {
    return figures.start[this.first];
  }
}

/** 1 for each of these queries, and 0 for every other. */
export function marked(queries) {
  const marks = new Uint8Array(figures.start.length);
  for (let i = 0; i < queries.length; i++) marks[queries[i]] = 1;
  return marks;
}

export function sumOf(queries) {
  const sums = new Sums();
  for (let i = 0; i < queries.length; i++) sums.add(queries[i]);
  return sums;
}

export const total = groups => groups.reduce((all, group) => all.include(group), new Sums());

/** The sums for each value of a column, in order of first use, each with its `code` and `value`. */
export function sumsBy(column, queries) {
  const places = new Int32Array(column.values.length).fill(-1);
  const groups = [];
  for (let i = 0; i < queries.length; i++) {
    const code = column.codes[queries[i]];
    if (places[code] < 0) {
      places[code] = groups.length;
      groups.push(Object.assign(new Sums(), { code, value: column.values[code] }));
    }
    groups[places[code]].add(queries[i]);
  }
  return groups;
}

/** The values that these queries have in a column, in order of first use. */
export function valuesOf(column, queries) {
  const seen = new Uint8Array(column.values.length);
  const values = [];
  for (let i = 0; i < queries.length; i++) {
    const code = column.codes[queries[i]];
    if (!seen[code]) values.push(column.values[code]);
    seen[code] = 1;
  }
  return values;
}

export const namesOf = (column, queries) =>
  valuesOf(column, queries).filter(value => value !== null);
