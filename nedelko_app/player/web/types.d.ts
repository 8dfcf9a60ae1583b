// Types for the checker alone. The rest of `nk` is written from Python's records, by tests/web/declarations.py.

declare namespace nk {
  type Numbers = number[] | Uint8Array | Int32Array | Float32Array | Float64Array;
  type Dash = "solid" | "dash" | "dot" | "dashdot" | "longdash" | "longdashdot";

  // As figures/layers.py makes them.
  type Mark = Lines | Markers | Texts;

  interface AnyMark {
    x: Numbers; // a gap comes as null or NaN
    y: Numbers;
    name?: string;
    showlegend: boolean;
    opacity?: number;
    through?: [number, number][];
    endless?: boolean;
    // The player has no use for these.
    meta?: unknown;
    fillcolor?: unknown;
    hoverinfo?: unknown;
  }

  interface Lines extends AnyMark {
    mode: "lines";
    line: { color: string; width: number; dash: Dash };
    fill?: "toself";
  }

  interface Markers extends AnyMark {
    mode: "markers";
    marker: { color: string; symbol: string; size: number; line: unknown };
    only?: Numbers;
  }

  interface Texts extends AnyMark {
    mode: "text";
    text: string[];
    textposition: string;
    textfont: { color: string; size: number };
  }

  // As figures/plot.py makes them.
  interface Axis {
    title: { text: string; standoff: unknown };
    range: [number, number];
    type: "linear" | "log";
    exponentformat: "power" | "none";
    dtick?: number;
    tickvals?: Numbers;
    ticktext?: string[];
    tickangle?: number;
    ticks?: "outside";
    showgrid?: boolean;
    showline?: boolean;
    showticklabels?: boolean;
    // The player has no use for these.
    gridcolor: unknown;
    zeroline: unknown;
    ticklabelstandoff: unknown;
    linecolor?: unknown;
    tickcolor?: unknown;
    mirror?: unknown;
  }

  interface Layout {
    xaxis: Axis;
    yaxis: Axis;
    margin: { l: number; r: number; t: number; b: number };
    separators: string;
    showlegend: boolean;
    // The player has no use for these.
    font: unknown;
    legend: unknown;
    paper_bgcolor: unknown;
    plot_bgcolor: unknown;
  }
}

type Player = import("./player.js").Player;
type Store = import("./store.js").Store;
type Link = Record<string, string>;

// The rectangle inside a plot's axes, with the mappings between its units and CSS pixels.
type Area = import("./axes.js").Axes["area"];

// How a plot's box looks on this screen. Lengths are in CSS pixels.
interface Look {
  width: number;
  height: number;
  ratio: number; // the device's pixels to one of those
  ink: string;
  paper: string;
  font: string;
  size: number; // of the type
  zoom: number; // how many times the usual size that is
  widthOf(text: string): number;
}

// What the player notes on the page's own nodes.
interface Node {
  nkName?: string;
  nkView?: unknown;
  nkTyping?: boolean;
}
