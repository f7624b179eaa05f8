// Quiet sounds, made here so that there is nothing to download.

let audio;

function tone(hertz, seconds, { after = 0, type = "sine", loudness = 0.05 } = {}) {
  if (!("sounds" in document.documentElement.dataset)) return;
  audio ??= new AudioContext();
  audio.resume();
  const start = audio.currentTime + after;
  const voice = new OscillatorNode(audio, { type, frequency: hertz });
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain.setValueAtTime(loudness, start);
  volume.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
  voice.connect(volume).connect(audio.destination);
  voice.start(start);
  voice.stop(start + seconds);
}

const chime = (...notes) => notes.forEach((hertz, at) => tone(hertz, 0.5, { after: at * 0.11 }));

export function playSounds(game) {
  game.on("acted", ({ action, refused }) => {
    if (refused) tone(150, 0.15, { type: "triangle", loudness: 0.1 });
    else tone(action === "s" ? 520 : 380, 0.05, { type: "triangle", loudness: 0.1 });
  });
  game.on("suit", () => chime(659, 880));
  game.on("won", () => chime(523, 659, 784, 1047));
}
