// Where an axis has its ticks, and what they say.

const STEPS = { fewest: 5, most: 10 }; // that an axis is divided into, at most, however short or long it is
const MOST_TICKS = 100;
const PLAIN_SIZES = { power: [1e-4, 1e6], none: [1e-8, 1e9] }; // outside these, numbers are written with a power of ten
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const plainly = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 12, useGrouping: "min2" });

/**
 * `room` is how many ticks would fit at ease. `separators` are the decimal point and the thousands mark.
 * @param {nk.Axis} axis
 * @returns {{value: number, label: string}[]}
 */
export function ticksOf({ range, type, dtick, tickvals, ticktext, exponentformat }, room, separators) {
  const isLog = type === "log";
  const [low, high] = [Math.min(...range), Math.max(...range)];
  const values = tickvals
    ? Array.from(tickvals)
    : roundValues(low, high, dtick, room).map((at) => (isLog ? 10 ** at : at));
  const [least, most] = PLAIN_SIZES[exponentformat];
  const largest = Math.max(...values.map(Math.abs));
  const labelOf = (value) => {
    const size = isLog ? value : largest; // on an even scale, all are written alike
    const text = value === 0 || (least <= size && size < most) ? plainly.format(value) : withPower(value);
    return localised(text, separators);
  };
  const slack = 1e-9 * (high - low);
  const isInRange = (at) => low - slack <= at && at <= high + slack;
  return values
    .map((value, i) => ({ value, label: ticktext?.[i] ?? labelOf(value) }))
    .filter(({ value }) => isInRange(isLog ? Math.log10(value) : value));
}

// A number as English writes it, with the visitor's own marks and a true minus sign.
export function localised(text, separators) {
  return text.replace(/[.,]/g, (mark) => separators[".,".indexOf(mark)]).replace("-", "−");
}

function roundValues(low, high, asked, room) {
  const steps = Math.min(Math.max(room + 1, STEPS.fewest), STEPS.most);
  const step = high - low < MOST_TICKS * asked ? asked : roundStep((high - low) / steps);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, i) => (first + i) * step).filter(
    (at) => low - step / 2 < at && at < high + step / 2,
  );
}

function roundStep(rough) {
  const decade = 10 ** Math.floor(Math.log10(rough));
  return decade * ([1, 2, 5].find((factor) => decade * factor >= rough) ?? 10);
}

function withPower(value) {
  const [digits, power] = Number(value.toPrecision(12)).toExponential().split("e");
  const raised = String(Number(power))
    .replace("-", "⁻")
    .replace(/\d/g, (digit) => SUPERSCRIPTS[digit]);
  return digits === "1" ? `10${raised}` : `${digits}×10${raised}`;
}

// Every so many of the ticks, zero among them if it is there, such that no two labels touch.
export function thinned(ticks, pixelOf, extentOf) {
  const anchor = Math.max(
    ticks.findIndex(({ value }) => value === 0),
    0,
  );
  const areApart = (one, other) =>
    Math.abs(pixelOf(one.value) - pixelOf(other.value)) >= (extentOf(one.label) + extentOf(other.label)) / 2;
  for (let stride = 1; ; stride++) {
    const kept = ticks.filter((_, i) => (i - anchor) % stride === 0);
    if (kept.slice(1).every((tick, i) => areApart(kept[i], tick))) return kept;
  }
}
