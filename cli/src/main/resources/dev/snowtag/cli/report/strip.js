// One lane of the timeline or the waterfall, as a picture. Each column of pixels is shared among the phases that
// its queries were in, so a query that queued beside one that ran still shows.
import { end, figures, hasFailed } from './data.js';
import { element, withAttributes } from './dom.js';
import { PHASES, split } from './phases.js';

const HEIGHT = 22;
const BAR = { top: 6, height: 14 };

const colourOf = style => getComputedStyle(document.body).getPropertyValue(`--${style}`);
const COLOURS = PHASES.map(phase => colourOf(phase.style));
const FAILED = colourOf('failed');

/** Each phase's time in all of these strips. */
export const timesOf = strips =>
  PHASES.map((_, phase) => strips.reduce((sum, strip) => sum + strip.times[phase], 0));

export class Strip {
  /** Each phase's time in all, whether or not it lies inside the period. */
  times = PHASES.map(() => 0);

  constructor(width, { from, to }) {
    this.width = width;
    this.from = from;
    this.scale = width / (to - from);
    // How much of each column a phase covers, as the change from the column before.
    this.changes = PHASES.map(() => new Float64Array(width + 2));
    this.starts = new Uint8Array(width + 1);
    this.failures = new Uint8Array(width + 1);
    this.split = new Float64Array(PHASES.length);
  }

  x(millis) {
    return Math.max(0, Math.min((millis - this.from) * this.scale, this.width));
  }

  add(query) {
    let time = figures.start[query];
    let left = this.x(time);
    this.starts[Math.min(Math.floor(left), this.width - 1)] = 1;
    split(query, this.split);
    for (let phase = 0; phase < PHASES.length; phase++) {
      if (this.split[phase] === 0) continue;
      this.times[phase] += this.split[phase];
      time += this.split[phase];
      const right = this.x(time);
      cover(this.changes[phase], left, 1);
      cover(this.changes[phase], right, -1);
      left = right;
    }
    if (hasFailed(query) && (end(query) - this.from) * this.scale <= this.width + 1) {
      this.failures[Math.round(left)] = 1;
    }
  }

  /** The picture, with what it says for those who cannot see it. */
  canvas(description) {
    const canvas = withAttributes(element('canvas'), { role: 'img', 'aria-label': description });
    canvas.width = this.width * devicePixelRatio;
    canvas.height = HEIGHT * devicePixelRatio;
    const pen = canvas.getContext('2d');
    pen.scale(devicePixelRatio, devicePixelRatio);
    this.paintPhases(pen);
    pen.fillStyle = FAILED;
    this.failures.forEach((failed, x) => {
      if (failed) paintFailure(pen, Math.max(1, Math.min(x, this.width - 1)));
    });
    return canvas;
  }

  paintPhases(pen) {
    const covers = PHASES.map(() => 0);
    for (let x = 0; x < this.width; x++) {
      // A mark is at least two columns wide, or a short query could hardly be seen.
      const fromNothing = covers.every(cover => cover < 1e-9);
      let whole = 0;
      covers.forEach((_, phase) => {
        covers[phase] += this.changes[phase][x];
        whole += covers[phase];
      });
      if (whole < 1e-9) {
        // A query that took no measurable time still gets a mark.
        pen.fillStyle = COLOURS.at(-1);
        if (this.starts[x]) pen.fillRect(x, BAR.top, 1, BAR.height);
        continue;
      }
      let top = BAR.top;
      covers.forEach((cover, phase) => {
        const height = (BAR.height * cover) / whole;
        if (height < 0.01) return;
        pen.fillStyle = COLOURS[phase];
        pen.fillRect(x, top, fromNothing ? 2 : 1, height);
        top += height;
      });
    }
  }
}

/** Starts or ends a cover at `x`, which may lie inside a column. */
function cover(changes, x, sign) {
  const column = Math.floor(x);
  changes[column] += sign * (column + 1 - x);
  changes[column + 1] += sign * (x - column);
}

/** A pin where the query ended, which leaves its phases to be seen. */
function paintFailure(pen, x) {
  pen.fillRect(x - 1, 0, 2, HEIGHT - 1);
  pen.fill(new Path2D(`M${x - 5} 0h10l-5 7z`));
}
