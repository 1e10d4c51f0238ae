// The table's sounds, which are synthesised here. They are off unless the player has asked for them.
let audio;
let noise;

/** A note that is struck and dies away. */
function tone(start, frequency, seconds = 0.12, loudness = 0.08) {
  strike(new OscillatorNode(audio, { frequency }), null, start, seconds, loudness);
}

/** A burst of noise around one pitch. A broad band sounds like a card, and a narrow one like a chip. */
function rustle(start, frequency, Q, seconds, loudness) {
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency, Q });
  strike(new AudioBufferSourceNode(audio, { buffer: noise }), filter, start, seconds, loudness);
}

function strike(source, filter, start, seconds, loudness) {
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain.setTargetAtTime(loudness, start, 0.002);
  volume.gain.setTargetAtTime(0, start + 0.01, seconds);
  (filter ? source.connect(filter) : source).connect(volume).connect(audio.destination);
  source.start(start);
  source.stop(start + 0.01 + seconds * 8);
}

/** No two cards or chips sound quite alike. */
const about = (value) => value * (0.88 + Math.random() * 0.24);

const SOUNDS = {
  card(now) {
    rustle(now, about(2600), 0.7, 0.018, 0.22);
    rustle(now + 0.03, about(220), 1.2, 0.025, 0.9);
  },
  deal(now) {
    for (let card = 0; card < 10; card++) rustle(now + card * 0.07, about(3200), 0.8, 0.012, about(0.18));
  },
  chips(now) {
    for (const after of [0, 0.055, 0.095, 0.16]) rustle(now + about(after), about(4300), 14, 0.009, 1.1);
  },
  turn(now) {
    [587.33, 880].forEach((note, index) => tone(now + 0.15 + index * 0.12, note));
  },
  hurry(now) {
    tone(now, 1174.66, 0.03, 0.1);
  },
  triumph(now) {
    [587.33, 739.99, 880, 1174.66].forEach((note, index) => tone(now + index * 0.11, note, 0.25, 0.06));
  },
  knockout(now) {
    [293.66, 220].forEach((note, index) => tone(now + index * 0.16, note, 0.18, 0.12));
  },
};

export function play(name, { delay = 0, isWanted = document.documentElement.matches(".sound") } = {}) {
  // Browsers allow no sound before the first touch or key.
  if (!isWanted || navigator.userActivation?.hasBeenActive === false) return;
  if (!audio) {
    audio = new AudioContext();
    noise = new AudioBuffer({ length: audio.sampleRate, sampleRate: audio.sampleRate });
    noise.copyToChannel(Float32Array.from({ length: noise.length }, () => Math.random() * 2 - 1), 0);
  }
  audio.resume();
  SOUNDS[name](audio.currentTime + delay / 1000);
}
