// After signing out, no tab and no page behind Back still shows or holds the account's data.

function forget() {
  sessionStorage.clear();
  if (!document.body.dataset.user) return;
  document.body.replaceChildren();
  location.replace("/");
}

export function leaveNothingBehind() {
  const tabs = new BroadcastChannel("signed out");
  if (/(^|; )signed_out=/.test(document.cookie)) {
    document.cookie = "signed_out=; path=/; max-age=0";
    sessionStorage.clear();
    tabs.postMessage(null);
  }
  tabs.addEventListener("message", forget);
  // Some browsers keep even a no-store page alive for Back.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted || !document.body.dataset.user) return;
    document.body.replaceChildren();
    location.reload();
  });
}
