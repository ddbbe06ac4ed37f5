
// The table's sounds, all made here from oscillators and noise. They are off until someone switches them on.

// A voice is [wave, start, seconds, first pitch, last pitch, volume, flutters a second].
const SOUNDS = {
  card: [["noise", 0, 0.09, 2600, 900, 0.35]],
  attack: [["noise", 0, 0.22, 500, 3200, 0.4], ["triangle", 0.2, 0.16, 170, 55, 0.5]],
  block: [["square", 0, 0.05, 240, 200, 0.15], ["triangle", 0, 0.4, 1250, 1230, 0.2], ["sine", 0, 0.3, 1870, 1850, 0.12]],
  hatch: [["noise", 0, 0.04, 3000, 3000, 0.5], ["noise", 0.09, 0.04, 2400, 2400, 0.5], ["sine", 0.2, 0.1, 1500, 2300, 0.18], ["sine", 0.33, 0.12, 1600, 2600, 0.18]],
  coin: [["square", 0, 0.07, 990, 990, 0.07], ["square", 0.07, 0.22, 1320, 1320, 0.07]],
  change: [["sine", 0, 0.35, 300, 1300, 0.25, 22]],
  slap: [["noise", 0, 0.07, 1500, 700, 0.9]],
  oops: [["triangle", 0, 0.18, 330, 310, 0.3], ["triangle", 0.2, 0.35, 262, 196, 0.3]],
  mew: [["sawtooth", 0, 0.12, 620, 930, 0.08], ["sawtooth", 0.1, 0.26, 930, 560, 0.08]],
  woof: [["sawtooth", 0, 0.14, 260, 110, 0.25], ["noise", 0, 0.12, 700, 300, 0.4]],
  roar: [["sawtooth", 0, 0.3, 75, 135, 0.3, 31], ["sawtooth", 0.2, 0.9, 135, 52, 0.4, 27], ["noise", 0.05, 1, 650, 180, 0.8, 24]],
  bell: [["sine", 0.1, 0.3, 880, 880, 0.12], ["sine", 0.22, 0.45, 1175, 1175, 0.12]],
  win: [523, 659, 784, 1047].map((pitch, nth) => ["triangle", nth * 0.13, nth < 3 ? 0.16 : 0.7, pitch, pitch, 0.25]),
};

const SOUND_SETTING = "petlab-sound";
let speaker;

const isSoundOn = () => localStorage.getItem(SOUND_SETTING) === "on";
const showSoundSwitch = (root) => root.querySelector("[data-sound-switch]")?.setAttribute("aria-pressed", isSoundOn());

function switchSound() {
  localStorage.setItem(SOUND_SETTING, isSoundOn() ? "off" : "on");
  playSound("bell");
}

// Noise is pitched by a filter. Returns the node to start, the one to listen to, and its pitch.
function voiceOf(wave, seconds) {
  if (wave !== "noise") {
    const tone = new OscillatorNode(speaker, { type: wave });
    return [tone, tone, tone.frequency];
  }
  const buffer = speaker.createBuffer(1, seconds * speaker.sampleRate, speaker.sampleRate);
  buffer.copyToChannel(buffer.getChannelData(0).map(() => Math.random() * 2 - 1), 0);
  const [noise, filter] = [new AudioBufferSourceNode(speaker, { buffer }), new BiquadFilterNode(speaker, { type: "bandpass" })];
  return [noise, noise.connect(filter), filter.frequency];
}

function playSound(name) {
  if (!SOUNDS[name] || !isSoundOn()) return;
  speaker ??= new AudioContext();
  speaker.resume();
  for (const [wave, delay, seconds, first, last, volume, flutters] of SOUNDS[name]) {
    const [start, end] = [speaker.currentTime + delay, speaker.currentTime + delay + seconds];
    const [source, output, pitch] = voiceOf(wave, seconds);
    const [loudness, shake] = [new GainNode(speaker, { gain: 0 }), new GainNode(speaker)];
    pitch.setValueAtTime(first, start).exponentialRampToValueAtTime(last, end);
    loudness.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + seconds / 8).linearRampToValueAtTime(0, end);
    output.connect(shake).connect(loudness).connect(speaker.destination);
    const flutter = flutters && new OscillatorNode(speaker, { frequency: flutters });
    flutter?.connect(new GainNode(speaker, { gain: 0.6 })).connect(shake.gain);
    for (const node of [source, flutter]) node?.start(start), node?.stop(end);
  }
}
