// Carries frames that were solved after their plot was sent. They wait in a short queue, in case it is not up yet.
export default function ({ data }) {
  window.nedelkoFeeds = [...(window.nedelkoFeeds ?? []).slice(-5), data];
  window.dispatchEvent(new Event("nedelko-feed"));
}
