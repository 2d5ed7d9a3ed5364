// Renders one block of sound in an AudioWorklet, and logs its first samples.
const context = new OfflineAudioContext(1, 128, 44_100);
await context.audioWorklet.addModule("/src/audio-worklet.js");
new AudioWorkletNode(context, "wave").connect(context.destination);
const samples = (await context.startRendering()).getChannelData(0);
console.log(JSON.stringify([...samples.subarray(0, 5)]));
