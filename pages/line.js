// The line's end in the browser. It may be drawn before the player is, so it leaves what it has where that can find it.
export default function ({ data, setTriggerValue }) {
  window.nedelkoLine = { data, send: setTriggerValue };
  window.dispatchEvent(new Event("nedelko-line"));
}
