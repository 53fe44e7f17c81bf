// A click for each move, made on the spot. It is off until the player turns it on.

/** @type {AudioContext | undefined} */
let audio;

/** @param {HTMLInputElement} toggle */
export function soundSwitch(toggle) {
  toggle.checked = localStorage.getItem("sound") === "on";
  toggle.addEventListener("change", () => localStorage.setItem("sound", toggle.checked ? "on" : "off"));
}

/** @param {Step} step */
export function playSound({ san, check }) {
  if (localStorage.getItem("sound") !== "on") return;
  audio ??= new AudioContext();
  const tone = new OscillatorNode(audio, { type: "triangle", frequency: check ? 620 : san.includes("x") ? 220 : 340 });
  const volume = new GainNode(audio);
  volume.gain.setValueAtTime(0.25, audio.currentTime).exponentialRampToValueAtTime(0.001, audio.currentTime + 0.09);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.1);
}
