// The player's host where there is no Python: in one file, or on a page of the static site. See export/documents.py.

import { Address } from "./address.js";
import { Player } from "./player.js";
import { decodeText, Recording } from "./recording.js";

// A script is the only kind of file that a page on a disk may read.
function loadScript(src) {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src });
    script.onload = () => resolve(script);
    script.onerror = () => reject(new Error(`${src} is missing`));
    document.head.append(script);
  });
}

async function embeddedRecording(place) {
  return new Recording(await decodeText(document.querySelectorAll(".nk-recording")[place].textContent));
}

// It leaves the address alone, which inside a frame or a notebook is not its own.
function sceneHost({ name, words }) {
  const recording = embeddedRecording(0);
  return {
    address: { current: () => ({ page: name, link: {} }), write() {}, onTravel() {} },
    ask: async (request) => (await recording).reply(request, {}, words),
    holds: () => true,
    storage: null,
  };
}

// For a lesson or a lecture. `load` gives the recording of a step.
function steppedHost({ name, words, steps, foreign = [] }, address, load) {
  const recordings = new Map();
  const recordingOf = async (step) => {
    if (!recordings.has(step)) recordings.set(step, await load(step));
    return recordings.get(step);
  };
  const isForeign = (key) => foreign.some((start) => key.startsWith(start));
  // As in course/steps.py, a link that sets a scene but names no step opens on the one with all the controls.
  const stepOf = (step, link) => {
    if (steps.names.includes(step)) return step;
    const { lang: _language, present: _present, ...scene } = link;
    const meant = step ? steps.numbered?.[Number(step) - 1] : Object.keys(scene).length > 0 && steps.whole;
    if (meant && !steps.names.includes(meant)) return steps.names.at(-1);
    return meant || steps.names[0];
  };
  const ask = async (request) => {
    const own = Object.entries(request.link).filter(([key]) => !isForeign(key));
    const { [steps.key]: asked, ...link } = Object.fromEntries(own);
    const step = stepOf(asked, link);
    const kept = steps.whole && steps.names.length === 1 ? {} : { [steps.key]: step };
    return (await recordingOf(step)).reply({ ...request, link }, kept, words);
  };
  return { address, ask, holds: (page) => page === name };
}

function lectureHost(page) {
  const pathOf = (target) => (target.includes("://") ? target : location.pathname);
  const address = new Address({ pageAt: () => page.name, pathOf });
  const load = (slide) => embeddedRecording(page.steps.names.indexOf(slide));
  return { ...steppedHost(page, address, load), storage: null };
}

function siteHost(page) {
  const { name, words, files } = page;
  const pathOf = (target) => (target.includes("://") ? target : `${target}.html`);
  const address = new Address({ pageAt: () => name, pathOf });
  const host = steppedHost(page, address, async (step) => {
    const script = await loadScript(`${files}/${words.language}/${name}-${step}.js`);
    return new Recording(await decodeText(script.recording));
  });
  const ask = (request) => {
    const language = request.changes?.find(({ key }) => key === "lang")?.value ?? words.language;
    if (language !== words.language) location.assign(`../${language}/${address.href(name, request.link)}`);
    return host.ask(request);
  };
  return { ...host, ask, storage: platformStorage() };
}

// In a SCORM package the page around this one keeps the progress: see scorm.js.
function platformStorage() {
  try {
    return /** @type {any} */ (window.parent).nedelkoStorage;
  } catch {
    return undefined; // a frame on another site
  }
}

function hostOf(page) {
  if (page.files) return siteHost(page);
  return page.steps ? lectureHost(page) : sceneHost(page);
}

decodeText(document.getElementById("nk-page")?.textContent).then((page) => {
  document.body.append(new Player(hostOf(page)).root);
});
