// The store, against a host whose replies the test gives by hand.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep, setImmediate as tick } from "node:timers/promises";
import { Store } from "../../nedelko_app/player/web/store.js";

const STOPS = Array.from({ length: 41 }, (_, stop) => String(stop));

function sheetAt(link, more = {}) {
  const slider = (key) => ({ key, type: "slider", index: Number(link[key]), options: STOPS.map((text) => ({ text })) });
  return { page: "explorer", link, carried: {}, warnings: [], controls: ["a", "b"].map(slider), screen: {}, ...more };
}

async function opened(more) {
  const asked = [];
  const written = [];
  const host = {
    ask: (request) => new Promise((resolve) => asked.push({ request, resolve })),
    address: { write: (sheet) => written.push(sheet.link) },
  };
  const store = new Store(host, () => {});
  // Answers the oldest request as Python would, and gives that request.
  const answer = async (reply = {}) => {
    await tick();
    const { request, resolve } = asked.shift();
    const changed = Object.fromEntries((request.changes ?? []).map(({ key, value }) => [key, value]));
    const frames = request.stops?.map((stop) => sheetAt({ ...request.link, [request.slider]: stop }));
    resolve({ sheet: sheetAt({ ...request.link, ...changed }, more), frames, seconds: 0.001, ...reply });
    await tick();
    return request;
  };
  store.open("explorer", { a: "0", b: "0" }, true);
  await answer();
  return { store, asked, written, answer };
}

test("one request travels at a time, and the gestures made meanwhile go together in the next", async () => {
  const { store, asked, answer } = await opened();
  store.change("a", "1");
  store.change("b", "1");
  store.change("b", "2");
  assert.equal(asked.length, 1);
  await answer();
  assert.deepEqual((await answer()).changes, [{ key: "b", value: "2" }]);
  assert.deepEqual([store.sheet.link, store.idle], [{ a: "1", b: "2" }, true]);
});

test("a drag picks among its frames, and is one step of the history", async () => {
  const { store, asked, written, answer } = await opened();
  store.change("a", "1", { held: true });
  while (asked.length) await answer();
  store.change("a", "2", { held: true });
  assert.equal(store.sheet.link.a, "2");
  assert.equal(written.length, 1);
  store.release();
  assert.deepEqual(written.at(-1), { a: "2", b: "0" });
});

test("a slider's first request is sized by the last frames, unless another gesture may have made them costly", async () => {
  const firstRequest = async (between) => {
    const { store, answer } = await opened();
    store.aim("a");
    store.next();
    await answer();
    await between(store, answer);
    return store.framesOf("b").wanted(20, true).length;
  };
  assert.equal(await firstRequest(() => {}), 32); // all that are within reach
  const typed = (store, answer) => {
    store.change("c", "10000");
    return answer();
  };
  assert.equal(await firstRequest(typed), 10);
});

test("a slider's frames go when another control changes", async () => {
  const { store, asked, answer } = await opened();
  store.change("a", "1", { held: true });
  while (asked.length) await answer();
  store.release();
  store.change("b", "5");
  store.change("a", "2");
  while (asked.length) await answer();
  assert.deepEqual(store.sheet.link, { a: "2", b: "5" });
});

async function dragOnFullServer(to) {
  const { store, asked, answer } = await opened();
  store.change("b", "1");
  await answer({ stride: 4 });
  store.change("a", to, { held: true });
  const { stops } = await answer({ stride: 4 });
  assert.ok(stops.length > 2 && stops.every((stop) => stop % 4 === 0));
  while (asked.length) await answer({ stride: 4 });
  return { store, asked, answer };
}

test("a full server thins the stops out, and a drag ends on one of them at no further cost", async () => {
  const { store, asked } = await dragOnFullServer("11");
  store.release();
  assert.deepEqual([store.sheet.link.a, asked.length], ["12", 0]);
});

test("there a stop between them is still reached by lingering on it", async () => {
  const { store, asked, answer } = await dragOnFullServer("11");
  while (!asked.length) await sleep(20);
  await answer({ stride: 4 });
  store.release();
  assert.equal(store.sheet.link.a, "11");
});

test("and by a small drag", async () => {
  const { store, answer } = await dragOnFullServer("1");
  store.release();
  await answer({ stride: 4 });
  assert.equal(store.sheet.link.a, "1");
});

test("a reply for a page that was left is not shown", async () => {
  const { store, answer } = await opened();
  store.change("a", "7");
  store.open("explorer", { a: "3", b: "3" }, true);
  await answer();
  assert.equal(store.sheet.link.a, "0");
  await answer();
  assert.equal(store.sheet.link.a, "3");
});

test("a download goes on between gestures, for the sheet that it began on", async () => {
  const { store, answer } = await opened();
  let received;
  store.download("table", (file) => {
    received = file;
  });
  await tick();
  store.change("a", "4");
  await answer({ sheet: undefined, progress: 0.5 });
  assert.equal(store.transfers[0].share, 0.5);
  assert.ok((await answer()).changes);
  assert.equal((await answer({ sheet: undefined, file: "done" })).link.a, "0");
  assert.deepEqual([received, store.idle], ["done", true]);
});

test("a refusal stops long work, and the next gesture starts it again", async () => {
  const { store, asked, answer } = await opened({ screen: { unfinished: true } });
  const refusals = [{ level: "error", text: "no room" }];
  assert.ok((await answer({ sheet: undefined, refusals })).refine);
  assert.deepEqual([store.notices, asked.length, store.idle], [refusals, 0, true]);
  store.change("a", "1");
  await answer();
  while (!asked.length) await sleep(20);
  assert.ok(asked[0].request.refine);
});

test("the menu does not remember a page whose link hides things", async () => {
  assert.equal((await opened()).store.memory.size, 1);
  assert.equal((await opened({ restricted: true })).store.memory.size, 0);
});

test("a quiz goes along with a scene, but not to a plain address", async () => {
  const { store, answer } = await opened({ carried: { quiz: "1" } });
  store.open("basics", { quiz: "1" }, true);
  assert.deepEqual((await answer()).link, {});
  store.open("basics", { quiz: "1", seed: "2" }, true);
  assert.equal((await answer()).link.quiz, "1");
});
