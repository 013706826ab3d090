// The report's data, as Report wrote it. A query is its index into the columns, which are in
// order of start time.

function unpack(name) {
  const block = document.getElementById(`data:${name}`);
  const bytes = Uint8Array.fromBase64(block.textContent);
  block.remove();
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream('deflate')));
}

const numbers = async name => new Float64Array(await unpack(name).arrayBuffer());

/** A number for each query: NaN where the source cannot tell. A column of only those comes empty. */
async function figureColumn(name) {
  const column = await numbers(name);
  return column.length > 0 ? column : new Float64Array(report.count).fill(NaN);
}

/** Each distinct text once, and its code for each query. Code 0 stands for none. */
class TextColumn {
  constructor(values, codes) {
    this.values = values;
    this.codes = codes;
  }

  static async read(name) {
    const [values, codes] = await Promise.all([
      unpack(`${name}.values`).json(),
      unpack(`${name}.codes`).arrayBuffer(),
    ]);
    return new TextColumn(values, new Uint32Array(codes.byteLength > 0 ? codes : report.count));
  }

  of(query) {
    return this.values[this.codes[query]];
  }

  /** The code of a text, or -1, which no query has. */
  codeOf(text) {
    return this.values.indexOf(text);
  }
}

const named = (names, read) =>
  Promise.all(names.map(async (name, index) => [name, await read(name, index)]));

export const report = await unpack('report').json();

const loaded = await Promise.all([
  named(report.figures, name => figureColumn(`figure.${name}`)),
  named(report.fields, name => TextColumn.read(`field.${name}`)),
  named(report.keys, (_, index) => TextColumn.read(`key.${index}`)),
  named(['query', 'period', 'credits'], name => numbers(`charge.${name}`)),
]);

export const figures = Object.fromEntries(loaded[0]);
export const fields = Object.fromEntries(loaded[1]);

/** What `--by` and `--where` take, under the same names. Only keys that some query has are here. */
export const keys = new Map(loaded[2]);

/** What each query spent in each period. Idle time has the query -1. */
export const charges = Object.fromEntries(loaded[3]);

const noValues = new TextColumn([null], new Uint32Array(report.count));
export const varies = column => column.codes.some(code => code !== column.codes[0]);
export const key = name => keys.get(name) ?? noValues;

/** The first `report.earlier` of them began before the period, and are here for their credits. */
export const everyQuery = new Uint32Array(report.count).map((_, query) => query);
export const reported = everyQuery.subarray(report.earlier);
export const end = query => figures.start[query] + figures.elapsed[query];
export const parentOf = query => (figures.parent[query] >= 0 ? figures.parent[query] : null);

const failedCode = fields.status.codeOf('failed');
export const hasFailed = query => fields.status.codes[query] === failedCode;
export const wasRetried = query => figures.retried[query] === 1;

/** The query with this ID, or -1. */
export const queryWithId = id => fields.id.codes.indexOf(fields.id.codeOf(id));

/** The indexes of the findings in a value of `fields.findings`. */
export const findingsOf = list => list?.split(' ').map(Number) ?? [];

/** A CALL's time without that of the statements inside it, so that sums count each moment once. */
export const ownTime = figures.elapsed.slice();
figures.parent.forEach((parent, query) => {
  if (parent >= 0) ownTime[parent] = Math.max(0, ownTime[parent] - figures.elapsed[query]);
});

/** A column with a code for each combination of these columns' codes, and `make(query)` for it. */
export function combine(columns, make) {
  const codes = new Uint32Array(report.count);
  let firsts = [0];
  for (const { values, codes: next } of columns.filter(varies)) {
    const pairs = new Map();
    firsts = [];
    for (let query = 0; query < codes.length; query++) {
      const pair = codes[query] * values.length + next[query];
      codes[query] = pairs.get(pair) ?? pairs.set(pair, firsts.push(query) - 1).size - 1;
    }
  }
  return new TextColumn(firsts.map(make), codes);
}
