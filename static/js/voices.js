// The battle's sounds, made from tones and noise. Each voice plays into an audio node, and returns its length in seconds.

const FAINT = 0.0001; // an exponential ramp cannot reach nought
const noises = new WeakMap(); // by audio context

/** Sounds a source from `at` for `length` seconds, rising to its level and then dying away. Returns when it ends. */
function strike(out, source, last, { at = 0, length, level, rise = 0.004 }) {
  const start = out.context.currentTime + at;
  const envelope = new GainNode(out.context, { gain: 0 });
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(level, start + rise);
  envelope.gain.exponentialRampToValueAtTime(FAINT, start + length);
  last.connect(envelope).connect(out);
  source.start(start);
  source.stop(start + length);
  return at + length;
}

function slide({ context, frequency }, { at = 0, length, hertz, to = hertz }) {
  frequency.setValueAtTime(hertz, context.currentTime + at);
  frequency.exponentialRampToValueAtTime(to, context.currentTime + at + length);
}

function tone(out, note) {
  const oscillator = new OscillatorNode(out.context, { type: note.wave });
  slide(oscillator, note);
  return strike(out, oscillator, oscillator, note);
}

function whiteNoise(context) {
  if (!noises.has(context)) {
    const buffer = context.createBuffer(1, context.sampleRate, context.sampleRate);
    buffer.copyToChannel(Float32Array.from({ length: buffer.length }, () => 2 * Math.random() - 1), 0);
    noises.set(context, buffer);
  }
  return noises.get(context);
}

function noise(out, note) {
  const source = new AudioBufferSourceNode(out.context, { buffer: whiteNoise(out.context), loop: true });
  const filter = new BiquadFilterNode(out.context, { type: note.filter ?? "bandpass", Q: note.sharpness ?? 1 });
  slide(filter, note);
  return strike(out, source, source.connect(filter), note);
}

/** A note with a wave is a tone, and any other is filtered noise. */
const voice = (notes) => (out) => Math.max(...notes.map((note) => (note.wave ? tone : noise)(out, note)));

// A church bell's partials: hum, prime, minor third, fifth, nominal and two above. Each has its level and length.
const PARTIALS = [[0.5, 0.06, 2], [1, 0.07, 1.8], [1.2, 0.05, 1.5], [1.5, 0.02, 1], [2, 0.06, 1.3], [3, 0.02, 0.7], [4.2, 0.012, 0.4]];

export const VOICES = {
  // Clicks that come closer and fainter, as dice settle.
  dice: voice([0, 0.075, 0.135, 0.18, 0.215].map((at, n) => ({ at, length: 0.07, level: 0.5 - 0.07 * n, hertz: n % 2 ? 2500 : 1900, sharpness: 5, rise: 0.001 }))),
  volley: voice([0, 0.05, 0.12].map((at) => ({ at, length: 0.32, level: 0.25, hertz: 1600, to: 600, sharpness: 3, rise: 0.02 }))),
  // A phone's speaker gives nothing of the thump, so the noise starts high.
  gun: voice([
    { wave: "sine", length: 0.6, level: 0.2, hertz: 120, to: 40 },
    { filter: "lowpass", length: 0.9, level: 0.4, hertz: 1100, to: 90 },
  ]),
  misfire: voice([
    { length: 0.35, level: 0.1, hertz: 4000, to: 1500, rise: 0.03 },
    { wave: "triangle", at: 0.18, length: 0.45, level: 0.18, hertz: 260, to: 110 },
  ]),
  lightning: voice([
    ...[0, 0.04, 0.1, 0.13].map((at) => ({ at, length: 0.14, level: 0.16, hertz: 5500, rise: 0.001 })),
    { at: 0.13, length: 0.55, level: 0.14, hertz: 5000, to: 1500 },
  ]),
  // A horn's rising fifth, over hooves.
  charge: voice([
    { wave: "triangle", length: 0.3, level: 0.16, hertz: 294, rise: 0.03 },
    { wave: "triangle", at: 0.14, length: 0.75, level: 0.18, hertz: 440, rise: 0.04 },
    ...[0, 0.08, 0.16, 0.34, 0.42, 0.5].map((at) => ({ wave: "sine", at, length: 0.1, level: 0.1, hertz: 170, to: 80 })),
  ]),
  bell: voice(PARTIALS.map(([ratio, level, length]) => ({ wave: "sine", hertz: 262 * ratio, level, length }))),
  yourMove: voice([
    { wave: "sine", length: 0.4, level: 0.14, hertz: 659, rise: 0.01 },
    { wave: "sine", at: 0.12, length: 0.6, level: 0.14, hertz: 880, rise: 0.01 },
  ]),
};
