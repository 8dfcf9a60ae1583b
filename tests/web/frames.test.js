// Which stops of a slider are fetched, and when.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Frames } from "../../nedelko_app/player/web/frames.js";

const LAST = 80;
const options = Array.from({ length: LAST + 1 }, (_, stop) => ({ text: String(stop) }));

// Fetches what is wanted at each stop of a way, and gives the requests.
function dragged(frames, way) {
  const requests = [];
  for (const index of way) {
    frames.follow(String(index));
    for (let stops = frames.wanted(index, true); stops.length; stops = frames.wanted(index, true)) {
      frames.take(stops, { frames: stops.map(() => ({ screen: {} })), seconds: stops.length / 1000 }, 0);
      requests.push(stops.map(Number));
    }
  }
  return requests;
}

const upward = [...options.keys()];

test("a drag over a whole slider gets each stop once, in a few requests", () => {
  for (const way of [upward, upward.toReversed()]) {
    const requests = dragged(new Frames({ options, index: way[0] }), way);
    assert.deepEqual(
      requests.flat().sort((a, b) => a - b),
      upward,
    );
    assert.ok(requests.length <= 5, `${requests.length} requests`);
  }
});

test("a short drag spares most of the slider", () => {
  const fetched = dragged(new Frames({ options, index: 40 }), [40, 41, 42, 43]).flat();
  assert.ok(fetched.length < LAST / 2, `${fetched.length} frames`);
});

test("a full server is asked for every so many stops, and for the last", () => {
  const fetched = dragged(new Frames({ options, index: 0 }, 6), upward).flat();
  assert.deepEqual(fetched, [0, 6, 12, 18, 24, 30, 36, 42, 48, 54, 60, 66, 72, 78, 80]);
});

test("frames that took too long are asked for in smaller numbers, and at last not at all", () => {
  const frames = new Frames({ options, index: 40 });
  const counts = [];
  for (let stops = frames.wanted(40, false); stops.length; stops = frames.wanted(40, false)) {
    counts.push(stops.length);
    frames.take(stops, {}, 0);
  }
  assert.deepEqual(counts, [20, 5, 2, 1]);
});
