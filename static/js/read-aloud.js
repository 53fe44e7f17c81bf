// Reads a page's few sentences to a child. Only a voice on the device is used, so no text leaves it.
import { all, one } from "./page.js";

const voice = () => speechSynthesis.getVoices().find((each) => each.localService && each.lang.startsWith(document.documentElement.lang.slice(0, 2)));

if ("speechSynthesis" in window) {
  const button = one("#read-aloud");
  const offer = () => (button.hidden = !voice());
  offer();
  speechSynthesis.addEventListener("voiceschanged", offer);
  addEventListener("pagehide", () => speechSynthesis.cancel());
  button.addEventListener("click", () => {
    const text = all("[data-aloud]").map((part) => part.textContent).findLast(Boolean);
    speechSynthesis.cancel();
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text ?? ""), { voice: voice(), rate: 0.9 }));
  });
}
